"""Reading a stored fight, whether or not it is on the table."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from turnlight_device.saves.packing import Damaged
from turnlight_device.saves.schema import FightRow
from turnlight_device.saves.store import Saves
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.frame import Frame
from turnlight_rules.state import Line


def fight_row_of(saves: Saves, fight: int | None) -> FightRow:
    """None is the fight on the table."""
    fight_row = saves.current() if fight is None else saves.fights.get(fight)
    if fight_row is None:
        raise Refused("no fight has been played" if fight is None else f"there is no fight {fight}")
    return fight_row


def moment_of(saves: Saves, fight_row: FightRow) -> Moment:
    try:
        return saves.last_good(fight_row.head)[1]
    except Damaged:
        raise Refused("that fight's save is damaged") from None


def moments(saves: Saves, fight_row: FightRow) -> Iterator[Moment]:
    """From the head back, all that can be read."""
    with suppress(Damaged):
        for frame_row in saves.lineage(fight_row.head):
            with suppress(Damaged):
                yield saves.moment(frame_row)


def frames_from(saves: Saves, head: int) -> Iterator[Frame]:
    """From this one back to the first that can be read, less what was undone."""
    with suppress(Damaged):
        yield from map(saves.frame, saves.lineage(head))


def log_from(saves: Saves, head: int) -> Iterator[Line]:
    """The log, newest line first."""
    for age, frame in enumerate(frames_from(saves, head)):
        yield from reversed(frame.settled if age else frame.settled + frame.unsettled)


def encounter_of(saves: Saves, fight: int) -> dict[str, Any]:
    """What it began from; nothing if damage has taken that."""
    with suppress(Damaged):
        return saves.encounter(fight)
    return {}
