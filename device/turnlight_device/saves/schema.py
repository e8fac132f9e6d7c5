"""The save file's tables, and opening it."""

import sqlite3
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from turnlight_device.saves.packing import Damaged
from turnlight_rules.errors import BadFile

FILE = "fights.db"
FORMAT = 1
_NO_FORMAT = 1_000_000
_TABLES = f"""
BEGIN;
CREATE TABLE fights (id INTEGER PRIMARY KEY, name TEXT, system TEXT, head INTEGER,
    opened INTEGER, over INTEGER, started INTEGER);
CREATE TABLE frames (id INTEGER PRIMARY KEY, fight INTEGER, key INTEGER, parent INTEGER,
    undo INTEGER, redo INTEGER, anchor INTEGER, packed BLOB);
CREATE TABLE encounters (id INTEGER PRIMARY KEY, json BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class FightRow(NamedTuple):
    """A row of `fights`."""

    id: int
    name: str
    system: str
    head: int  # The frame that it stands at.
    opened: int  # The fight with the highest is the one on the table.
    over: bool
    started: int  # By the calendar, for display only: a Pi may not know the date.


class FrameRow(NamedTuple):
    """A row of `frames`."""

    id: int
    fight: int
    key: int  # The key frame that it is packed against, or its own id.
    parent: int | None  # The frame before it.
    undo: int | None
    redo: int | None
    anchor: int  # Where undo will return to once the present action is complete.
    packed: bytes


class EncounterRow(NamedTuple):
    """A row of `encounters`: what a fight began from."""

    id: int
    json: bytes


Row = FightRow | FrameRow | EncounterRow
R = TypeVar("R", FightRow, FrameRow, EncounterRow)
TABLES: dict[type[Row], str] = {FightRow: "fights", FrameRow: "frames", EncounterRow: "encounters"}
REPLACE = {
    kind: f"REPLACE INTO {table} VALUES ({', '.join('?' * len(kind._fields))})"
    for kind, table in TABLES.items()
}


def checked(kind: type[R], row: object) -> R:
    """SQLite has no checksums, so a row may be missing or hold anything."""
    try:
        return msgspec.convert(row, kind, strict=False, builtin_types=[bytes])
    except msgspec.ValidationError as error:
        raise Damaged(f"a row of {TABLES[kind]}: {error}") from None


def create(path: Path) -> None:
    """SQLite would make it writable by its owner alone, and the service shares its folder."""
    if not path.exists():
        path.touch()


def connect(path: Path | str) -> sqlite3.Connection:
    """Open or create a save. Raises BadFile, having changed nothing, if it is a newer one."""
    if isinstance(path, Path):
        create(path)
    db = sqlite3.connect(path, isolation_level=None, timeout=0.5)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > _NO_FORMAT:
            raise Damaged("the format number is garbled")
        if version > FORMAT:
            raise BadFile(f"{path} was saved by a newer Turnlight (format {version}); upgrade")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # Or macOS leaves it in the drive's cache.
        db.execute("PRAGMA cache_size = -256")  # In KiB: memory stays flat in a long fight.
        # A short log is soon reused, and overwriting syncs faster than growing a file.
        db.execute("PRAGMA wal_autocheckpoint = 500")
        if version < 1:
            db.executescript(_TABLES)
    except BaseException:
        db.close()
        raise
    return db
