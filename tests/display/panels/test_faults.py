import errno
from itertools import count, pairwise

import pytest

from tests.display.panels.rig import EPAPER, LCDS, rigged
from tests.display.panels.screens import turn
from turnlight_display.painter import Painter


@pytest.fixture(params=EPAPER)
def rig(request):
    with rigged(request.param) as rig:
        yield rig


def fail_transfers(chip, *numbers):
    def fail():
        if chip.transfers in numbers:
            raise OSError(errno.EIO, "Input/output error")

    chip.before_transfer = fail


def test_a_stuck_busy_line_times_out_with_the_high_voltage_cut(rig):
    rig.show(turn(0))
    rig.chip.hung = True
    pressed = rig.clock.now
    rig.pacer.offer(turn(1))
    rig.wait(60, until=lambda: rig.pacer.fault)
    assert rig.clock.now - pressed < 15.5
    assert "BUSY (pin 24) stuck" in rig.pacer.fault
    assert rig.pacer.showing is None
    assert not rig.chip.high_voltage and not rig.chip.pins["power"].state

    rig.chip.hung = False
    rig.wait(10)  # No new frame is needed.
    assert (rig.pacer.showing, rig.pacer.fault) == (turn(1), "")
    rig.expect(turn(1))
    assert rig.kinds() == ["full", "full"]
    health = rig.pacer.health
    assert (health.working, health.failures) == (True, 1)
    assert "stuck" in health.last_fault and "full_refresh_only = true" in health.fix


@pytest.mark.parametrize("from_the_start", [True, False])
def test_an_unplugged_panel_is_named_and_comes_back_with_the_newest_frame(rig, from_the_start):
    if not from_the_start:
        rig.show(turn(0))
    rig.chip.unplugged = True
    for number in (1, 2, 3):
        rig.pacer.offer(turn(number))
        rig.wait(20)
        assert "ribbon cable" in rig.pacer.fault
        assert rig.pacer.showing is None
    rig.chip.unplugged = False
    rig.wait(40)
    rig.expect(turn(3))
    assert rig.pacer.showing == turn(3)


def test_retries_slow_down_and_are_logged_once(rig, caplog):
    tries = []

    def fail():
        tries.append(rig.clock.now)
        raise OSError(errno.EIO, "Input/output error")

    rig.chip.before_transfer = fail
    rig.pacer.offer(turn(0))
    rig.wait(100)
    assert [round(b - a) for a, b in pairwise(tries)] == [1, 2, 4, 8, 16, 30, 30]
    assert len(caplog.records) == 1
    rig.chip.before_transfer = lambda: None
    assert rig.show(turn(1)) < 6  # A new frame doesn't wait out the 30 s.


@pytest.mark.parametrize("kind", EPAPER)
def test_any_one_transfer_may_fail(kind, monkeypatch):
    painted, paint = {}, Painter.packed
    monkeypatch.setattr(
        Painter, "packed", lambda self, s: painted.get(s) or painted.setdefault(s, paint(self, s))
    )
    monkeypatch.setattr("turnlight_display.panels.link.POLL", 0.05)  # Only to save time.
    with rigged(kind) as rig:
        for nth in count(1):
            rig.pacer.offer(turn(0))
            rig.wait(60)
            failing = rig.chip.transfers + nth
            fail_transfers(rig.chip, failing, failing + 3)  # And once more while recovering.
            for number in (1, 2):  # Wake, patch, patch again, sleep.
                rig.show(turn(number))
                rig.expect(turn(number))
            rig.wait(60)
            rig.expect(turn(2))
            assert rig.chip.asleep and rig.chip.handles == 1
            if rig.chip.transfers < failing:
                break
        assert nth > 40


@pytest.mark.parametrize("kind", LCDS)
@pytest.mark.parametrize("nth", [1, 9, 60, 200])
def test_an_lcd_recovers_from_a_bus_error(kind, nth):
    with rigged(kind) as rig:
        fail_transfers(rig.chip, nth)
        for number in range(5):
            rig.show(turn(number))
            rig.expect(turn(number))
        assert rig.chip.transfers > nth


@pytest.mark.parametrize("kind", LCDS)
def test_an_lcd_that_silently_lost_power_comes_back(kind):
    with rigged(kind) as rig:
        rig.show(turn(0))
        rig.chip.lose_power()
        for number in range(1, 8):  # Play goes on, with no long pause.
            rig.show(turn(number))
            rig.wait(5)
        rig.expect(turn(7))


def test_a_frame_that_cannot_be_painted_does_not_stop_the_next(rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Painter, "packed", lambda *_: 1 / 0)
        rig.pacer.offer(turn(0))
        rig.wait(1)
    assert "ZeroDivisionError" in rig.pacer.fault
    rig.show(turn(1))
    rig.expect(turn(1))


def test_a_thread_held_up_for_a_whole_refresh_sees_no_fault(rig):
    rig.show(turn(0))
    rig.chip.on_refresh = lambda: rig.clock.at(rig.clock.now + 0.001, lambda: rig.clock.sleep(5))
    rig.show(turn(1))
    rig.show(turn(2))
    assert rig.kinds() == ["full", "partial", "partial"]


def test_closing_a_dead_panel_still_lets_go(rig):
    rig.chip.unplugged = True
    rig.pacer.finish(turn(0))
    assert "ribbon cable" in rig.pacer.fault
    assert rig.chip.handles == 0
