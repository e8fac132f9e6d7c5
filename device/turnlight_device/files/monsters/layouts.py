"""Reading one monster of another program's, in whichever layout."""

from collections.abc import Callable

from turnlight_device.files.found import TOO_DEEP, Fields
from turnlight_device.files.monsters import (
    fantasy_statblocks,
    five_e_database,
    five_etools,
    improved_initiative,
)
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.monsters.sheets import monster_of
from turnlight_device.files.monsters.stat_block import StatBlock
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted


def any_layout(fields: Fields) -> StatBlock:
    for layout in (five_e_database, improved_initiative, five_etools, fantasy_statblocks):
        if layout.fits(fields):
            block: StatBlock = layout.stat_block(fields)
            return block
    raise Refused("it is no monster in a layout that Turnlight knows")


def gather(
    found: Gathered, place: str, fields: Fields, layout: Callable[[Fields], StatBlock] = any_layout
) -> None:
    if isinstance(name := fields.get("name"), str):
        place += f" ({quoted(name)})"
    try:
        block = layout(fields)
        found.add(monster_of(block), block.notes)
    except Refused as error:
        found.fail(place, str(error))
    except RecursionError:
        found.fail(place, TOO_DEEP)
