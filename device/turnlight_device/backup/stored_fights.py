"""Fights on their way from one save to another, undo history and all."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from turnlight_device.saves import Damaged, FightRow, FrameRow, Saves, schema
from turnlight_device.saves.packing import KeyFrame
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted

_LAYOUT = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
_WRITE_AHEAD = slice(18, 20)  # In SQLite's header. A copy in memory can't have such a log.


class StoredFight(NamedTuple):
    id: str
    fight_row: FightRow
    frame_rows: dict[int, FrameRow]
    setup: bytes | None


def snapshot(path: Path) -> bytes:
    """One moment of a save that may be in use."""
    try:
        with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(":memory:")) as copy:
            live.backup(copy)
            content = copy.serialize()
    except sqlite3.Error as error:
        raise Refused(f"can't read {path}: {error}; try it without fights") from None
    with closing(_opened(content)):
        return content


def _opened(content: bytes) -> sqlite3.Connection:
    image = bytearray(content)
    image[_WRITE_AHEAD] = b"\x01\x01"
    db = sqlite3.connect(":memory:")
    try:
        db.deserialize(image)
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > schema.FORMAT:
            raise Refused("its fights were saved by a newer Turnlight; update this one")
        # Before any query: a view in place of a table could run for ever.
        with closing(schema.connect(":memory:", max(version, 1))) as blank:
            if db.execute(_LAYOUT).fetchall() != blank.execute(_LAYOUT).fetchall():
                raise sqlite3.DatabaseError
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
    except (sqlite3.Error, UnicodeError):
        db.close()
        raise Refused("its save of fights is damaged") from None
    except Refused:
        db.close()
        raise
    return db


def read(content: bytes) -> tuple[list[StoredFight], list[str]]:
    """The fights, the latest last, and a note for each that doesn't open. Raises Refused."""
    frame_rows: dict[int, dict[int, FrameRow]] = {}
    try:
        with closing(_opened(content)) as db:
            rows = db.execute("SELECT * FROM fights ORDER BY opened").fetchall()
            fight_rows = msgspec.convert(rows, list[FightRow], strict=False)
            for row in db.execute("SELECT * FROM frames ORDER BY id"):
                frame_row = msgspec.convert(row, FrameRow)
                frame_rows.setdefault(frame_row.fight, {})[frame_row.id] = frame_row
            rows = db.execute("SELECT * FROM encounters").fetchall()
            setups = dict(msgspec.convert(rows, list[tuple[int, bytes]]))
    except (sqlite3.Error, msgspec.ValidationError):
        raise Refused("its save of fights is damaged") from None
    fights, notes = [], []
    for fight_row in fight_rows:
        try:
            fights.append(_fight(fight_row, frame_rows[fight_row.id], setups.get(fight_row.id)))
        except (KeyError, IndexError, Damaged, Refused, msgspec.DecodeError):
            notes.append(f"Left out the fight {quoted(fight_row.name)}: it does not open")
    return fights, notes


def _fight(
    fight_row: FightRow, frame_rows: dict[int, FrameRow], setup: bytes | None
) -> StoredFight:
    head = frame_rows[fight_row.head]
    key = KeyFrame(head.key, frame_rows[head.key].packed)
    moment = Moment(key.frame if head.key == head.id else key.unpack(head.packed))
    scene = moment.fight.scene
    fight_row = fight_row._replace(name=scene.name, system=moment.system.id, over=scene.over)
    fight_row = fight_row.at(head.id, moment)
    whole = {id: frame_row for id, frame_row in frame_rows.items() if frame_row.key in frame_rows}
    return StoredFight(fight_row.uid, fight_row, whole, setup)


def is_in(saves: Saves, fight: StoredFight) -> bool:
    """Whether the save has this very fight, played at least as far."""
    head = fight.frame_rows[fight.fight_row.head].packed
    for fight_row in saves.fights.values():
        with suppress(Damaged, msgspec.DecodeError):
            if fight_row.uid == fight.id and saves.holds(fight_row.id, head):
                return True
    return False


def shelve(saves: Saves, fight: StoredFight) -> None:
    """Under new numbers, behind every fight that is there, so the one on the table stays on it."""
    id = max(saves.fights, default=0) + 1
    first = saves.reserve(len(fight.frame_rows))
    new = {old: first + at for at, old in enumerate(fight.frame_rows)}
    rows: list[schema.Row] = []
    for frame_row in fight.frame_rows.values():
        parent, undo, redo = (
            new.get(one or 0) for one in (frame_row.parent, frame_row.undo, frame_row.redo)
        )
        anchor = new.get(frame_row.anchor, new[frame_row.id])
        rows.append(
            FrameRow(
                new[frame_row.id],
                id,
                new[frame_row.key],
                parent,
                undo,
                redo,
                anchor,
                frame_row.packed,
            )
        )
    if fight.setup:
        rows.append(schema.EncounterRow(id, fight.setup))
    opened = min((fight_row.opened for fight_row in saves.fights.values()), default=2) - 1
    saves.put(*rows, fight.fight_row._replace(id=id, head=new[fight.fight_row.head], opened=opened))
