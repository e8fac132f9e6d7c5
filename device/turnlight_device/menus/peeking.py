"""A question whose options the table may not see."""

from turnlight_device.controls.desk import LOOK_AWAY, Desk, for_eyes
from turnlight_device.controls.pages import Page, Reading
from turnlight_device.inputs import Key
from turnlight_device.menus.answers import answer, done_key, peek_for
from turnlight_rules.engine import Moment
from turnlight_rules.pace.chain import Choice
from turnlight_rules.pace.offer import offer
from turnlight_rules.pace.usual import allowed, kin_figure, way_out
from turnlight_rules.prompts import CANCEL, DONE, Prompt, Value

_PEEK, _SHOW = "\0peek", "\0show"  # No option has such a key.


async def offer_peek(desk: Desk, prompt: Prompt) -> None:
    moment = desk.game.now
    view, name = peek_for(moment, prompt)
    shown = desk.public.prompt(prompt)
    keys: dict[Key, tuple[str, Value | Choice]] = {**done_key(shown)}
    usual = _unseen_usual(moment, prompt) if moment.brisk else None
    if moment.brisk and shown.kind == "number" and (skip := prompt.option(CANCEL)):
        keys["done"] = (skip.label, CANCEL)
    if usual:
        keys["a"] = usual
    page: Page[Value | Choice]
    if moment.asked and desk.has_own_screen(moment.asked.seat):
        page = Page(f"{shown.text} (on their phone)".strip(), keys | {"b": ("Peek", _PEEK)})
    elif moment.frame.mid_action or (moment.brisk and prompt.kind != "turn"):
        # The order is of no use now, so this page is itself the warning, and saves a press.
        keys["b" if usual else "a"] = ("Show", _SHOW)
        page = Reading("", [*filter(None, [shown.text]), for_eyes(name)], keys, alert=LOOK_AWAY)
    else:
        page = Page(shown.text, keys | {"b" if usual else "a": ("Peek", _PEEK)})
    page.help = f"This is for {name} alone. The others look away while it is shown."
    while (value := await page) is not None:
        if value == _SHOW:
            desk.open_peek(view)
            return
        choice = value if isinstance(value, Choice) else Choice(value)
        if await (desk.look_away(view, name) if value == _PEEK else answer(desk, prompt, choice)):
            return


def _unseen_usual(moment: Moment, prompt: Prompt) -> tuple[str, Choice] | None:
    """A usual answer that needs no peek, under a label that gives nothing away."""
    if prompt.asks_a_figure:
        alike = moment.frame.habits.figures.get(kin_figure(moment, prompt))
        return ("As the last one", Choice(alike)) if alike and allowed(prompt, alike) else None
    found = offer(moment, prompt)
    if prompt.kind == "turn":
        if found is None:
            return "Act", Choice(way_out(prompt) or DONE)
        return "Act", found.at(None) if found.targets else found.choice
    if found and prompt.done and found.choice.value == prompt.done.key:
        return prompt.done.label, found.choice
    return None
