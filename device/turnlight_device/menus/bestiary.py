"""The bestiary at the console. Any monster is a letter, a stretch of that, and a name away."""

from collections.abc import Callable
from itertools import groupby
from math import ceil, sqrt
from textwrap import wrap

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Keys, Listing, Reading
from turnlight_device.files.bestiary import Bestiary, Heading
from turnlight_device.names import search_key
from turnlight_device.operations.bestiary import stat_block
from turnlight_display.screen import Item
from turnlight_rules.errors import Refused

_PAGE = 24  # More monsters than this are grouped.
_LINE = 56  # Characters that fit across the screen.
_Group = tuple[Item, list[Heading]]
_Grouping = Callable[[list[Heading]], list[_Group]]


def has_monsters(desk: Desk) -> bool:
    """One that won't open is offered too, so that it can say why."""
    try:
        return not _bestiary(desk).is_empty()
    except Refused:
        return True


async def choose_monster(desk: Desk, way_out: str = "Back") -> str | None:
    every = _bestiary(desk).search()
    return await _among(every, [_by_letter, _stretches], way_out)


async def read_stat_block(desk: Desk) -> None:
    """At `books` the GM rolls, and needs the figures."""
    if not await desk.gm_peek():
        return
    try:
        view = desk.view
        texts = {who.id: stat_block(desk.data, view.system.id, who) for who in view.people}
        known = [who for who in view.people if texts[who.id]]
        active = next((who.id for who in known if who.turn == view.system.active(view.fight)), None)
        if who := known[0] if len(known) == 1 else await desk.someone("Whose?", known, active):
            lines = [part for line in texts[who.id].splitlines() for part in wrap(line, _LINE)]
            await Reading[None](who.name, lines)
    finally:
        desk.close_peek()


def _bestiary(desk: Desk) -> Bestiary:
    return Bestiary(desk.data, desk.view.system.id)


async def _among(
    monsters: list[Heading], ways: list[_Grouping], way_out: str = "Back"
) -> str | None:
    """Grouped in each of these ways in turn, for as long as they are too many."""
    keys: Keys[None] = {"done": (way_out, None)}
    if len(monsters) <= _PAGE or not ways:
        entries = [(Item(one.name, one.about), one.name) for one in monsters]
        return await Listing("", entries, keys, title="Bestiary")
    if len(groups := ways[0](monsters)) == 1:
        return await _among(monsters, ways[1:], way_out)
    page = Listing("", groups, keys, title="Bestiary")
    while group := await page:
        if name := await _among(group, ways[1:]):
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
    size = ceil(sqrt(len(monsters)))
    groups = (monsters[at : at + size] for at in range(0, len(monsters), size))
    return [(Item(group[0].name, f"to {group[-1].name}"), group) for group in groups]
