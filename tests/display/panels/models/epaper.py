"""Strict models of the two e-paper controllers. They share no code with the drivers.

Refresh times are the vendor's. Power-on and power-off times are allowances.
"""

import random
import struct
from math import inf
from typing import NamedTuple

from tests.display.panels.models.wires import Chip, require


class Refresh(NamedTuple):
    kind: str  # full, fast or partial
    started: float
    finished: float
    picture: bytes


def invert(bits):
    return bits.translate(bytes(255 - byte for byte in range(256)))


class EPaperChip(Chip):
    """`glass` is packed as the painter packs: 1 is white."""

    longest_reset_pulse = 0.004  # The HAT is known to work at 2 ms, and to hang at 5.

    def __init__(self, clock, *wiring):
        self.stride = self.width // 8
        self.everything = [slice(0, self.stride * self.height)]
        self.glass = random.Random(1).randbytes(self.stride * self.height)  # Last week's picture.
        self.ghosts = 0  # A bit for each pixel that a partial has changed since the last flash.
        self.refreshes = []
        self.hung = False  # Work that is begun never ends.
        self.on_refresh = lambda: None
        super().__init__(clock, *wiring)
        self.pins["busy"].drive = self._busy_pin
        self.pins["power"].watch = lambda _: self.lose_power()

    def be_slow(self):
        """As in a cold room."""
        self.seconds = {work: seconds * 3 for work, seconds in self.seconds.items()}

    def restart(self):
        if self.refreshes and self.clock.now < self.refreshes[-1].finished:
            self.glass = random.Random(2).randbytes(len(self.glass))  # Cut off half way.
        self.registers = {}
        self.asleep = self.high_voltage = False
        self.busy_until = 0.0
        self.planes = {name: bytearray(len(self.glass)) for name in ("old", "new")}
        self.written = {name: bytearray(len(self.glass)) for name in ("old", "new")}

    def check_traffic(self):
        require(self.pins["power"].state, "traffic with the PWR pin low")
        require(not self.asleep, "traffic while asleep")
        require(self.clock.now >= self.busy_until, "traffic while busy")

    def expect(self, picture):
        self.check_complete()
        require(self.clock.now >= self.busy_until, "the picture isn't finished")
        require(self.glass != invert(picture), "wrong polarity: the picture is a negative")
        require(self.glass == picture, "the glass differs from the rendered frame")

    def _busy_pin(self):
        if self.unplugged:
            return False  # The Pi's pull-down.
        return (self.clock.now < self.busy_until) == self.busy_level

    def work(self, seconds):
        self.busy_until = inf if self.hung else self.clock.now + seconds

    def rows(self, left, right, top, bottom):
        inside = 0 <= left <= right < self.stride and 0 <= top <= bottom < self.height
        require(inside, "window outside the panel")
        starts = range(top * self.stride, (bottom + 1) * self.stride, self.stride)
        return [slice(start + left, start + right + 1) for start in starts]

    def store(self, plane, rows, data):
        width = rows[0].stop - rows[0].start
        for number, row in enumerate(rows):
            self.planes[plane][row] = data[number * width : (number + 1) * width]
            self.written[plane][row] = b"\1" * width

    def read(self, plane, rows):
        whole = all(0 not in self.written[plane][row] for row in rows)
        require(whole, f"stale {plane} plane: not written since it was lost")
        return b"".join(self.planes[plane][row] for row in rows)

    def drive(self, kind, rows, new, old=None, delay=0.0):
        """`new` and `old` cover `rows`, with 1 for white."""
        require(self.high_voltage, "refresh without power")
        if kind == "partial" and self.leads_carry == inf:
            shown = b"".join(self.glass[row] for row in rows)
            require(old != invert(shown), "wrong polarity: the old plane is a negative")
            require(old == shown, "stale old plane: it differs from the glass")
        glass, width = bytearray(self.glass), rows[0].stop - rows[0].start
        for number, row in enumerate(rows):
            glass[row] = new[number * width : (number + 1) * width]
        changed = int.from_bytes(glass) ^ int.from_bytes(self.glass)
        self.ghosts = self.ghosts | changed if kind == "partial" else 0
        self.glass = bytes(glass)
        self.work(delay + self.seconds[kind])
        self.refreshes.append(Refresh(kind, self.clock.now, self.busy_until, self.glass))
        if self.hung:  # It ends at the next reset, with a spoilt picture.
            self.refreshes.pop()
            self.glass = random.Random(3).randbytes(len(glass))
        self.on_refresh()

    def fall_asleep(self):
        require(not self.high_voltage, "deep sleep with the high voltage on")
        self.restart()
        self.asleep = True


class UC8179Model(EPaperChip):
    width, height, busy_level = 800, 480, False
    seconds = {"full": 4.0, "fast": 1.5, "partial": 0.4, "on": 0.14, "off": 0.05}
    lengths = {
        0x00: 1, 0x01: 4, 0x02: 0, 0x04: 0, 0x06: 4, 0x07: 1, 0x10: None, 0x12: 0, 0x13: None,
        0x15: 1, 0x50: 2, 0x52: 1, 0x60: 1, 0x61: 4, 0x90: 9, 0x91: 0, 0x92: 0, 0xE0: 1, 0xE5: 1,
    }  # fmt: skip

    def be_an_early_batch(self):
        """It has no quick waveforms, so a forced temperature gets an ordinary one."""
        self.seconds = self.seconds | {"fast": 4.1, "partial": 4.1}

    def restart(self):
        super().restart()
        self.window, self.windowed = None, False

    def area(self):
        require(self.registers.get(0x00) == b"\x1f", "panel setting is not black and white")
        require(self.registers.get(0x61) == b"\x03\x20\x01\xe0", "resolution is not 800 by 480")
        require(self.window or not self.windowed, "partial mode without a window")
        return self.window if self.windowed else self.everything

    def length(self, command):
        if command in (0x10, 0x13):
            return sum(row.stop - row.start for row in self.area())
        return super().length(command)

    def on_02(self, _):
        self.high_voltage = False
        self.work(self.seconds["off"])

    def on_04(self, _):
        self.high_voltage = True
        self.work(self.seconds["on"])

    def on_07(self, data):
        require(data == b"\xa5", "wrong check code for deep sleep")
        self.fall_asleep()

    def on_10(self, data):
        self.store("old", self.area(), data)

    def on_13(self, data):
        self.store("new", self.area(), data)

    def on_90(self, data):
        left, right, top, bottom, _ = struct.unpack(">4HB", data)
        require(left % 8 == 0 and right % 8 == 7, "unaligned window")
        self.window = self.rows(left // 8, right // 8, top, bottom)

    def on_91(self, _):
        self.windowed = True

    def on_92(self, _):
        self.windowed = False

    def on_12(self, _):
        require(self.high_voltage, "refresh without power")
        require(0x50 in self.registers, "polarity was never set")
        forced = self.registers.get(0xE5) if self.registers.get(0xE0) == b"\x02" else None
        kind = {None: "full", b"\x5a": "fast", b"\x6e": "partial"}.get(forced)
        require(kind, "no waveform for the forced temperature")
        require(kind == "partial" or not self.windowed, "a flash confined to a window")
        rows, setting = self.area(), self.registers[0x50][0]
        old, new = self.read("old", rows), self.read("new", rows)
        if kind != "partial" and self.leads_carry == inf:
            require(old == invert(new), "a flash that leaves pixels undriven")
        if setting & 0x08:
            self.store("old", rows, new)
        if not setting & 0x01:
            old, new = invert(old), invert(new)
        self.drive(kind, rows, new, old)


class SSD1683Model(EPaperChip):
    width, height, busy_level = 400, 300, True
    seconds = {"full": 4.0, "fast": 1.5, "partial": 0.36, "on": 0.1, "off": 0.3}
    lengths = {
        0x10: 1, 0x11: 1, 0x12: 0, 0x18: 1, 0x1A: 1, 0x20: 0, 0x21: 2, 0x22: 1, 0x24: None,
        0x26: None, 0x3C: 1, 0x44: 2, 0x45: 4, 0x4E: 1, 0x4F: 2,
    }  # fmt: skip

    def restart(self):
        super().restart()
        self.waveform = None

    def area(self):
        require(self.registers.get(0x11) == b"\x03", "direction is not rightwards and down")
        require({0x44, 0x45} <= self.registers.keys(), "range was never set")
        columns, rows = self.registers[0x44], self.registers[0x45]
        cursor = self.registers.get(0x4E), self.registers.get(0x4F)
        require(cursor == (columns[:1], rows[:2]), "cursor is not at the window's corner")
        return self.rows(*columns, *struct.unpack("<2H", rows))

    def length(self, command):
        if command in (0x24, 0x26):
            return sum(row.stop - row.start for row in self.area())
        return super().length(command)

    def on_10(self, data):
        require(data == b"\x01", "unknown sleep mode")
        self.fall_asleep()

    def on_12(self, _):
        self.restart()
        self.work(0.01)

    def on_24(self, data):
        self.store("new", self.area(), data)

    def on_26(self, data):
        self.store("old", self.area(), data)

    def on_20(self, _):
        """Bits of 22, from the top: clock, power, sense, load, partial, show, power off, stop."""
        require(0x22 in self.registers, "no sequence was chosen")
        steps, delay = self.registers[0x22][0], 0.0
        require(steps & 0x80, "a sequence without the clock")
        if steps & 0x40 and not self.high_voltage:
            self.high_voltage, delay = True, self.seconds["on"]
        if steps & 0x20:
            self.registers.pop(0x1A, None)
        if steps & 0x10:
            forced = self.registers.get(0x1A) in (b"\x6e", b"\x5a")
            self.waveform = "partial" if steps & 0x08 else "fast" if forced else "full"
        if steps & 0x04:
            self._show(delay)
        else:
            self.work(delay + 0.005)
        if steps & 0x02 and self.high_voltage:
            self.high_voltage = False
            self.busy_until += self.seconds["off"]

    def _show(self, delay):
        require(self.high_voltage, "refresh without power")
        require(self.waveform, "refresh without a waveform")
        partial, use = self.waveform == "partial", self.registers.get(0x21, b"\0\0")[0]
        require(not use & 0x88, "wrong polarity: a plane is set to be inverted")
        require(use == (0x00 if partial else 0x40), "wrong use of the old plane")
        new = self.read("new", self.everything)
        old = self.read("old", self.everything) if partial else None
        self.drive(self.waveform, self.everything, new, old, delay)
        if partial:
            # Accounts differ on whether the planes are now copied or swapped, so allow neither.
            alike = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
            for written in self.written.values():
                written[:] = alike.translate(b"\1" + bytes(255))
