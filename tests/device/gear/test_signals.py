import pytest

from tests.device.gear.bench import Bench
from turnlight_device.gear.gpio import GpioTable
from turnlight_device.gear.mock import MockBoard, MockTable
from turnlight_device.gear.wiring import Wiring
from turnlight_device.outputs import Lamp

OFF, ON, BLINK, HURRY, NEXT = Lamp


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def table(bench):
    return bench.add(MockTable(bench.post, bench.clock))


def watch(bench, read, samples, gap):
    """What a pin does, sampled half-way through each gap."""
    seen = ""
    for _ in range(samples):
        bench.wait(gap / 2)
        seen += "#" if read() else "."
        bench.wait(gap / 2)
    return seen


def test_lamps_answer_at_once_and_seats_left_out_go_dark(table):
    table.light({0: (ON, OFF, OFF, BLINK), 8: (OFF, HURRY, ON, OFF)})
    lit = {place for place in table.wiring.buttons if table.lit(*place)}
    assert lit == {(0, "a"), (0, "done"), (8, "b"), (8, "c")}
    table.light({1: (ON, OFF, OFF, OFF)})
    assert {place for place in table.wiring.buttons if table.lit(*place)} == {(1, "a")}


@pytest.mark.parametrize(("lamp", "seen"), [(BLINK, "####....####"), (HURRY, "#.#.#.#.#.#.")])
def test_blinking(bench, table, lamp, seen):
    table.light({1: (lamp, OFF, OFF, OFF)})
    assert watch(bench, lambda: table.lit(1, "a"), 12, 0.125) == seen


def test_the_next_players_lamp_glows_with_a_wink_until_it_has_other_work(bench, table):
    table.light({1: (ON, OFF, OFF, NEXT)})
    assert "#######.#######." in watch(bench, lambda: table.lit(1, "done"), 24, 0.25)
    table.light({1: (ON, OFF, OFF, OFF)})
    assert watch(bench, lambda: table.lit(1, "done"), 10, 0.25) == "." * 10


def test_a_late_blinker_starts_lit_and_all_keep_step(bench, table):
    asked = (OFF, OFF, OFF, BLINK)
    table.light({1: asked})
    bench.wait(0.7)
    table.light({1: asked})  # The same again must not restart the rhythm.
    assert not table.lit(1, "done")
    table.light({1: asked, 2: asked})
    assert table.lit(2, "done")
    assert watch(bench, lambda: table.lit(1, "done") != table.lit(2, "done"), 30, 0.1) == "." * 30


def test_steady_lamps_need_only_the_heartbeats_ticks(bench, table):
    table.light({1: (ON, ON, ON, ON)})
    bench.wait(19.5)
    assert bench.ticks == 19


def test_the_heartbeat_stops_with_the_loop(bench, table):
    assert watch(bench, lambda: table.lit(0, "heartbeat"), 22, 0.1) == "#" + "." * 19 + "#."
    bench.now += 1.85  # Time for the next flash, but nothing ticks.
    assert not table.lit(0, "heartbeat")


@pytest.mark.parametrize(("sound", "heard"), [("turn", "#.#...."), ("refused", "#####..")])
def test_sounds(bench, table, sound, heard):
    table.sound(sound)
    assert watch(bench, lambda: table.lit(0, "buzzer"), 7, 0.05) == heard


def test_a_bare_piezo_gets_a_tone_and_a_late_tick_ends_it(bench):
    board = MockBoard(bench.clock)
    table = GpioTable(Wiring(buzzer=12, passive_buzzer=True), board, bench.post, bench.clock)
    table.sound("time")
    assert (board.pin(12).frequency, board.pin(12).state) == (2400, 0.5)
    assert table.tick(bench.now + 9) is None
    assert board.pin(12).state == 0


def test_closing_leaves_all_dark_and_quiet(bench, table):
    table.light({0: (ON, ON, ON, BLINK)})
    table.sound("refused")
    bench.settle()
    table.close()
    table.close()
    assert not any(table.lit(0, key) for key in ("a", "done", "heartbeat", "buzzer"))
