"""Remembers what lies on the reader, so that a restart plays no card a second time."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from turnlight_device.folders import write_whole

FILE_NAME = "reader.json"
VERSION = 1


class _Stored(Struct):
    version: int
    lying: set[str]


class ReaderState:
    """The file exists only while a card is down. A failing disk stops no tap."""

    def __init__(self, data: Path) -> None:
        self._path = data / FILE_NAME
        self._now: set[str] = set()
        self._at_the_stop: set[str] = set()
        with suppress(OSError, ValueError, msgspec.DecodeError, RecursionError):
            self._at_the_stop = msgspec.json.decode(self._path.read_bytes(), type=_Stored).lying

    def arrived(self, tag: str) -> bool:
        """Whether it is to be played. It is noted first, so a power cut can't come between."""
        fresh = tag not in self._at_the_stop
        self._at_the_stop.discard(tag)
        self._now.add(tag)
        if fresh:
            self._save()
        return fresh

    def left(self, tag: str) -> None:
        # A reader reports all that it finds before any removal, so the others have gone too.
        self._at_the_stop.clear()
        self._now.discard(tag)
        self._save()

    def _save(self) -> None:
        with suppress(OSError, UnicodeError):
            if lying := self._now | self._at_the_stop:
                write_whole(self._path, msgspec.json.encode(_Stored(VERSION, lying)))
            else:
                self._path.unlink()
