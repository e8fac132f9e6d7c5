"""What a cell says, as people and spreadsheets write it. What is unclear is left to be refused."""

import re
import unicodedata

from msgspec import inspect

from turnlight_device.files.columns import ASIDES, Column, put, squeezed
from turnlight_device.files.found import Fields
from turnlight_device.files.monsters.stat_block import dice_in
from turnlight_rules import limits
from turnlight_rules.errors import Refused
from turnlight_rules.fields import BadField, quoted, read_value

SIDES = {
    **dict.fromkeys(("pc", "player", "playercharacter", "party", "hero", "ally"), "pc"),
    **dict.fromkeys(("npc", "monster", "enemy", "foe", "hostile", "creature"), "npc"),
    **dict.fromkeys(("pcs", "players", "playercharacters", "heroes", "allies"), "pc"),
    **dict.fromkeys(("npcs", "monsters", "enemies", "foes", "creatures"), "npc"),
}
ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)")
_NOTHING = ("", "-", "--", "–", "—", "?", "n/a", "na", "none", "null", "nan")
_TICKS = {
    **dict.fromkeys(("true", "yes", "y", "x", "1", "1.0", "on", "✓", "✔", "☑", "✅"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0", "off", "☐"), False),
}
_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d{1,20})?([eE][+-]?\d{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([ ,.'’])\d{3})(?:\1\d{3}){0,3}")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}( .*)?|\d\d?[- ][A-Za-z]{3}|[A-Za-z]{3}-\d\d")
# To go on without one of these would lose somebody, or give a secret away.
_VITAL = ("name", "count", "hidden")
_LONGEST = 200  # No number is longer, even with a remark after it.


def fill(entry: Fields, column: Column, text: str) -> None:
    """Put a cell's value among a combatant's fields. Raises Refused."""
    field = ".".join(filter(None, column.path))
    if ERROR.fullmatch(text):
        raise Refused(f"{field} is the spreadsheet error {text}")
    if field != "name" and text.casefold() in _NOTHING:
        return
    if field == "hp" and (both := re.fullmatch(r"([^/]{1,12}?) ?(?:/| of ) ?(\d{1,9})", text)):
        text = both[1]
        entry.setdefault("max_hp", int(both[2]))
    put(entry, column.path, _value(column, field, text))


def fill_or_note(entry: Fields, column: Column, text: str, notes: list[str]) -> None:
    """What a roster can do without is taken as far as it can be read, or left out with a note."""
    field = ".".join(filter(None, column.path))
    if field in _VITAL:
        return fill(entry, column, text)
    try:
        if _usable(column, field, text):
            return fill(entry, column, text)
        if (part := _main_part(column, text)) and _usable(column, field, part):
            notes.append(f"read {field} {quoted(text)} as {part}")
            return fill(entry, column, part)
        read_value(column.type, _value(column, field, text), field)
    except Refused as error:
        if isinstance(error, BadField) and error.over_limit and field not in ASIDES:
            raise
        notes.append(f"{error}; left it out")
    return None


def _usable(column: Column, field: str, text: str) -> bool:
    """Raises Refused for what a spreadsheet has spoilt."""
    trial: Fields = {}
    fill(trial, column._replace(path=(field,)), text)
    try:
        if field in trial:
            read_value(column.type, trial[field], field)
    except Refused:
        return False
    return True


def _main_part(column: Column, text: str) -> str | None:
    """Of a cell from a stat block, such as "13 (hide), 15 with shield" or "1d6+2 slashing"."""
    if not set(map(type, column.kinds)) & {inspect.IntType, inspect.FloatType}:
        return dice_in(text[:_LONGEST])
    found = re.match(r"[+-]?\d{1,7}(?= ?[(/;]|,? +[^\W\d]|, )", _figures(text))
    return found and found[0]


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_figures(text)))


def is_unticked(text: str) -> bool:
    return _TICKS.get(text.casefold()) is False


def _value(column: Column, field: str, text: str) -> object:
    kinds = set(map(type, column.kinds))
    if field == "side":
        return SIDES.get(squeezed(text), text)
    if kinds == {inspect.BoolType}:
        return text.casefold() == field or _TICKS.get(text.casefold(), text)
    if kinds == {inspect.ListType}:
        parts = re.split("[,;\n]", text, maxsplit=limits.ENTRIES)
        return [part.strip() for part in parts if part.strip()]
    if kinds & {inspect.IntType, inspect.FloatType}:
        return _number(field, text, whole=inspect.FloatType not in kinds)
    return text


def _figures(text: str) -> str:
    """Without the guards that exports put round a number, or the remark in 15 (chain shirt)."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).replace("−", "-").replace("–", "-")
    text = re.sub(r"""^'|^="(.*)"$|(?<=\d) ?\([^()]*\)$""", lambda found: found[1] or "", text)
    return re.sub(r"^([+-]) ", r"\1", text)


def _number(field: str, text: str, whole: bool) -> object:
    figures = _figures(text)
    if grouped := _GROUPED.fullmatch(figures):
        number = int(figures.replace(grouped[1], ""))
        may_be_fraction = grouped[1] in ",." and figures.count(grouped[1]) == 1
        if not may_be_fraction or (whole and number % 1000):
            return number
        raise Refused(
            f"{field} {quoted(text)} could be {number} or {number / 1000:g}; "
            "write it with no thousands mark, or with fewer decimals"
        )
    if _NUMBER.fullmatch(figures):
        value = float(figures.replace(",", "."))
        return int(value) if value.is_integer() else value
    if _DATE.fullmatch(figures):
        raise Refused(f"{field} has become the date {quoted(text)}; format the column as text")
    if figures.startswith("="):
        raise Refused(f"{field} is a formula with no result; open and save it in a spreadsheet")
    return text
