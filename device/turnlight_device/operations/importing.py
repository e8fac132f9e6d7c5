"""Storing encounters in the library."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from turnlight_device.files.canonical import canonical
from turnlight_device.files.found import Fields
from turnlight_device.files.library import Library
from turnlight_device.folders import locked
from turnlight_device.names import name_key, numbered
from turnlight_device.operations.errors import Stale


class Stored(NamedTuple):
    name: str
    told: str
    path: Path | None = None  # None if it was there already.


def store(
    library: Library, encounter: Fields, replace: bool = False, taken: Container[str] = ()
) -> Stored:
    """Under the first name that costs nobody an encounter.

    `taken` holds the keys of names that the same import has used, and so must not replace.
    """
    with locked(library.data):
        name, here = free_name(library, encounter, replace, taken)
        if here:
            return Stored(name, f"Already stored: {name}")
        verb = "Replaced" if name in library else "Stored"
        return Stored(name, f"{verb} {name}", library.save(encounter | {"name": name}, replace))


def free_name(
    library: Library, encounter: Fields, replace: bool = False, taken: Container[str] = ()
) -> tuple[str, bool]:
    """The name to store it under, and whether it is there already."""
    for name in (name for name in numbered(encounter["name"]) if name_key(name) not in taken):
        if name not in library:
            break
        if canonical(library.load(name)) == canonical(encounter | {"name": name}):
            return name, True
        if replace:
            break
    return name, False


def save_edited(
    library: Library, encounter: Fields, was: str | None, opened: Fields | None = None
) -> None:
    """`was` is the name that it was opened under, if it is not new; `opened`, what it then held."""
    same = was is not None and name_key(was) == name_key(encounter["name"])
    with locked(library.data):
        if was and opened and was in library and canonical(library.load(was)) != opened:
            raise Stale(f"{was} has been changed elsewhere since you opened it")
        library.save(encounter, replace=same)
        if was is not None and not same and was in library:
            library.delete(was)
