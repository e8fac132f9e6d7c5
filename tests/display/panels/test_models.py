"""The models must catch what they claim to: each test spoils one thing that a driver does."""

import pytest

from tests.display.panels.models.wires import Violation
from tests.display.panels.rig import EPAPER, rigged
from tests.display.panels.screens import turn
from turnlight_display.panels import link
from turnlight_display.panels.link import Link

BIG, SMALL = EPAPER


def play(kind):
    with rigged(kind) as rig:
        for number, pause in enumerate((1, 1, 1, 20, 1)):
            rig.show(turn(number))
            rig.expect(turn(number))
            rig.wait(pause)


@pytest.mark.parametrize(
    ("kind", "begins", "change", "complaint"),
    [
        (BIG, (0x04,), None, "refresh without power"),
        (BIG, (0x02,), None, "deep sleep with the high voltage on"),
        (BIG, (0x61,), lambda c: c[:-1], "wrong byte count"),
        (BIG, (0x90,), lambda c: (*c[:2], c[2] + 1, *c[3:]), "unaligned window"),
        (BIG, (0x90,), lambda c: (*c[:7], 2, *c[8:]), "window outside"),
        (BIG, (0x50, 0x10), lambda c: (0x50, 0x11, 7), "wrong polarity"),
        (BIG, (0x50, 0xA9), lambda c: (0x50, 0xA8, 7), "wrong polarity"),
        (BIG, (0x50, 0xA9), lambda c: (0x50, 0xA1, 7), "stale old plane"),
        (BIG, (0x60,), lambda c: (0x63, 0), "unknown command"),
        (SMALL, (0x22, 0xF4), lambda c: (0x22, 0xB4), "refresh without power"),
        (SMALL, (0x22, 0x83), lambda c: (0x22, 0x81), "deep sleep with the high voltage on"),
        (SMALL, (0x44,), lambda c: (*c, 0), "wrong byte count"),
        (SMALL, (0x4E,), lambda c: (0x4E, c[1] + 1), "cursor"),
        (SMALL, (0x21,), lambda c: (0x21, c[1] | 8, 0), "wrong polarity"),
        (SMALL, (0x21, 0), None, "wrong use of the old plane"),
        (SMALL, (0x26,), lambda c: (0x24,), "stale old plane"),
    ],
)
def test_a_spoilt_command_is_caught(monkeypatch, kind, begins, change, complaint):
    send = Link.send

    def spoilt(link, *command):
        if command[: len(begins)] != begins:
            send(link, *command)
        elif change:
            send(link, *change(command))

    monkeypatch.setattr(Link, "send", spoilt)
    with pytest.raises(Violation, match=complaint):
        play(kind)


@pytest.mark.parametrize("kind", EPAPER)
def test_not_waiting_is_caught(monkeypatch, kind):
    monkeypatch.setattr(Link, "wait", lambda *_, **__: None)
    with pytest.raises(Violation, match=r"traffic while busy|isn't finished"):
        play(kind)


@pytest.mark.parametrize("kind", EPAPER)
def test_not_waking_is_caught(monkeypatch, kind):
    reset = Link.reset

    def only_once(link, recovery):
        monkeypatch.setattr(Link, "reset", lambda *_, **__: None)
        reset(link, recovery)

    monkeypatch.setattr(Link, "reset", only_once)
    with pytest.raises(Violation, match="traffic while asleep"):
        play(kind)


@pytest.mark.parametrize("kind", EPAPER)
def test_a_reset_pulse_that_is_slept_through_is_caught(monkeypatch, kind):
    monkeypatch.setattr(link, "_spin", lambda clock, seconds: clock.sleep(seconds))
    monkeypatch.setattr(link, "LONGEST_PULSE", 1)
    with rigged(kind) as rig, pytest.raises(Violation, match="before a proper reset"):
        rig.clock.add_a_busy_thread()
        rig.show(turn(0))


@pytest.mark.parametrize("kind", EPAPER)
def test_a_short_plane_is_caught(monkeypatch, kind):
    write = Link.write
    monkeypatch.setattr(Link, "write", lambda link, data: write(link, data[:14_999]))
    with pytest.raises(Violation, match="wrong byte count"):
        play(kind)
