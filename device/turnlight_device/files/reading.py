"""Reading a file of any format: which format it is, which encounter is wanted, and the limits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from msgspec.structs import replace

from turnlight_device.decoding import decode
from turnlight_device.files.found import (
    ENCOUNTERS,
    TOO_MANY_ENCOUNTERS,
    Draft,
    Found,
    NoEncounter,
    Offer,
    checked,
    listed,
)
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.monsters.monster import Monster, filled
from turnlight_device.names import name_key
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused, did_you_mean
from turnlight_rules.fields import quoted, short
from turnlight_rules.systems import load_system

_LISTED = 30
# Each format is a module here with `offers` and `monsters`, imported only when it is met.
_TOML, _CSV, _XLSX = "toml_file", "csv_file", "xlsx_file"
_JSON, _NOTE = "json_file", "obsidian"
_SUFFIXES = {".toml": _TOML, ".csv": _CSV, ".tsv": _CSV, ".json": _JSON, ".md": _NOTE}
_PLAIN = ("", ".txt", ".tab", ".xls", ".xlsx")  # Exports for Excel are often text in disguise.
_SIGNS = (
    (_JSON, r"\A\s*+(?:\[\s*+)?\{"),
    (_NOTE, r"(?:```|~~~) ?(?:encounter|statblock)|`encounter:"),
    (_TOML, r"^[ \t]*+(?:\[\[?[\w .]++\]|(?!sep=)\w++[ \t]*+=)"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


class NoEncounterIn(BadFile):
    """The file may hold monsters instead. From `read_contents`, it holds neither."""


def read_encounter(path: Path, *, choice: str | None = None, system: str | None = None) -> Found:
    """Raises BadFile. A file with several encounters needs a `choice`: a name or a number."""
    return read_upload(read_bytes(path), str(path), choice=choice, system=system)


def read_upload(
    content: bytes, filename: str, *, choice: str | None = None, system: str | None = None
) -> Found:
    """As `read_encounter`, from a file's bytes and its name."""
    with _blaming(filename):
        return _Source(_File(content, filename, system)).chosen(choice)


def read_all(content: bytes, filename: str, system: str | None = None) -> list[Found]:
    """Every encounter that can be read; their notes name any that can't. BadFile if none can."""
    with _blaming(filename):
        return _Source(_File(content, filename, system)).every()


class Contents(NamedTuple):
    encounters: list[Found]
    monsters: list[Monster]
    notes: list[str]  # On the monsters.
    likely: bool = True  # If not, they are the rows of what seems to be a roster.


def read_contents(
    content: bytes, filename: str, system: str | None = None, *, as_bestiary: bool = False
) -> Contents:
    """Its monsters and, unless it is read `as_bestiary`, its encounters. BadFile for neither."""
    with _blaming(filename):
        file, encounters, left = _File(content, filename, system), [], []
        try:
            gathered = file.monsters
        except Refused as error:
            if as_bestiary:
                raise
            gathered = Gathered(likely=file.kind in (_JSON, _NOTE))
            gathered.fail("the bestiary", str(error))
        if gathered.monsters and file.system not in (None, gathered.monsters[0].system):
            gathered = Gathered()
            gathered.fail("its monsters", f"they are for classic, not {file.system}")
        likely = gathered.likely or as_bestiary
        try:
            if as_bestiary:
                raise NoEncounter("it holds no monsters")
            encounters = _Source(file).every()
        except Refused as error:
            if likely and not gathered.monsters and isinstance(error, NoEncounter):
                raise Refused(gathered.first_failure) if gathered.first_failure else error from None
            if not (likely and gathered.monsters):
                raise
            left = [] if isinstance(error, NoEncounter) else [f"it is no encounter: {error}"]
    monsters = [replace(one, source=file.name) for one in gathered.monsters]
    return Contents(encounters, monsters, file.notes + gathered.notes + left, likely)


def read_bytes(path: Path) -> bytes:
    """At most one byte past the limit, so that a huge or endless file is refused at once."""
    toml = path.suffix.lower() == ".toml"
    with _blaming(str(path)):
        if path.is_dir():
            raise Refused("it is a folder, not a file")
        try:
            with path.open("rb") as file:
                return file.read((limits.ENCOUNTER_BYTES if toml else limits.IMPORT_BYTES) + 1)
        except FileNotFoundError:
            others = [other.name for other in path.parent.glob("*.*")]
            hint = did_you_mean(path.name, filter(str.isprintable, others))
            raise Refused(f"no such file{hint}") from None


@contextmanager
def _blaming(filename: str) -> Iterator[None]:
    name = "".join(letter if letter.isprintable() else "?" for letter in filename)
    try:
        yield
    except Refused as error:
        kind = NoEncounterIn if isinstance(error, NoEncounter) else BadFile
        raise kind(f"{name}: {' '.join(str(error).splitlines())}") from None
    except OSError as error:
        raise BadFile(f"{name}: can't be read: {error.strerror}") from None


class _File:
    """Its format, its text, and what that holds."""

    def __init__(self, content: bytes, filename: str, system: str | None) -> None:
        path = PureWindowsPath(filename)  # An upload may be named with either kind of slash.
        self.system = load_system(system).id if system else None
        self.kind, self._content, self.notes = _open(content, path.suffix.lower())
        self._format = import_module(f"{__package__}.{self.kind}")
        self.name, stem = (_printable(text) for text in (path.name, path.stem))
        self.stem = stem[: limits.NAME_LENGTH - 5].strip() or "Fight"

    def offers(self) -> list[Offer]:
        offers: list[Offer] = self._format.offers(self._content, self.system)
        return offers

    @cached_property
    def monsters(self) -> Gathered:
        if self.kind == _TOML:
            return Gathered()
        gathered: Gathered = self._format.monsters(self._content, self.system, self.stem)
        return gathered

    def with_own_sheets(self, draft: Draft) -> Draft:
        """A note's encounters may name the stat blocks beside them."""
        if self.kind != _NOTE or self.system not in (None, "classic"):
            return draft
        entries = [filled(entry, self.monsters.find) for entry in draft.encounter["combatant"]]
        encounter = draft.encounter | {"combatant": entries}
        return draft._replace(encounter=encounter, notes=draft.notes + self.monsters.notes)


class _Source:
    """A file's encounters, by name."""

    def __init__(self, file: _File) -> None:
        self._file, self._offers = file, file.offers()
        every = range(len(self._offers))
        self._main = [index for index in every if not self._offers[index].spare] or list(every)
        if len(self._main) > ENCOUNTERS:
            raise Refused(TOO_MANY_ENCOUNTERS)
        self._rivals = [
            index for index in self._main if not self._offers[index].aside
        ] or self._main
        self._stems = [
            f"{file.stem} {n + 1}" if len(self._rivals) > 1 else file.stem for n in every
        ]
        self._names = [self._offers[n].name.strip() or self._stems[n] for n in every]

    def chosen(self, choice: str | None) -> Found:
        if choice is not None or len(self._rivals) > 1:
            return self._read(_choose(self._names, self._stems, choice))
        found = self._read(self._rivals[0])
        if others := [self._names[index] for index in self._main if index not in self._rivals]:
            found.notes.append(f"it also holds {listed(others)}; choose with --encounter")
        return found

    def every(self) -> list[Found]:
        found, failures = [], []
        for index in self._main:
            try:
                found.append(self._read(index))
            except Refused as error:
                failures.append(error)
        if not found:
            raise failures[0]
        skipped = [f"left out {error}" for error in failures[:_LISTED]]
        if len(failures) > _LISTED:
            skipped.append(f"left out {len(failures) - _LISTED} more encounters")
        return [Found(one.encounter, one.notes + skipped) for one in found]

    def _read(self, index: int) -> Found:
        name, system = self._names[index], self._file.system
        try:
            found = checked(self._file.with_own_sheets(self._offers[index].read()), name)
        except Refused as error:
            if self._main == [index]:
                raise
            raise Refused(f"encounter {index + 1} ({quoted(name)}): {error}") from None
        if system and (own := found.encounter["system"]) != system:
            raise Refused(f"it is written for {own}, not {system}")
        return Found(found.encounter, self._file.notes + found.notes)


def _printable(text: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def _open(content: bytes, suffix: str) -> tuple[str, str | bytes, list[str]]:
    """Its format, what that reads, and any note on its encoding."""
    _check_size(content, _SUFFIXES.get(suffix))
    if content.startswith(_OLD_OFFICE):
        raise Refused("it is an old or password-protected workbook; save it as plain xlsx or CSV")
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _XLSX, content, []
    text, notes = decode(content)
    if not text or text.isspace():
        raise Refused("it is empty")
    head = text[: 1 << 16]
    likely = (kind for kind, sign in _SIGNS if re.search(sign, head, re.MULTILINE | re.IGNORECASE))
    kind = _SUFFIXES.get(suffix) or next(likely, _CSV if suffix in _PLAIN else None)
    if kind is None:
        raise Refused("its format is unknown; name it .toml, .csv, .tsv, .xlsx, .json or .md")
    _check_size(content, kind)
    return kind, text, notes


def _check_size(content: bytes, kind: str | None) -> None:
    what, most = "an import", limits.IMPORT_BYTES
    if kind == _TOML:
        what, most = "an encounter file", limits.ENCOUNTER_BYTES
    if len(content) > most:
        raise Refused(f"its size is over the limit of {most >> 20} MB for {what}")


def _choose(names: list[str], stems: list[str], choice: str | None) -> int:
    """By name, else by number, else by what it would be called if it had no name."""
    problem = f"it holds {len(names)} encounters"
    if choice is not None:
        wanted = name_key(choice)
        matches = [index for index, name in enumerate(names) if name_key(name) == wanted]
        if len(matches) == 1:
            return matches[0]
        if wanted in (numbers := [str(n + 1) for n in range(len(names))]):
            return numbers.index(wanted)
        if not matches and wanted in (keys := list(map(name_key, stems))):
            return keys.index(wanted)
        problem = f"{len(matches) or 'no'} encounters in it are called {quoted(choice)}"
    menu = ", ".join(f"{n} {short(name)}" for n, name in enumerate(names[:_LISTED], 1))
    more = f", … up to {len(names)}" if len(names) > _LISTED else ""
    raise Refused(f"{problem}; choose with --encounter NAME or N: {menu}{more}")
