"""How much a click of the knob counts, by how fast the knob is spun."""

from collections import deque

from turnlight_device.inputs import GM, Turn

RUN = 4  # Clicks that must come quickly, so that a nudge of two or three is always exact.
BOOSTS = ((0.025, 5), (0.06, 2))  # The mean seconds between clicks, and the boost below it.


class Spin:
    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=RUN)
        self._direction = 0

    def click(self, direction: int, at: float, seat: int = GM) -> Turn:
        if direction != self._direction:
            self._times.clear()  # Whoever turns back has overshot, and wants single steps.
        self._direction = direction
        self._times.append(at)
        if len(self._times) < RUN:
            return Turn(direction, 1, seat)
        gap = (at - self._times[0]) / (RUN - 1)
        return Turn(direction, next((boost for limit, boost in BOOSTS if gap < limit), 1), seat)
