"""A model of the commands that the ILI9341, ILI9488 and ST7789 share."""

import struct

from tests.display.panels.models.epaper import invert
from tests.display.panels.models.wires import Chip, require

SHARED = dict.fromkeys((0x11, 0x20, 0x21, 0x28, 0x29), 0)
SHARED |= {0x2A: 4, 0x2B: 4, 0x2C: None, 0x36: 1, 0x3A: 1}
# Voltages, timing and gamma: counted, but without effect here.
TUNING = {
    "ili9341": {
        0xEF: 3, 0xCF: 3, 0xED: 4, 0xE8: 3, 0xCB: 5, 0xF7: 1, 0xEA: 2, 0xC0: 1, 0xC1: 1, 0xC5: 2,
        0xC7: 1, 0xB1: 2, 0xB6: 3, 0xF2: 1, 0x26: 1, 0xE0: 15, 0xE1: 15,
    },
    "ili9488": {
        0xE0: 15, 0xE1: 15, 0xC0: 2, 0xC1: 1, 0xC5: 3, 0xB0: 1, 0xB1: 1, 0xB4: 1, 0xB6: 3,
        0xB7: 1, 0xF7: 4,
    },
    "st7789": {
        0xB2: 5, 0xB7: 1, 0xBB: 1, 0xC0: 1, 0xC2: 1, 0xC3: 1, 0xC4: 1, 0xC6: 1, 0xD0: 2,
        0xE0: 14, 0xE1: 14,
    },
}  # fmt: skip


class LcdModel(Chip):
    """`glass` is RGB bytes, or None while dark."""

    fastest = 62.5e6
    reset_recovery = 0.12

    def __init__(self, kind, size, clock, *wiring):
        self.lengths = SHARED | TUNING[kind]
        self.width, self.height = size
        self.wants_inversion = kind == "st7789"  # It is the glass that does, and some differ.
        super().__init__(clock, *wiring)

    def restart(self):
        self.registers = {}
        self.asleep, self.on, self.deaf_until = True, False, 0.0
        self.inverted = False
        self.memory = bytearray(b"\x55" * (self.width * self.height * 3))

    @property
    def glass(self):
        lit = self.on and not self.asleep and self.pins["backlight"].state
        sound = self.inverted == self.wants_inversion
        return (bytes(self.memory) if sound else invert(bytes(self.memory))) if lit else None

    def expect(self, picture):
        self.check_complete()
        require(self.glass is not None, "the screen is dark")
        require(self.glass == picture, "the glass differs from the rendered frame")

    def check_traffic(self):
        require(self.clock.now >= self.deaf_until, "traffic within 5 ms of waking")

    def area(self):
        require({0x2A, 0x2B} <= self.registers.keys(), "window was never set")
        left, right = struct.unpack(">2H", self.registers[0x2A])
        top, bottom = struct.unpack(">2H", self.registers[0x2B])
        inside = left <= right < self.width and top <= bottom < self.height
        require(inside, "window outside the panel")
        return left, (right - left + 1) * 3, range(top, bottom + 1)

    def length(self, command):
        if command == 0x2C:
            _, width, rows = self.area()
            return width * len(rows)
        return super().length(command)

    def on_11(self, _):
        self.asleep, self.deaf_until = False, self.clock.now + 0.005

    def on_20(self, _):
        self.inverted = False

    def on_21(self, _):
        self.inverted = True

    def on_28(self, _):
        self.on = False

    def on_29(self, _):
        self.on = True

    def on_2C(self, data):
        if self.asleep:
            return  # It lost power, and the driver can't know.
        require(self.registers.get(0x3A, b"\0")[0] & 7 == 6, "not three bytes a pixel")
        require(self.registers.get(0x36, b"\0")[0] & 0x20, "not in landscape")
        left, width, rows = self.area()
        for number, row in enumerate(rows):
            start = (row * self.width + left) * 3
            self.memory[start : start + width] = data[number * width : (number + 1) * width]
