"""What reading some files gave, kept so that the next run needn't read them again.

A cache file is no stored format: one that is missing, damaged or of another shape is made anew.
"""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import DecodeError, msgpack

from turnlight_device.folders import write_whole
from turnlight_rules.errors import BadFile, Refused

K = TypeVar("K")
V = TypeVar("V")


class Cache(Generic[K, V]):
    """A key must change whenever its file does. `kind` is the type dict[K, V]."""

    def __init__(self, path: Path, kind: Any) -> None:
        self._path, self._kind = path, kind
        self._values: dict[K, V] = {}
        self._faults: dict[K, str] = {}  # Only for this run: an upgrade may read the file.

    def missing(self, keys: Iterable[K]) -> list[K]:
        """Those that `get` would have to read."""
        if unknown := [key for key in keys if key not in self._values and key not in self._faults]:
            with suppress(OSError, zlib.error, DecodeError):
                stored = zlib.decompress(self._path.read_bytes())
                self._values = self._values | msgpack.decode(stored, type=self._kind)
        return [key for key in unknown if key not in self._values]

    def get(self, keys: list[K], read: Callable[[K], V]) -> tuple[dict[K, V], dict[K, str]]:
        """The values, and why `read` refused the other keys. Any other key is forgotten."""
        self.missing(keys)
        known, refused = self._values, self._faults  # Another thread may replace them.
        values: dict[K, V] = {}
        faults: dict[K, str] = {}
        for key in keys:
            if key in refused:
                faults[key] = refused[key]
                continue
            try:
                values[key] = known[key] if key in known else read(key)
            except (BadFile, Refused) as error:
                faults[key] = str(error)
        self._values, self._faults = values, faults
        if values.keys() - known.keys():
            with suppress(OSError):
                write_whole(self._path, zlib.compress(msgpack.encode(values), 1))
        return values, faults
