"""Naming, finding and opening serial ports."""

import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import serial
from msgspec import Struct
from serial.tools import list_ports

from turnlight_device.usb.portable import pn532
from turnlight_rules.errors import Refused, near_miss

PICO_USB_ID = (0x2E8A, 0x0005)  # Any Pico that runs MicroPython.
AUTO = "auto"
BAUDS = {"pico": 115200, "pn532": pn532.BAUD, "line": 9600, "keyboard": 0}
TYPING = ("keyboard", "pad")  # The kinds that are keyboards, not serial ports.


class Port(Struct, frozen=True):
    """A Pico's serial port. `plugging` tells one plugging-in from the next under the same path."""

    path: str
    plugging: int = 0


PortLister = Callable[[], Sequence[Port]]


class Source(Struct, frozen=True):
    """A port, and the kind of thing on it."""

    kind: str
    path: str
    baud: int


def parse_reader(text: str) -> Source:
    """Read `KIND:PORT`, or `line:PORT@BAUD`."""
    kind, _, path = (part.strip() for part in text.partition(":"))
    kind = kind.lower()
    if not path:
        forms = "pico:auto, pico:PORT, pn532:PORT or line:PORT, or keyboard:auto or keyboard:PATH"
        raise Refused(f"reader '{text}' should be {forms}")
    if kind not in BAUDS:
        raise Refused(f"unknown kind of reader '{kind}'{near_miss(kind, BAUDS)}")
    if not path.isprintable():
        raise Refused(f"the reader's port {path!r} has a control character in it")
    if path.lower() == AUTO:
        if kind not in ("pico", "keyboard"):
            how = f"name the port, as in {kind}:/dev/ttyUSB0, or use keyboard:auto if it types"
            raise Refused(f"of serial readers, only a Pico can be found by itself; {how}")
        path = AUTO
    if kind != "line" or "@" not in path:
        return Source(kind, path, BAUDS[kind])
    path, _, baud = path.rpartition("@")
    if not (baud.isdecimal() and len(baud) < 8 and 300 <= int(baud) <= 1_000_000):
        raise Refused(f"the speed in reader '{text}' should be a number from 300 to 1000000")
    return Source(kind, path, int(baud))


def parse_sources(readers: Sequence[str], number_pad: str) -> list[Source]:
    return [*map(parse_reader, readers), *([Source("pad", number_pad, 0)] if number_pad else [])]


class PicoLister:
    """Lists the Picos on USB, without opening anything."""

    def __init__(self) -> None:
        self._ports: list[Port] = []
        self._stamps: list[int] = []

    def __call__(self) -> list[Port]:
        if sys.platform == "linux":
            # A search costs milliseconds, so search only when /dev has changed, and once more.
            stamp = os.stat("/dev").st_mtime_ns
            if self._stamps == [stamp, stamp]:
                return self._ports
            self._stamps = [*self._stamps[-1:], stamp]
        try:
            found = sorted(p.device for p in list_ports.comports() if (p.vid, p.pid) == PICO_USB_ID)
        except (OSError, TypeError, ValueError):  # Something was unplugged in mid-search.
            self._stamps = []
            return self._ports
        self._ports = [Port(path, _node(path)) for path in found]
        return self._ports


def _node(path: str) -> int:
    try:
        return os.stat(path).st_ino
    except OSError:
        return 0


class Cable:
    """An open port that never blocks. Opening, reading and writing raise OSError if it is gone."""

    def __init__(self, path: str, baud: int) -> None:
        try:
            self._serial = serial.Serial(path, baud, timeout=0, write_timeout=0, exclusive=True)
        except OSError:
            raise
        except Exception as error:  # pyserial lets termios.error and ValueError through.
            raise OSError(str(error)) from error

    def fileno(self) -> int:
        return self._serial.fileno()

    def read(self) -> bytes:
        return self._serial.read(4096)

    def write(self, data: bytes) -> None:
        """What doesn't fit is dropped; both protocols repeat themselves."""
        if os.name != "posix":
            self._serial.write(data)
            return
        with suppress(BlockingIOError):  # pyserial would spin until there is room.
            os.write(self.fileno(), data)

    def close(self, last_words: bytes = b"") -> None:
        with suppress(Exception):  # Closing would wait for output that nobody reads.
            self._serial.reset_output_buffer()
        with suppress(OSError):
            if last_words:
                self.write(last_words)
        with suppress(OSError):
            self._serial.close()


def why_closed(error: OSError, typing: bool = False) -> str:
    """Why a port would not open, in words that say what to do."""
    if error.errno == errno.ENOENT:
        return "nothing is plugged in there"
    if error.errno == errno.EACCES:
        return f"permission denied; add this user to the {'input' if typing else 'dialout'} group"
    if error.errno in (errno.EAGAIN, errno.EBUSY):
        return "another program is using it"
    if error.errno == errno.ENOSYS:
        return "keyboards need Linux, and pip install evdev"
    if typing and error.errno in (errno.ENOTTY, errno.EINVAL, errno.EISDIR):
        return "it is not a keyboard; those are in /dev/input/by-id"
    if error.errno in (None, errno.EISDIR):
        return "it is not a serial port"
    return os.strerror(error.errno or 0)
