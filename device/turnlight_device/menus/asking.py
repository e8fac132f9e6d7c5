"""Puts the rules' open question on the buttons."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.sealed import sealed_page
from turnlight_device.menus.brisk import ask_briskly, offer_the_end
from turnlight_device.menus.peeking import offer_peek
from turnlight_device.menus.steady import ask_steadily
from turnlight_device.menus.unseen_choice import choose_unseen
from turnlight_rules.prompts import Prompt


async def ask_privately(desk: Desk, prompt: Prompt) -> None:
    """On a seat's own screen, where nothing needs a code or a peek."""
    if prompt.kind == "sealed":
        await choose_unseen(desk, prompt)
    else:
        await (ask_briskly if desk.game.brisk else ask_steadily)(desk, prompt)


async def ask(desk: Desk, prompt: Prompt) -> None:
    """Ends once the prompt is answered, or when it should be put afresh."""
    moment = desk.game.now
    between = not (moment.frame.mid_action or moment.frame.errand or prompt.kind == "turn")
    if moment.brisk and between and await offer_the_end(desk):
        return
    if prompt.kind == "sealed":
        await sealed_page(desk)
    elif desk.view.is_closed(prompt):
        await offer_peek(desk, prompt)
    else:
        await (ask_briskly if moment.brisk else ask_steadily)(desk, prompt)
