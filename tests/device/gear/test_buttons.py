import random
import threading

import pytest
from gpiozero import GPIOPinInUse

from tests.device.gear.bench import Bench
from turnlight_device.gear.gpio import GpioTable
from turnlight_device.gear.mock import MockBoard, MockTable
from turnlight_device.gear.wiring import Wiring
from turnlight_device.inputs import Edge, Held, Notice, Press, Turn


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def table(bench):
    table = bench.add(MockTable(bench.post, bench.clock))
    yield table
    table.close()


def test_every_button_counts_on_its_first_edge(bench, table):
    assert len(table.wiring.buttons) == 9 + 8 * 5
    assert table.seats() == {1, 2, 3, 4, 5, 6, 7, 8}
    for seat, key in table.wiring.buttons:
        table.button(seat, key, True)
        assert bench.take() == [Press(seat, key)]


def test_the_table_starts_no_threads(bench):
    before = set(threading.enumerate())
    table = MockTable(bench.post, bench.clock)
    assert set(threading.enumerate()) <= before
    table.close()


@pytest.mark.parametrize("seed", range(20))
def test_bouncing_overlapping_and_short_presses_each_count_once(bench, table, seed):
    rng = random.Random(seed)
    places = rng.sample(sorted(table.wiring.buttons), 6)
    edges, presses = [], []
    for place in places:
        at = rng.choice([0, rng.random()])  # Some begin at the same instant.
        for _ in range(8):
            presses.append((at, place))
            for down, lasts in ((True, [0.0002, 0.02, 0.1, 1.5]), (False, [0.03, 0.06, 0.5])):
                for level in [down, not down] * rng.randrange(5) + [down]:
                    edges.append((at, place, level))
                    at += rng.uniform(0.00005, 0.002)
                at += rng.choice(lasts)
    began, busy = bench.now, seed % 2  # A busy loop handles every edge late.
    for at, place, level in sorted(edges):
        if not busy:
            bench.wait(began + at - bench.now)
        bench.now = began + at
        table.button(*place, level)
    bench.wait(10)
    assert [one for one in bench.take() if not isinstance(one, Held)] == [
        Press(*place) for _, place in sorted(presses)
    ]


def test_a_contact_that_flickers_in_mid_press_counts_once(bench, table):
    for down, lasts in ((True, 0.5), (False, 0.002), (True, 0.5), (False, 1)):
        table.button(2, "done", down)
        bench.wait(lasts)
    assert bench.take() == [Press(2, "done")]


def test_a_stuck_button_is_named_once_and_works_after_release(bench, table):
    table.button(3, "a", True)
    bench.wait(2.99)
    assert bench.take() == [Press(3, "a")]
    bench.wait(60)
    assert bench.take() == [Notice("Stuck button: seat 3's A")]
    for down in (False, True, False):  # It bounces as it comes free.
        table.button(3, "a", down)
        bench.wait(0.001)
    bench.wait(1)
    assert bench.take() == []
    table.button(3, "a", True)
    assert bench.take() == [Press(3, "a")]


def test_b_and_c_repeat_while_held_and_are_stuck_only_after_long(bench, table):
    table.button(3, "b", True)
    bench.wait(0.49)
    assert bench.take() == [Press(3, "b")]
    bench.wait(14)
    assert set(bench.take()) == {Held(3, "b")}
    bench.wait(60)
    assert bench.take()[-1] == Notice("Stuck button: seat 3's B")


def one_button(bench, board):
    return bench.add(GpioTable(Wiring({(0, "undo"): 2}), board, bench.post, bench.clock))


def test_a_button_held_at_start_up_is_no_press(bench):
    board = MockBoard(bench.clock)
    pin = board.pin(2)
    pin.drive_high = lambda: None  # A closed switch beats the pull-up.
    one_button(bench, board)
    del pin.drive_high
    bench.wait(3)
    assert bench.take() == [Notice("Stuck button: the console's UNDO")]
    for drive in (pin.drive_high, pin.drive_low, pin.drive_high):
        drive()
    bench.wait(1)
    assert bench.take() == []
    pin.drive_low()
    assert bench.take() == [Press(0, "undo")]


def test_a_missed_last_edge_neither_sticks_nor_loses_the_next_press(bench):
    board = MockBoard(bench.clock)
    one_button(bench, board)
    pin = board.pin(2)
    pin.drive_low()
    pin._state = True  # Opened too soon after closing for a second interrupt.
    bench.wait(5)
    pin.drive_low()
    assert bench.take() == [Press(0, "undo")] * 2


def test_late_callbacks_go_by_the_kernels_stamps(bench):
    board = MockBoard(bench.clock)
    one_button(bench, board)
    callback, began = board.pin(2).when_changed, bench.now
    for stamp, level in ((0, 0), (0.001, 1), (0.002, 0), (0.1, 1)):
        bench.now += 0.1  # One bouncing press, its callbacks far apart.
        callback(began + stamp, level)
    assert bench.take() == [Press(0, "undo")]
    for stamp, level in ((0.2, 0), (0.25, 1), (0.3, 0), (0.35, 1)):
        callback(began + stamp, level)  # Two presses, their callbacks all at once.
    assert bench.take() == [Press(0, "undo")] * 2


def test_a_refused_pin_frees_the_others(bench):
    board = MockBoard(bench.clock)
    with pytest.raises(GPIOPinInUse):
        GpioTable(Wiring({(0, "a"): 2}, buzzer=2), board, bench.post, bench.clock)
    one_button(bench, board)
    board.pin(2).drive_low()
    assert bench.take() == [Press(0, "undo")]


def spin(bench, table, direction, clicks, gap):
    for _ in range(clicks):
        bench.wait(gap)
        table.knob(direction)
    return bench.take()


def test_the_knob_boosts_only_a_fast_run_one_way(bench, table):
    assert spin(bench, table, 1, 6, 0.15) == [Turn(1)] * 6
    assert spin(bench, table, -1, 5, 0.05) == [Turn(-1)] * 3 + [Turn(-1, 2)] * 2
    assert spin(bench, table, 1, 200, 0.004) == [Turn(1)] * 3 + [Turn(1, 5)] * 197
    assert spin(bench, table, 1, 1, 0.5) == [Turn(1)]


def test_a_scripts_turn_is_not_boosted(bench, table):
    table.knob(-40, accelerate=False)
    assert bench.take() == [Turn(-1)] * 40


def test_a_bouncing_knob_loses_and_adds_no_click(bench):
    rng, board = random.Random(1), MockBoard(bench.clock)
    bench.add(GpioTable(Wiring(knob=(23, 27)), board, bench.post, bench.clock))
    directions = [rng.choice([1, -1]) for _ in range(200)]
    for direction in directions:
        first, second = [board.pin(23), board.pin(27)][::direction]
        for pin, level in ((first, 0), (second, 0), (first, 1), (second, 1)):
            for bounce in [level, 1 - level] * rng.randrange(3) + [level]:
                pin.drive_high() if bounce else pin.drive_low()
    assert [turn.clicks for turn in bench.take()] == directions


def test_a_bounce_after_a_missed_press_is_not_stuck(bench):
    for down, at in ((True, 0), (False, 0.1), (False, 50), (True, 50.001)):
        bench.post(Edge(1, "a", down, bench.now + at))
    bench.now += 50.002
    assert bench.take() == [Press(1, "a")]
