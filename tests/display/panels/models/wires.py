"""The lowest layer: a clock, spidev, and what every SPI controller checks."""

import errno
import heapq
from itertools import count
from math import inf

from gpiozero.pins.mock import MockPin

# Allowances for a Pi's kernel calls, not measurements.
TRANSFER_COST = 100e-6
PIN_COST = 20e-6


class Violation(BaseException):
    """The driver broke a rule. Not an Exception, or the panel's recovery would swallow it."""


def require(rule_kept, complaint):
    if not rule_kept:
        raise Violation(complaint)


class ModelClock:
    def __init__(self):
        self.now = 0.0
        self._reading = self._lateness = 0.0
        self._events = []
        self._order = count()

    def add_a_busy_thread(self):
        """Whoever sleeps must now wait for the interpreter. Only spinning keeps it."""
        self._reading, self._lateness = 20e-6, 0.01

    def monotonic(self):
        self.now += self._reading
        return self.now

    def sleep(self, seconds):
        self.spend(seconds + self._lateness)

    def spend(self, seconds):
        end = self.now + seconds
        while self.next_event() <= end:
            when, _, action = heapq.heappop(self._events)
            self.now = max(self.now, when)
            action()
        self.now = max(self.now, end)

    def at(self, when, action):
        """Do this at that time, even in mid-refresh, as another thread would."""
        heapq.heappush(self._events, (when, next(self._order), action))

    def next_event(self):
        return self._events[0][0] if self._events else inf


class WiredPin(MockPin):
    """A mock pin that the model can watch or drive."""

    watch = drive = None

    def _change_state(self, value):
        changed = super()._change_state(value)
        self.clear_states()
        if changed and self.watch and self._function == "output":
            self.watch(value)
        return changed

    def _get_state(self):
        return self.drive() if self.drive else super()._get_state()


class SpiDev:
    """spidev.SpiDev, as far as a write-only panel goes."""

    __slots__ = ("_chip", "_open", "max_speed_hz", "mode")

    def __init__(self, chip):
        self._chip, self._open = chip, False
        self.mode, self.max_speed_hz = None, 125_000_000

    def open(self, bus, device):
        if self._chip.open_error:
            raise self._chip.open_error
        require((bus, device) == (0, self._chip.chip_select), "wrong chip select")
        self._open = True
        self._chip.handles += 1

    def close(self):
        self._chip.handles -= self._open
        self._open = False

    def writebytes(self, data):
        if len(data) > 4096:
            raise OverflowError("Argument list size exceeds 4096 bytes.")
        if not self._open:
            raise OSError(errno.EBADF, "Bad file descriptor")
        require(self.mode == 0, "SPI mode is not 0")
        require(self.max_speed_hz <= self._chip.fastest, "SPI clock too fast")
        if len(data) > 64 and self.max_speed_hz > self._chip.leads_carry:
            data = bytes(data[1:]) + b"\x55"  # Nothing is read back, so the driver can't know.
        self._chip.transfer(bytes(data), TRANSFER_COST + len(data) * 8 / self.max_speed_hz)

    def writebytes2(self, data):
        for start in range(0, len(data), 4096):
            self.writebytes(data[start : start + 4096])


class Chip:
    """Splits bytes into commands, counts their data, and calls `on_XX` with it.

    A subclass gives `lengths` (data bytes by command), `restart` and `check_traffic`.
    """

    lengths = {}
    fastest = 20e6
    leads_carry = inf  # Hertz, above which the picture is garbled.
    reset_pulse = 0.001
    longest_reset_pulse = inf
    reset_recovery = 0.01

    def __init__(self, clock, factory, wiring, chip_select=0):
        self.clock, self.chip_select = clock, chip_select
        self.pins = {role: factory.pin(pin) for role, pin in wiring.items()}
        self.pins["reset"].watch = self._reset_edge
        self.pins["dc"].watch = lambda _: clock.spend(PIN_COST)
        self.commands = []
        self.bytes_sent = self.transfers = self.handles = 0
        self.unplugged = False
        self.open_error = None
        self.before_transfer = lambda: None  # May raise or block.
        self._command, self._data, self._wanted = None, bytearray(), 0
        self.reset_pulses = []
        self.on_reset = lambda: None  # As the pin falls.
        self._reset_fell = -inf
        self._ready_at = self._powered_at = 0.0
        self.restart()

    def length(self, command):
        return self.lengths[command]

    def transfer(self, data, seconds):
        self.transfers += 1
        self.before_transfer()
        if not self.unplugged:
            require(self.pins["reset"].state, "traffic while held in reset")
            require(self.clock.now >= self._ready_at, "traffic before a proper reset has ended")
            self.check_traffic()
        self.clock.spend(seconds)
        self.bytes_sent += len(data)
        if self.unplugged:
            return
        if self.pins["dc"].state:
            self._take(data)
        else:
            for command in data:
                self._begin(command)

    def check_complete(self):
        require(len(self._data) == self._wanted, self._miscount())

    def _begin(self, command):
        self.check_complete()
        require(command in self.lengths, f"unknown command {command:02X}")
        self.commands.append(command)
        self._command, self._data, self._wanted = command, bytearray(), self.length(command)
        self._take(b"")

    def _take(self, data):
        require(self._command is not None, "data without a command")
        self._data += data
        require(len(self._data) <= self._wanted, self._miscount())
        if len(self._data) == self._wanted:
            self.registers[self._command] = bytes(self._data)
            if handler := getattr(self, f"on_{self._command:02X}", None):
                handler(bytes(self._data))

    def _miscount(self):
        command = self._command or 0
        return f"wrong byte count: {command:02X} takes {self._wanted}, got {len(self._data)}"

    def _reset_edge(self, high):
        if high:
            self.reset_pulses.append(pulse := self.clock.now - self._reset_fell)
            if pulse > self.longest_reset_pulse:  # The power was cut, and must settle again.
                self._powered_at = self.clock.now + self.reset_recovery
            proper = pulse >= self.reset_pulse and self._reset_fell >= self._powered_at
            self._ready_at = self.clock.now + self.reset_recovery if proper else inf
        else:
            self._reset_fell = self.clock.now
            self.lose_power()
            self.on_reset()

    def lose_power(self):
        self._command, self._data, self._wanted = None, bytearray(), 0
        self.restart()
