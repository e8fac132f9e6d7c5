"""A card of a system's deck, as the device prints, enrols and names it."""

from typing import NamedTuple


class DeckCard(NamedTuple):
    id: str  # The `card` of the option that a tap chooses. It is printed, so it never changes.
    name: str  # "5+ Agility"
    face: str  # "5+"
    suit: str
    value: int
    aura: str = ""
    calling: str = ""
    event: str = ""
