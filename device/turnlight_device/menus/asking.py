"""Puts the rules' open question on the buttons."""

from turnlight_device.controls.desk import LOOK_AWAY, Desk, for_eyes
from turnlight_device.controls.pages import Dialling, Listing, Page, Reading
from turnlight_device.inputs import GM, SEAT_KEYS, Key, Turn
from turnlight_display.screen import Item
from turnlight_rules.engine import Blocked
from turnlight_rules.prompts import Option, Prompt, Value
from turnlight_rules.view import View

MORE, PEEK, SHOW = "\0more", "\0peek", "\0show"  # No option has such a key.
_GLANCE = 80  # Characters. Costs that would take more are left to the list.


class _Choice(Page[Value]):
    """Options on A, B and C. Turning the knob lists them all, with what each costs."""

    def turn(self, turn: Turn) -> None:
        if "a" in self.keys or "c" in self.keys:
            self.finish(MORE)


async def ask(desk: Desk, prompt: Prompt) -> None:
    """Ends once the prompt is answered, or when it should be put afresh."""
    view = desk.view
    if view.is_closed(prompt):
        return await _offer_peek(desk, prompt)
    shown = view.prompt(prompt)
    options = [option for option in shown.options if not option.unlisted]
    if prompt.kind == "number":
        keys: dict[Key, tuple[str, Value]] = {}
        if options:
            keys["a"] = (options[0].label, options[0].key) if len(options) == 1 else ("More", MORE)
        start, low, high = int(prompt.start), prompt.low, prompt.high
        page: Page[Value] = Dialling(shown.text, start, low, high, keys, caption=shown.hint)
    elif prompt.kind == "pick":
        entries = _entries(desk, options)
        page = Listing(_question(shown), entries, _done(shown), start=prompt.start)
    else:
        page = _choice(desk, shown, options)
    while True:
        value = await page
        if value == MORE:
            placed = {key for _, key in page.choices()}
            first = next((option.key for option in options if option.key not in placed), None)
            value = await Listing(_question(shown), _entries(desk, options), start=first)
        if value is not None and await answer(desk, prompt, value):
            return None


async def answer(desk: Desk, prompt: Prompt, value: Value) -> bool:
    """Warn, then obey: a rule stops a seat, and the console may overrule it."""
    try:
        desk.game.answer(prompt, value)
    except Blocked as why:
        desk.refuse(f"Not allowed: {why}")
        if desk.presser != GM:
            return False
        # Not on A, where a double tap would overrule by accident.
        warning = Page("The GM may overrule", {"c": ("Overrule", True), "done": ("Back", None)})
        warning.console_only = True
        if not await warning:
            return False
        desk.game.answer(prompt, value, overrule=True)
    return True


def _choice(desk: Desk, shown: Prompt, options: list[Option]) -> Page[Value]:
    placed = [option for option in options if not option.rare] or options
    overflow = len(options) > 3 or len(placed) < len(options)
    placed = placed[:2] if overflow else placed
    on_keys = dict(zip(SEAT_KEYS, placed, strict=False))
    # Brackets say what a dark lamp says, for buttons that have none.
    keys = {
        key: (f"({option.label})" if option.blocked else option.label, option.key)
        for key, option in on_keys.items()
    } | _done(shown)
    if overflow:
        keys["c"] = ("More", MORE)
    question = _question(shown)
    if shown.kind != "turn":
        costs = (f"{one.label}: {one.hint}" for one in (*placed, shown.done) if one and one.hint)
        with_costs = " · ".join(filter(None, (question, *costs)))
        question = with_costs if len(with_costs) <= _GLANCE else question
    elif winner := desk.view.winner():
        question = f"{'The foes are' if winner == 'pc' else 'The party is'} down: MENU to end"
    page = _Choice(question, keys)
    page.barred = {key for key, option in on_keys.items() if option.blocked}
    return page


def _done(shown: Prompt) -> dict[Key, tuple[str, Value]]:
    return {"done": (shown.done.label, shown.done.key)} if shown.done else {}


def _question(shown: Prompt) -> str:
    return " · ".join(filter(None, (shown.text, shown.hint)))


def _entries(desk: Desk, options: list[Option]) -> list[tuple[Item, Value]]:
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


async def _offer_peek(desk: Desk, prompt: Prompt) -> None:
    moment = desk.game.now
    who = moment.fight.get(prompt.who)
    player = who if who and who.pc else None
    view = View(moment, peeker=player.id) if player else View(moment, gm=True)
    name = "the GM" if player is None else "one player" if player.hidden else player.name
    shown = desk.public.prompt(prompt)
    page: Page[Value] = Page(shown.text, {"a": ("Peek", PEEK), **_done(shown)})
    if moment.frame.mid_action:
        # The order is of no use now, so this page is itself the warning, and saves a press.
        keys: dict[Key, tuple[str, Value]] = {"a": ("Show", SHOW), **_done(shown)}
        page = Reading("", [*filter(None, [shown.text]), for_eyes(name)], keys, alert=LOOK_AWAY)
    while (value := await page) is not None:
        if value == SHOW:
            desk.open_peek(view)
            return
        if await (desk.look_away(view, name) if value == PEEK else answer(desk, prompt, value)):
            return
