"""What energy keeps: a sheet, each combatant's round so far, and the state of the fight."""

from typing import Annotated, Literal

from msgspec import Meta, field

from turnlight_rules import state, table
from turnlight_rules.order import Rounds
from turnlight_rules.relations import Relations
from turnlight_rules.state import Data
from turnlight_rules.systems.energy.gear import Armour, Count, Metres, Rating, Shield, Weapon
from turnlight_rules.systems.energy.house import House

PHYSICAL_ABILITIES = ("strength", "dexterity", "constitution")
MENTAL_ABILITIES = ("focus", "awareness", "willpower")
ABILITIES = PHYSICAL_ABILITIES + MENTAL_ABILITIES
EngagementKind = Literal["melee", "grapple", "shootout"]
SizeWord = Literal["tiny", "small", "normal", "medium", "large", "huge"]
Size = Annotated[float, Meta(ge=0.001, le=1000, description="1 is a person; 2 is twice that")]
Skill = Annotated[int, Meta(ge=-100, le=1000)]


class Combination(Data):
    """Actions that are being taken at the same time."""

    actions: int = 2
    hard: bool = False
    taken: int = 0
    longest: int = 0  # The others fit inside its time.


class Tally(Data):
    """The rules' own notes on one combatant."""

    physical: int = 0  # Spent since the last refill,
    mental: int = 0
    time: int = 0  # with both energies counted in.
    spare_half: bool = False  # A run has left half a point of that physical energy unspent.
    walked: int = 0
    aim: int = 0
    combination: Combination | None = None
    entered: int | None = None  # Their place among those who rolled for the order; 0 acted first.
    unaware: bool = False
    last_turn: int = 0  # The round in which they last had one.
    engagement: int | None = None
    engaged_in: EngagementKind = "melee"
    exchanged: int = 0  # The round of their last exchange.
    braved: int = 0  # The pain or fear that they have already checked against.
    shaken: bool = False  # They failed that check.
    asked: list[str] = []  # Missing abilities that have been asked for, so a skip is respected.


class Sheet(Data):
    """Abilities are kept whole, with their losses apart; `ability` gives the current score."""

    initiative: Annotated[int | float, Meta(description="Settled; highest first")] | None = None
    strength: Annotated[Rating, Meta(description="Physical energy each round")] | None = None
    dexterity: Annotated[Rating, Meta(description="Breaks ties in the order")] | None = None
    constitution: Annotated[Rating, Meta(description="Bears damage and fatigue")] | None = None
    focus: Annotated[Rating, Meta(description="Mental energy each round")] | None = None
    awareness: Annotated[Rating, Meta(description="Stands in for perception")] | None = None
    willpower: Annotated[Rating, Meta(description="Bears mental damage, fatigue")] | None = None
    walk: Annotated[Rating, Meta(description="Metres each round")] | None = None
    encumbrance: Annotated[Rating, Meta(description="A sprint's cost")] | None = None
    size: Size | SizeWord = 1.0
    sight: Annotated[Metres, Meta(description="Metres for each −2 to shoot")] = 10
    skills: Annotated[dict[str, Skill], Meta(description="Such as melee = 4")] = {}
    weapons: list[Weapon] = []
    wielding: Annotated[str, Meta(description="The weapon in hand; else the first")] | None = None
    armour: Armour | None = None
    shield: Annotated[Rating, Meta(description="Its cover")] | Shield | None = None

    # What is written in these three is taken into the tally; `stats` works them out again.
    physical_energy: Annotated[Rating, Meta(description="Left to spend")] | None = None
    mental_energy: Annotated[Rating, Meta(description="Left to spend")] | None = None
    time: Annotated[Rating, Meta(description="Left to spend")] | None = None

    physical_damage: Count = 0
    mental_damage: Count = 0
    physical_fatigue: Count = 0
    mental_fatigue: Count = 0
    physical_ability_damage: Count = 0
    mental_ability_damage: Count = 0
    physical_ability_fatigue: Count = 0
    mental_ability_fatigue: Count = 0
    physical_rest: Annotated[Count, Meta(description="Minutes since last hurt or tired")] = 0
    mental_rest: Annotated[Count, Meta(description="Minutes since last hurt or tired")] = 0
    pain: Annotated[Rating, Meta(description="The penalty from the worst pain")] = 0
    fear: Annotated[Rating, Meta(description="The penalty from the worst fear")] = 0
    tally: Annotated[Tally, Meta(description="Kept by the rules")] = field(default_factory=Tally)

    def loss(self, ability: str) -> int:
        if ability in PHYSICAL_ABILITIES:
            return self.physical_ability_damage + self.physical_ability_fatigue
        return self.mental_ability_damage + self.mental_ability_fatigue

    def ability(self, name: str) -> int | None:
        whole: int | None = getattr(self, name)
        return None if whole is None else max(0, whole - self.loss(name))


class Situation(Data):
    """How things stand on the map between an attacker and their target."""

    distance: int = 0
    height: int = 0  # Of the attacker above the target.
    size: int = 0  # Doublings of the target, beyond what the sheets say.
    modifier: int = 0
    switches: list[str] = []
    # While it is what someone has said in the picker:
    cleared: list[str] = []  # Switches turned off and figures set to 0.
    by: int | None = None
    about: int | None = None  # The target that it went to.


class Bearing(Data):
    """What lasts of that, from one combatant to another."""

    distance: int | None = None
    height: int = 0
    size: int = 0
    switches: list[str] = []
    moved: bool = False  # One of them has, since the distance was given.


class State(Rounds):
    opened: bool = False  # The GM has said who acts first.
    entered: int = 0  # The last place given out by checks,
    engagements: int = 0  # and the last engagement's number.
    situations: dict[int, Situation] = {}  # What has been said, by the speaker's turn id.
    bearings: Relations[Bearing] = {}
    taken: list[str] = []  # The actions of the present turn.
    talked: int = 0  # The last round to have had its talk window.

    def times(self, who: "Combatant", *actions: str) -> int:
        """How often they have taken any of these in the present turn."""
        return sum(self.taken.count(f"{action} {who.id}") for action in actions)


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]
