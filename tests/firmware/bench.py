"""Models and real MicroPython on the ends of ptys. One thread serves them all."""

import os
import select
import shutil
import subprocess
import threading
import tty
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pytest

from turnlight_device.usb.flashing import firmware_files

BOARD = Path(__file__).parent / "board"
PATIENCE = 60  # Seconds. Only a failing test waits this long.


def tool(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def install(role, flash):
    """Lay out a Pico's files, as `turnlight flash` would."""
    for name, source in firmware_files(role).items():
        (flash / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, flash / name)
    return flash


class Bench(ExitStack):
    def __init__(self):
        super().__init__()
        self.changed = threading.Condition()
        self._handlers = {}
        self._bell, self._bell_push = self.owned(*os.pipe())
        thread = threading.Thread(target=self._serve, daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(os.write, self._bell_push, b"q")

    def owned(self, *fds):
        for fd in fds:
            self.callback(os.close, fd)
        return fds

    def until(self, condition, what):
        with self.changed:
            assert self.changed.wait_for(condition, PATIENCE), f"gave up waiting for {what}"

    def watch(self, fd, handle):
        """Pass whatever can be read to `handle`. The bench closes the file at its end."""
        with self.changed:
            self._handlers[fd] = handle
        os.write(self._bell_push, b"!")

    def pty(self):
        """A device's end of a serial line, and the path of its port."""
        device, port = self.owned(*os.openpty())
        tty.setraw(port)
        return device, os.ttyname(port)

    def attach(self, chip):
        """Put a PN532 model on a serial port, and return the port's path."""
        device, port = os.openpty()
        self.owned(port)
        tty.setraw(port)
        self.watch(device, lambda data: os.write(device, chip.feed(data)))
        return os.ttyname(port)

    def _serve(self):
        while True:
            with self.changed:
                fds = [self._bell, *self._handlers]
            ready = select.select(fds, [], [])[0]
            with self.changed:
                if self._bell in ready and b"q" in os.read(self._bell, 4096):
                    break
                for fd in set(ready) - {self._bell}:
                    try:
                        data = os.read(fd, 4096)
                    except OSError:  # A pty whose other end has closed.
                        data = b""
                    if data:
                        self._handlers[fd](data)
                    else:
                        del self._handlers[fd]
                        os.close(fd)
                self.changed.notify_all()
        for fd in self._handlers:
            os.close(fd)


class Pico:
    """MicroPython, running a script in the folder `flash` with a model of the board."""

    def __init__(self, bench, flash, board_id="E6614103E7000000", uart=None, script="main.py"):
        self.id = board_id
        self.outputs = {}  # The last value of each output pin, and of "fed" and "reset".
        self.changes = Counter()
        self._heard = b""
        usb, self._port = os.openpty()
        tty.setraw(self._port)
        self.path = os.ttyname(self._port)
        inputs, self._inputs = os.pipe()
        outputs, their_outputs = os.pipe()
        fds = {"PICO_INPUTS": inputs, "PICO_OUTPUTS": their_outputs}
        if uart:
            fds["PICO_UART"] = os.open(uart, os.O_RDWR | os.O_NOCTTY)
        env = {name: str(fd) for name, fd in fds.items()}
        self.process = subprocess.Popen(
            [tool("micropython"), "-X", "heapsize=192K", str(script)],  # What an RP2040 has.
            cwd=flash,
            env={**env, "PICO_ID": board_id, "MICROPYPATH": str(BOARD)},
            stdin=usb,
            stdout=usb,
            pass_fds=list(fds.values()),
        )
        for fd in (usb, *fds.values()):
            os.close(fd)
        bench.watch(outputs, self._hear)
        bench.callback(self.unplug)

    def set_pin(self, number, high):
        self.set_pins([f"{number} {int(high)}"])

    def set_pins(self, lines):
        for line in lines:
            os.write(self._inputs, f"{line}\n".encode())

    def unplug(self):
        if self.path:
            self.path = None
            self.process.kill()
            self.process.wait()
            os.close(self._port)
            os.close(self._inputs)

    def _hear(self, data):
        *lines, self._heard = (self._heard + data).split(b"\n")
        for line in lines:
            name, value = line.decode().split()
            key = int(name) if name.isdigit() else name
            self.outputs[key] = int(value)
            self.changes[key] += 1
