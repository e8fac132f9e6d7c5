"""Reading the log, and amending what it holds."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Dialling, Listing, Reading
from turnlight_device.inputs import Turn
from turnlight_device.menus.hurting import MOST_DAMAGE
from turnlight_device.operations import playing
from turnlight_device.operations.playing import amendable
from turnlight_display.screen import Item

LOG_LINES = 200


async def read_log(desk: Desk) -> None:
    lines: list[str] = []
    for line in desk.game.log():
        lines += [shown.text for shown in desk.view.lines([line])]
        if len(lines) == LOG_LINES:
            break
    page = Reading[bool]("Log", lines[::-1] or ["Nothing has happened yet"])
    page.keys["a"] = ("Amend…", True)
    page.turn(Turn(len(lines) - page.WINDOW))
    while await page:
        if await amend_a_wound(desk):
            return


async def amend_a_wound(desk: Desk) -> bool:
    """False if they backed out."""
    entries = []
    for past in amendable(desk.game, desk.view):
        who = past.who
        entries.append((Item(past.told, past.when, who.number, who.pc), past))
    while chosen := await Listing("Which was wrong?", entries, title="Amend"):
        page = Dialling(
            f"{chosen.told}. It should be", chosen.amount, 0, MOST_DAMAGE, title="Amend"
        )
        page.keys = {"a": ("Back", None), "b": ("Strike out", 0)}
        if isinstance(amount := await page, int):
            playing.amend(desk.game, chosen.id, amount)
            return True
    return False
