"""Fights on their way from one save to another, undo history and all."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from turnlight_device.saves import FILE, Damaged, FightRow, FrameRow, Saves, schema, visiting
from turnlight_device.saves.history import encounter_of
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import quoted

_LAYOUT = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
DAMAGED = "its save of fights is damaged"
# How a backup's fight stands to those here: not here, no further, further, or played otherwise.
Standing = Literal["new", "known", "further", "forked"]


class StoredFight(NamedTuple):
    fight_row: FightRow
    frame_rows: dict[int, FrameRow]
    setup: bytes


def check(path: Path) -> None:
    """A save that came in a backup. Raises Refused."""
    try:
        with closing(sqlite3.connect(path)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > schema.FORMAT:
                raise Refused("its fights were saved by a newer Turnlight; update this one")
            # Before any query: a view in place of a table could run for ever.
            with closing(schema.connect(":memory:", max(version, 1))) as blank:
                if db.execute(_LAYOUT).fetchall() != blank.execute(_LAYOUT).fetchall():
                    raise sqlite3.DatabaseError
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            schema.upgrade(db, version)
    except (sqlite3.Error, UnicodeError):
        raise Refused(DAMAGED) from None


def read(folder: Path) -> tuple[list[FightRow], list[str]]:
    """The fights, the latest first, and a note for each that doesn't open. Raises Refused."""
    check(folder / FILE)
    fights, notes = [], []
    try:
        with visiting(folder) as saves:
            for row in sorted(saves.fights.values(), key=lambda one: -one.opened):
                own = {frame_row.id for frame_row in saves.frame_rows(row.id)}
                note = f"Left out the fight {quoted(row.name)}: it does not open"
                with suppress(Damaged, Refused):
                    head, moment = saves.last_good(row.head)
                    if {head.id, head.key} <= own:
                        fights.append(row.at(head.id, moment)._replace(system=moment.system.id))
                        continue
                notes.append(note)
    except (Damaged, BadFile):
        raise Refused(DAMAGED) from None
    return fights, notes


def load(saves: Saves, fight_row: FightRow) -> StoredFight:
    """One fight at a time is all that a restore holds in memory."""
    rows = {frame_row.id: frame_row for frame_row in saves.frame_rows(fight_row.id)}
    whole = {id: frame_row for id, frame_row in rows.items() if frame_row.key in rows}
    return StoredFight(fight_row, whole, msgspec.json.encode(encounter_of(saves, fight_row.id)))


def compare(saves: Saves, fight: StoredFight) -> tuple[Standing, FightRow | None]:
    """And the copy here that it stands so to."""
    copies = [one for one in saves.fights.values() if one.uid == fight.fight_row.uid]
    copies.sort(key=lambda one: -one.opened)
    head = fight.frame_rows[fight.fight_row.head].packed
    theirs = {frame_row.packed for frame_row in fight.frame_rows.values()}
    for copy in copies:
        with suppress(Damaged):
            if saves.holds(copy.id, head):
                return "known", copy
    for copy in copies:
        with suppress(Damaged, Refused):
            if saves.last_good(copy.head)[0].packed in theirs:
                return "further", copy
    return ("forked", copies[0]) if copies else ("new", None)


def shelve(saves: Saves, fight: StoredFight, instead: bool = False) -> Standing:
    """A new fight goes behind all that are there, so the one on the table stays on it.

    So does a forked one, unless it is to stand `instead` of its copy here, which then goes behind.
    """
    standing, copy = compare(saves, fight)
    if standing == "known":
        return standing
    last = min((fight_row.opened for fight_row in saves.fights.values()), default=2) - 1
    id, opened = max(saves.fights, default=0) + 1, last
    rows: list[schema.Row] = []
    if copy and standing == "further":  # Its old frames stay, though nothing leads to them.
        id, opened = copy.id, copy.opened
    elif copy and instead:
        opened = copy.opened
        rows.append(copy._replace(opened=last))
    first = saves.reserve(len(fight.frame_rows))
    new = {old: first + at for at, old in enumerate(fight.frame_rows)}
    for row in fight.frame_rows.values():
        parent, undo, redo = (new.get(one or 0) for one in (row.parent, row.undo, row.redo))
        anchor = new.get(row.anchor, new[row.id])
        rows.append(FrameRow(new[row.id], id, new[row.key], parent, undo, redo, anchor, row.packed))
    rows.append(schema.EncounterRow(id, fight.setup))
    saves.put(*rows, fight.fight_row._replace(id=id, head=new[fight.fight_row.head], opened=opened))
    if saves.fault:
        raise Refused(f"the fights can't be saved: {saves.fault}")
    return standing
