"""A question at the steady pace: everything is asked, and each option keeps its button."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Dialling, Listing, Page
from turnlight_device.inputs import SEAT_KEYS, Key
from turnlight_device.menus.answers import (
    MORE,
    Options,
    answer,
    done_key,
    option_entries,
    question_of,
    with_costs,
)
from turnlight_rules.engine import can_back_out
from turnlight_rules.pace.chain import Choice
from turnlight_rules.prompts import CANCEL, Option, Prompt, Value


async def ask_steadily(desk: Desk, prompt: Prompt) -> None:
    shown = desk.view.prompt(prompt)
    options = [option for option in shown.options if not option.unlisted]
    if prompt.kind == "number":
        keys: dict[Key, tuple[str, Value]] = {}
        if options:
            keys["a"] = (options[0].label, options[0].key) if len(options) == 1 else ("More", MORE)
        elif can_back_out(desk.game.now):
            keys["a"] = ("Back", CANCEL)
        start, low, high = int(prompt.start), prompt.low, prompt.ceiling
        page: Page[Value] = Dialling(shown.text, start, low, high, keys, caption=shown.hint)
    elif prompt.kind == "pick":
        entries = option_entries(desk, options)
        page = Listing(question_of(shown), entries, done_key(shown), start=prompt.start)
    else:
        page = _choice(desk, shown, options)
    while True:
        value = await page
        if value == MORE:
            placed = {key for _, key in page.choices()}
            first = next((option.key for option in options if option.key not in placed), None)
            value = await Listing(question_of(shown), option_entries(desk, options), start=first)
        if value is not None and await answer(desk, prompt, Choice(value)):
            return


def _choice(desk: Desk, shown: Prompt, options: list[Option]) -> Page[Value]:
    placed = [option for option in options if not option.rare] or options
    overflow = len(options) > 3 or len(placed) < len(options)
    placed = placed[:2] if overflow else placed
    on_keys = dict(zip(SEAT_KEYS, placed, strict=False))
    # Brackets say what a dark lamp says, for buttons that have none.
    keys = {
        key: (f"({option.label})" if option.blocked else option.label, option.key)
        for key, option in on_keys.items()
    } | done_key(shown)
    if overflow:
        keys["c"] = ("More", MORE)
    question = question_of(shown)
    if shown.kind != "turn":
        question = with_costs(shown, (*placed, shown.done))
    elif winner := desk.view.winner():
        question = f"{'The foes are' if winner == 'pc' else 'The party is'} down: MENU to end"
    page = Options(question, keys)
    page.barred = {key for key, option in on_keys.items() if option.blocked}
    return page
