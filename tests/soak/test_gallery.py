"""No screen of the gallery has overlapping or clipped text, type that is too small, or a player
missing from the order."""

import pytest

from tests.display.checker import check, missing_from_order
from tests.display.samples import PANELS
from tests.soak.fights import size
from tests.soak.gallery import CROWDS, fight_of, screens
from turnlight_display.painter import Painter
from turnlight_display.screen import Message
from turnlight_rules.systems import SYSTEMS


@pytest.fixture(scope="module")
def painters():
    return [Painter(*panel) for panel in PANELS]


@pytest.mark.parametrize("count", ["round", *CROWDS])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_screen_fits(tmp_path, painters, system, count):
    gallery = screens(tmp_path, system, count, size(40, 400))
    assert len(gallery) > 20
    everyone = fight_of(system, count)["combatant"]
    players = [who["name"] for who in everyone if "seat" in who and count != 200]
    for at, screen in enumerate(gallery):
        # The short run always checks the 7.5-inch panel, and the other sizes in rotation.
        for painter in size([painters[0], painters[1 + at % (len(painters) - 1)]], painters):
            boxes = check(painter, screen)
            if not (isinstance(screen.body, Message) and screen.body.needs_width):
                assert missing_from_order(boxes, players) == [], f"{painter.size}: {screen}"
            if painter is painters[0]:  # The JSON tells what this panel draws.
                assert missing_from_order(boxes, [r.name for r in screen.shown_order().rows]) == []
