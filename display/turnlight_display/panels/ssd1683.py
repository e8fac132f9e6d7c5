"""The controller of Waveshare's 4.2-inch V2."""

import struct

from turnlight_display.panels.bitmap import Bitmap, Window
from turnlight_display.panels.link import Link

DEEP_SLEEP = 0x10
DIRECTION = 0x11
SOFT_RESET = 0x12
SENSOR = 0x18
TEMPERATURE = 0x1A
RUN = 0x20
PLANE_USE = 0x21
SEQUENCE = 0x22
NEW_PLANE = 0x24
OLD_PLANE = 0x26
BORDER = 0x3C
COLUMNS = 0x44
ROWS = 0x45
COLUMN_CURSOR = 0x4E
ROW_CURSOR = 0x4F

# Sequences. The refreshes lack the vendor's two low bits, which power off after each one.
FULL = 0xF4
PARTIAL = 0xFC
LOAD_WAVEFORM = 0x91
WITH_LOADED_WAVEFORM = 0xC4
POWER_ON = 0xC0
POWER_OFF = 0x83

FAST_WAVEFORM = 0x6E  # Kept under a temperature that the panel will never meet.


class SSD1683:
    size = (400, 300)

    def __init__(self, link: Link) -> None:
        self._link = link
        self._awake = False
        self._primed = False  # Both planes hold the glass's picture.

    def rouse(self) -> None:
        self._reset()
        self._start(POWER_ON)
        self._awake = True

    def flash(self, picture: Bitmap, *, fast: bool) -> None:
        link = self._link
        self._power_off()
        self._reset()
        link.send(PLANE_USE, 0x40, 0x00)  # Ignore the old plane.
        link.send(BORDER, 0x05)
        if fast:
            link.send(TEMPERATURE, FAST_WAVEFORM)
            self._run(LOAD_WAVEFORM, "loading a waveform", 1)
        self._load(picture, picture, picture.whole())
        if fast:
            self._refresh(WITH_LOADED_WAVEFORM, "fast")
        else:
            self._refresh(FULL, "full")
        self._awake = self._primed = True

    def patch(self, old: Bitmap, new: Bitmap, window: Window) -> None:
        link = self._link
        if not self._awake:
            self.rouse()
        link.wait(1, "power-on", 1)
        link.send(BORDER, 0x80)
        link.send(PLANE_USE, 0x00, 0x00)
        if self._primed:
            self._load_plane(NEW_PLANE, new, window)
        else:
            self._load(old, new, new.whole())
        self._refresh(PARTIAL, "partial")
        # The next refresh compares whole planes, and this one may have swapped them.
        self._load(new, new, window)
        self._primed = True

    def sleep(self) -> None:
        self._power_off()
        self._link.send(DEEP_SLEEP, 0x01)

    def forget(self) -> None:
        self._awake = self._primed = False

    def _reset(self) -> None:
        link = self._link
        link.reset(recovery=0.01)
        link.wait(1, "a reset", 1)
        link.send(SOFT_RESET)
        link.clock.sleep(0.01)
        link.wait(1, "a reset", 1)
        link.send(SENSOR, 0x80)  # The built-in one.
        link.send(DIRECTION, 0x03)  # Rightwards, then down.

    def _power_off(self) -> None:
        if self._awake:
            self._link.wait(1, "power-on", 1)
            self._run(POWER_OFF, "power-off", 1)
        self.forget()

    def _load(self, old: Bitmap, new: Bitmap, window: Window) -> None:
        self._load_plane(OLD_PLANE, old, window)
        self._load_plane(NEW_PLANE, new, window)

    def _load_plane(self, plane: int, picture: Bitmap, window: Window) -> None:
        link = self._link
        link.send(COLUMNS, window.left, window.right)
        link.send(ROWS, *struct.pack("<2H", window.top, window.bottom))
        link.send(COLUMN_CURSOR, window.left)
        link.send(ROW_CURSOR, *struct.pack("<H", window.top))
        link.send(plane)
        link.write(picture.crop(window))

    def _refresh(self, sequence: int, kind: str) -> None:
        self._start(sequence)
        self._link.wait_for_refresh(1, kind)

    def _run(self, sequence: int, doing: str, limit: float) -> None:
        self._start(sequence)
        self._link.wait(1, doing, limit)

    def _start(self, sequence: int) -> None:
        self._link.send(SEQUENCE, sequence)
        self._link.send(RUN)
