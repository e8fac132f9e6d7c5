"""Reading the log."""

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Reading
from turnlight_device.inputs import Turn

LOG_LINES = 200


async def read_log(desk: Desk) -> None:
    lines: list[str] = []
    for line in desk.game.log():
        lines += [shown.text for shown in desk.view.lines([line])]
        if len(lines) == LOG_LINES:
            break
    page = Reading[None]("Log", lines[::-1] or ["Nothing has happened yet"])
    page.turn(Turn(len(lines) - page.WINDOW))
    await page
