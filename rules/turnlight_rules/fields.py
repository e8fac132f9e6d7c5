"""Turns what a user wrote into typed data, forgiving the form and naming each mistake."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from math import isfinite
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from turnlight_rules import limits
from turnlight_rules.dice import read_dice
from turnlight_rules.errors import OverLimit, Refused, near_miss
from turnlight_rules.state import Data

D = TypeVar("D", bound=Data)
_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d*)?|\.\d+)")
_SPELLINGS = (("armor", "armour"), ("defense", "defence"))
_JOINTS = re.compile(r"[\s-]+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class BadField(Refused):
    """A refusal that knows its place, such as weapons[2].damage, so a reader can find the line."""

    def __init__(self, message: str, where: str, over_limit: bool = False) -> None:
        super().__init__(message)
        self.where, self.over_limit = where, over_limit


@cache
def describe(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def field_names(kind: type[Data]) -> tuple[str, ...]:
    return kind.__struct_fields__


def field_key(written: object) -> str:
    """Letter case, spaces and hyphens don't matter: Max HP is max_hp."""
    return _JOINTS.sub("_", str(written).strip().casefold())


def field_among(written: object, names: Container[str]) -> str:
    """Its key, in whichever spelling `names` has: the rulebooks differ on armor and armour."""
    key = field_key(written)
    for american, british in () if key in names else _SPELLINGS:
        for other in (key.replace(american, british), key.replace(british, american)):
            if other in names:
                return other
    return key


def short(value: object) -> str:
    """A user's value, made safe and short for a message."""
    text = _CONTROL.sub("?", str(value)[:41])
    return f"{text[:40]}…" if len(text) > 40 else text


def quoted(value: object) -> str:
    return f"'{short(value)}'"


def clean_text(value: object, what: str, limit: int = limits.NAME_LENGTH) -> str:
    text = unicodedata.normalize("NFC", " ".join(str(value).split()))
    if len(text) > limit:
        raise OverLimit(f"{what} has {len(text)} characters, over the limit of {limit}")
    if _CONTROL.search(text):
        raise Refused(f"{what} has a control character in it")
    return text


def read(kind: type[D], written: object, where: str = "") -> D:
    """A `kind` from a table of fields. `where` leads each field's name in errors."""
    data: D = read_value(describe(kind), written, where)
    return data


def plain(data: Data) -> dict[str, Any]:
    """Every field that has a value, defaults included, as JSON would hold it."""
    fields = msgspec.structs.asdict(data).items()
    return {name: _plain(value) for name, value in fields if value is not None}


def _plain(value: object) -> object:
    if isinstance(value, Data):
        return plain(value)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def read_value(kind: inspect.Type, value: object, where: str) -> Any:
    try:
        return _value(kind, value, where)
    except BadField:
        raise
    except Refused as error:
        raise BadField(str(error), where, isinstance(error, OverLimit)) from None


def _value(kind: inspect.Type, value: object, where: str) -> Any:
    match kind:
        case inspect.Metadata():
            result = read_value(kind.type, value, where)
            if (kind.extra_json_schema or {}).get("format") == "dice":
                try:
                    read_dice(result)
                except Refused as error:
                    raise type(error)(f"{where}: {error}") from None
            return result
        case inspect.UnionType():
            return _either(kind, value, where)
        case inspect.StructType():
            return _struct(kind, value, where)
        case inspect.IntType() | inspect.FloatType():
            return _number(kind, value, where)
        case inspect.BoolType():
            if (word := str(value).strip().casefold()) not in _TRUTH:
                raise Refused(f"{where} must be true or false, not {quoted(value)}")
            return _TRUTH[word]
        case inspect.StrType():
            if isinstance(value, list | dict | bool) or value is None:
                raise Refused(f"{where} must be text, not {quoted(value)}")
            return clean_text(value, where, kind.max_length or limits.NAME_LENGTH)
        case inspect.LiteralType():
            known = {field_key(word): word for word in kind.values}
            if field_key(value) not in known:
                hint = near_miss(str(value), map(str, kind.values))
                raise Refused(f"{where} can't be {quoted(value)}{hint}")
            return known[field_key(value)]
        case inspect.ListType():
            return _list(kind, value, where)
        case inspect.DictType():
            return _table(kind, value, where)
    raise TypeError(f"{where}: no reader for {kind}")


def _either(kind: inspect.UnionType, value: object, where: str) -> Any:
    if kind.includes_none and (value is None or str(value).strip().casefold() in ("", "none")):
        return None
    errors = []
    for one in kind.types:
        if not isinstance(one, inspect.NoneType):
            try:
                return read_value(one, value, where)
            except Refused as error:
                errors.append(error)
    raise errors[-1] if isinstance(value, dict | list) else errors[0]


def _number(kind: inspect.IntType | inspect.FloatType, value: object, where: str) -> float:
    whole = isinstance(kind, inspect.IntType)
    number = value
    if isinstance(value, str) and _NUMBER.fullmatch(text := value.strip().replace("−", "-")):
        number = float(text)
    if (
        isinstance(number, bool)
        or not isinstance(number, int | float)
        or (isinstance(number, float) and not isfinite(number))
        or (whole and number != int(number))
    ):
        wanted = "a whole number" if whole else "a number"
        raise Refused(f"{where} must be {wanted}, not {quoted(value)}")
    low = -limits.NUMBER if kind.ge is None else kind.ge
    high = limits.NUMBER if kind.le is None else kind.le
    if number > high:
        raise OverLimit(f"{where} is {quoted(value)}, over the limit of {high}")
    if number < low:
        raise Refused(f"{where} must be at least {low}, not {quoted(value)}")
    return int(number) if whole else float(number)


def _struct(kind: inspect.StructType, value: object, where: str) -> Data:
    fields = {field.name: field for field in kind.fields}
    if isinstance(value, str) and "name" in fields:
        value = {"name": value}
    if not isinstance(value, dict):
        raise Refused(f"{where} must be a table of fields, not {quoted(value)}")
    values: dict[str, Any] = {}
    for written, item in value.items():
        name = field_among(written, fields)
        if name not in fields:
            inside = f" in {where}" if where else ""
            message = f"unknown field {quoted(written)}{inside}{near_miss(name, fields)}"
            raise BadField(message, _within(where, name))
        if name in values:
            raise Refused(f"{_within(where, name)} is given twice")
        values[name] = read_value(fields[name].type, item, _within(where, name))
    for name, field in fields.items():
        if field.required and name not in values:
            raise Refused(f"{_within(where, name)} is missing")
    data = kind.cls(**values)
    assert isinstance(data, Data)
    try:
        data.check()
    except Refused as error:
        raise Refused(f"{where}: {error}" if where else str(error)) from None
    return data


def _list(kind: inspect.ListType, value: object, where: str) -> list[Any]:
    if isinstance(value, str):
        value = [part for part in value.split(",") if part.strip()]
    elif isinstance(value, dict) and _by_name(kind.item_type, value):
        value = [{"name": name} | fields for name, fields in value.items()]
    items = value if isinstance(value, list) else [value]
    if len(items) < (kind.min_length or 0):
        raise Refused(f"{where} needs at least {kind.min_length} entries")
    if len(items) > (most := kind.max_length or limits.ENTRIES):
        raise OverLimit(f"{where} has {len(items)} entries, over the limit of {most}")
    return [read_value(kind.item_type, item, f"{where}[{n}]") for n, item in enumerate(items, 1)]


def _by_name(kind: inspect.Type, table: dict[str, Any]) -> bool:
    """Whether it lists things under their names, as in weapons.sword = { power = 4 }."""
    fields = {field.name for field in kind.fields} if isinstance(kind, inspect.StructType) else ()
    return "name" in fields and all(
        isinstance(item, dict) and field_key(key) not in fields for key, item in table.items()
    )


def _table(kind: inspect.DictType, value: object, where: str) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise Refused(f"{where} must be a table such as {{ name = value }}, not {quoted(value)}")
    if len(value) > limits.ENTRIES:
        raise OverLimit(f"{where} has {len(value)} entries, over the limit of {limits.ENTRIES}")
    table = {}
    for written, item in value.items():
        key = read_value(kind.key_type, str(written).casefold(), f"a key of {where}")
        table[key] = read_value(kind.value_type, item, f"{where}.{key}")
    return table


def _within(where: str, name: str) -> str:
    return f"{where}.{name}" if where else name


def patched(data: D, path: str, value: object) -> tuple[D, str]:
    """A checked copy with one value changed, and the top field's name.

    The path may go inside a field: skills.sword, or weapons.bow.ammo (by name or position).
    """
    top, *inner = path.split(".")
    top = field_among(top, field_names(type(data)))
    fields: dict[str, Any] = msgspec.to_builtins(data)
    if inner and top in field_names(type(data)):
        fields[top] = _patch(_plain(getattr(data, top)), inner, value, top)
    else:
        fields[top] = value
    return read(type(data), fields), top


def _patch(holder: object, path: list[str], value: object, where: str) -> object:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(holder, list):
        for n, item in enumerate(holder):
            name = item.get("name", "") if isinstance(item, dict) else ""
            if field_key(step) in (str(n + 1), field_key(name)):
                holder[n] = _patch(item, rest, value, f"{where}.{step}")
                return holder
        raise Refused(f"{where} has no entry {quoted(step)}")
    table = holder if isinstance(holder, dict) else {}
    key = next((key for key in table if field_key(key) == field_key(step)), step)
    return table | {key: _patch(table.get(key), rest, value, f"{where}.{step}")}
