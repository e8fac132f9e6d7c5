"""Which of two copies of a thing is the newer, with no clock: a Pi may not know the date.

At each backup and restore, whatever has changed since the last gets a new stamp. A thing's stamps
travel with it. A copy whose last stamp is among the other's is the older; if neither is, both have
changed since the last stamp that they share.
"""

import logging
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct, field

from turnlight_device.folders import Age, write_whole
from turnlight_rules.errors import Refused

log = logging.getLogger(__name__)
FILE, FOLDER = "versions.json", "versions"
FORMAT = 1
Stamps = list[str]  # Oldest first. Each is its content's digest, a dot, and one of its parents.
_GONE = "gone"


class _Versioned(Struct):
    format: int


class _Stored(_Versioned):
    folder: str = field(default_factory=lambda: os.urandom(8).hex())
    stamps: dict[str, Stamps] = {}


class Versions:
    """A data folder's stamps, by a thing's key, and each stamped content of its campaigns."""

    def __init__(self, data: Path) -> None:
        self._data, self._stored = data, _Stored(FORMAT)
        try:
            content = (data / FILE).read_bytes()
            if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
                raise Refused(f"{FILE} is from a newer Turnlight; update this one")
            self._stored = msgspec.json.decode(content, type=_Stored)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
            log.warning("%s can't be read, so a restore will ask more often: %s", FILE, error)
        self.folder, self.stamps = self._stored.folder, self._stored.stamps
        self._contents: set[bytes] = set()

    def observe(self, key: str, content: bytes | None) -> None:
        """What is here now. None is a thing that is not."""
        self.stamps[key] = stamped(self.stamps.get(key, []), content)

    def age(self, key: str, theirs: Stamps) -> Age:
        ours = self.stamps.get(key)
        # A root stamp is from a folder with no memory of its own, so its content has to serve.
        if ours and (theirs[-1] in ours or (len(theirs) == 1 and _past(ours[:-1], theirs[0]))):
            return "older"
        return "newer" if not ours or ours[-1] in theirs else "conflict"

    def base(self, key: str, theirs: Stamps) -> bytes | None:
        """The latest content that both sides have had."""
        ours = set(self.stamps.get(key, []))
        for stamp in reversed(theirs):
            with suppress(OSError):
                if stamp in ours:
                    return self._path(_digest_in(stamp)).read_bytes()
        return None

    def join(self, key: str, theirs: Stamps, content: bytes | None) -> None:
        """Their stamps have been taken in, and this is what came of it."""
        ours = self.stamps.get(key, [])
        if not ours or ours[-1] in theirs:
            ours, theirs = theirs, ours
        both = ours + [stamp for stamp in theirs if stamp not in ours]
        self.stamps[key] = stamped(both, content, anew=both != ours)

    def remember(self, *contents: bytes) -> None:
        """These may be the `base` of a later restore."""
        self._contents.update(contents)

    def store(self) -> None:
        """Raises OSError."""
        for content in self._contents:
            if not (path := self._path(_digest(content))).exists():
                write_whole(path, content)
        write_whole(self._data / FILE, msgspec.json.encode(self._stored))

    def _path(self, digest: str) -> Path:
        return self._data / FOLDER / f"{digest}.toml"


def stamped(stamps: Stamps, content: bytes | None, anew: bool = False) -> Stamps:
    """With one more, unless the last is of this content. The same past gives the same stamp."""
    digest = _digest(content)
    if stamps and not anew and _digest_in(stamps[-1]) == digest:
        return stamps
    return [*stamps, f"{digest}.{_digest(' '.join(sorted(stamps)).encode())[:6]}"]


def _past(stamps: Stamps, stamp: str) -> bool:
    return _digest_in(stamp) in map(_digest_in, stamps)


def _digest(content: bytes | None) -> str:
    return _GONE if content is None else sha256(content).hexdigest()[:16]


def _digest_in(stamp: str) -> str:
    return stamp.partition(".")[0]
