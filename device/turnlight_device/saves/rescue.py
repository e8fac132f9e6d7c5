"""Getting what we can from a save that is damaged, or that lies on a disk we can't write."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from turnlight_device.saves import wal
from turnlight_device.saves.packing import Damaged, KeyFrame
from turnlight_device.saves.schema import (
    FILE,
    REPLACE,
    TABLES,
    EncounterRow,
    FightRow,
    FrameRow,
    R,
    checked,
    connect,
    connect_to_read,
    format_of,
    upgrade,
)
from turnlight_rules.state import Scene

_PARTS = ("-wal", "")  # The log moves first: left behind, it would be applied to the next file.
_LEAST_ROW = 30  # Bytes: a file of a given size can't hold more ids than this allows.
_LEAF = b"\x0d"  # The first byte of a page that holds rows.


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """To play on while the disk takes nothing."""
    memory = connect(":memory:")
    if path.exists():
        with closing(connect_to_read(path)) as stored:
            if format_of(stored, path):
                stored.backup(memory)
        upgrade(memory, format_of(memory, path))
    return memory


def set_aside(path: Path) -> tuple[Path, int]:
    """Rename a damaged save and put what can be read in its place.

    Returns its new name and the number of fights recovered. A power cut in between leaves the
    damaged file where it was, or else renamed and whole.
    """
    names = (path.with_name(f"{path.stem}-damaged-{n}{path.suffix}") for n in count(1))
    aside = next(name for name in names if not any(Path(f"{name}{p}").exists() for p in _PARTS))
    draft = path.with_name(f"{path.name}.new")
    for part in _PARTS:
        Path(f"{draft}{part}").unlink(missing_ok=True)
    with closing(connect(draft)) as fresh, TemporaryDirectory() as folder:
        fights = _salvage(_copy(path, Path(folder)), fresh)
    for part in _PARTS:
        with suppress(FileNotFoundError):
            Path(f"{path}{part}").rename(f"{aside}{part}")
    Path(f"{path}-shm").unlink(missing_ok=True)
    draft.rename(path)
    return aside, fights


def _copy(path: Path, folder: Path) -> Path:
    for part in _PARTS:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{part}", folder / f"{FILE}{part}")
    return folder / FILE


def _salvage(copy: Path, fresh: sqlite3.Connection) -> int:
    _apply_log(copy)
    _mend_first_page(copy)
    with closing(connect(copy.with_name("found"))) as db:
        _gather(copy, db)
        known = {fight_row.id: fight_row for fight_row in _rows(db, FightRow)}
        fight_rows: dict[int, FightRow] = {}
        keys: dict[int, KeyFrame] = {}  # By fight: the newest.
        fresh.execute("BEGIN")
        for frame_row in _rows(db, FrameRow):
            with suppress(Damaged, msgspec.DecodeError, sqlite3.Error):
                scene, system = _read(frame_row, keys, fresh)
                fresh.execute(REPLACE[FrameRow], frame_row)
                old, best = known.get(frame_row.fight), fight_rows.get(frame_row.fight)
                if not (old and best and best.head == old.head):
                    opened, started = (old.opened, old.started) if old else (frame_row.id, 0)
                    fight_rows[frame_row.fight] = FightRow(
                        frame_row.fight,
                        scene.name,
                        system,
                        frame_row.id,
                        opened,
                        scene.over,
                        started,
                        old.uid if old else "",
                    )
        fresh.executemany(REPLACE[FightRow], fight_rows.values())
        fresh.executemany(REPLACE[EncounterRow], _rows(db, EncounterRow))
        fresh.execute("COMMIT")
    return len(fight_rows)


def _read(
    frame_row: FrameRow, keys: dict[int, KeyFrame], fresh: sqlite3.Connection
) -> tuple[Scene, str]:
    if frame_row.key == frame_row.id:
        keys[frame_row.fight] = KeyFrame(frame_row.id, frame_row.packed)
    elif frame_row.fight not in keys or keys[frame_row.fight].id != frame_row.key:
        row = fresh.execute("SELECT packed FROM frames WHERE id = ?", [frame_row.key]).fetchone()
        keys[frame_row.fight] = KeyFrame(frame_row.key, row[0] if row else b"")
    key = keys[frame_row.fight]
    frame = key.frame if frame_row.key == frame_row.id else key.unpack(frame_row.packed)
    return msgspec.msgpack.decode(frame.now[0], type=Scene), frame.system


def _apply_log(copy: Path) -> None:
    """Every page of it, whatever SQLite would make of them: each frame has its own checksum."""
    if wal.of(copy).exists():
        log = wal.of(copy).read_bytes()
        most = (copy.stat().st_size + len(log)) // wal.PAGE
        with copy.open("r+b") as file:
            for page in wal.pages(log):
                if 1 <= page.number <= most:
                    file.seek((page.number - 1) * wal.PAGE)
                    file.write(page.content)
        wal.of(copy).unlink()


def _mend_first_page(copy: Path) -> None:
    """It holds only the schema, which is the same in every save, so a new one will do."""
    blank = copy.with_name("blank")
    connect(blank).close()
    page = bytearray(blank.read_bytes()[: wal.PAGE])
    blank.unlink()
    page[28:32] = bytes(4)  # With no page count here, SQLite goes by the size of the file.
    with copy.open("r+b") as file:
        file.write(page)


def _rows(db: sqlite3.Connection, kind: type[R]) -> Iterator[R]:
    return (checked(kind, row) for row in db.execute(f"SELECT * FROM {TABLES[kind]} ORDER BY id"))


def _gather(copy: Path, found: sqlite3.Connection) -> None:
    """A page doesn't say which table it belongs to, but the types in its rows do."""
    most = copy.stat().st_size // _LEAST_ROW
    found.execute("BEGIN")
    kind: Any
    for row in _readable(copy):
        for kind in TABLES:
            with suppress(Damaged, OverflowError):
                if 0 < (sound := checked(kind, row[: len(kind._fields)])).id <= most:
                    found.execute(REPLACE[kind], sound)
    found.execute("COMMIT")


def _readable(copy: Path) -> Iterator[tuple[object, ...]]:
    """Each page is read as a table of its own, so a damaged one hides none of those below it."""
    with copy.open("rb") as file:
        pages = enumerate(iter(partial(file.read, wal.PAGE), b""), 1)
        leaves = [number for number, page in pages if page.startswith(_LEAF)]
    with closing(sqlite3.connect(copy, isolation_level=None)) as db:
        db.text_factory = lambda text: text.decode(errors="replace")
        db.execute("PRAGMA writable_schema = ON")
        for pragma in ("journal_mode = OFF", "synchronous = OFF"):
            db.execute(f"PRAGMA {pragma}")
        for page in leaves:
            with suppress(sqlite3.Error):
                db.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = 'frames'", [page])
                db.execute("PRAGMA writable_schema = RESET")
                db.execute("PRAGMA writable_schema = ON")  # Lets a file that is cut short be read.
                yield from db.execute("SELECT * FROM frames")
