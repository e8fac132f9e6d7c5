"""`make pictures`: plays the OpenRPG demo in the window, and saves the manual's pictures."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from tests.bench.standard_fights import encounter
from tests.device.rig import Rig
from tests.device.test_end_to_end import next_press
from tests.soak.gallery import contact_sheet
from turnlight_device.cli.wiring import FLOWS
from turnlight_device.files.demos import demo
from turnlight_device.game import Game
from turnlight_device.gear.mock import MockTable
from turnlight_device.run.window import connect
from turnlight_device.saves import Saves
from turnlight_device.table import language
from turnlight_device.table.loop import Loop
from turnlight_display.painter import Painter

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
PRESSES = 21


def play(data):
    """The window and the screen after each press."""
    now = 0.0
    with closing(Saves(data)) as saves:
        game = Game(saves, seed=3, pace="brisk")
        game.start(demo("openrpg"))
        loop = Loop(game, FLOWS, lambda: now)
        window = connect(loop, headless=True)
        pins = next(gear for gear in loop.desk.gear if isinstance(gear, MockTable))
        for _ in range(PRESSES):
            loop.settle()
            window.screenshot(data / "window.png")
            yield Image.open(data / "window.png").convert("RGB"), loop.screen
            now += 1
            language.obey(loop, next_press(loop).split(), pins)


def played(system, count, wanted, *commands):
    """The last screen that is `wanted`, in so many presses of the standard fight."""
    with TemporaryDirectory() as data:
        rig = Rig(Path(data), encounter(system, "device dice"), pace="brisk").do(*commands)
        for _ in range(count):
            seat = next(seat for seat in rig.loop.lamps if "blink" in rig.lamps(seat))
            rig.press("a" if rig.screen.buttons[0] else "done", seat=seat)
        rig.close()
    return [screen for screen in rig.screens if wanted(screen)][-1]


def systems():
    def a_turn(screen):
        return screen.calm and screen.seat

    def declaring(screen):
        return {"waiting", "ready"} <= {row.mark for row in screen.order.rows if row.pc}

    def mobs_turn(screen):
        return screen.calm and screen.title == "Gnoll"

    screens = {
        "classic": played("classic", 18, a_turn, "tag 'Gnoll 3' prone"),
        "openrpg": played("openrpg", 18, a_turn),
        "energy": played("energy", 12, a_turn, "act engage Chief", "next"),
        "dicepool": played("dicepool", 6, a_turn),
        "timebar": played("timebar", 12, mobs_turn),
        "qard": played("qard", 30, declaring),
    }
    for name, screen in screens.items():
        pygame.image.save(Painter((800, 480), colour=False).paint(screen), FOLDER / f"{name}.png")
    tv = played("timebar", 30, a_turn)
    pygame.image.save(Painter((1600, 900), colour=True).paint(tv), FOLDER / "tv.png")


def main():
    systems()
    with TemporaryDirectory() as data:
        windows, screens = zip(*play(Path(data)), strict=True)
    windows[1].quantize(256).save(FOLDER / "window.png", optimize=True)
    both = Image.new("RGB", (windows[0].width, 2 * windows[0].height))
    for at, picture in enumerate((windows[1], windows[13])):
        both.paste(picture, (0, at * picture.height))
    palette = both.quantize(255)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in windows[1:])
    first.save(FOLDER / "fight.gif", save_all=True, append_images=rest, duration=1500, loop=0)
    defence = next(screen for screen in screens if screen.question.startswith("Defend"))
    sheet = contact_sheet(Painter((800, 480), colour=False), [screens[1], defence], columns=2)
    pygame.image.save(sheet, FOLDER / "e-ink.png")


if __name__ == "__main__":
    main()
