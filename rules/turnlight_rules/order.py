"""A round's order of turns. Each is slotted in and never sorted again, so ties stay put."""

from typing import TypeVar

from turnlight_rules.state import Data

Rank = list[int | float]  # Compared in order; the highest acts first.


class Place(Data):
    turn: int
    rated: Rank  # What the sheet gave when it was last read.
    moved: Rank | None = None  # The rank that it borrowed on being moved.
    acted: bool = False  # Its turn has begun in this round, or it joined too late for one.
    resumed: bool = False  # Its turn has already begun once, and was put off.

    @property
    def rank(self) -> Rank:
        return self.moved or self.rated


class Rounds(Data):
    """The base of a round system's state.

    The next turn is the first place that hasn't acted. With no index into the order, no change to
    the order can move the marker, skip a turn or repeat one.
    """

    round: int = 0  # 0 until the order is settled.
    places: list[Place] = []
    active: int | None = None
    finished: list[int] = []  # Members of the active mob that have had their go,
    struck: int | None = None  # and whom the last of them attacked.

    def finish(self, who: int) -> None:
        if who not in self.finished:
            self.finished.append(who)

    def place(self, turn: int | None) -> Place | None:
        return next((place for place in self.places if place.turn == turn), None)

    def enter(self, turn: int, rank: Rank) -> None:
        """One who joins above the current place first acts next round."""
        place = Place(turn, rank)
        at = self._slot(place)
        below = self.places[at + 1 :]
        if self.active is None:
            place.acted = any(other.acted for other in below)
        else:
            place.acted = any(other.turn == self.active for other in below)

    def rerate(self, place: Place, rank: Rank) -> None:
        if rank != place.rated:
            self.places.remove(place)
            place.rated, place.moved = rank, None
            self._slot(place)

    def move(self, place: Place, after: Place | None) -> None:
        if place is after or len(self.places) < 2:
            return
        self.places.remove(place)
        place.moved = (after or self.places[0]).rank
        self.places.insert(self.places.index(after) + 1 if after else 0, place)

    def _slot(self, place: Place) -> int:
        lower = (at for at, other in enumerate(self.places) if other.rank < place.rank)
        at = next(lower, len(self.places))
        self.places.insert(at, place)
        return at


R = TypeVar("R", bound=Rounds)
