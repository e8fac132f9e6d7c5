import pygame
import pytest

from tests.display.panels.rig import LCDS, play_on_models, rigged
from tests.display.panels.screens import dial, jumble, turn
from turnlight_display.painter import Painter


@pytest.mark.parametrize("kind", LCDS)
def test_the_glass_equals_the_frame_after_every_update(kind):
    play_on_models(jumble(5, 15), [kind])


def test_only_changes_are_sent():
    with rigged("ili9488") as rig:
        rig.show(dial(1))
        before = rig.chip.bytes_sent
        rig.show(dial(2))
        assert rig.chip.bytes_sent - before < len(rig.chip.glass) / 4


def test_upside_down():
    with rigged("ili9341", rotate=180) as rig:
        rig.show(turn(0))
        flipped = pygame.transform.flip(Painter((320, 240), True).paint(turn(0)), True, True)
        rig.chip.expect(pygame.image.tostring(flipped, "RGB"))


def test_a_square_panel():
    with rigged("st7789", size=(240, 240)) as rig:
        rig.show(turn(0))
        rig.expect(turn(0))


@pytest.mark.parametrize(("bgr", "bit"), [(False, 8), (True, 0)])
def test_colour_order(bgr, bit):
    with rigged("ili9341", bgr=bgr) as rig:
        rig.show(turn(0))
        assert rig.chip.registers[0x36][0] & 8 == bit


@pytest.mark.parametrize("kind", LCDS)
@pytest.mark.parametrize("invert", [False, True])
def test_glass_that_shows_a_negative(kind, invert):
    with rigged(kind, invert=invert) as rig:
        rig.chip.wants_inversion ^= True
        rig.show(turn(0))
        assert (rig.chip.glass == rig.rendered(turn(0))) == invert


@pytest.mark.parametrize(("kind", "rating"), [("ili9341", 10e6), ("ili9488", 20e6)])
def test_the_usual_clock_is_within_the_chips_rating(kind, rating):
    with rigged(kind) as rig:
        rig.chip.fastest = rating
        rig.show(turn(0))
        rig.expect(turn(0))


@pytest.mark.parametrize(("kind", "invert"), [("ili9341", False), ("st7789", True)])
def test_upkeep_never_blinks(kind, invert):
    with rigged(kind, invert=invert) as rig:
        rig.show(turn(0))
        picture, steady = rig.chip.glass, []
        rig.chip.before_transfer = lambda: steady.append(rig.chip.glass == picture)
        rig.wait(40)
        assert steady and all(steady)


def test_closing_puts_the_light_out():
    with rigged("st7789") as rig:
        rig.show(turn(0))
        rig.pacer.finish(turn(0))
        assert rig.chip.glass is None
        assert rig.chip.handles == 0
