"""Taking a keyboard for ourselves, and reading it as the text that it types."""

import errno
from contextlib import suppress

from turnlight_device.inputs import Notice, Post

# The kernel's key codes, which run along the rows of a US keyboard: first code, plain, shifted.
_ROWS = (
    (2, "1234567890-=\b\r", "!@#$%^&*()_+\b\r"),  # Tab ends a code, as Enter does.
    (16, "qwertyuiop[]\r", "QWERTYUIOP{}\r"),
    (30, "asdfghjkl;'`", 'ASDFGHJKL:"~'),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    (55, "*", "*"),
    (57, " ", " "),
    (71, "789-456+1230.", "789-456+1230."),  # The number pad, whatever Num Lock says.
    (96, "\r", "\r"),
    (98, "/", "/"),
)
_SIGNS = {
    first + at: pair for first, *rows in _ROWS for at, pair in enumerate(zip(*rows, strict=True))
}
_SHIFTS, _CONTROLS, _ALT, _CAPS_LOCK = {42, 54}, {29, 97}, 56, 58
_SYNC, _KEY, _DROPPED = 0, 1, 3
_UP, _DOWN = 0, 1
_GARBLED = b"\xff"  # It is no UTF-8, so the line that holds it is no code.


class Keystrokes:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._caps = False
        self._spelled = ""  # Some scanners hold Alt, and type each byte's number.

    def text(self, code: int, value: int) -> bytes:
        if value == _UP:
            self._held.discard(code)
            if code == _ALT and self._spelled:
                spelled, self._spelled = self._spelled, ""
                return bytes([int(spelled)]) if int(spelled) < 256 else _GARBLED
        elif value == _DOWN:
            self._held.add(code)
            self._caps ^= code == _CAPS_LOCK
            if code in _SIGNS:
                return self._sign(*_SIGNS[code])
        return b""

    def _sign(self, plain: str, shifted: str) -> bytes:
        if _ALT in self._held and plain.isdecimal():
            self._spelled = (self._spelled + plain)[:9]
            return b""
        if self._held & _CONTROLS:  # Control-J and Control-M end a line.
            return bytes([ord(plain) & 0x1F]) if plain.isalpha() else b""
        shift = bool(self._held & _SHIFTS) != (self._caps and plain.isalpha())
        return (shifted if shift else plain).encode()


class KeyboardCable:
    """As a Cable. While it is open, no other program and no login prompt hears that keyboard."""

    def __init__(self, path: str, post: Post) -> None:
        try:
            from evdev import InputDevice
        except ImportError:
            raise OSError(errno.ENOSYS, "no evdev") from None
        self._device = InputDevice(path)
        try:
            self._device.grab()
        except OSError:
            self._device.close()
            raise
        self._post, self._keys = post, Keystrokes()

    def fileno(self) -> int:
        return int(self._device.fileno())

    def read(self) -> bytes:
        typed = b""
        with suppress(BlockingIOError):
            for event in self._device.read():
                if event.type == _KEY:
                    typed += self._keys.text(event.code, event.value)
                elif (event.type, event.code) == (_SYNC, _DROPPED):
                    self._post(Notice("Keys came too fast, and some were lost: try again"))
                    typed, self._keys = typed + _GARBLED, Keystrokes()
        return typed

    def write(self, data: bytes) -> None:
        """It has nothing to be told."""

    def close(self, last_words: bytes = b"") -> None:
        with suppress(OSError):
            self._device.close()
