"""The pod's knob under real MicroPython: its count, and a player's number from it."""

from random import Random

import pytest

from tests.bench.standard_fights import encounter
from tests.device.rig import Rig as Table
from tests.firmware.encoder_model import spin
from tests.firmware.rig import Rig
from tests.firmware.test_logic import under_micropython

COUNT = """
import machine
machine._inputs.ready = lambda: False
from knob import Knob
knob = Knob(6, 7)
for lines in data:
    for line in lines.split(","):
        machine.set_inputs(line)
    print(knob.count)
"""


def counts(folder, spins):
    """After each."""
    return [int(line) for line in under_micropython(folder, COUNT, [*map(",".join, spins)])]


@pytest.mark.parametrize("a_second", [2, 20, 100, 400])
def test_no_click_is_lost_or_invented_at_any_speed_with_any_bounce(tmp_path, a_second):
    random = Random(a_second)
    turns = [random.choice((-1, 1)) * random.randint(1, 20) for _ in range(30)]
    spins = [spin(random, clicks, a_second, random.uniform(0, 0.8)) for clicks in turns]
    assert counts(tmp_path, spins) == [sum(turns[: n + 1]) % 1000 for n in range(30)]


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("6 0, 6 1, 6 0, 6 1, 7 0, 7 1", 0),  # A rattle at rest.
        ("6 0, 7 0, 6 1, 6 0, 7 1, 6 1", 0),  # Three quarters on, and back.
        ("6 0, 7 0, 6 1, 7 1, 7 0, 7 1", 1),  # It overshoots the detent.
        ("6 0 7 0, 6 1, 7 1", 1),  # Each of the three quarters missed in turn,
        ("6 0, 7 0 6 1, 7 1", 1),
        ("7 0, 6 0, 7 1 6 1", 999),
        ("6 0, 7 0, 6 1, 7 1 6 0, 7 0, 6 1, 7 1", 2),  # and the rest between two clicks.
    ],
)
def test_odd_movements(tmp_path, lines, count):
    assert counts(tmp_path, [lines.split(",")]) == [count]


def test_a_player_dials_their_own_damage(tmp_path):
    table = Table(tmp_path / "data", encounter("classic", "books"), pace="brisk")
    with Rig(tmp_path, 2, False, table.loop.post, table.loop.clock) as usb:
        table.pins.seats = set
        table.desk.plug_in(usb.gear)

        def click(pod, clicks):
            usb.turn(pod, clicks)
            table.do("wait 1")

        click(2, 3)  # Not Sela's turn.
        assert not table.game.now.frame.mid_action
        click(1, 8)  # All at once by the table's clock: three count 1, and five count 5.
        assert table.screen.body.value == "28"
        click(1, -2)
        usb.press(1, "knob")
        assert table.do("wait 1")["Chief"].sheet.hp == 40 - 26
        table.close()
