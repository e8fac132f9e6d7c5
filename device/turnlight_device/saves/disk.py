"""The save file, on a disk that may be full, read-only, wiped or damaged."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from turnlight_device.saves import wal
from turnlight_device.saves.lock import lock
from turnlight_device.saves.packing import Damaged
from turnlight_device.saves.rescue import copy_in_memory, set_aside
from turnlight_device.saves.schema import REPLACE, Row, connect
from turnlight_rules.errors import BadFile, Refused

log = logging.getLogger(__name__)
TROUBLE = (sqlite3.Error, OSError, Damaged, UnicodeError)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class Disk:
    """`db` can always be read: it is the file, or a copy in memory while the file can't be used."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.db = connect(":memory:")
        self.fault = ""  # Why the last commit failed.
        self.news = ""  # What the table should be told about a rescue.
        self._inode: int | None = None  # The file's, while `db` is the file.
        self._strange = False  # We haven't read what the file holds, so must not write over it.
        self._lock: sqlite3.Connection | None = None

    def visit(self) -> None:
        """Open it only to read, which may be done beside a running table."""
        if self.path.exists():
            self._use(connect(self.path))

    def open(self, take_stock: Callable[[], None]) -> None:
        """`take_stock` reads what it needs from `db`, and raises if it finds damage."""
        self._lock = lock(self.path.parent)
        try:
            if wal.loses_commits(self.path):
                raise Damaged("the write-ahead log is damaged")
            self._attach()
            return take_stock()
        except TROUBLE as error:
            self._note(error)
            if self._is_damage(error) and self._rescue(take_stock):
                return None
        try:
            self._use(copy_in_memory(self.path))
            return take_stock()
        except TROUBLE:
            self._use(connect(":memory:"))
            self._strange = True
            return take_stock()

    def commit(self, rows: Iterable[Row], after_rescue: Callable[[], None]) -> bool:
        """Whether they are on the disk. What can be mended is mended, and tried once more."""
        for last_try in (False, True):
            try:
                self._write(rows)
            except (*TROUBLE, Refused, BadFile) as error:
                with suppress(sqlite3.Error):
                    self.db.rollback()
                self._note(error)
                if not last_try:
                    self._mend(error, after_rescue)
            else:
                self.fault = ""
                return True
        return False

    def _write(self, rows: Iterable[Row]) -> None:
        if self._inode is None:
            self._attach()
        self.db.execute("BEGIN IMMEDIATE")
        for row in rows:
            self.db.execute(REPLACE[type(row)], row)
        self.db.execute("COMMIT")
        if self.path.stat().st_ino != self._inode:  # Writing to a deleted file doesn't fail.
            raise FileNotFoundError("the save has been replaced")

    def _attach(self) -> None:
        self._lock = self._lock or lock(self.path.parent)
        db = connect(self.path)
        try:
            db.execute("DELETE FROM fights WHERE 0")  # It opens a read-only file without a word.
            if _has_frames(db):
                if self._strange:
                    raise OSError("the save holds other fights; restart to open them")
            elif _has_frames(self.db):
                self.db.backup(db)
            inode = self.path.stat().st_ino
        except BaseException:
            db.close()
            raise
        self._use(db)
        self._inode, self._strange = inode, False

    def _use(self, db: sqlite3.Connection) -> None:
        self.db.close()
        self.db, self._inode = db, None

    def _mend(self, error: Exception, after_rescue: Callable[[], None]) -> None:
        if self._is_damage(error):
            if not self._strange:
                self._rescue(after_rescue)
        elif self._inode is not None:
            with suppress(sqlite3.Error):
                if _code(error) in _NO_ROOM:
                    self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # It frees the log's room.
                elif _code(error) != sqlite3.SQLITE_BUSY:
                    self._let_go(gone=isinstance(error, FileNotFoundError))

    def _let_go(self, gone: bool) -> None:
        memory = connect(":memory:")
        self.db.backup(memory)
        self._use(memory)
        if gone and self._lock:
            self._lock.close()
            self._lock = None
        self._strange = gone

    def _rescue(self, afterwards: Callable[[], None]) -> bool:
        self._use(connect(":memory:"))
        try:
            aside, fights = set_aside(self.path)
            self._attach()
            afterwards()
        except TROUBLE as error:
            self._note(error)
            return False
        found = "what could be read is back" if fights else "nothing in it could be read"
        self.fault, self.news = "", f"The save was damaged: {found}. It is kept as {aside.name}"
        log.warning("%s", self.news)
        return True

    def _note(self, error: Exception) -> None:
        if str(error) != self.fault:
            log.error("%s: %s", self.path, error)
        self.fault = str(error) or type(error).__name__

    def _is_damage(self, error: Exception) -> bool:
        """Whether the file's content is at fault, rather than the disk."""
        if _code(error) == sqlite3.SQLITE_READONLY and self._inode is None:
            with suppress(OSError), self.path.open("rb") as file:
                return file.read(19)[18:] > b"\x02"  # A garbled "write version" reads as this too.
        return _code(error) in _DAMAGE or isinstance(error, Damaged | UnicodeError)

    def close(self) -> None:
        self.db.close()
        if self._lock:
            self._lock.close()


def _code(error: Exception) -> int | None:
    if not isinstance(error, sqlite3.Error):
        return None
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def _has_frames(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM frames LIMIT 1").fetchone())
