"""The controller of Waveshare's 7.5-inch V2."""

import struct

from turnlight_display.panels.bitmap import Bitmap, Window
from turnlight_display.panels.link import Link
from turnlight_display.panels.spec import PanelSpec

PANEL_SETTING = 0x00
VOLTAGES = 0x01
POWER_OFF = 0x02
POWER_ON = 0x04
BOOSTER = 0x06
DEEP_SLEEP = 0x07
OLD_PLANE = 0x10
REFRESH = 0x12
NEW_PLANE = 0x13
DUAL_SPI = 0x15
BORDER_AND_POLARITY = 0x50
END_VOLTAGE = 0x52
GATE_TIMING = 0x60
RESOLUTION = 0x61
WINDOW = 0x90
ENTER_WINDOW = 0x91
LEAVE_WINDOW = 0x92
CASCADE = 0xE0
FORCE_TEMPERATURE = 0xE5

# The panel keeps its quick waveforms under temperatures that it will never meet.
FAST_WAVEFORM = 0x5A
PARTIAL_WAVEFORM = 0x6E


class UC8179:
    size = (800, 480)

    def __init__(self, link: Link, spec: PanelSpec) -> None:
        self._link = link
        self._spec = spec
        self._awake = False
        self._primed = False  # Set up for partials, with the glass's picture in the old plane.

    def rouse(self) -> None:
        self._reset()
        self._link.send(POWER_ON)
        self._awake = True

    def flash(self, picture: Bitmap, *, fast: bool) -> None:
        link = self._link
        self._power_off()
        self._reset()
        if fast:
            link.send(BOOSTER, 0x27, 0x27, 0x18, 0x17)
            self._force_waveform(FAST_WAVEFORM)
        else:
            link.send(BOOSTER, 0x17, 0x17, 0x28, 0x17)
            link.send(VOLTAGES, 0x07, 0x07, 0x3F, 0x3F)
            link.send(DUAL_SPI, 0x00)
            link.send(GATE_TIMING, 0x22)
        link.send(BORDER_AND_POLARITY, 0x10, 0x17 if self._spec.grey_fix else 0x07)  # 1 is black.
        if self._spec.grey_fix:
            link.send(END_VOLTAGE, 0x03)
        link.send(POWER_ON)
        self._wait("power-on", 1)
        self._awake = True
        # An old plane that is the picture's opposite has every pixel driven.
        self._load(OLD_PLANE, picture.bits)
        self._load(NEW_PLANE, picture.inverse())
        self._refresh("fast" if fast else "full")

    def patch(self, old: Bitmap, new: Bitmap, window: Window) -> None:
        link, primed = self._link, self._primed
        if not primed:
            self._prime(old, new)
        link.send(ENTER_WINDOW)
        left, right = window.left * 8, window.right * 8 + 7
        link.send(WINDOW, *struct.pack(">4H", left, right, window.top, window.bottom), 0x01)
        if primed:
            self._load(NEW_PLANE, new.crop(window))
        if self._spec.partial_whole_panel:
            link.send(LEAVE_WINDOW)
            self._refresh("partial")
        else:
            self._refresh("partial")
            link.send(LEAVE_WINDOW)

    def sleep(self) -> None:
        self._power_off()
        self._link.send(DEEP_SLEEP, 0xA5)

    def forget(self) -> None:
        self._awake = self._primed = False

    def _prime(self, old: Bitmap, new: Bitmap) -> None:
        """Sleep loses both planes, and a flash leaves them in the other polarity."""
        if not self._awake:
            self.rouse()
        self._wait("power-on", 1)
        self._force_waveform(PARTIAL_WAVEFORM)
        # 1 is white, the border floats, and each refresh copies the new plane to the old.
        self._link.send(BORDER_AND_POLARITY, 0xA9, 0x07)
        self._load(OLD_PLANE, old.bits)
        self._load(NEW_PLANE, new.bits)
        self._primed = True

    def _reset(self) -> None:
        self._link.reset(recovery=0.01)
        self._wait("a reset", 1)
        self._link.send(PANEL_SETTING, 0x1F)  # Black and white, with the panel's own waveforms.
        self._link.send(RESOLUTION, *struct.pack(">2H", *self.size))

    def _power_off(self) -> None:
        if self._awake:
            self._wait("power-on", 1)
            self._link.send(BORDER_AND_POLARITY, 0xF7, 0x07)  # A driven border would go grey.
            self._link.send(POWER_OFF)
            self._wait("power-off", 1)
        self.forget()

    def _force_waveform(self, temperature: int) -> None:
        self._link.send(CASCADE, 0x02)
        self._link.send(FORCE_TEMPERATURE, temperature)

    def _load(self, plane: int, bits: bytes) -> None:
        self._link.send(plane)
        self._link.write(bits)

    def _refresh(self, kind: str) -> None:
        self._link.send(REFRESH)
        self._link.wait_for_refresh(0, kind)

    def _wait(self, doing: str, limit: float) -> None:
        self._link.wait(0, doing, limit)
