"""Makes a double tap, or a player and the GM both hitting DONE, count once."""

from math import inf

from turnlight_device.inputs import SEAT_KEYS, Key
from turnlight_rules.engine import Moment
from turnlight_rules.pace.chain import turn_of

SECONDS = 0.3


def has_passed(before: Moment, after: Moment) -> bool:
    """Whether the turn, or the question, has gone to someone else."""
    asked, asked_now = ([one.who for one in at.frame.prompts] for at in (before, after))
    return asked != asked_now or turn_of(before) != turn_of(after)


class Guard:
    def __init__(self) -> None:
        self._until: dict[tuple[int | None, Key], float] = {}

    def blocks(self, seat: int, key: Key, now: float) -> bool:
        return now < self._until.get((seat, key), -inf) or now < self._until.get((None, key), -inf)

    def close(self, now: float, seat: int | None = None, keys: tuple[Key, ...] = SEAT_KEYS) -> None:
        """Ignore these buttons for a moment, on one seat or on all."""
        for key in keys:
            self._until[seat, key] = now + SECONDS
