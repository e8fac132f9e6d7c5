"""Opens ports as they appear, carries bytes between each and its link, and notices them go."""

import os
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from turnlight_device.inputs import Notice, Post
from turnlight_device.usb.keyboards import Keyboard, KeyboardLister
from turnlight_device.usb.keystrokes import KeyboardCable
from turnlight_device.usb.link import Link
from turnlight_device.usb.number_pad import PadLink
from turnlight_device.usb.pico import PicoLink
from turnlight_device.usb.pods import Pods
from turnlight_device.usb.ports import (
    AUTO,
    BAUDS,
    TYPING,
    Cable,
    Port,
    PortLister,
    Source,
    why_closed,
)
from turnlight_device.usb.readers import Pn532Link, Reader, ScannerLink

SCAN_EVERY = 0.5
OPEN_TRIES = 3  # Before complaining: a new port takes a moment to get its permissions.
Lead = Cable | KeyboardCable


class Hub:
    """It has no thread and never waits: the caller says what time it is and what can be read."""

    def __init__(
        self,
        readers: Sequence[Source],
        pods: Pods | None,
        post: Post,
        list_ports: PortLister,
        connect: Callable[[str, int], Cable] = Cable,
        list_keyboards: Callable[[], Sequence[Keyboard]] | None = None,
    ) -> None:
        self._named = {Port(source.path): source for source in readers if source.path != AUTO}
        self._found_by_kind = {source.kind for source in readers if source.path == AUTO}
        self._any_reader = "pico" in self._found_by_kind
        self._wants_reader = any(source.kind != "pad" for source in readers)
        self._list_keyboards = list_keyboards or KeyboardLister()
        self._pods = pods
        self._post = post
        self._list_ports = list_ports
        self._connect = connect
        self._open: dict[Port, tuple[Lead, Link]] = {}
        self._strangers: dict[Port, Link] = {}  # Left alone until they are plugged in again.
        self._failures: dict[Port, int] = {}
        self._readers: dict[str | Port, Reader] = defaultdict(lambda: Reader(post))
        self._next_scan = 0.0

    def cables(self) -> list[Lead]:
        return [cable for cable, _ in self._open.values()]

    def troubles(self) -> list[str]:
        """With the card readers. Safe from any thread."""
        readers = list(self._readers.values())
        if not readers and self._wants_reader:
            return ["No card reader has answered"]
        return [reader.trouble for reader in readers if reader.trouble]

    def unflashed(self) -> list[str]:
        """The paths of Picos that were found, and given up. Safe from any thread."""
        return [port.path for port, link in list(self._strangers.items()) if link.unflashed]

    def step(self, now: float, readable: Collection[Lead], news: bool = False) -> float:
        """Do what is due, and return when more will be. `news` says that lamps may have changed."""
        if now >= self._next_scan:
            self._next_scan = now + SCAN_EVERY
            self._scan(now)
        due = self._next_scan
        for port, (cable, link) in list(self._open.items()):
            if cable in readable or now >= link.due or (news and link.stale()):
                try:
                    if answer := link.step(cable.read() if cable in readable else b"", now):
                        cable.write(answer)
                except OSError:
                    link.unplugged()
                    self._drop(port)
                    self._failures[port] = OPEN_TRIES  # The table has been told.
                    continue
                if link.unwanted:
                    self._strangers[port] = link
                    self._drop(port)
                    continue
            due = min(due, link.due)
        return due

    def close(self) -> None:
        for cable, link in self._open.values():
            cable.close(link.farewell())
        self._open.clear()

    def _drop(self, port: Port) -> None:
        self._open.pop(port)[0].close()
        self._readers.pop(port, None)

    def _scan(self, now: float) -> None:
        found = self._find()
        self._strangers = {port: link for port, link in self._strangers.items() if port in found}
        self._failures = {
            port: count
            for port, count in self._failures.items()
            if port in found or port in self._named
        }
        for port, source in self._named.items():
            if port not in self._open:
                self._try(port, source, now)
        for port, source in found.items():
            if port in self._open or port in self._strangers:
                continue
            taken = {os.path.realpath(other.path) for other in (*self._named, *self._open)}
            if os.path.realpath(port.path) not in taken:
                self._try(port, source, now)

    def _find(self) -> dict[Port, Source]:
        picos = self._list_ports() if self._pods or self._any_reader else ()
        found = {port: Source("pico", port.path, BAUDS["pico"]) for port in picos}
        for port, _, kind in self._list_keyboards() if self._found_by_kind - {"pico"} else ():
            if kind in self._found_by_kind:
                found[port] = Source(kind, port.path, 0)
        return found

    def _try(self, port: Port, source: Source, now: float) -> None:
        typing, path = source.kind in TYPING, source.path
        try:
            cable = KeyboardCable(path, self._post) if typing else self._connect(path, source.baud)
        except OSError as error:
            self._failures[port] = self._failures.get(port, 0) + 1
            if self._failures[port] == OPEN_TRIES:
                self._post(Notice(f"Can't open {port.path}: {why_closed(error, typing)}"))
            return
        self._failures.pop(port, None)
        self._open[port] = cable, self._link(port, source, now)

    def _link(self, port: Port, source: Source, now: float) -> Link:
        named = port in self._named
        if source.kind == "pad":
            return PadLink(self._post)
        if source.kind == "pn532":
            return Pn532Link(self._readers[source.path], now)
        if source.kind in ("line", "keyboard"):
            # One that was found may come back under any path, so its Reader goes with its port.
            return ScannerLink(self._readers[source.path if named else port], self._post)
        return PicoLink(
            source.path,
            now,
            named=named,
            token=int.from_bytes(os.urandom(4)),
            pods=self._pods,
            reader_for=self._readers.__getitem__ if named or self._any_reader else None,
            post=self._post,
        )
