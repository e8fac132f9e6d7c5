"""What a screen is told about a fight. Plain data; the table's view has no secrets in it."""

from typing import Literal

from msgspec import Struct

BAR_LEAD = 0.25  # Seconds. A time bar begins before the present, so that the shortest can be seen.


class Pips(Struct, frozen=True):
    """A small supply, drawn as filled and empty dots (or as a figure, if there are many)."""

    left: int
    of: int
    label: str = ""


Mark = Literal["", "active", "waiting", "ready", "hand"]


class Row(Struct, frozen=True):
    """One combatant, one mob, or several foes folded together, in the order."""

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
    next: bool = False  # Their turn comes after the present one.
    seat: int | None = None
    second: float = 0.0  # The length of one second on the time bar.
    kin: str = ""  # The plain name that alike foes share.
    members: "tuple[Row, ...]" = ()  # Each has only the tags that the others lack.
    turns: int = 1  # More where several have been folded into one row.
    against: str = ""  # Whom they are fighting.
    event: bool = False  # A lair or a bomb: no foe.
    hidden: bool = False  # From the table. A tag of that name is only a tag.

    @property
    def short(self) -> str:
        """What tells a member from the others: the 2 of Gnoll 2."""
        own = self.name.removeprefix(f"{self.kin} ")
        return own if len(own) <= 3 else badge(self.name, self.number)

    @property
    def pictured(self) -> bool:
        """Whether it has a place in a TV's picture of the system."""
        return not self.out and bool(self.bar is not None or self.pips or self.note or self.against)


def badge(name: str, number: int | None) -> str:
    """What stands before a name: the base's number, or the initial if the name has its own."""
    own = split_number(name)[1]
    if number is not None and own in (None, number):
        return str(number)
    return next((letter.upper()[0] for letter in name if letter.isalpha()), "·")


def split_number(name: str) -> tuple[str, int | None]:
    """Raider 2 as Raider and 2."""
    stem, _, last = name.rpartition(" ")
    digits = last.removeprefix("#")
    return (stem, int(digits)) if stem and digits.isdecimal() and len(digits) < 4 else (name, None)


class Headline(Struct, frozen=True):
    """What stands beside the name of whoever is asked."""

    corner: str = ""  # Small: "Round 2", "Exchange 3 · Declare".
    status: str = ""  # Large: "9/12", "Defend!".
    pips: tuple[Pips, ...] = ()
    card: str = ""  # The face of a card in play, such as "5+".
    facts: tuple[str, ...] = ()  # Short reminders: "Ease 5", "ammo 12", "fatigue −10".
