"""The latest state, pinned up by the main loop and read by browsers on threads of their own."""

from collections.abc import Callable, Mapping
from hashlib import blake2s
from threading import Condition, Lock, Semaphore
from time import monotonic
from typing import Any, NamedTuple

import msgspec

from turnlight_device.outputs import SeatScreen
from turnlight_display.screen import Screen
from turnlight_rules.engine import Moment

PLACES = 8  # Watchers who may wait for news: so many of the GM's, and as many of the table's.
SEAT_PLACES = 2  # A phone that has just reloaded leaves its last request behind.


class Snapshot(NamedTuple):
    """Nothing in it ever changes, so any thread may read it."""

    moment: Moment | None = None
    fight: int = 0
    frame: int = 0
    can_undo: bool = False
    can_redo: bool = False
    hands: tuple[int, ...] = ()  # The ids of those who would react.
    fault: str = ""
    revision: int = 0  # Of what is prepared.
    screen: Screen = Screen("Turnlight")  # The last that anybody may see.
    seats: Mapping[int, SeatScreen] = {}  # Each for its own phone alone.


class Board:
    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self.closed = False
        self.changed = Condition()

    def pin(self, snapshot: Snapshot) -> None:
        """Runs after every input, so the wording is left to the browsers' own threads."""
        if snapshot != self.snapshot:
            self.snapshot = snapshot
            self.wake()

    def wake(self) -> None:
        with self.changed:
            self.changed.notify_all()

    def close(self) -> None:
        self.closed = True
        self.wake()


class Edition(NamedTuple):
    version: str  # A hash of the content: a count of changes would betray the hidden ones.
    json: bytes


class Feed:
    """One view of the board, worded once however many are watching.

    A watcher holds a worker while it waits, so only `places` of them may.
    """

    def __init__(self, board: Board, word: Callable[[Snapshot], Any], places: int) -> None:
        self._board, self._word = board, word
        self._places = Semaphore(places)
        self._wording = Lock()
        self._latest: tuple[Snapshot, Edition] | None = None

    def after(self, seen: str, seconds: float, welcome: Callable[[], bool]) -> Edition:
        """The first edition that isn't `seen`, or the same one if the wait ends first."""
        board, ends = self._board, monotonic() + seconds
        snapshot, edition = self._edition()
        if not self._places.acquire(blocking=False):
            return edition

        def stirred() -> bool:
            return board.snapshot is not snapshot or board.closed or not welcome()

        try:
            while edition.version == seen and welcome() and not board.closed:
                with board.changed:
                    if not board.changed.wait_for(stirred, ends - monotonic()):
                        break
                snapshot, edition = self._edition()
        finally:
            self._places.release()
        return edition

    def _edition(self) -> tuple[Snapshot, Edition]:
        with self._wording:
            snapshot = self._board.snapshot
            if self._latest is None or self._latest[0] is not snapshot:
                json = msgspec.json.encode(self._word(snapshot))
                self._latest = snapshot, Edition(blake2s(json, digest_size=12).hexdigest(), json)
            return self._latest
