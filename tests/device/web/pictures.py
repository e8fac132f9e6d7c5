"""Draws the pictures for docs/web.md: `python -m tests.device.web.pictures`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.bench.standard_fights import encounter
from tests.device.rig import demo
from tests.device.web.browser import PHONE, Page, launch
from tests.device.web.served import Served

PICTURES = Path(__file__).parents[3] / "docs" / "pictures"
GAP = 24


def strip(page, folder, name, *steps):
    """A screenshot after each step, side by side."""
    shots = []
    for at, step in enumerate(steps):
        step()
        page.shot(folder / f"{at}.png")
        shots.append(Image.open(folder / f"{at}.png"))
    width, height = shots[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(shots) - GAP, height), "white")
    for at, shot in enumerate(shots):
        sheet.paste(shot, ((width + GAP) * at, 0))
    sheet.save(PICTURES / name, optimize=True)


def draw(page, table, folder):
    page.cdp("Emulation.setScrollbarsHidden", hidden=True)
    table.do("hurt Grükuk 9", "tag Ælin blessed for 3", "hurt 'Giant rat 2' 7")
    table.do("act attack 'Rat king'", "next")
    page.enter(table).resize((1200, 620))
    strip(page, folder, "web-laptop.png", lambda: page.sees("Grükuk takes 9"))
    page.resize(PHONE)
    strip(
        page,
        folder,
        "web-phone.png",
        lambda: page.sees("Cellar ooze"),
        lambda: page.tap("Rat king", within=".order").sees("AC 13"),
        lambda: page.tap("Sheet").sees("Temp HP"),
    )


def draw_a_seat(page, table, folder):
    page.driver.get(f"{table.url.rstrip('/')}/seat")
    table.on(lambda rig: rig.game.start(encounter("classic", "books") | {"pace": "brisk"}))
    page.tap("Brann").find(".code")
    table.seat_phones("Brann")

    def waiting():
        table.do("act attack Chief", "answer 9", *["next"] * 5)
        page.sees("You’re next")

    def dealt():
        table.on(lambda rig: rig.game.start(encounter("qard", "device dice") | {"pace": "brisk"}))
        while "on their phone" not in table.on(lambda rig: rig.screen.question):
            table.site.heard_from(1)
            table.do("wait 0.4", "press gm a")
        page.sees("You!")

    strip(page, folder, "web-seat.png", lambda: page.sees("You!"), waiting, dealt)


if __name__ == "__main__":
    with TemporaryDirectory() as folder, launch() as driver:
        table = Served(Path(folder, "data"), demo("classic") | {"level": "full"})
        try:
            draw(Page(driver), table, Path(folder))
            draw_a_seat(Page(driver), table, Path(folder))
        finally:
            table.close()
