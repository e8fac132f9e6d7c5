"""The prepared encounters: TOML files in the data folder, which a GM may also edit or add to."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from turnlight_device.files import toml_file
from turnlight_device.files.found import Draft, checked
from turnlight_device.files.reading import read_all, read_encounter
from turnlight_device.folders import ENCOUNTERS, locked, write_whole
from turnlight_device.names import file_stem, free_path, name_key, numbered
from turnlight_rules.encounter import Encounter
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import quoted


class Taken(Refused):
    """The library already has an encounter of that name."""


class _Item(NamedTuple):
    name: str
    path: Path
    problem: str = ""


class Library:
    """Names match in any letter case. Files are read again whenever they have changed."""

    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / ENCOUNTERS
        self._known: dict[tuple[str, int, int], _Item] = {}

    def names(self) -> list[str]:
        """Those that load, in alphabetical order."""
        usable = (item.name for item in self._items().values() if not item.problem)
        return sorted(usable, key=name_key)

    def problems(self) -> dict[str, str]:
        """What is wrong with each file that `names` leaves out, by a name that `delete` takes."""
        return {item.name: item.problem for item in self._items().values() if item.problem}

    def load(self, name: str) -> Encounter:
        """Raises Refused if there is none of that name, and BadFile if its file is broken."""
        item = self._find(name)
        return read_encounter(item.path).encounter | {"name": item.name}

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
            path = old.path if old and not old.problem else free_path(self.folder, stem)
            try:
                write_whole(path, content)
            except OSError as error:
                raise Refused(f"can't write {path}: {error.strerror}") from None
            self._known = {mark: one for mark, one in self._known.items() if mark[0] != path.name}
        return path

    def delete(self, name: str) -> None:
        with locked(self.data):
            path = self._find(name).path
            try:
                path.unlink()
            except OSError as error:
                raise Refused(f"can't delete {path}: {error.strerror}") from None

    def __contains__(self, name: str) -> bool:
        item = self._items().get(name_key(name))
        return item is not None and not item.problem

    def _find(self, name: str) -> _Item:
        items = self._items()
        if name_key(name) not in items:
            hint = near_miss(name, self.names())
            raise Refused(f"the library has no encounter called {quoted(name)}{hint}")
        return items[name_key(name)]

    def _items(self) -> dict[str, _Item]:
        known = {}
        for file in sorted(self._files(), key=lambda one: one.name[: -len(".toml")]):
            with suppress(OSError):  # It may have gone since it was listed.
                if file.name[0] != "." and file.name.lower().endswith(".toml") and file.is_file():
                    mark = (file.name, file.stat().st_mtime_ns, file.stat().st_size)
                    known[mark] = self._known.get(mark) or _read(Path(file))
        self._known = known
        # A file that was copied by hand repeats a name; the later ones are numbered.
        items: dict[str, _Item] = {}
        copies = []
        for item in sorted(known.values(), key=lambda one: bool(one.problem)):
            if items.setdefault(name_key(item.name), item) is not item:
                copies.append(item)
        for item in copies:
            name = next(name for name in numbered(item.name) if name_key(name) not in items)
            items[name_key(name)] = item._replace(name=name)
        return items

    def _files(self) -> list[os.DirEntry[str]]:
        try:
            return list(os.scandir(self.folder))
        except OSError:
            return []


def _read(path: Path) -> _Item:
    try:
        return _Item(read_encounter(path).name, path)
    except BadFile as error:
        return _Item(path.stem, path, str(error))
