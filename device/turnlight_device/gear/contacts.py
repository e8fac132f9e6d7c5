"""Buttons and the knob on GPIO pins. Their callbacks run on the pin factory's thread."""

from math import inf
from threading import Lock

from gpiozero import Factory, InputDevice, RotaryEncoder

from turnlight_device.gear.switches import AT_START, SETTLE
from turnlight_device.gear.wiring import ButtonId
from turnlight_device.inputs import Clock, Edge, Post, Turn
from turnlight_device.spin import Spin


class PinButton:
    """Posts every edge. gpiozero's Button would cost a thread, and drop the edge's time."""

    def __init__(
        self, place: ButtonId, pin: int, factory: Factory, post: Post, clock: Clock
    ) -> None:
        self._place, self._factory, self._post, self._clock = place, factory, post, clock
        self._lock = Lock()
        self._down = False
        self._reread_at = inf
        self._device = InputDevice(pin, pull_up=True, pin_factory=factory)
        try:
            if self._device.is_active:
                self._report(True, AT_START)
            self._device.pin.edges = "both"
            self._device.pin.when_changed = self._changed
        except BaseException:
            self._device.close()
            raise

    def _changed(self, ticks: float, level: int) -> None:
        # Callbacks run late while a screen is drawn; the kernel's stamp keeps bounces together.
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        now = self._clock()
        with self._lock:
            self._reread_at = now + SETTLE
            self._report(not level, now - age if 0 <= age < 5 else now)

    def _report(self, down: bool, at: float) -> None:
        self._down = down
        self._post(Edge(*self._place, down, at))

    def tick(self, now: float) -> float | None:
        """The last edge of a fast bounce can be missed, so read the pin once it has settled."""
        if self._reread_at == inf:
            return None
        with self._lock:
            if now < self._reread_at:
                return self._reread_at
            self._reread_at = inf
            # Only a missed release matters: a press has counted by its first edge.
            if self._down and not self._device.is_active:
                self._report(False, now)
        return None

    def close(self) -> None:
        self._device.pin.when_changed = None  # Closing an lgpio pin leaves its callback.
        self._device.close()


class PinKnob:
    def __init__(self, pins: tuple[int, int], factory: Factory, post: Post, clock: Clock) -> None:
        self.accelerate = True
        self._post, self._clock = post, clock
        self._spin = Spin()
        self._encoder = RotaryEncoder(*pins, max_steps=0, pin_factory=factory)
        self._encoder.when_rotated_clockwise = lambda: self._click(1)
        self._encoder.when_rotated_counter_clockwise = lambda: self._click(-1)

    def _click(self, direction: int) -> None:
        at = self._clock()
        self._post(self._spin.click(direction, at) if self.accelerate else Turn(direction))

    def close(self) -> None:
        self._encoder.a.pin.when_changed = self._encoder.b.pin.when_changed = None
        self._encoder.close()
