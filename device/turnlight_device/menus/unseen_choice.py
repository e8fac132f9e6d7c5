"""A sealed choice on a seat's own screen: plain lists in place of codes."""

from msgspec.structs import replace

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Listing
from turnlight_device.controls.sealed import sealed_next
from turnlight_device.menus.answers import answer, done_key, option_entries, question_of
from turnlight_rules.pace.chain import Choice
from turnlight_rules.pace.usual import usual_answer
from turnlight_rules.prompts import Prompt, Value


async def choose_unseen(desk: Desk, prompt: Prompt) -> None:
    """Two questions that the table asks as one are given as one here too."""
    second = sealed_next(desk.game.now)
    second = second and replace(second, who=prompt.who)
    while True:
        first = await _listing(desk, prompt, back=False)
        then = await _listing(desk, second, back=True) if second else None
        if first is None or (second and then is None):
            continue
        rest = ((second.id, then),) if second and then is not None else ()
        if await answer(desk, prompt, Choice(first, rest)):
            return


def _listing(desk: Desk, prompt: Prompt, back: bool) -> Listing[Value]:
    shown, moment = desk.view.prompt(prompt), desk.game.now
    entries = option_entries(desk, [one for one in shown.options if not one.unlisted])
    start = usual_answer(moment, prompt) if moment.brisk else None
    keys = None if back else done_key(shown)
    return Listing(f"{question_of(shown)} (in secret)", entries, keys, start=start)
