"""Reading a stored fight, whether or not it is on the table."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from turnlight_device.files.found import Fields
from turnlight_device.saves import Damaged, Saves, Shelf
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused


def shelf_of(saves: Saves, fight: int | None) -> Shelf:
    """None is the fight on the table."""
    shelf = saves.current() if fight is None else saves.fights.get(fight)
    if shelf is None:
        raise Refused("no fight has been played" if fight is None else f"there is no fight {fight}")
    return shelf


def moment_of(saves: Saves, shelf: Shelf) -> Moment:
    try:
        return Moment(saves.frame(saves.link(shelf.head)))
    except (Damaged, msgspec.DecodeError):
        raise Refused("that fight's save is damaged") from None


def moments(saves: Saves, shelf: Shelf) -> Iterator[Moment]:
    """From the present one back to the first that can be read, less what was undone."""
    at: int | None = shelf.head
    with suppress(Damaged, msgspec.DecodeError):
        while at is not None:
            link = saves.link(at)
            yield Moment(saves.frame(link))
            at = link.parent if link.parent and link.parent < at else None


def encounter_of(saves: Saves, shelf: Shelf) -> Fields:
    """What it began from; nothing if damage has taken that."""
    with suppress(Damaged):
        return saves.encounter(shelf.id)
    return {}


def fight_id(started: int, seed: int) -> str:
    """The same on every machine, as a fight's number is not."""
    return f"{started:x}-{seed:x}"
