"""Card readers: what lies on one, and the two kinds that need no firmware."""

import math
import re
from collections.abc import Sequence

from turnlight_device.inputs import Lift, Notice, Post, Tap
from turnlight_device.usb.link import Link
from turnlight_device.usb.portable import wire
from turnlight_device.usb.portable.poller import Poller
from turnlight_rules.limits import SERIAL_LINE_BYTES

SCAN_LASTS = 2.0  # A scanner repeats a code in view about once a second, and reports no removal.


class Reader:
    """The cards on one reader. It outlives the connection, so a loose plug plays no card twice."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._cards: Sequence[str] = ()
        self.trouble = ""

    def report(self, status: str, cards: Sequence[str]) -> None:
        if status == wire.MISSING:
            self.lost("The card reader's PN532 doesn't answer: check its wires, and set it to HSU")
        elif status == wire.READY:
            if self.trouble:
                self.trouble = ""
                self._post(Notice("The card reader is back"))
            before, self._cards = self._cards, cards
            for uid in before:
                if uid not in cards:
                    self._post(Lift(uid))
            for uid in cards:
                if uid not in before:
                    self._post(Tap(uid))

    def lost(self, trouble: str = "The card reader is unplugged") -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self._post(Notice(trouble))


class Pn532Link(Link):
    """A PN532 on a plain USB-UART adapter, polled just as the reader firmware would."""

    def __init__(self, reader: Reader, now: float) -> None:
        self._reader = reader
        self._poller = Poller()
        self._stepped_ms = int(now * 1000)

    def step(self, data: bytes, now: float) -> bytes:
        now_ms = int(now * 1000)
        command = self._poller.step(data, now_ms - self._stepped_ms)
        self._stepped_ms = now_ms
        self.due = now + self._poller.wait_ms / 1000
        self._reader.report(self._poller.status, self._poller.cards())
        return command

    def unplugged(self) -> None:
        self._reader.lost()


class ScannerLink(Link):
    """A QR or barcode scanner that sends a line of text for each code."""

    def __init__(self, reader: Reader, post: Post) -> None:
        self._reader = reader
        self._post = post
        self._line = b""
        self._line_ends = math.inf
        self._in_view: dict[str, float] = {}  # Code: when it counts as gone.

    def step(self, data: bytes, now: float) -> bytes:
        if now >= self._line_ends and not data:
            if _code(self._line):
                self._post(Notice("The scanner sent half a line: set it to end codes with Enter"))
            self._line = b""
        self._in_view = {code: gone for code, gone in self._in_view.items() if gone > now}
        *lines, rest = re.split(rb"[\r\n]", self._line + data)
        for line in lines:
            if len(line) > SERIAL_LINE_BYTES:
                self._post(Notice(f"Ignored a scanned code of over {SERIAL_LINE_BYTES} bytes"))
            elif code := _code(line):
                self._in_view[code] = now + SCAN_LASTS
        self._line = rest[: SERIAL_LINE_BYTES + 1]
        if not self._line:
            self._line_ends = math.inf
        elif data:
            self._line_ends = now + SCAN_LASTS
        self.due = min([self._line_ends, *self._in_view.values()])
        self._reader.report(wire.READY, list(self._in_view))
        return b""

    def unplugged(self) -> None:
        self._reader.report(wire.READY, [])
        self._reader.lost()


def _code(line: bytes) -> str:
    """The line's text, or nothing if it is noise. Some scanners wrap a code in STX and ETX."""
    try:
        text = line.strip(b"\0\x02\x03 \t").decode("utf-8-sig")
    except UnicodeDecodeError:
        return ""
    return text if text.isprintable() else ""
