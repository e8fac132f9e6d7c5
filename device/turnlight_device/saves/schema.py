"""The save file's tables, and opening it."""

import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from turnlight_device.saves import wal
from turnlight_device.saves.packing import Damaged
from turnlight_rules.engine import Moment
from turnlight_rules.errors import BadFile

FILE = "fights.db"
FORMAT = 2
_NO_FORMAT = 1_000_000
# Each brings a save from the format before it. A new save goes through them all.
_UPGRADES = (
    """
CREATE TABLE fights (id INTEGER PRIMARY KEY, name TEXT, system TEXT, head INTEGER,
    opened INTEGER, over INTEGER, started INTEGER);
CREATE TABLE frames (id INTEGER PRIMARY KEY, fight INTEGER, key INTEGER, parent INTEGER,
    undo INTEGER, redo INTEGER, anchor INTEGER, packed BLOB);
CREATE TABLE encounters (id INTEGER PRIMARY KEY, json BLOB);
""",
    """
ALTER TABLE fights ADD COLUMN uid TEXT DEFAULT '';
ALTER TABLE fights ADD COLUMN campaign TEXT DEFAULT '';
ALTER TABLE fights ADD COLUMN reached TEXT DEFAULT '';
CREATE TABLE deleted (uid TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE INDEX frames_by_fight ON frames (fight);
""",
)


class FightRow(NamedTuple):
    """A row of `fights`."""

    id: int
    name: str
    system: str
    head: int  # The frame that it stands at.
    opened: int  # The fight with the highest is the one on the table.
    over: bool
    started: int  # By the calendar, for display only: a Pi may not know the date.
    uid: str = ""  # The same on every machine, as `id` is not. In format 1, its start and its seed.
    # These repeat what the head frame says, so that a list of fights opens no frame.
    campaign: str = ""
    reached: str = ""  # Such as "round 3".

    def at(self, head: int, moment: Moment) -> "FightRow":
        """Standing at that frame."""
        scene, system = moment.fight.scene, moment.system
        rounds = system.round(moment.fight)
        seconds = f"{system.clock(moment.fight):g} s"
        return self._replace(
            head=head,
            over=scene.over,
            uid=self.uid or f"{self.started:x}-{scene.seed:x}",
            campaign=scene.campaign,
            reached=seconds if rounds is None else f"{system.duration_unit} {rounds}",
        )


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
Statement = tuple[str, Sequence[object]]
R = TypeVar("R", FightRow, FrameRow, EncounterRow)
TABLES: dict[type[Row], str] = {FightRow: "fights", FrameRow: "frames", EncounterRow: "encounters"}
REPLACE = {
    kind: f"REPLACE INTO {table} VALUES ({', '.join('?' * len(kind._fields))})"
    for kind, table in TABLES.items()
}


def checked(kind: type[R], row: object) -> R:
    return all_checked(kind, [row])[0]


def all_checked(kind: type[R], rows: list[Any]) -> list[R]:
    """SQLite has no checksums, so a row may be missing or hold anything."""
    try:
        many = list[kind]  # type: ignore[valid-type]
        return msgspec.convert(rows, many, strict=False, builtin_types=[bytes])
    except msgspec.ValidationError as error:
        raise Damaged(f"a row of {TABLES[kind]}: {error}") from None


def insert(row: Row) -> Statement:
    return REPLACE[type(row)], row


def erasure(fight_row: FightRow) -> list[Statement]:
    """Its `uid` is kept, so that another table's backup doesn't bring it back."""
    return [
        ("PRAGMA secure_delete = ON", ()),  # Or a rescue would find its rows in the free pages.
        ("DELETE FROM frames WHERE fight = ?", [fight_row.id]),
        ("DELETE FROM encounters WHERE id = ?", [fight_row.id]),
        ("DELETE FROM fights WHERE id = ?", [fight_row.id]),
        ("REPLACE INTO deleted VALUES (?)", [fight_row.uid]),
    ]


def create(path: Path) -> None:
    """SQLite would make it writable by its owner alone, and the service shares its folder."""
    if not path.exists():
        path.touch()


def format_of(db: sqlite3.Connection, path: Path | str) -> int:
    """Raises BadFile if it is a newer one."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > _NO_FORMAT:
        raise Damaged("the format number is garbled")
    if version > FORMAT:
        raise BadFile(f"{path} was saved by a newer Turnlight (format {version}); upgrade")
    return max(version, 0)


def connect(path: Path | str, format: int = FORMAT) -> sqlite3.Connection:
    """Open, create or upgrade a save. Raises BadFile, having changed nothing, for a newer one."""
    if isinstance(path, Path):
        create(path)
    db = sqlite3.connect(path, isolation_level=None, timeout=0.5)
    try:
        version = format_of(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # Or macOS leaves it in the drive's cache.
        db.execute("PRAGMA cache_size = -256")  # In KiB: memory stays flat in a long fight.
        # A short log is soon reused, and overwriting syncs faster than growing a file.
        db.execute("PRAGMA wal_autocheckpoint = 500")
        upgrade(db, version, format)
    except BaseException:
        db.close()
        raise
    return db


def upgrade(db: sqlite3.Connection, old: int, new: int = FORMAT) -> None:
    if old < new:
        db.executescript(
            f"BEGIN; {''.join(_UPGRADES[old:new])} PRAGMA user_version = {new}; COMMIT"
        )


def connect_to_read(path: Path) -> sqlite3.Connection:
    """In any format, beside a running table, and on a disk that is full or read-only."""
    try:
        return _reader(path, "mode=rw", "NORMAL")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
    # SQLite can't make the index that it shares with other processes, so no table is writing.
    # Without locks it keeps that index in memory; but it still wants to make a missing log.
    no_locks = "win32-none" if os.name == "nt" else "unix-none"
    how = f"mode=ro&vfs={no_locks}" if wal.of(path).exists() else "immutable=1"
    return _reader(path, how, "EXCLUSIVE")


def _reader(path: Path, how: str, locking: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{how}", uri=True, isolation_level=None)
    try:
        db.execute(f"PRAGMA locking_mode = {locking}")
        format_of(db, path)
    except BaseException:
        db.close()
        raise
    return db
