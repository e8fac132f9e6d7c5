"""Choosing among thousands of monsters with a knob: a letter, a stretch of it, and the name."""

from itertools import groupby
from math import ceil, sqrt

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Keys, Listing
from turnlight_device.files.bestiary import Bestiary, Heading
from turnlight_device.names import search_key
from turnlight_display.screen import Item
from turnlight_rules.errors import Refused

_PAGE = 24  # The most monsters in one list.
_Group = tuple[Item, list[Heading]]


def has_monsters(desk: Desk) -> bool:
    """One that won't open is offered too, so that it can say why."""
    try:
        return not _bestiary(desk).is_empty()
    except Refused:
        return True


async def choose_monster(desk: Desk, way_out: str = "Back") -> str | None:
    every = _bestiary(desk).search()
    return await _among(every, _by_letter(every), way_out)


def _bestiary(desk: Desk) -> Bestiary:
    return Bestiary(desk.data, desk.view.system.id)


async def _among(
    monsters: list[Heading], groups: list[_Group], way_out: str = "Back"
) -> str | None:
    keys: Keys[None] = {"done": (way_out, None)}
    if len(monsters) <= _PAGE:
        entries = [(Item(one.name, one.about), one.name) for one in monsters]
        return await Listing("Which monster?", entries, keys, title="Bestiary")
    if len(groups) == 1:
        groups = _stretches(monsters)
    page = Listing("Which monster?", groups, keys, title="Bestiary")
    while group := await page:
        if name := await _among(group, _stretches(group)):
            return name
    return None


def _by_letter(monsters: list[Heading]) -> list[_Group]:
    groups = groupby(monsters, key=lambda one: search_key(one.name[:8])[:1].upper() or "#")
    lists = [(letter, list(group)) for letter, group in groups]
    if len(lists) > 2 * _PAGE:  # A script with no alphabet.
        return _stretches(monsters)
    return [
        (Item(letter, f"{group[0].name} to {group[-1].name}"), group) for letter, group in lists
    ]


def _stretches(monsters: list[Heading]) -> list[_Group]:
    """As many groups as each has monsters, which takes the fewest steps."""
    size = max(ceil(sqrt(len(monsters))), ceil(len(monsters) / _PAGE), 1)
    groups = (monsters[at : at + size] for at in range(0, len(monsters), size))
    return [(Item(group[0].name, f"to {group[-1].name}"), group) for group in groups]
