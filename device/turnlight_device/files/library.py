"""The prepared encounters: TOML files in the data folder, which a GM may also edit or add to."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from turnlight_device.cache import Cache
from turnlight_device.decoding import decode, stem_of
from turnlight_device.files import toml_file
from turnlight_device.files.found import Draft, Found, checked
from turnlight_device.files.reading import read_all, read_bytes, read_upload
from turnlight_device.folders import ENCOUNTERS, locked, write_whole
from turnlight_device.names import file_stem, free_path, name_key, numbered, who_key
from turnlight_rules.encounter import Encounter
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import quoted

_Mark = tuple[bytes, int, int]  # A file's name, time and size.


class Taken(Refused):
    """The library already has an encounter of that name."""


class Listed(NamedTuple):
    name: str
    file: bytes
    problem: str = ""


class Library:
    """Names match in any letter case. Files are read again whenever they have changed."""

    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / ENCOUNTERS
        self._cache = _cache(data)

    def names(self) -> list[str]:
        """Those that load, in alphabetical order."""
        return [item.name for item in self.listing() if not item.problem]

    def problems(self) -> dict[str, str]:
        """What is wrong with each file that `names` leaves out, by a name that `delete` takes."""
        return {item.name: item.problem for item in self.listing() if item.problem}

    def listing(self) -> list[Listed]:
        """Both of those, for one look at the folder."""
        items = self._items()
        return [items[key] for key in sorted(items)]

    def size(self) -> int:
        """How many files it has. None of them is opened."""
        with suppress(OSError):
            return sum(map(_is_toml, os.listdir(os.fsencode(self.folder))))
        return 0

    def unread(self) -> int:
        """How many files `names` would have to open."""
        return len(self._cache.missing(self._marks()))

    def load(self, name: str) -> Encounter:
        """Raises Refused if there is none of that name, and BadFile if its file is broken."""
        return self.read(self.find(name))

    def read(self, item: Listed) -> Encounter:
        return self._open(item.file).encounter | {"name": item.name}

    def path(self, item: Listed) -> Path:
        return self.folder / os.fsdecode(item.file)

    def mentioning(self, name: str) -> Iterator[tuple[Listed, Encounter]]:
        """At least those that have someone of that name, without parsing all the rest."""
        word = max(re.findall(r"\w*", who_key(name)), key=len)
        for item in self.listing():
            with suppress(BadFile, Refused):  # It is broken, perhaps since it was listed.
                text = who_key(decode(read_bytes(self.path(item)))[0])
                if word in text or "\\u" in text:
                    yield item, self.read(item)

    def save(self, encounter: Encounter, replace: bool = False) -> Path:
        """Raises BadFile if it wouldn't load, and Taken rather than overwrite unasked."""
        try:
            found = checked(Draft(dict(encounter), []), "Fight")
        except Refused as error:
            raise BadFile(str(error)) from None
        content = toml_file.write(found.encounter)
        read_all(content, f"{file_stem(found.name)}.toml")  # Store only what will open again.
        with locked(self.data):
            old = self._items().get(name_key(found.name))
            if old and not old.problem and not replace:
                raise Taken(f"the library already has an encounter called {quoted(old.name)}")
            # A broken file may be a newer release's, or a typo away from working: it stays.
            stem = file_stem(found.name)
            path = self.path(old) if old and not old.problem else free_path(self.folder, stem)
            try:
                write_whole(path, content)
            except OSError as error:
                raise Refused(f"can't write {path}: {error.strerror}") from None
        return path

    def delete(self, name: str) -> None:
        with locked(self.data):
            path = self.path(self.find(name))
            try:
                path.unlink()
            except OSError as error:
                raise Refused(f"can't delete {path}: {error.strerror}") from None

    def __contains__(self, name: str) -> bool:
        item = self._items().get(name_key(name))
        return item is not None and not item.problem

    def find(self, name: str) -> Listed:
        items = self._items()
        if name_key(name) not in items:
            hint = near_miss(name, self.names())
            raise Refused(f"the library has no encounter called {quoted(name)}{hint}")
        return items[name_key(name)]

    def _items(self) -> dict[str, Listed]:
        names, faults = self._cache.get(self._marks(), lambda mark: self._open(mark[0]).name)
        every = [Listed(name, mark[0]) for mark, name in names.items()]
        for (file, _, _), why in faults.items():
            every.append(Listed(stem_of(Path(os.fsdecode(file))), file, why))
        # A file that was copied by hand repeats a name; the later ones are numbered.
        items: dict[str, Listed] = {}
        copies = [one for one in every if items.setdefault(name_key(one.name), one) is not one]
        for item in copies:
            name = next(name for name in numbered(item.name) if name_key(name) not in items)
            items[name_key(name)] = item._replace(name=name)
        return items

    def _open(self, file: bytes) -> Found:
        path = self.folder / os.fsdecode(file)
        return read_upload(read_bytes(path), str(path.with_stem(stem_of(path))))

    def _marks(self) -> list[_Mark]:
        marks = []
        with suppress(OSError), os.scandir(os.fsencode(self.folder)) as files:
            for file in files:
                try:
                    if _is_toml(file.name) and file.is_file():
                        stat = file.stat()
                        marks.append((file.name, stat.st_mtime_ns, stat.st_size))
                except OSError:  # It has gone since it was listed.
                    continue
        return sorted(marks, key=lambda mark: mark[0][: -len(".toml")])


def _is_toml(name: bytes) -> bool:
    return name[:1] != b"." and name[-5:].lower() == b".toml"


@lru_cache(maxsize=4)
def _cache(data: Path) -> Cache[_Mark, str]:
    return Cache(data / "encounters.cache", dict[_Mark, str])
