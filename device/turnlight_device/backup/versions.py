"""Which of two copies of a thing is the newer, with no clock: a Pi may not know the date.

At each backup and restore, whatever has changed since the last gets a new stamp. A thing's stamps
travel with it. A copy whose last stamp is among the other's is the older; if neither is, both have
changed since the last stamp that they share.
"""

import logging
import os
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct, field

from turnlight_device.folders import Age, write_whole
from turnlight_rules.errors import Refused

log = logging.getLogger(__name__)
FILE, FOLDER = "versions.json", "versions"
FORMAT = 1
# Each stamp with its parents, the latest last. A stamp is a digest of its content, and one of them.
Stamps = dict[str, list[str]]
V = TypeVar("V")
_CROSSINGS = 8  # How far back `base` follows backups that crossed.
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
        self.stamps[key] = stamped(self.stamps.get(key, {}), content)

    def age(self, key: str, theirs: Stamps) -> Age:
        if not (ours := self.stamps.get(key)):
            return "newer"
        # A lone stamp may be from a folder with no memory of its own, so its content has to serve.
        earlier = map(_digest_in, list(ours)[:-1] if len(theirs) == 1 else [])
        if _last(theirs) in ours or _digest_in(_last(theirs)) in earlier:
            return "older"
        return "newer" if _last(ours) in theirs else "conflict"

    def base(
        self,
        key: str,
        theirs: Stamps,
        read: Callable[[bytes], V],
        merge: Callable[[V | None, V, V], V],
    ) -> V | None:
        """The latest that both sides have had. If backups have crossed, there are two to merge."""
        ours = self.stamps[key]
        every = ours | theirs

        def shared(these: list[str], those: list[str], depth: int) -> V | None:
            both = _past(every, these) & _past(every, those)
            both = {stamp for stamp in both if self._path(_digest_in(stamp)).is_file()}
            earlier = _past(every, (parent for stamp in both for parent in every.get(stamp, [])))
            latest, found = sorted(both - earlier), None
            for at, stamp in enumerate(latest if depth < _CROSSINGS else latest[:1]):
                one = read(self._path(_digest_in(stamp)).read_bytes())
                found = (
                    one
                    if found is None
                    else merge(shared(latest[:at], [stamp], depth + 1), found, one)
                )
            return found

        return shared([_last(ours)], [_last(theirs)], 0)

    def join(self, key: str, theirs: Stamps, content: bytes | None) -> None:
        """Their stamps have been taken in, and this is what came of it."""
        ours = self.stamps.get(key, {})
        if not ours or _last(ours) in theirs:
            self.stamps[key] = stamped(theirs, content)
        elif _last(theirs) in ours:
            self.stamps[key] = stamped(ours, content)
        else:
            self.stamps[key] = ours | theirs | _stamp(content, [_last(ours), _last(theirs)])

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


def stamped(stamps: Stamps, content: bytes | None) -> Stamps:
    """With one more, unless the last is of this content."""
    if stamps and _digest_in(_last(stamps)) == _digest(content):
        return stamps
    return stamps | _stamp(content, list(stamps)[-1:])


def _stamp(content: bytes | None, parents: list[str]) -> Stamps:
    """The same on any machine, so that one which could not be stored is made again alike."""
    parents = sorted(parents)
    return {f"{_digest(content)}.{_digest(' '.join(parents).encode())[:6]}": parents}


def _last(stamps: Stamps) -> str:
    return next(reversed(stamps))


def _past(every: Stamps, stamps: Iterable[str]) -> set[str]:
    """These, and all that led to them."""
    found, waiting = set(), list(stamps)
    while waiting:
        if (stamp := waiting.pop()) not in found:
            found.add(stamp)
            waiting += every.get(stamp, [])
    return found


def _digest(content: bytes | None) -> str:
    return _GONE if content is None else sha256(content).hexdigest()[:16]


def _digest_in(stamp: str) -> str:
    return stamp.partition(".")[0]
