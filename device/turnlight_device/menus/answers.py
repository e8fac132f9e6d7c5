"""What both paces need to put a question: its wording, its list, and giving the answer."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Page
from turnlight_device.inputs import GM, Key, Turn
from turnlight_display.screen import Item
from turnlight_rules.engine import Blocked, Moment
from turnlight_rules.pace.chain import Choice
from turnlight_rules.prompts import Option, Prompt, Value
from turnlight_rules.view import View

MORE = "\0more"  # No option has such a key.
_GLANCE = 80  # Characters. Costs that would take more are left to the list.


class Options(Page[Any]):
    """Options on A, B and C. Turning the knob lists them all, with what each costs."""

    usual: Choice | None = None  # A turn's usual action, whose cost the screen shows.

    def focus(self) -> Choice | None:
        return self.usual

    def turn(self, turn: Turn) -> None:
        if "a" in self.keys or "c" in self.keys:
            self.finish(MORE)


async def answer(desk: Desk, prompt: Prompt, choice: Choice) -> bool:
    """Warn, then obey: a rule stops a seat, and the console may overrule it."""
    peek = desk.peek
    try:
        desk.game.choose(prompt, choice)
    except Blocked as why:
        desk.refuse(f"Not allowed: {why}")
        if desk.presser != GM:
            return False
        # Not on A, where a double tap would overrule by accident.
        warning = Page("The GM may overrule", {"c": ("Overrule", True), "done": ("Back", None)})
        warning.console_only = True
        if not await warning:
            return False
        desk.game.choose(prompt, replace(choice, overrule=True))
    if peek and desk.game.brisk:
        _keep_peeking(desk, prompt)
    return True


def _keep_peeking(desk: Desk, answered: Prompt) -> None:
    """One who has the screen to themself keeps it while they are asked in private."""
    moment = desk.game.now
    for prompt in (
        moment.frame.prompts[:1] if moment.frame.mid_action or moment.frame.errand else ()
    ):
        if prompt.who == answered.who and desk.public.is_closed(prompt):
            desk.open_peek(peek_for(moment, prompt)[0])


def peek_for(moment: Moment, prompt: Prompt) -> tuple[View, str]:
    """The view in which a private question is put, and whom it is for."""
    who = moment.fight.get(prompt.who)
    if who and who.pc:
        return View(moment, peeker=who.id), "one player" if who.hidden else who.name
    return View(moment, gm=True), "the GM"


def with_costs(shown: Prompt, options: Iterable[Option | None]) -> str:
    """The question, and what these options cost if that can be taken in at a glance."""
    costs = (f"{one.label}: {one.hint}" for one in options if one and one.hint)
    whole = " · ".join(filter(None, (question_of(shown), *costs)))
    return whole if len(whole) <= _GLANCE else question_of(shown)


def done_key(shown: Prompt) -> dict[Key, tuple[str, Value]]:
    return {"done": (shown.done.label, shown.done.key)} if shown.done else {}


def question_of(shown: Prompt) -> str:
    return " · ".join(filter(None, (shown.text, shown.hint)))


def option_entries(desk: Desk, options: list[Option]) -> list[tuple[Item, Value]]:
    view = desk.view
    everyone = {who.id: who for who in view.combatants}
    entries: list[tuple[Item, Value]] = []
    for option in options:
        who = everyone.get(option.who or 0)
        if who and option.label != who.name:
            who = None
        detail = option.blocked or option.hint or (view.row([who]).health if who else "")
        number, pc = (who.number, who.side == "pc") if who else (None, False)
        item = Item(option.label, detail, number, pc, option.checked, bool(option.blocked))
        entries.append((item, option.key))
    return entries
