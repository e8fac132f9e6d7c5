"""Lamps, the heartbeat and the buzzer. The main loop's ticks drive them all; none has a thread."""

from collections import deque
from collections.abc import Mapping
from itertools import accumulate
from math import floor

from gpiozero import OutputDevice

from turnlight_device.gear.wiring import ButtonId
from turnlight_device.inputs import SEAT_KEYS
from turnlight_device.outputs import DARK, Lamp, Lamps, Sound, glow

HALF_PERIOD = {Lamp.BLINK: 0.5, Lamp.HURRY: 0.125}
BEAT, FLASH = 2.0, 0.1
# Seconds on, off, on, and so on.
SOUNDS: dict[Sound, tuple[float, ...]] = {
    "click": (0.008,),
    "turn": (0.05, 0.05, 0.05),
    "refused": (0.25,),
    "time": (0.12, 0.08, 0.12, 0.08, 0.35),
}


class LampBank:
    def __init__(self, lamps: Mapping[ButtonId, OutputDevice]) -> None:
        self._lamps = lamps
        self._wanted: Lamps = {}
        self._lit = dict.fromkeys(lamps, False)
        self._blinking: dict[ButtonId, float] = {}  # With each one's half period.
        self._glowing: set[ButtonId] = set()
        self._began = 0.0  # Of the one rhythm that every blinking lamp keeps.

    def light(self, lamps: Lamps, now: float) -> None:
        for seat in self._wanted.keys() | lamps.keys():
            old, new = self._wanted.get(seat, DARK), lamps.get(seat, DARK)
            for key, was, lamp in zip(SEAT_KEYS, old, new, strict=True) if new != old else ():
                if lamp is was or (seat, key) not in self._lamps:
                    continue
                (self._glowing.add if lamp is Lamp.NEXT else self._glowing.discard)((seat, key))
                if half := HALF_PERIOD.get(lamp):
                    self._began = now  # Whoever is newly asked must not start in the dark half.
                    self._blinking[seat, key] = half
                else:
                    self._blinking.pop((seat, key), None)
                    self._set((seat, key), lamp is Lamp.ON)
        self._wanted = dict(lamps)
        self.tick(now)

    def tick(self, now: float) -> float | None:
        due = []
        for place, half in self._blinking.items():
            # The nudge keeps rounding from asking for the same tick twice.
            halves = floor(max(0.0, now - self._began) / half + 1e-6)
            self._set(place, halves % 2 == 0)
            due.append(self._began + (halves + 1) * half)
        for place in self._glowing:
            lit, changes = glow(now)
            self._set(place, lit)
            due.append(changes)
        return min(due, default=None)

    def _set(self, place: ButtonId, lit: bool) -> None:
        if lit != self._lit[place]:
            self._lit[place] = lit
            (self._lamps[place].on if lit else self._lamps[place].off)()


class Heartbeat:
    """A short flash now and then. E-ink looks alive when dead; this stops if the loop does."""

    def __init__(self, lamp: OutputDevice) -> None:
        self._lamp = lamp
        self._lit = False
        self._due: float | None = None

    def tick(self, now: float) -> float:
        if self._due is None or now >= self._due:
            self._lamp.value = self._lit = not self._lit
            self._due = now + (FLASH if self._lit else BEAT - FLASH)
        return self._due

    def stop(self) -> None:
        self._lamp.off()


class Beeper:
    def __init__(self, buzzer: OutputDevice, level: float) -> None:
        self._buzzer, self._level = buzzer, level
        self._flips: deque[float] = deque()

    def sound(self, sound: Sound, now: float) -> None:
        self._flips = deque(now + after for after in accumulate(SOUNDS[sound]))
        self._buzzer.value = self._level

    def tick(self, now: float) -> float | None:
        while self._flips and now >= self._flips[0]:
            self._flips.popleft()
            self._buzzer.value = self._level if len(self._flips) % 2 else 0
        return self._flips[0] if self._flips else None

    def stop(self) -> None:
        self._buzzer.off()
