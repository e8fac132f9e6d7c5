"""The imported monsters: one SQLite file, so that finding one never reads the rest."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from turnlight_device.files.monsters.monster import MONSTERS, TOO_MANY_MONSTERS, Monster
from turnlight_device.names import search_key, who_key
from turnlight_rules.errors import Refused
from turnlight_rules.fields import read
from turnlight_rules.roster import CommonFields
from turnlight_rules.systems import load_system

FILE, FORMAT = "bestiary.db", 1
BYTES = 30 << 20  # Of all the monsters together, which a backup holds in memory.
_SCHEMA = (
    "CREATE TABLE monsters (system TEXT, key TEXT, name TEXT, about TEXT, source TEXT,"
    " words TEXT, monster BLOB, PRIMARY KEY (system, key))",
    "CREATE INDEX listing ON monsters (system, words, name, about, source)",
    f"PRAGMA user_version = {FORMAT}",
)
_PATIENCE = 5  # Seconds to wait for another's import.
_DAMAGED = f"{FILE} is damaged; move it away, then import again or restore a backup"
_decode = msgspec.json.Decoder(Monster).decode


class _Versioned(msgspec.Struct):
    format: int


class _Part(_Versioned):
    monsters: list[Monster]


class Heading(NamedTuple):
    """A monster's line in a list."""

    name: str
    about: str
    source: str


class Bestiary:
    """Those of one rule system. Names match in any letter case. Its methods raise Refused."""

    def __init__(self, data: Path, system: str = "classic") -> None:
        self.path, self.system = data / FILE, system

    def get(self, name: str) -> Monster | None:
        """A shapechanger that is kept form by form, as Werewolf, Wolf Form, gives its fullest."""
        key = who_key(name)
        rows = self._rows("monster", "key = ?", key) or self._rows(
            "monster",
            "key BETWEEN ? AND ? AND key LIKE '% form' ORDER BY length(monster) DESC LIMIT 1",
            *(f"{key},", f"{key}-"),
        )
        return next(_monsters(rows), None)

    def search(self, text: str = "") -> list[Heading]:
        """Those with all these words in their name or their `about`; the likeliest first."""
        wanted = search_key(text[:200])
        parts = [f" {word} " if word[0].isdigit() else f" {word}" for word in wanted.split()]
        test = " AND ".join(["instr(words, ?)"] * len(parts)) or "1"
        rows = self._rows("words, name, about, source", f"{test} ORDER BY words", *parts)

        def rank(row: tuple[str, ...]) -> tuple[bool, ...]:
            name = row[0].partition("\t")[0]
            return (
                name != f" {wanted} ",
                not name.startswith(f" {wanted}"),
                not all(part in name for part in parts),
            )

        return [Heading(*row[1:]) for row in (sorted(rows, key=rank) if parts else rows)]

    def is_empty(self) -> bool:
        return not self._rows("1", "1 LIMIT 1")

    def _rows(self, what: str, test: str, *values: str) -> list[Any]:
        with _opened(self.path) as db:
            query = f"SELECT {what} FROM monsters WHERE system = ? AND {test}"
            return db.execute(query, [self.system, *values]).fetchall() if db else []

    def delete(self, names: Iterable[str]) -> None:
        with _opened(self.path, writing=True) as db:
            assert db
            keys = ((self.system, who_key(name)) for name in names)
            db.executemany("DELETE FROM monsters WHERE system = ? AND key = ?", keys)


def sizes(data: Path) -> dict[str, int]:
    """How many monsters each system has."""
    with _opened(data / FILE) as db:
        return dict(
            db.execute("SELECT system, count(*) FROM monsters GROUP BY system") if db else []
        )


def everything(data: Path) -> list[Monster]:
    """Of every system."""
    with _opened(data / FILE) as db:
        rows = db.execute("SELECT monster FROM monsters ORDER BY system, key") if db else []
        return list(_monsters(rows))


def put(data: Path, monsters: list[Monster]) -> None:
    """All or none, each in place of any of its name."""
    with _opened(data / FILE, writing=True) as db:
        assert db
        db.executemany("REPLACE INTO monsters VALUES (?, ?, ?, ?, ?, ?, ?)", map(_row, monsters))
        count, size = db.execute("SELECT count(*), total(length(monster)) FROM monsters").fetchone()
        if count > MONSTERS:
            raise Refused(f"{count} monsters would be over the bestiary's limit of {MONSTERS}")
        if size > BYTES:
            raise Refused(f"the bestiary would be over its limit of {BYTES >> 20} MB")


def as_part(monsters: list[Monster]) -> bytes:
    """For a backup."""
    return msgspec.json.encode(_Part(FORMAT, monsters))


def from_part(content: bytes) -> list[Monster]:
    """Raises Refused, also for a sheet that would not play."""
    try:
        if msgspec.json.decode(content, type=_Versioned).format > FORMAT:
            raise Refused("it is from a newer Turnlight; update this one to read it")
        monsters = msgspec.json.decode(content, type=_Part).monsters
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refused("it is damaged") from None
    if len(monsters) > MONSTERS:
        raise Refused(TOO_MANY_MONSTERS)
    for one in monsters:
        read(CommonFields, {"name": one.name, "tags": one.sheet.get("tags", [])})
        read(load_system(one.system).sheet, {k: v for k, v in one.sheet.items() if k != "tags"})
    return monsters


def _row(one: Monster) -> tuple[str | bytes, ...]:
    words, stored = f" {search_key(one.name)} \t {search_key(one.about)} ", msgspec.json.encode(one)
    return one.system, who_key(one.name), one.name, one.about, one.source, words, stored


def _monsters(rows: Iterable[tuple[bytes]]) -> Iterator[Monster]:
    try:
        yield from (_decode(row[0]) for row in rows)
    except (msgspec.DecodeError, UnicodeError, TypeError):
        raise Refused(_DAMAGED) from None


@contextmanager
def _opened(path: Path, writing: bool = False) -> Iterator[sqlite3.Connection | None]:
    """In one transaction. None if there is nothing to read."""
    try:
        if writing:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not path.exists():
            yield None
            return
        with closing(sqlite3.connect(path, _PATIENCE, isolation_level=None)) as db, db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            [format] = db.execute("PRAGMA user_version").fetchone()
            if format > FORMAT:
                raise Refused(f"{FILE} is from a newer Turnlight; update this one to read it")
            for statement in _SCHEMA if writing and not format else ():
                db.execute(statement)
            yield db if format or writing else None
    except (sqlite3.OperationalError, OSError) as error:
        raise Refused(f"can't use {path}: {error}") from None
    except sqlite3.DatabaseError:
        raise Refused(_DAMAGED) from None
