"""What the buttons of gamepads mean. A press claims a seat; the d-pad is that seat's knob."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from turnlight_device.gear.encoders import WAKING, Encoders
from turnlight_device.gear.rocker import Rocker
from turnlight_device.gear.wiring import SEATS
from turnlight_device.inputs import GM, PLAYER_KEYS, Edge, Key, Notice, Post
from turnlight_device.outputs import Gear
from turnlight_display.screen import Picker, Screen

# By SDL's names, which are an Xbox pad's. The last four work only on the GM's.
_KEYS: dict[str, Key] = {"a": "a", "b": "b", "x": "c", "y": "done", "rightshoulder": "knob"}
_KEYS |= {"leftshoulder": "hurt", "rightstick": "tag", "back": "undo", "start": "menu"}
_WAYS = ("left", "right", "up", "down")
_HOW = "X is C, Y is DONE"


@dataclass
class _Pad:
    plugged_at: float
    down: dict[str, int]  # What is held, and which way each turned the knob.
    seat: int | None = None
    rocker: Rocker | None = None


class Gamepads(Gear):
    """Any other board is passed on to Encoders, which takes the first three arguments."""

    def __init__(
        self, console: Sequence[str], taken: Callable[[], set[int]], post: Post, may_be_gm: bool
    ) -> None:
        self._may_be_gm, self._taken, self._post = may_be_gm, taken, post
        self._encoders = Encoders(console, lambda: taken() | self.seats(), post)
        self._pads: dict[int, _Pad] = {}
        self._up = 1

    def seats(self) -> set[int]:
        return {pad.seat for pad in self._pads.values() if pad.seat} | self._encoders.seats()

    def show(self, screen: Screen) -> None:
        """Up a list is back, and up a number is on."""
        self._up = -1 if isinstance(screen.body, Picker) else 1

    def tick(self, now: float) -> float | None:
        parts = [self._encoders, *(pad.rocker for pad in self._pads.values() if pad.rocker)]
        return min((due for part in parts if (due := part.tick(now)) is not None), default=None)

    def report(self, board: int, what: int | str, down: bool, at: float) -> None:
        pad = self._pads.get(board)
        if what == "gamepad":
            self._pads[board] = _Pad(at, {})
            self._post(Notice("Gamepad: press a button to take the next seat"))
        elif pad is None:
            self._encoders.report(board, what, down, at)
        elif what == "plugged":
            self._unplug(board, at)
        elif not down:
            self._release(pad, str(what), at)
        elif at >= pad.plugged_at + WAKING:
            self._press(pad, str(what), at)

    def unplug_all(self, at: float) -> None:
        self._encoders.unplug_all(at)
        for board in list(self._pads):
            self._unplug(board, at)

    def _unplug(self, board: int, at: float) -> None:
        pad = self._pads.pop(board)
        self._let_go(pad, at)
        if pad.seat is not None:
            self._post(Notice(f"Unplugged: {f'seat {pad.seat}' if pad.seat else 'the console'}"))

    def _press(self, pad: _Pad, what: str, at: float) -> None:
        if pad.seat is None or pad.rocker is None:
            if what in _KEYS:
                self._claim(pad, what, at)
        elif pad.seat != GM and what == "start":
            self._claim(pad, what, at)
        elif what in _WAYS:
            way = pad.down[what] = (-1, 1, self._up, -self._up)[_WAYS.index(what)]
            pad.rocker.edge(way, True, at)
        elif what in _KEYS and (pad.seat == GM or _KEYS[what] in PLAYER_KEYS):
            pad.down[what] = 0
            self._post(Edge(pad.seat, _KEYS[what], True, at))

    def _release(self, pad: _Pad, what: str, at: float) -> None:
        if what in pad.down and pad.seat is not None and pad.rocker:
            if way := pad.down.pop(what):
                pad.rocker.edge(way, False, at)
            else:
                self._post(Edge(pad.seat, _KEYS[what], False, at))

    def _let_go(self, pad: _Pad, at: float) -> None:
        for what in list(pad.down):
            self._release(pad, what, at)

    def _claim(self, pad: _Pad, what: str, at: float) -> None:
        """A pad that has a seat moves on to the next free one."""
        free = sorted(set(SEATS) - self.seats() - self._taken())
        no_gm = all(other.seat != GM for other in self._pads.values())
        if what == "back" and self._may_be_gm and no_gm:
            seat, news = GM, f"This gamepad is the GM's console: {_HOW}; Start is MENU"
        elif free:
            seat = next((one for one in free if one > (pad.seat or 0)), free[0])
            news = f"This gamepad is seat {seat}: {_HOW}; Start changes seat"
        else:
            self._post(Notice(f"All {len(SEATS)} seats are taken"))
            return
        self._let_go(pad, at)
        pad.seat, pad.rocker = seat, Rocker(self._post, seat)
        self._post(Notice(news))
