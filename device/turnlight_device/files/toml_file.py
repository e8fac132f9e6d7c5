"""Turnlight's own encounter file."""

import re
import tomllib
from collections.abc import Callable
from functools import partial

from tomli_w import dumps

from turnlight_device.files.found import DEPTH, TOO_DEEP, Draft, Fields, Offer, check_crowd, line_at
from turnlight_rules import limits
from turnlight_rules.encounter import BadEncounter
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_key, quoted

FORMAT = 1
_VALUES = 100_000  # Lines and values together; tomllib reads this many within a second.
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?>(?:[^"\\]++|\\.|"(?!""))*)"{0,5}|"(?>(?:[^"\\\n]++|\\.)*)"?|#[^\n]*+|'''
    r"""'''(?>(?:[^']++|'(?!''))*)'{0,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_HEADER = r"^[ \t]*+(?P<open>\[\[?)(?P<table>[\w. \t-]++)\]\]?(?=[ \t]*+$)"
_STATEMENT = re.compile(rf"{_HEADER}|^(?P<key>[\w. \t-]++)=", re.MULTILINE)
_ANY_CASE = re.compile(rf"{_HEADER}|\b(?i:true|false)\b(?![ \t]*+[=.])|(?P<text>_++)", re.MULTILINE)
_COMBATANT = re.compile(r"^[ \t]*+\[\[[ \t]*+combatant[ \t]*+\]\]", re.MULTILINE | re.IGNORECASE)
_LONG_KEY = re.compile(r"\.[\w \t-]++" * DEPTH)  # tomllib's cost is the square of this.
_LONG_NUMBER = re.compile(r"[0-9](?<!\w\d)\w{200}")  # tomllib needs 150 bytes for each digit.
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


def load(text: str) -> tuple[str, Fields, Callable[[BadEncounter], str]]:
    """The text as strict TOML, its fields, and an `explain` that finds a mistake's line."""
    check_length(text)
    bare = _TEXT_OR_COMMENT.sub(_blank, text)
    _refuse_crowd(bare)
    if "\xa0" in bare:  # Web pages and word processors put these in place of spaces.
        text = re.sub("\xa0", lambda found: " " if bare[found.start()] != "_" else found[0], text)
        bare = bare.replace("\xa0", " ")
    if long := _LONG_KEY.search(bare):
        raise Refused(f"line {line_at(text, long.start())}: {TOO_DEEP}")
    if long := _LONG_NUMBER.search(bare):
        place = f"line {line_at(text, long.start())}"
        raise Refused(f"{place}: a number is over the limit of {limits.NUMBER}")
    strict = _lowered(text, bare)
    return strict, _parse(strict), partial(_explain, text, bare)


def check_length(text: str) -> None:
    if sum(map(text.count, ("=", ",", "[", "\n"))) > _VALUES:
        _refuse_crowd(text)
        raise Refused(f"its lines and values are over the limit of {_VALUES}")


def offers(text: str, system: str | None) -> list[Offer]:
    _, fields, explain = load(text)
    if not fields:
        raise Refused("it is empty; an encounter needs a [[combatant]] with a name")
    keys = {field_key(key): key for key in fields}
    if "format" in keys:
        check_format(fields.pop(keys["format"]), FORMAT)
    if system and "system" not in keys:
        fields["system"] = system
    name = fields.get(keys.get("name", "name"))
    draft = Draft(fields, [], explain)
    return [Offer(name if isinstance(name, str) else "", lambda: draft)]


def write(encounter: Fields) -> bytes:
    """One [[combatant]] table each, as a GM would write it."""
    heading: Fields = {"format": FORMAT} | without_none(encounter)
    parts = []
    for entry in heading.pop("combatant"):
        # In a table of its own, so that tables inside it get their full names.
        body = dumps({"combatant": {"name": entry["name"]} | entry})
        parts.append(body.replace("[combatant]", "[[combatant]]", 1))
    return "\n".join([dumps(heading), *parts]).encode()


def without_none(fields: Fields) -> Fields:
    """TOML has no null, and a missing field means the same."""

    def cleaned(value: object) -> object:
        if isinstance(value, list):
            return [cleaned(item) for item in value if item is not None]
        return without_none(value) if isinstance(value, dict) else value

    return {str(key): cleaned(value) for key, value in fields.items() if value is not None}


def _blank(found: re.Match[str]) -> str:
    """Text becomes one long word and a comment spaces, so that only structure can match."""
    return (" " if found[0][0] == "#" else "_") * len(found[0])


def _refuse_crowd(text: str) -> None:
    check_crowd(len(_COMBATANT.findall(text)))


def _lowered(text: str, bare: str) -> str:
    """TOML itself knows no True, and takes [[Combatant]] and [[combatant]] for two lists."""
    parts, at = [], 0
    for found in _ANY_CASE.finditer(bare):
        if found["text"]:  # Matched only to pass it in one stride.
            continue
        written = text[found.start() : found.end()]
        parts += [text[at : found.start()], written if "\\" in written else written.lower()]
        at = found.end()
    return "".join(parts) + text[at:]


def _parse(text: str) -> Fields:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refused(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        found = _PLACE.fullmatch(str(error))
        reason = found[1] if found else str(error)
        lines = text.rstrip().split("\n")
        number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
        line = lines[number - 1].strip()
        raise Refused(f"line {number}: {_advice(reason, line)}: {quoted(line)}") from None


def _advice(reason: str, line: str) -> str:
    if reason.startswith("Cannot declare ('combatant',)"):
        return "each combatant starts with [[combatant]], in double brackets"
    if reason.startswith("Cannot overwrite"):
        return "this is given twice (is a [[combatant]] line missing?)"
    if re.search("=\\s*[“”„‘’]", line):
        return 'use straight quotes (") round text'
    if reason.startswith(("Invalid value", "Expected newline")) and re.search(r"=\s*\w", line):
        return "text needs quotes round it"
    if reason.startswith(("Illegal character '\\n'", "Unterminated string")):
        return "a closing quote is missing"
    return f"not valid TOML ({reason[:1].lower()}{reason[1:100]})"


def check_format(written: object, newest: int) -> None:
    if type(written) is not int or not 1 <= written <= limits.NUMBER:
        raise Refused(f"format must be {newest}, or be left out")
    if written > newest:
        raise Refused(f"format {written} is from a newer Turnlight; update this one to read it")


def _explain(text: str, bare: str, error: BadEncounter) -> str:
    starts = _starts(text, bare)
    path = _path(error.where.replace("[", ".").replace("]", ""))
    while path and path not in starts:
        path = path[:-1]
    return f"line {line_at(text, starts[path])}: {error}" if path else str(error)


def _starts(text: str, bare: str) -> dict[tuple[str, ...], int]:
    """Where each table and key begins, by its path, such as combatant, 2, hp."""
    starts: dict[tuple[str, ...], int] = {}
    counts: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    for found in _STATEMENT.finditer(bare):
        written = _path(text[slice(*found.span("key" if found["key"] else "table"))])
        if found["key"]:
            starts.setdefault(table + written, found.start())
            continue
        table = ()
        for depth, part in enumerate(written, 1):
            table += (part,)
            starts.setdefault(table, found.start())
            if depth == len(written) and found["open"] == "[[":
                counts[table] = counts.get(table, 0) + 1
            if table in counts:
                table += (str(counts[table]),)
        starts.setdefault(table, found.start())
    return starts


def _path(dotted: str) -> tuple[str, ...]:
    return tuple(field_key(part.strip(" \t\"'")) for part in dotted.split(".") if part)
