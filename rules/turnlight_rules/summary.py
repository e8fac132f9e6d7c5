"""What a screen is told about a fight. Plain data; the table's view has no secrets in it."""

from typing import Literal

from msgspec import Struct


class Pips(Struct, frozen=True):
    """A small supply, drawn as filled and empty dots (or as a figure, if there are many)."""

    left: int
    of: int
    label: str = ""


Mark = Literal["", "active", "waiting", "ready", "hand"]


class Row(Struct, frozen=True):
    """One combatant, or one mob, in the order."""

    name: str
    who: int = 0  # The combatant's id; a mob's first member. Never drawn.
    number: int | None = None  # The number on the miniature's base.
    pc: bool = False
    tags: tuple[str, ...] = ()
    health: str = ""  # "7/14", or a word such as "hurt".
    fill: float | None = None  # The health bar, 0 to 1.
    note: str = ""  # A short figure of the system's own, such as "field 2".
    pips: tuple[Pips, ...] = ()
    bar: float | None = None  # The length of a time bar, 0 to 1.
    cost: float = 0.0  # What a choice would add to the time bar, on the same scale.
    bracket: int | None = None  # Neighbouring rows with the same number are engaged.
    mark: Mark = ""  # Has the turn; is yet to declare; has declared; has raised a hand.
    out: bool = False  # Out of the fight.


class Headline(Struct, frozen=True):
    """What stands beside the name of whoever is asked."""

    corner: str = ""  # Small: "Round 2", "Exchange 3 · Declare".
    status: str = ""  # Large: "9/12", "Defend!".
    pips: tuple[Pips, ...] = ()
    card: str = ""  # The face of a card in play, such as "5+".
    facts: tuple[str, ...] = ()  # Short reminders: "Ease 5", "ammo 12", "fatigue −10".
