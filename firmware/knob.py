"""Counts the clicks of a rotary encoder. With none fitted, its pins stay high and it counts 0."""

from machine import Pin

from turnlight_device.usb.portable import wire

# How far through a clockwise click the contacts are, by 2 * A + B. At rest both are high.
_QUARTER = (2, 1, 3, 0)


class Knob:
    """A bounce is a quarter forth and a quarter back, so it cancels itself with no timer."""

    def __init__(self, a: int, b: int) -> None:
        self.count = 0  # Clockwise clicks, round and round.
        self._a, self._b = Pin(a, Pin.IN, Pin.PULL_UP), Pin(b, Pin.IN, Pin.PULL_UP)
        self._at = self._quarter()
        self._moved = 0  # Quarters since it was last at rest.
        for pin in (self._a, self._b):
            # Hard, since a spin outruns both the main loop and the queue of soft interrupts.
            pin.irq(self._changed, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)

    def _quarter(self) -> int:
        return _QUARTER[2 * int(self._a.value()) + int(self._b.value())]

    def _changed(self, _: Pin) -> None:
        """Must allocate nothing. A jump of two quarters could be either way, and counts as none."""
        at = self._quarter()
        step, self._at = (at - self._at) % 4, at
        if step % 2:
            self._moved += 2 - step
        if at == 0:
            clicks = (abs(self._moved) + 2) // 4
            self.count = (self.count + (clicks if self._moved > 0 else -clicks)) % wire.KNOB_ROUND
            self._moved = 0
