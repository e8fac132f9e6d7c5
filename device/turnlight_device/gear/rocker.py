"""Two buttons, or a stick, standing in for the knob."""

from math import inf

from turnlight_device.gear.switches import SETTLE, button_name
from turnlight_device.inputs import GM, Notice, Post, Turn
from turnlight_device.outputs import Gear

DELAY, REPEAT = 0.4, 0.12
FAST_AFTER, FAST_BOOST = 2.0, 2
STUCK = 8.0  # Longer than for a button: holding this one is how a large number is dialled.


class Rocker(Gear):
    """A push is one click. Held, it keeps turning, since nobody should push 23 times for 23."""

    def __init__(self, post: Post, seat: int = GM) -> None:
        self._post, self._seat = post, seat
        self._direction = 0  # Of the latest push.
        self._held = False
        self._pushed_at = self._released_at = -inf
        self._due = inf

    def edge(self, direction: int, down: bool, at: float) -> None:
        same = direction == self._direction
        if down:
            if not (same and (self._held or at - self._released_at < SETTLE)):
                self._direction, self._pushed_at, self._due = direction, at, at + DELAY
                self._post(Turn(direction, 1, self._seat))
            self._held = True
        elif same:
            self._held, self._released_at = False, at

    def let_go(self) -> None:
        self._held = False

    def tick(self, now: float) -> float | None:
        if not self._held or self._due == inf:
            return None
        if now >= self._pushed_at + STUCK:
            self._due = inf
            side = "right" if self._direction > 0 else "left"
            self._post(Notice(f"Stuck button: {button_name(self._seat, side)}"))
            return None
        if now >= self._due:
            self._due = now + REPEAT
            fast = now >= self._pushed_at + FAST_AFTER
            self._post(Turn(self._direction, FAST_BOOST if fast else 1, self._seat))
        return self._due
