"""A stored fight in a list."""

import time
from collections.abc import Iterable

from turnlight_device.saves.schema import FightRow

_LAST_SECOND = 2**33  # Past it, the row is damaged.


def started_on(fight_row: FightRow) -> str:
    """Such as 2025-03-14. A rescue may have lost it."""
    known = 0 < fight_row.started < _LAST_SECOND
    return time.strftime("%Y-%m-%d", time.localtime(fight_row.started)) if known else "undated"


def described(fight_row: FightRow) -> str:
    """Such as "paused, round 3"."""
    return ", ".join(filter(None, ["over" if fight_row.over else "paused", fight_row.reached]))


def other_copies(fight_rows: Iterable[FightRow]) -> set[int]:
    """Where two tables played a fight on differently, the ids of all but its latest copy."""
    every = sorted((one for one in fight_rows if one.uid), key=lambda one: one.opened)
    return {one.id for one in every} - set({one.uid: one.id for one in every}.values())
