"""Letting someone act out of turn."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.hands import waiting
from turnlight_rules.corrections import Send
from turnlight_rules.system import REACT


async def answer_hand(desk: Desk, seat: int) -> None:
    everyone = waiting(desk).get(seat, [])
    who = everyone[0] if len(everyone) == 1 else await desk.someone("Who reacts?", everyone)
    desk.lower_hand(seat)
    if who:
        desk.game.correct(Send(REACT, who.id))


async def let_anyone_react(desk: Desk) -> None:
    if who := await desk.someone("Who reacts?"):
        desk.game.correct(Send(REACT, who.id))
