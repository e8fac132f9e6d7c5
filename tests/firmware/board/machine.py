"""A strict model of the Pico's `machine` module, for MicroPython's Unix port.

The rig sets input pins with lines of `PIN LEVEL` on one pipe, and reads outputs from another.
A line may set several pins, as when edges come faster than their interrupts are served.
"""

import os
import select

import micropython

_GPIO = [n for n in range(29) if n not in (23, 24, 25)] + ["LED"]
_UART_PINS = {0: ((0, 12, 16), (1, 13, 17)), 1: ((4, 8), (5, 9))}


class _File:
    def __init__(self, variable, mode):
        self.file = open(int(os.getenv(variable)), mode)  # noqa: SIM115
        self._poll = select.poll()
        self._poll.register(self.file, select.POLLIN)

    def ready(self):
        return any(events & select.POLLIN for _, events in self._poll.poll(0))


_inputs = _File("PICO_INPUTS", "rb")
_outputs = _File("PICO_OUTPUTS", "wb").file
_grounded = set()
_used = set()
_interrupts = {}  # By number: the pin, its handler and its trigger.
_in_interrupt = False


def _tell(name, value):
    _outputs.write(f"{name} {value}\n".encode())


def set_inputs(line):
    """Hard interrupts run at once, and may not allocate."""
    global _in_interrupt
    words, due = [int(word) for word in line.split()], {}
    for at in range(0, len(words), 2):
        number, high = words[at : at + 2]
        changed = bool(high) == (number in _grounded)
        (_grounded.discard if high else _grounded.add)(number)
        pin, handler, trigger = _interrupts.get(number, (None, None, 0))
        if changed and trigger & (Pin.IRQ_RISING if high else Pin.IRQ_FALLING):
            due[number] = pin, handler
    for pin, handler in due.values():
        _in_interrupt = True
        micropython.heap_lock()
        handler(pin)
        micropython.heap_unlock()
        _in_interrupt = False


def unique_id():
    return bytes.fromhex(os.getenv("PICO_ID"))


def reset():
    _tell("reset", 1)


class Pin:
    IN, OUT, PULL_UP = 0, 1, 1
    IRQ_FALLING, IRQ_RISING = 4, 8

    def __init__(self, number, mode=None, pull=None, *, value=None):
        if number not in _GPIO or number in _used:
            raise ValueError(f"pin {number} is taken or doesn't exist")
        if mode == Pin.IN and pull != Pin.PULL_UP:
            raise ValueError(f"pin {number} would float")
        _used.add(number)
        self.number, self._mode, self._level = number, mode, None
        if value is not None:
            self.value(value)

    def irq(self, handler, trigger, hard=False):
        if self._mode != Pin.IN or not hard:
            raise ValueError("only hard interrupts on inputs are modelled")
        _interrupts[self.number] = self, handler, trigger

    def value(self, level=None):
        if (level is None) != (self._mode == Pin.IN):
            raise ValueError(f"pin {self.number} is used against its direction")
        if level is None:
            while not _in_interrupt and _inputs.ready():
                set_inputs(_inputs.file.readline())
            return int(self.number not in _grounded)
        if self._level != int(level):
            self._level = int(level)
            _tell(self.number, self._level)
        return None


class UART:
    def __init__(self, number, baudrate, *, tx, rx):
        txs, rxs = _UART_PINS[number]
        if tx.number not in txs or rx.number not in rxs or baudrate != 115200:
            raise ValueError("the PN532 can't be reached this way")
        self._line = _File("PICO_UART", "r+b")
        self._received = b""

    def any(self):
        while len(self._received) < 256 and self._line.ready():
            self._received += self._line.file.read(1)
        return len(self._received)

    def read(self, count):
        data, self._received = self._received[:count], self._received[count:]
        return data or None

    def write(self, data):
        return self._line.file.write(data)


class WDT:
    def __init__(self, *, timeout):
        if not 0 < timeout <= 8388:
            raise ValueError("timeout exceeds 8388")
        self._feeds = 0

    def feed(self):
        self._feeds += 1
        if self._feeds % 100 == 1:
            _tell("fed", self._feeds)
