"""Improved Initiative's export: its saved encounters, its live fight and its libraries."""

import re
from collections import Counter
from functools import partial
from typing import Any

from msgspec import Raw

from turnlight_device.files import found as shared
from turnlight_device.files.found import Draft, Fields, NoEncounter, Offer, foreign, listed, refusal
from turnlight_device.files.lazy_json import Pieces, check_values, unwrapped, whole
from turnlight_rules import limits
from turnlight_rules.errors import Refused
from turnlight_rules.fields import describe, quoted, read_value
from turnlight_rules.text import counted

_KEY = re.compile(r"(improvedinitiative\.)?(\w+)\.(.+)", re.IGNORECASE | re.DOTALL)
_BESTIARY = "is for the bestiary, which turnlight import fills"
_SHELVES = {
    "savedencounters": "saved",
    "autosavedencounters": "live",
    "persistentcharacters": "Characters",
    "playercharacters": "Characters",
    "creatures": "Creatures",
}


def offers(
    pieces: Pieces, content: bytes, members: dict[str, Raw], system: str | None
) -> list[Offer]:
    if "combatants" in map(str.casefold, members):  # One encounter, exported alone.
        check_values(content)
        return _encounter(pieces, Raw(content.strip()), "", system, [])
    shelves = _shelves(members)
    encounters = [*shelves["saved"].values(), *shelves["live"].values()]
    if len(encounters) > shared.ENCOUNTERS:
        raise Refused(shared.TOO_MANY_ENCOUNTERS)
    spares, notes = [], []
    for name in ("Characters", "Creatures"):
        if shelf := list(shelves[name].values()):
            spares.append(Offer(name, partial(_library, name, shelf, system), spare=True))
            size = counted(len(shelf), name.lower().removesuffix("s"))
            left = f"is left out; --encounter {name} reads it"
            notes.append(f"its library of {size} {_BESTIARY if name == 'Creatures' else left}")
    if len(encounters) == 1 and not spares:  # With nothing else to offer, it need not be opened.
        check_values(encounters[0])
    found = []
    for key, piece in shelves["saved"].items():
        found += _encounter(pieces, piece, key, system, notes)
    for piece in shelves["live"].values():
        found += _encounter(pieces, piece, "Current fight", system, notes)
    if not found and not spares:
        raise Refused(
            "it is JSON, but has no encounter or monster in a layout that Turnlight knows"
        )
    return found + spares


def creatures(members: dict[str, Raw]) -> list[Raw]:
    return list(_shelves(members)["Creatures"].values())


def _shelves(members: dict[str, Raw]) -> dict[str, dict[str, Raw]]:
    """Pieces by id. One from the present library replaces its copy in the older one."""
    shelves: dict[str, dict[str, Raw]] = {shelf: {} for shelf in _SHELVES.values()}
    for key, piece in members.items():
        if (parts := _KEY.fullmatch(key)) and (name := _SHELVES.get(parts[2].casefold())):
            shelf = shelves[name]
            shelf[parts[3]] = shelf.get(parts[3], piece) if parts[1] else piece
    return shelves


def _encounter(
    pieces: Pieces, piece: Raw, name: str, system: str | None, notes: list[str]
) -> list[Offer]:
    """Its offer, unless nobody is in it."""
    try:
        source = unwrapped(piece)
        if bytes(memoryview(source)[:9]) in (b"null", b"undefined", b""):
            return []
        members = {key.casefold(): value for key, value in pieces.members(source).items()}
        everyone = members.get("combatants", members.get("creatures"))
        if everyone is None or re.fullmatch(rb"\[\s*+\]|null", memoryview(everyone)):
            return []
        name = _text(whole(members.get("name", b"null"))) or name
    except Refused as error:
        return [Offer(name, refusal(error))]
    return [Offer(name, partial(_fight, piece, name, system, notes))]


def _fight(piece: Raw, name: str, system: str | None, notes: list[str]) -> Draft:
    saved = whole(unwrapped(piece))
    everyone = saved.get("combatants", saved.get("creatures"))
    if not isinstance(everyone, list):
        raise Refused("its Combatants are not a list")
    begun = bool(saved.get("activecombatantid"))
    notes = ["the fight starts again from round 1", *notes] if begun else notes
    return _draft(name, everyone, system, notes, begun)


def _library(name: str, shelf: list[Raw], system: str | None) -> Draft:
    if name == "Creatures" and len(shelf) > limits.COMBATANTS:
        raise NoEncounter(f"its library of {len(shelf)} creatures {_BESTIARY}")
    shared.check_crowd(len(shelf))
    everyone = []
    for piece in shelf:
        one = _table(whole(unwrapped(piece)))
        one = one if "statblock" in one else {"statblock": one}
        if name == "Characters":
            one["statblock"] = _table(one["statblock"]) | {"player": "player"}
        everyone.append(one)
    return _draft(name, everyone, system, [], begun=False)


def _draft(
    name: str, everyone: list[Any], system: str | None, notes: list[str], begun: bool
) -> Draft:
    shared.check_crowd(len(everyone))
    entries, places, lost = [], [], []
    for position, one in enumerate(map(_table, everyone), 1):
        block = _table(one.get("statblock"))
        who = _text(one.get("alias")) or _text(block.get("name")) or _text(one.get("name"))
        places.append(f"combatant {position} ({quoted(who)})")
        try:
            entries.append({"name": who} | _stats(one, block, begun))
        except Refused as error:
            raise Refused(f"{places[-1]}: {error}") from None
        kind = _text(block.get("name"))
        entries[-1] |= {"stat_block": kind} if _is_renamed(entries[-1], kind) else {}
        tags, remarks = _tags(one.get("tags"))
        entries[-1] |= {"tags": tags} if tags else {}
        lost += remarks
    number_twins(entries, [_table(one).get("indexlabel") for one in everyone])
    for remark in dict.fromkeys(remark for remark, _ in lost):
        notes = [*notes, f"{remark}: {listed(tag for why, tag in lost if why == remark)}"]
    return foreign(name, entries, places, system, notes)


def _is_renamed(entry: Fields, kind: str) -> bool:
    return entry["side"] == "npc" and kind != entry["name"] and 0 < len(kind) <= limits.NAME_LENGTH


def _stats(one: Fields, block: Fields, begun: bool) -> Fields:
    dexterity = _number(_table(block.get("abilities")).get("dex"), "Dex")
    bonus = _number(block.get("initiativemodifier"), "InitiativeModifier") or 0
    bonus += 0 if dexterity is None else (dexterity - 10) // 2
    initiative = _number(one.get("initiative"), "Initiative")
    stats = {
        "side": "pc" if _text(block.get("player")).casefold() == "player" else "npc",
        "hidden": one.get("hidden") or None,
        "hp": _number(one.get("currenthp"), "CurrentHP"),
        "max_hp": _number(one.get("maxhp") or block.get("hp"), "HP"),
        "temp_hp": _number(one.get("temporaryhp"), "TemporaryHP") or None,
        "ac": _number(block.get("ac"), "AC"),
        "initiative_bonus": bonus or None,
        "initiative": initiative if begun else initiative or None,  # 0 is not yet rolled.
    }
    return {field: value for field, value in stats.items() if value is not None}


def _tags(written: object) -> tuple[list[str], list[tuple[str, str]]]:
    """The tags, and a remark on each that can't be kept as it is."""
    tags, remarks = [], []
    for tag in written[: limits.ENTRIES + 1] if isinstance(written, list) else []:
        details = _table(tag)
        text = _text(details.get("text", tag))
        if details.get("hidden") is True:  # Ours are shown to the whole table.
            remarks.append(("left out hidden tags", text))
        elif len(text) > limits.NAME_LENGTH:
            remarks.append((f"left out tags of over {limits.NAME_LENGTH} characters", text))
        elif text:
            tags.append(text)
            if details.get("durationcombatantid") or details.get("durationremaining"):
                remarks.append(("these tags no longer end by themselves", text))
    return tags, remarks


def number_twins(entries: list[Fields], labels: list[object]) -> None:
    """Goblin 1 and Goblin 3 keep the numbers that they had, if those tell them apart."""
    names = [entry["name"] for entry in entries]
    for name, size in Counter(names).items():
        twins = [n for n, other in enumerate(names) if other == name]
        numbers = [labels[n] for n in twins if type(labels[n]) is int]
        if name and size > 1:
            distinct = len(set(numbers)) == size
            for order, n in enumerate(twins, 1):
                entries[n]["name"] = f"{name} {labels[n] if distinct else order}"


def _number(value: object, what: str) -> float | None:
    value = value.get("value") if isinstance(value, dict) else value
    if isinstance(value, dict | list):
        raise Refused(f"{what} must be a number")
    number: float | None = read_value(describe(float | None), value, what)
    return int(number) if number is not None and number.is_integer() else number


def _table(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    return str(value).strip() if type(value) in (str, int) else ""
