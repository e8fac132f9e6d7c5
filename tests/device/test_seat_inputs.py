"""A seat's own knob and digits count for its own numbers and lists, and for nothing else."""

import random

import pytest

from tests.bench.standard_fights import TARGETS, encounter
from tests.device.rig import Rig
from turnlight_device.inputs import ERASE, Typed
from turnlight_device.usb.number_pad import PadLink
from turnlight_display.screen import Dial, Legend
from turnlight_rules.errors import Refused


def table(tmp_path, row="classic", column="books", pace="brisk"):
    return Rig(tmp_path, encounter(row, column), pace=pace)


def test_a_seat_spins_its_own_number_and_pushes_to_enter_it(tmp_path):
    rig = table(tmp_path).turn(7, seat=1).press("knob", seat=1)
    assert (rig["Chief"].sheet.hp, rig.table["active"], rig.inputs) == (33, "Chief", {1: 2})


def test_a_seat_types_and_erases_its_own_number(tmp_path):
    rig = table(tmp_path).do("type 13 seat1")
    rig.loop.post(Typed(ERASE, 1))
    assert rig.do("type 2 seat1").press("knob", seat=1)["Chief"].sheet.hp == 28


def test_a_seat_moves_through_its_own_list_at_a_steady_pace_too(tmp_path):
    rig = table(tmp_path, pace="steady").choose("Attack", seat=1)
    rig.turn(rig.items.index("Gnoll 2") - rig.screen.body.cursor, seat=1).press("knob", seat=1)
    assert rig.dial(5, seat=1)["Gnoll 2"].sheet.hp == 17


def test_a_knob_does_not_reach_the_consoles_dialog_even_on_its_own_turn(tmp_path):
    rig = table(tmp_path).press("hurt").turn(4)
    before = rig.screen
    assert rig.turn(3, seat=1).do("type 9 seat1").press("knob", seat=1).screen == before


def test_a_knocked_knob_is_taken_back_from_the_seat(tmp_path):
    rig = table(tmp_path)
    before = rig.gm["combatants"], rig.screen.buttons
    assert rig.turn(2, seat=1).screen.buttons[3] == "Enter"
    assert rig.turn(-2, seat=1).screen.buttons[3] == "Enter"
    rig.turn(-1, seat=1).choose("Back", seat=1)
    while rig.game.now.frame.mid_action:
        rig.press("done", seat=1)
    assert (rig.gm["combatants"], rig.screen.buttons) == before


def test_a_seats_push_cannot_overrule(tmp_path):
    rig = table(tmp_path, "openrpg", "device dice", "steady").choose("Attack", "Chief", seat=1)
    while rig.game.now.frame.mid_action:
        rig.press("a")
    at = [item.blocked for item in rig.turn(1, seat=1).screen.body.items].index(True)
    rig.turn(at - rig.screen.body.cursor, seat=1).press("knob", seat=1)
    assert rig.screen.news.startswith("Not allowed") and "Overrule" not in rig.screen.buttons


@pytest.mark.parametrize("row", TARGETS)
def test_whoever_is_not_asked_changes_nothing_and_nor_does_a_knob_in_a_sealed_choice(tmp_path, row):
    rig, rng, numbers = table(tmp_path, row, "real dice"), random.Random(1), 0
    for _ in range(30):
        before = rig.screen, rig.game.now
        for seat in range(1, 6):
            if "blink" not in rig.lamps(seat) or isinstance(rig.screen.body, Legend):
                rig.turn(rng.choice((-3, 1, 9)), seat).do(f"type 7 seat{seat}")
                assert (rig.press("knob", seat=seat).screen, rig.game.now) == before
        if isinstance(rig.screen.body, Dial) or "Dial: " in rig.screen.question:
            numbers += 1
            rig.turn(1).press("knob")
        else:
            rig.press("a")
    assert numbers


@pytest.mark.parametrize("line", ["turn 1 seat9", "type 1 bob", "type 1 seat1 seat2"])
def test_a_seat_that_does_not_exist_is_refused(tmp_path, line):
    with pytest.raises(Refused, match=r"usage: .* \[SEAT\]"):
        table(tmp_path).do(line)


@pytest.mark.parametrize("pace", ["brisk", "steady"])
@pytest.mark.parametrize("row", TARGETS)
def test_whatever_number_is_asked_can_be_typed_at_once(tmp_path, row, pace):
    rig, numbers = table(tmp_path, row, "real dice", pace), 0
    for _ in range(20):
        if rig.game.now.frame.prompts[0].kind == "number":
            numbers += 1
            assert rig.do("type 3").screen.body.value == "3"
            rig.press("knob")
        else:
            rig.press("a")
    assert numbers


def test_a_minus_on_the_number_pad_starts_the_number_as_a_digit_does(tmp_path):
    rig = table(tmp_path, "timebar")
    PadLink(rig.loop.post).step(b"-3\r", 0)
    assert rig.do("wait 1").gm["log"] == ["Chief parries Brann"]
