"""Reading a file of any format: which format it is, which encounter is wanted, and the limits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PureWindowsPath

from turnlight_device.decoding import decode
from turnlight_device.files.found import ENCOUNTERS, TOO_MANY_ENCOUNTERS, Found, Offer, checked
from turnlight_device.names import name_key
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import quoted, short
from turnlight_rules.systems import load_system

_LISTED = 30
# Each format is a module here with an `offers` function, imported only when it is met.
_TOML, _CSV, _XLSX = "toml_file", "csv_file", "xlsx_file"
_JSON, _NOTE = "improved_initiative", "obsidian"
_SUFFIXES = {".toml": _TOML, ".csv": _CSV, ".tsv": _CSV, ".json": _JSON, ".md": _NOTE}
_PLAIN = ("", ".txt", ".tab", ".xls", ".xlsx")  # Exports for Excel are often text in disguise.
_SIGNS = (
    (_JSON, r"\A\s*+\{"),
    (_NOTE, r"(?:```|~~~) ?encounter"),
    (_TOML, r"^[ \t]*+(?:\[\[?[\w .]++\]|(?!sep=)\w++[ \t]*+=)"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read_encounter(path: Path, *, choice: str | None = None, system: str | None = None) -> Found:
    """Raises BadFile. A file with several encounters needs a `choice`: a name or a number."""
    return read_upload(read_bytes(path), str(path), choice=choice, system=system)


def read_upload(
    content: bytes, filename: str, *, choice: str | None = None, system: str | None = None
) -> Found:
    """As `read_encounter`, from a file's bytes and its name."""
    with _blaming(filename):
        source = _Source(content, filename, system)
        if choice is None and len(source.main) == 1:
            return source.read(source.main[0])
        return source.read(_choose(source.names, choice))


def read_all(content: bytes, filename: str, system: str | None = None) -> list[Found]:
    """Every encounter that can be read; their notes name any that can't. BadFile if none can."""
    found, failures = [], []
    with _blaming(filename):
        source = _Source(content, filename, system)
        for index in source.main:
            try:
                found.append(source.read(index))
            except Refused as error:
                failures.append(error)
        if not found:
            raise failures[0]
    skipped = [f"left out {error}" for error in failures[:_LISTED]]
    if len(failures) > _LISTED:
        skipped.append(f"left out {len(failures) - _LISTED} more encounters")
    return [Found(one.encounter, one.notes + skipped) for one in found]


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
            hint = near_miss(path.name, filter(str.isprintable, others))
            raise Refused(f"no such file{hint if hint.endswith('?') else ''}") from None


@contextmanager
def _blaming(filename: str) -> Iterator[None]:
    name = "".join(letter if letter.isprintable() else "?" for letter in filename)
    try:
        yield
    except Refused as error:
        raise BadFile(f"{name}: {' '.join(str(error).splitlines())}") from None
    except OSError as error:
        raise BadFile(f"{name}: can't be read: {error.strerror}") from None


class _Source:
    """A file's encounters, by name."""

    def __init__(self, content: bytes, filename: str, system: str | None) -> None:
        path = PureWindowsPath(filename)  # An upload may be named with either kind of slash.
        self._system = load_system(system).id if system else None
        self._offers, self._notes = _open(content, path.suffix.lower(), self._system)
        every = range(len(self._offers))
        self.main = [index for index in every if not self._offers[index].spare] or list(every)
        if len(self.main) > ENCOUNTERS:
            raise Refused(TOO_MANY_ENCOUNTERS)
        stem = " ".join("".join(c if c.isprintable() else " " for c in path.stem).split())
        stem = stem[: limits.NAME_LENGTH - 5].strip() or "Fight"
        self.names = [
            offer.name.strip() or (f"{stem} {n}" if len(self.main) > 1 else stem)
            for n, offer in enumerate(self._offers, 1)
        ]

    def read(self, index: int) -> Found:
        name = self.names[index]
        try:
            found = checked(self._offers[index].read(), name)
        except Refused as error:
            if self.main == [index]:
                raise
            raise Refused(f"encounter {index + 1} ({quoted(name)}): {error}") from None
        if self._system and (own := found.encounter["system"]) != self._system:
            raise Refused(f"it is written for {own}, not {self._system}")
        return Found(found.encounter, self._notes + found.notes)


def _open(content: bytes, suffix: str, system: str | None) -> tuple[list[Offer], list[str]]:
    _check_size(content, _SUFFIXES.get(suffix))
    if content.startswith(_OLD_OFFICE):
        raise Refused("it is an old or password-protected workbook; save it as plain xlsx or CSV")
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return import_module(f"{__package__}.{_XLSX}").offers(content, system), []
    text, notes = decode(content)
    if not text or text.isspace():
        raise Refused("it is empty")
    head = text[: 1 << 16]
    likely = (kind for kind, sign in _SIGNS if re.search(sign, head, re.MULTILINE | re.IGNORECASE))
    kind = _SUFFIXES.get(suffix) or next(likely, _CSV if suffix in _PLAIN else None)
    if kind is None:
        raise Refused("its format is unknown; name it .toml, .csv, .tsv, .xlsx, .json or .md")
    _check_size(content, kind)
    return import_module(f"{__package__}.{kind}").offers(text, system), notes


def _check_size(content: bytes, kind: str | None) -> None:
    what, most = "an import", limits.IMPORT_BYTES
    if kind == _TOML:
        what, most = "an encounter file", limits.ENCOUNTER_BYTES
    if len(content) > most:
        raise Refused(f"its size is over the limit of {most >> 20} MB for {what}")


def _choose(names: list[str], choice: str | None) -> int:
    problem = f"it holds {len(names)} encounters"
    if choice is not None:
        wanted = name_key(choice)
        matches = [index for index, name in enumerate(names) if name_key(name) == wanted]
        if len(matches) == 1:
            return matches[0]
        if wanted in (numbers := [str(n + 1) for n in range(len(names))]):
            return numbers.index(wanted)
        problem = f"{len(matches) or 'no'} encounters in it are called {quoted(choice)}"
    menu = ", ".join(f"{n} {short(name)}" for n, name in enumerate(names[:_LISTED], 1))
    more = f", … up to {len(names)}" if len(names) > _LISTED else ""
    raise Refused(f"{problem}; choose with --encounter NAME or N: {menu}{more}")
