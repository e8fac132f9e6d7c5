"""Makes a double tap, or a player and the GM both hitting DONE, count once."""

from math import inf
from typing import NamedTuple

from turnlight_device.inputs import SEAT_KEYS, Key
from turnlight_rules.engine import Moment

SECONDS = 0.3


class TurnInPlay(NamedTuple):
    """Which turn is being taken. The same combatant's next one is another place."""

    turn: int | None
    round: int | None
    clock: float

    @staticmethod
    def of(moment: Moment) -> "TurnInPlay":
        system, fight = moment.system, moment.fight
        return TurnInPlay(system.active(fight), system.round(fight), system.clock(fight))


def has_passed(before: Moment, after: Moment) -> bool:
    """Whether the turn, or the question, has gone to someone else."""
    asked, asked_now = ([one.who for one in at.frame.prompts] for at in (before, after))
    return asked != asked_now or TurnInPlay.of(before) != TurnInPlay.of(after)


class Guard:
    def __init__(self) -> None:
        self._until: dict[tuple[int | None, Key], float] = {}

    def blocks(self, seat: int, key: Key, now: float) -> bool:
        return now < self._until.get((seat, key), -inf) or now < self._until.get((None, key), -inf)

    def close(self, now: float, seat: int | None = None, keys: tuple[Key, ...] = SEAT_KEYS) -> None:
        """Ignore these buttons for a moment, on one seat or on all."""
        for key in keys:
            self._until[seat, key] = now + SECONDS
