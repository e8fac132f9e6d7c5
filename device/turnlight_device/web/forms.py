"""A system's fields, described so that the page can draw a form for them."""

from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from turnlight_rules.fields import describe
from turnlight_rules.roster import CommonFields
from turnlight_rules.state import Condition
from turnlight_rules.system import AnySystem

Json = dict[str, Any]
_HINTS = {
    "side": "A PC if it has a seat",
    "seat": "Else the console plays it",
    "count": "Raider 1, Raider 2, …",
    "mob": "They share one turn",
    "hidden": "The table sees no sign of it",
    "dice": "Who rolls",
    "minor_dice": "Who rolls a location and the like",
    "orders": "Whether defences and stances are asked for",
    "event": "A lair or a bomb, and nobody's target",
    "owner": "Who summoned it",
    "needs": "A tag of the owner's, such as concentrating",
    "lasts": "Rounds that a summons stays",
    "lasting": "Tags that outlast the fight",
}


@cache
def forms(system: AnySystem) -> Json:
    entry = shape(describe(CommonFields))["fields"]
    sheet: Any = system.sheet
    house: Any = system.house
    usual = {name: {"default": value} for name, value in system.house_defaults({}).items()}
    return {
        "entry": [field | {"hint": _HINTS.get(field["name"], "")} for field in entry],
        "sheet": shape(describe(sheet))["fields"],
        "house": [
            field | usual.get(field["name"], {}) for field in shape(describe(house))["fields"]
        ],
        "condition": shape(describe(list[Condition])),
        "errands": system.errands,
    }


def shape(kind: inspect.Type) -> Json:
    match kind:
        case inspect.Metadata():
            hint = (kind.extra_json_schema or {}).get("description")
            return shape(kind.type) | ({"hint": hint} if hint else {})
        case inspect.UnionType():
            return _either(kind)
        case inspect.StructType():
            return {"type": "group", "fields": [_field(field) for field in kind.fields]}
        case inspect.IntType() | inspect.FloatType():
            whole = isinstance(kind, inspect.IntType)
            return {"type": "number", "whole": whole, "low": kind.ge, "high": kind.le}
        case inspect.BoolType():
            return {"type": "switch"}
        case inspect.StrType():
            return {"type": "text"}
        case inspect.LiteralType():
            return {"type": "choice", "values": kind.values}
        case inspect.ListType():
            return {"type": "list", "item": shape(kind.item_type)}
        case inspect.DictType():
            return {"type": "table", "key": shape(kind.key_type), "item": shape(kind.value_type)}
    raise TypeError(f"no form for {kind}")


def _either(kind: inspect.UnionType) -> Json:
    ways = [shape(one) for one in kind.types if not isinstance(one, inspect.NoneType)]
    about = {"optional": kind.includes_none, "hint": ways[0].get("hint", "")}
    types = {way["type"] for way in ways}
    if len(ways) == 1:
        return ways[0] | about
    if types == {"number"}:
        return ways[0] | about | {"whole": all(way["whole"] for way in ways)}
    if types <= {"number", "text", "choice"}:
        words = [value for way in ways for value in way.get("values", ())]
        return {"type": "text", "values": words} | about
    return {"type": "either", "ways": ways} | about


def _field(field: inspect.Field) -> Json:
    default = None if field.default is msgspec.NODEFAULT else field.default
    if field.default_factory is not msgspec.NODEFAULT:
        default = field.default_factory()
    about = {"name": field.name, "required": field.required}
    return shape(field.type) | about | {"default": msgspec.to_builtins(default)}
