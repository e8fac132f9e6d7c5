"""A fight between steps: typed plain data, saved by field name.

Defaults are left out of a save, so a released field keeps its name and its default for good.
"""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from turnlight_rules.text import mention, secret

Side = Literal["pc", "npc"]
Level = Literal["turns", "books", "full"]
DiceHabit = Literal["device", "real"]
Pace = Literal["brisk", "steady"]
Orders = Literal["ask", "standing"]
Edge = Literal["start", "end"]
SURPRISED = "surprised"  # A tag that every system knows.
SUMMONED = "summoned"  # The tag of one who leaves the fight when it ends.
ROUND = 0  # In place of a turn's id: the round itself.
# On a field that is newer than its neighbours. Scripts count their way through the console's
# lists, so it is listed last.
ADDED = Meta(extra={"added": True})


class Data(Struct, omit_defaults=True):
    """The base of everything saved: sheets, house rules and a system's own state."""

    def check(self) -> None:
        """Raise Refused if the fields disagree. Runs on what a user wrote, never on a save."""


class Until(Data):
    """When a tag ends: at an edge of the `count`th turn to begin, or at a time on the clock."""

    turn: int = ROUND
    edge: Edge = "start"
    count: int = 1
    clock: float | None = None
    counted: bool = False  # It was given as "for N", so the screen counts it down.


Sentence = Annotated[str, Meta(max_length=300)]


class Condition(Data):
    """What a tag of this name does. A game, a campaign or an encounter defines it."""

    name: str
    text: Annotated[Sentence, Meta(description="Shown as their turn starts")] = ""
    value: Annotated[int, Meta(ge=0, description="The usual one, if it has a value")] | None = None
    hurts: Annotated[str, Meta(description="Each turn: a number, dice, or 'value'")] = ""
    heals: Annotated[str, Meta(description="Each turn: a number, dice, or 'value'")] = ""
    kind: Annotated[str, Meta(description="Of its damage")] = ""
    when: Annotated[Edge, Meta(description="The edge of their turn at which it acts")] = "start"
    fades: Annotated[bool, Meta(description="Its value falls by 1 as their turn ends")] = False
    save: Annotated[str, Meta(description="What ends it, asked as their turn ends")] = ""
    holds: Annotated[int, Meta(ge=0, description="Least DC to keep it when hurt")] = 0
    hidden: Annotated[bool, Meta(description="Only the GM sees it")] = False
    lasting: Annotated[bool, Meta(description="It outlasts the fight")] = False


class Bond(Data):
    """What a tag depends on: that combatant standing, and having that tag if one is named."""

    who: int
    tag: str = ""


class Tag(Data):
    name: str
    until: Until | None = None
    lasting: bool = False  # It outlasts the fight.
    value: int | None = None
    effect: Condition | None = None
    needs: Bond | None = None
    acted: list[str] = []  # The edges at which it has acted in the round `acted_in`.
    acted_in: int | None = None

    @property
    def label(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value}"

    @property
    def hidden(self) -> bool:
        return bool(self.effect and self.effect.hidden)


class Errand(Data):
    """A procedure outside the turn order. It runs as soon as no action is half done."""

    name: str
    who: int | None = None


class Wound(Data):
    """Final damage or healing, kept in the log so that it can be amended."""

    id: int
    who: int
    amount: int
    kind: str = ""
    healing: bool = False
    before: bytes = b""  # The combatant just before it. An amendment, with the same id, has none.


class Line(Data):
    """A line of the log, in marked text."""

    text: str
    secret: bool = False  # It named someone who was hidden at the time.
    detail: bool = False  # Arithmetic: in the log, but not on the fight's screen.
    ruling: bool = False  # The GM corrected or overruled something.
    chapter: bool = False  # It begins a round, so a report makes it a heading.
    wound: Wound | None = None


S = TypeVar("S", bound=Data)  # A system's sheet,
T = TypeVar("T", bound=Data)  # its state,
H = TypeVar("H", bound=Data)  # and its house rules.


class Combatant(Data, Generic[S]):
    id: int
    name: str
    turn: int  # The id of its place in the order. A mob shares one.
    sheet: S
    side: Side = "npc"
    seat: int | None = None
    number: int | None = None  # For the miniature's base; given out on being seen.
    kin: str = ""  # The plain name of Raider 1, 2 and 3.
    mob: bool = False
    hidden: bool = False
    dice: DiceHabit = "device"
    tags: list[Tag] = []
    target: int | None = None  # The last one it went for.
    orders: Orders | None = None  # For defences and stances. By default only a player is asked.
    minor_dice: DiceHabit = "device"  # Who rolls for location and the like, at a brisk pace.
    event: bool = False  # It has a place in the order, but is nobody: a lair, a bomb.
    member_id: str = ""  # Who they are in the campaign, whatever they are called.
    was: str = ""  # Its name before it was given a letter. Commands still know it by that.

    def __str__(self) -> str:
        """The marked name. Use this in all text, never `name`, so that the hidden stay hidden."""
        return mention(self.id, self.name)

    @property
    def pc(self) -> bool:
        return self.side == "pc"

    @property
    def turn_name(self) -> str:
        """The marked name of its turn: a mob's plain name, else its own."""
        return mention(self.id, self.kin if self.mob else self.name)

    def has(self, tag: str) -> bool:
        return bool(self.tags) and any(worn.name == tag for worn in self.tags)  # Most have none.

    def private(self, text: object, instead: str = "") -> str:
        """Figures from this sheet: a PC's are public, an NPC's are for the GM alone."""
        return str(text) if self.pc else secret(text, instead)


class Scene(Data):
    """What every fight keeps, whatever its system."""

    name: str
    seed: int
    level: Level = "books"
    timer: int = 0  # Seconds for a turn; 0 is off.
    rolls: int = 0  # How many dice the device has rolled.
    joined: int = 0  # The last id given out,
    numbered: int = 0  # and the last number.
    struck: int | None = None  # Who was last attacked, hurt or tagged.
    errands: list[Errand] = []
    over: bool = False
    campaign: str = ""  # The campaign that its wounds carry into, if any.
    pace: Pace = "steady"
    asks: list[str] = []  # The rare questions that a brisk pace asks all the same.
    wounds: int = 0  # The last id given to one.
    conditions: list[Condition] = []  # The GM's own.
    tips: bool = False  # The screen teaches as the fight goes.


class Fight(Struct, Generic[S, T, H]):
    scene: Scene
    house: H
    state: T
    combatants: list[Combatant[S]]

    def get(self, who: int | None) -> Combatant[S] | None:
        return next((one for one in self.combatants if one.id == who), None)

    def sharing(self, turn: int | None) -> list[Combatant[S]]:
        """Whoever owns this turn: one combatant, a mob, or nobody if they have left."""
        return [who for who in self.combatants if who.turn == turn]

    def by_turn(self) -> dict[int, list[Combatant[S]]]:
        turns: dict[int, list[Combatant[S]]] = {}
        for who in self.combatants:
            turns.setdefault(who.turn, []).append(who)
        return turns

    def hidden(self) -> set[int]:
        return {who.id for who in self.combatants if who.hidden}


AnyCombatant = Combatant[Any]
AnyFight = Fight[Any, Any, Any]
