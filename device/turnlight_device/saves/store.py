"""Reads and writes fights and frames. What the disk won't take waits in memory until it will."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec

from turnlight_device.saves.disk import TROUBLE, Disk
from turnlight_device.saves.packing import Damaged, KeyFrame
from turnlight_device.saves.schema import (
    FILE,
    TABLES,
    EncounterRow,
    FightRow,
    FrameRow,
    R,
    Row,
    all_checked,
    checked,
    erasure,
    format_of,
    insert,
    upgrade,
)
from turnlight_rules.engine import Moment
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.frame import Frame

KEY_EVERY = 32


class Saves:
    """Raises Refused if another copy is running, and BadFile for a newer release's save.

    A `guest` only reads, and may do so beside a running table.
    """

    def __init__(self, data: Path, *, guest: bool = False) -> None:
        self.path = data / FILE
        self.fights: dict[int, FightRow] = {}
        self._disk = Disk(self.path)
        self._writing = not guest
        self._waiting: dict[tuple[type[Row], int], Row] = {}
        self._described: list[int] = []
        self._key: KeyFrame | None = None
        self._last_id = 0
        try:
            self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        if self._writing:
            self._disk.open(self._take_stock)
            described = [self.fights[id] for id in self._described if id in self.fights]
            return self.put(*described) if described else None
        try:
            self._disk.visit()
            return self._list_fights()
        except TROUBLE as error:
            raise BadFile(f"can't read {self.path}: {error}") from None

    def _take_stock(self) -> None:
        self._list_fights()
        if fight_row := self.current():
            frame_row = self.frame_row(fight_row.head)
            if frame_row.fight != fight_row.id:
                raise Damaged("a fight stands at another's frame")
            self.frame(frame_row)

    def _list_fights(self) -> None:
        db, self._key = self._disk.db, None
        fight_rows = all_checked(FightRow, db.execute("SELECT * FROM fights").fetchall())
        self.fights = {fight_row.id: fight_row for fight_row in fight_rows}
        self._last_id = db.execute("SELECT max(id) FROM frames").fetchone()[0] or 0
        # Those from format 1, or from a rescue, lack what a list of fights shows.
        for fight_row in [one for one in self.fights.values() if not one.reached]:
            with suppress(Damaged, Refused):
                frame_row, moment = self.last_good(fight_row.head)
                # The head stays, so that whoever opens the fight is told of what was passed over.
                described = fight_row.at(frame_row.id, moment)._replace(head=fight_row.head)
                self.fights[fight_row.id] = described
                self._described.append(fight_row.id)

    @property
    def fault(self) -> str:
        """Why the last input is not on the disk, or nothing."""
        return self._disk.fault

    def needs_flush(self) -> bool:
        """Whether a power cut now would lose something."""
        return bool(self.fault) or self._disk.is_adrift()

    def take_news(self) -> str:
        """What the table should be told about a rescue, once."""
        news, self._disk.news = self._disk.news, ""
        return news

    # Reading. Each raises Damaged for a row that is lost.

    def current(self) -> FightRow | None:
        """The fight that was last on the table."""
        return max(self.fights.values(), key=lambda fight_row: fight_row.opened, default=None)

    def frame_row(self, id: int) -> FrameRow:
        return self._row(FrameRow, id)

    def frame(self, frame_row: FrameRow) -> Frame:
        key = self._key_of(frame_row)
        return key.frame if frame_row.key == frame_row.id else key.unpack(frame_row.packed)

    def moment(self, frame_row: FrameRow) -> Moment:
        """Raises Refused if its system has been taken out."""
        try:
            return Moment(self.frame(frame_row))
        except msgspec.DecodeError as error:
            raise Damaged(str(error)) from None

    def lineage(self, head: int) -> Iterator[FrameRow]:
        """From this frame back to the first, less what was undone."""
        at: int | None = head
        while at is not None:
            yield (frame_row := self.frame_row(at))
            at = frame_row.parent if frame_row.parent and frame_row.parent < at else None

    def last_good(self, head: int) -> tuple[FrameRow, Moment]:
        """This frame, or else the latest before it that opens."""
        for frame_row in self.lineage(head):
            with suppress(Damaged):
                return frame_row, self.moment(frame_row)
        raise Damaged("no frame of the fight opens")

    def frame_rows(self, fight: int) -> list[FrameRow]:
        """All that the disk has of a fight, even what was undone."""
        rows = self._all("SELECT * FROM frames WHERE fight = ? ORDER BY id", fight)
        return all_checked(FrameRow, rows)

    def deleted(self) -> set[str]:
        """The `uid` of each fight that was deleted on purpose."""
        old = format_of(self._disk.db, self.path) < 2
        return set() if old else {str(uid) for (uid,) in self._all("SELECT uid FROM deleted")}

    def encounter(self, fight: int) -> dict[str, Any]:
        try:
            return msgspec.json.decode(self._row(EncounterRow, fight).json, type=dict[str, Any])
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Damaged(str(error)) from None

    def holds(self, fight: int, packed: bytes) -> bool:
        """Whether any frame of a fight, even one that was undone, is these very bytes."""
        return bool(self._one("SELECT 1 FROM frames WHERE fight = ? AND packed = ?", fight, packed))

    def copy_to(self, folder: Path) -> None:
        """One moment of the save, with whatever is waiting for the disk. Raises Refused."""
        try:
            with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as copy:
                copy.execute("PRAGMA synchronous = OFF")
                self._disk.db.backup(copy)
                copy.execute("PRAGMA journal_mode = MEMORY")  # So that it is one file.
                upgrade(copy, format_of(copy, self.path))
                copy.execute("BEGIN")
                described = (self.fights[id] for id in self._described if id in self.fights)
                for row in (*self._waiting.values(), *described):
                    copy.execute(*insert(row))
                copy.execute("COMMIT")
        except sqlite3.Error as error:
            raise Refused(f"can't copy {self.path}: {error}") from None

    def _key_of(self, frame_row: FrameRow) -> KeyFrame:
        if self._key is None or self._key.id != frame_row.key:
            self._key = KeyFrame(frame_row.key, self.frame_row(frame_row.key).packed)
        return self._key

    def _row(self, kind: type[R], id: int) -> R:
        query = f"SELECT * FROM {TABLES[kind]} WHERE id = ?"
        return checked(kind, self._waiting.get((kind, id)) or self._one(query, id))

    def _one(self, query: str, *values: object) -> object:
        return next(iter(self._all(f"{query} LIMIT 1", *values)), None)

    def _all(self, query: str, *values: object) -> list[Any]:
        try:
            return self._disk.db.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeError) as error:
            raise Damaged(str(error)) from None

    # Writing

    def pack(self, frame: Frame, fight: int, parent: FrameRow | None) -> FrameRow:
        """A new row for the frame. The caller says where undo leads, and puts it."""
        id = self.reserve(1)
        key = None
        if parent and id - parent.key < KEY_EVERY and not self.fault:
            with suppress(Damaged):
                key = self._key_of(parent)
        if key is None:
            key = self._key = KeyFrame.of(id, frame)
        packed = key.packed if key.id == id else key.pack(frame)
        return FrameRow(id, fight, key.id, parent.id if parent else None, None, None, id, packed)

    def reserve(self, frames: int) -> int:
        """The first of so many new ids in a row."""
        self._last_id += frames
        return self._last_id - frames + 1

    def put(self, *rows: Row) -> None:
        """Commit these together, with any that are waiting."""
        for row in rows:
            self._waiting[type(row), row.id] = row
            if isinstance(row, FightRow):
                self.fights[row.id] = row
        self.flush()

    def delete(self, fight: int) -> None:
        """For good, with its undo history. Raises Refused if the disk won't have it."""
        self.flush()
        if not self.fault:
            erasing = erasure(self.fights[fight])
            self._disk.commit(lambda: erasing, self._keep_key)
        if self.fault:
            raise Refused(f"the fight can't be deleted: {self.fault}")
        del self.fights[fight]

    def flush(self) -> None:
        waiting = self._waiting.values()
        if self._writing and self._disk.commit(lambda: map(insert, waiting), self._keep_key):
            self._waiting.clear()

    def _keep_key(self) -> None:
        """The newest frames are packed against this one, and a rescue may have lost it."""
        key, fight_row = self._key, self.current()
        if key and fight_row:
            try:
                self.frame_row(key.id)
            except Damaged:
                frame_row = FrameRow(
                    key.id, fight_row.id, key.id, None, None, None, key.id, key.packed
                )
                self._waiting[FrameRow, key.id] = frame_row

    def close(self) -> None:
        if self._waiting:
            self.flush()
        self._writing = False
        self._disk.close()


def visiting(data: Path) -> closing[Saves]:
    """The save, to read beside a running table and on any thread."""
    return closing(Saves(data, guest=True))
