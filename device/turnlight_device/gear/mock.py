"""A whole table on gpiozero's mock pins, for mock mode, scripts and tests."""

from itertools import count
from typing import Literal

from gpiozero import BoardInfo, HeaderInfo, PinInfo
from gpiozero.pins.mock import MockFactory, MockPWMPin

from turnlight_device.gear.gpio import GpioTable
from turnlight_device.gear.wiring import SEATS, Wiring
from turnlight_device.inputs import GM, KEYS, PLAYER_KEYS, SEAT_KEYS, Clock, Key, Post


class _Pin(MockPWMPin):  # type: ignore[misc]
    """Stamps edges by the table's clock, and keeps no history to grow all evening."""

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        self.states.clear()
        self._last_change = self.factory.ticks()
        return changed


class MockBoard(MockFactory):  # type: ignore[misc]
    """A board with as many pins as are wanted: no Pi has enough for eight lit seats."""

    def __init__(self, clock: Clock, pins: int = 28) -> None:
        super().__init__(pin_class=_Pin)
        self.ticks = clock
        header = {
            n: PinInfo(n, f"GPIO{n}", frozenset({n, f"GPIO{n}"}), "", n, 1, frozenset({"gpio"}))
            for n in range(pins)
        }
        blank = dict.fromkeys(BoardInfo._fields, "")
        self._info = BoardInfo(**blank | {"headers": {"J8": HeaderInfo("J8", pins, 1, header)}})


def _full_wiring() -> Wiring:
    pins = count()
    lit = [(seat, key) for seat in (GM, *SEATS) for key in SEAT_KEYS]
    buttons = [(GM, key) for key in KEYS] + [(seat, key) for seat in SEATS for key in PLAYER_KEYS]
    return Wiring(
        buttons={place: next(pins) for place in buttons},
        lamps={place: next(pins) for place in lit},
        knob=(next(pins), next(pins)),
        buzzer=next(pins),
        heartbeat=next(pins),
    )


class MockTable(GpioTable):
    """A console and eight seats, worked by driving and reading their pins."""

    def __init__(self, post: Post, clock: Clock) -> None:
        wiring = _full_wiring()
        board = MockBoard(clock, len(list(wiring.uses())))
        super().__init__(wiring, board, post, clock)
        self._pins = {pin.info.number: pin for pin in board.pins.values()}

    def button(self, seat: int, key: Key, down: bool) -> None:
        """Close or open a switch. Only the console has HURT, TAG, UNDO and MENU."""
        pin = self._pins[self.wiring.buttons[seat, key]]
        if down:
            pin.drive_low()
        else:
            pin.drive_high()

    def knob(self, clicks: int, accelerate: bool = True) -> None:
        """Turn the console's knob; clockwise is positive. Each click posts a Turn."""
        assert self.wiring.knob and self._knob
        leads, follows = (self._pins[n] for n in self.wiring.knob[:: 1 if clicks > 0 else -1])
        self._knob.accelerate = accelerate
        for _ in range(abs(clicks)):
            leads.drive_low()
            follows.drive_low()
            leads.drive_high()
            follows.drive_high()

    def lit(self, seat: int, key: Key | Literal["heartbeat", "buzzer"]) -> bool:
        """Whether that pin is high just now. A button with no lamp is never lit."""
        if key == "heartbeat":
            pin = self.wiring.heartbeat
        elif key == "buzzer":
            pin = self.wiring.buzzer
        else:
            pin = self.wiring.lamps.get((seat, key))
        return pin is not None and bool(self._pins[pin].state)
