"""A JSON file: whose export it is, and where its monsters lie."""

import re

from msgspec import Raw

from turnlight_device.files import improved_initiative, obsidian_data
from turnlight_device.files.found import Fields, NoEncounter, Offer
from turnlight_device.files.lazy_json import Pieces, elements, unwrapped, whole
from turnlight_device.files.monsters import five_etools
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.monsters.layouts import gather
from turnlight_device.files.monsters.stat_block import items, table
from turnlight_rules.errors import Refused

_LISTS = ("monster", "monsters", "results", "homebrew")  # Where programs keep their monsters.
_ONE = {"hit_points", "hp"}  # Beside a name, these mark a file of one monster.


def offers(text: str, system: str | None) -> list[Offer]:
    pieces, content = Pieces(), text.encode()
    members = {} if _is_list(content) else pieces.members(content)
    keys = {key.casefold() for key in members}
    if obsidian_data.fits(keys):
        return obsidian_data.offers(members, system)
    if "combatants" not in keys and _monsters(content, members):
        raise NoEncounter("it holds monsters, and no encounter; turnlight import stores them")
    return improved_initiative.offers(pieces, content, members, system)


def monsters(text: str, system: str | None, stem: str) -> Gathered:
    content, found = text.encode(), Gathered()
    members = {} if _is_list(content) else Pieces().members(content)
    every = improved_initiative.creatures(members) or _monsters(content, members)
    found.expect(len(every))
    lairs = items(whole(members["legendaryGroup"])) if "legendaryGroup" in members else []
    for position, piece in enumerate(every, 1):
        try:
            gather(found, f"monster {position}", _fields(piece, lairs))
        except Refused as error:
            found.fail(f"monster {position}", str(error))
    return found


def _is_list(content: bytes | Raw) -> bool:
    return bool(re.match(rb"\s*+\[", memoryview(content)))


def _monsters(content: bytes, members: dict[str, Raw]) -> list[Raw]:
    if _is_list(content):
        return elements(content)
    keys = {key.casefold() for key in members}
    if "name" in keys and keys & _ONE:
        return [Raw(content.strip())]
    lists = (members[key] for key in _LISTS if key in members and _is_list(members[key]))
    return [piece for one in lists for piece in elements(one)]


def _fields(piece: Raw, lairs: list[object]) -> Fields:
    value = whole(unwrapped(piece))
    if isinstance(value, list) and len(value) == 2:  # Fantasy Statblocks keeps [name, monster].
        value = value[1]
    fields = table(value)
    return five_etools.with_lair(fields, lairs) if lairs else fields
