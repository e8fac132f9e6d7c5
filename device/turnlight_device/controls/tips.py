"""What a fight that teaches says under each screen of its first two rounds."""

from typing import Any

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Page

CONSOLE = (
    "HURT deals damage or heals. TAG puts on a condition.",
    "UNDO takes back the last press, as often as you like.",
    "Off turn, a player's A raises a hand to react.",
    "MENU has all the rest: late arrivals, the log, help.",
)


def sentences(page: Page[Any]) -> list[str]:
    return page.help.replace(". ", ".\n").split("\n")


def tip(desk: Desk, page: Page[Any]) -> str:
    moment = desk.game.moment
    if not (moment and desk.game.running and moment.brisk and moment.fight.scene.tips):
        return ""
    system, fight = moment.system, moment.fight
    if (system.round(fight) or 1) > 2:
        return ""
    if desk.dialogs or moment.frame.prompts[0].kind != "turn":
        return sentences(page)[0]
    order, active = system.order(fight), system.active(fight)
    lessons = sentences(page) if system.round(fight) == 1 else CONSOLE
    return lessons[order.index(active) % len(lessons) if active in order else 0]
