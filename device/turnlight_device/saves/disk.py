"""The save file, on a disk that may be full, read-only, wiped or damaged."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from turnlight_device.saves import wal
from turnlight_device.saves.lock import lock
from turnlight_device.saves.packing import Damaged
from turnlight_device.saves.rescue import copy_in_memory, set_aside
from turnlight_device.saves.schema import Statement, connect, connect_to_read, format_of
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
        self._log: list[int | None] = []  # Those of its write-ahead log and that log's index.
        self._strange = False  # We haven't read what the file holds, so must not write over it.
        self._lock: sqlite3.Connection | None = None

    def visit(self) -> None:
        """Open it only to read, which may be done beside a running table."""
        if self.path.exists():
            self._use(connect_to_read(self.path))
            if not format_of(self.db, self.path):  # A table is just making it.
                self._use(connect(":memory:"))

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

    def is_adrift(self) -> bool:
        """Whether a file that is open has been deleted. Writing to it would not fail."""
        return self._inode is not None and _inodes(self.path) != [self._inode, *self._log]

    def commit(
        self, changes: Callable[[], Iterable[Statement]], after_rescue: Callable[[], None]
    ) -> bool:
        """Whether they are on the disk. What can be mended is mended, and tried once more."""
        for last_try in (False, True):
            try:
                self._write(changes())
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

    def _write(self, changes: Iterable[Statement]) -> None:
        if self._inode is None:
            self._attach()
        self.db.execute("BEGIN IMMEDIATE")
        for statement in changes:
            self.db.execute(*statement)
        self.db.execute("COMMIT")
        if self.is_adrift():
            if self.path.stat().st_ino != self._inode:
                raise FileNotFoundError("the save has been replaced")
            self._renew_log()

    def _renew_log(self) -> None:
        """The deleted log is still open, so all that it holds can be moved into the file."""
        if self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise BlockingIOError("the save's log has been deleted, and the save is in use")
        self._use(connect(":memory:"))
        self._attach()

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
            inode, *self._log = _inodes(self.path)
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
                elif _code(error) != sqlite3.SQLITE_BUSY and type(error) is not BlockingIOError:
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


def _inodes(path: Path) -> list[int | None]:
    inodes: list[int | None] = []
    for part in ("", "-wal", "-shm"):
        try:
            inodes.append(os.stat(f"{path}{part}").st_ino)
        except OSError:
            inodes.append(None)
    return inodes


def _has_frames(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM frames LIMIT 1").fetchone())
