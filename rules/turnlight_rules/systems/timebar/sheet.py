"""A character sheet: action times, attributes, skills, arms and passions."""

from typing import Annotated, Literal

from msgspec import Meta

from turnlight_rules import limits
from turnlight_rules.dice import DiceText, read_dice
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.hitpoints import HitPoints
from turnlight_rules.state import ADDED, Data

Attribute = Literal["body", "reflex", "mind", "speed"]
Size = Literal["unarmed", "small", "medium", "large", "huge"]
Shield = Literal["buckler", "small", "large", "tower"]
Training = Literal["untrained", "trained", "primary"]
Cover = Annotated[int, Meta(ge=0, le=3)]
Effect = Literal[
    "attack", "defence", "initiative", "cover", "second wind", "half step", "double tap"
]
Seconds = Annotated[float, Meta(ge=0.05, le=600)]
Capacity = Annotated[int, Meta(ge=1, le=limits.POOL_DICE)]
Dice = Annotated[int, Meta(ge=0, le=limits.POOL_DICE)]
Count = Annotated[int, Meta(ge=0)]
RangeDice = Annotated[list[Dice], Meta(min_length=3, max_length=3)]
_MISSILES = ("bow", "sling", "pistol", "rifle", "gun", "musket", "revolver", "carbine", "javelin")
_THROWN = ("javelin", "dart", "shuriken", "dagger", "knife", "axe", "hatchet", "spear")


class Skill(Data):
    dice: Annotated[Capacity, Meta(description="How many d6 are kept")] = 2
    level: Annotated[int, Meta(description="Added to the roll")] = 0
    attribute: Annotated[Attribute, Meta(description="Added to a block or dodge")] | None = None


class Weapon(Data):
    name: str
    skill: Annotated[str, Meta(description="Defaults to the weapon's name")] = ""
    seconds: Annotated[Seconds, Meta(description="Its own weapon action")] | None = None
    strike: Annotated[int, Meta(description="Added to attacks")] = 0
    parry: Annotated[int, Meta(description="Added to parries and blocks")] = 0
    initiative: Annotated[int, Meta(description="Added to initiative")] = 0
    damage: Annotated[Count, Meta(description="D; else 1 each for the next three")] | None = None
    sharp: bool = False
    blunt: bool = False
    two_handed: bool = False
    penetration: Annotated[Count, Meta(description="AP, taken off armour")] = 0
    non_lethal: bool = False
    size: Size = "medium"
    range_dice: Annotated[RangeDice, Meta(description="At melee, close, grappling")] | None = None
    ranged: Annotated[bool, Meta(description="Shot or thrown; else read from the name")] | None = (
        None
    )
    ammo: Annotated[Count, Meta(description="Shots left; uncounted if missing")] | None = None
    magazine: Annotated[Count, Meta(description="What a reload brings ammo to")] = 0
    semi_automatic: bool = False
    burst: Annotated[bool, Meta(description="Can fire three rounds at once")] = False
    thrown: (
        Annotated[bool, Meta(description="Can be thrown; else by name and size"), ADDED] | None
    ) = None

    @property
    def missile(self) -> bool:
        if self.ranged is not None:
            return self.ranged
        return self.ammo is not None or self.name.casefold().endswith(_MISSILES)

    @property
    def throwable(self) -> bool:
        if self.thrown is not None:
            return self.thrown
        named = self.name.casefold().endswith(_THROWN) and not self.two_handed
        return named or (self.size == "small" and not self.missile)

    @property
    def damage_bonus(self) -> int:
        return self.sharp + self.blunt + self.two_handed if self.damage is None else self.damage


def bare_hands() -> Weapon:
    return Weapon("unarmed", non_lethal=True, size="unarmed")


class Passion(Data):
    name: str
    uses: Annotated[Count, Meta(description="In each wave; 0 is unlimited")] = 1
    effect: Annotated[Effect, Meta(description="Else the table applies it")] | None = None


class Sheet(HitPoints):
    time: Annotated[float, Meta(ge=0, description="Where the bar ends, in seconds")] | None = None
    non_combat_action: Annotated[Seconds, Meta(description="Seconds")] | None = None
    combat_action: Annotated[Seconds, Meta(description="Seconds; a dodge")] | None = None
    weapon_action: Annotated[Seconds, Meta(description="Seconds; an attack or block")] | None = None
    fast_action: Annotated[Seconds, Meta(description="Seconds; a delay, aim or run")] = 1.0
    sprint_action: Annotated[Seconds, Meta(description="Seconds, if on all fours")] | None = None
    reflex: Annotated[int, Meta(description="Modifier")] | None = None
    body: Annotated[int, Meta(description="Modifier")] | None = None
    mind: Annotated[int, Meta(description="Modifier; the most sustained fire dice")] | None = None
    speed: Annotated[int, Meta(description="Modifier, for running between zones")] | None = None
    capacity: Annotated[dict[Attribute, Capacity], Meta(description="Dice; 2 if missing")] = {}
    capacity_bonus: Annotated[dict[Attribute, int], Meta(description="Capacity modifiers")] = {}
    damage_capacity: Annotated[int, Meta(ge=1, description="Where a serious wound starts")] = 6
    non_lethal: Annotated[Count, Meta(description="How much of the hp lost is non-lethal")] = 0
    endurance: Annotated[Count, Meta(description="Winded at 0")] | None = None
    max_endurance: Annotated[Count, Meta(description="Defaults to endurance")] | None = None
    combat_training: Annotated[
        Dice | bool | Training, Meta(description="Dice: 1 untrained, 2 trained")
    ] = 1
    training_level: Annotated[int, Meta(description="Added to combat training saves")] = 0
    skills: Annotated[
        dict[str, int | DiceText | Skill], Meta(description="Each a level, or such as 2d6+3")
    ] = {}
    weapons: Annotated[list[Weapon], Meta(description="The first is in hand")] = []
    thrown: Annotated[list[str], Meta(description="Weapons that lie where they were thrown")] = []
    armour: Annotated[Count, Meta(description="AD: lethal damage made non-lethal")] = 0
    shield: Annotated[Shield | Cover, Meta(description="Its size, or its cover")] | None = None
    passions: list[Passion] = []
    maneuver_penalties: Annotated[Count, Meta(description="One for each defence")] = 0
    aim_dice: Annotated[Count, Meta(description="From aiming and sustained fire")] = 0
    adrenaline: Annotated[Dice, Meta(description="Its level")] = 0

    def check(self) -> None:
        for name, written in self.skills.items():
            if isinstance(written, str) and read_dice(written)[1] != 6:
                raise Refused(f"skills.{name} must be d6s such as 2d6+3, not {quoted(written)}")

    @property
    def carried(self) -> list[Weapon]:
        carried = list(self.weapons)
        for name in self.thrown:
            if gone := next((one for one in carried if one.name == name), None):
                carried.remove(gone)
        return carried

    @property
    def weapon(self) -> Weapon:
        if carried := self.carried:
            return carried[0]
        return bare_hands() if self.weapons else Weapon("weapon")

    @property
    def training_dice(self) -> int:
        if self.combat_training is True or self.combat_training in ("trained", "primary"):
            return 2
        return 1 if isinstance(self.combat_training, str) else max(1, self.combat_training)

    @property
    def winded(self) -> bool:
        return self.endurance == 0

    def dice(self, attribute: Attribute) -> int:
        return self.capacity.get(attribute, 2)

    def skill(self, name: str) -> Skill | None:
        written = self.skills.get(name.casefold())
        if isinstance(written, str):
            dice = read_dice(written)
            return Skill(max(1, dice.number), dice.bonus)
        return Skill(level=written) if isinstance(written, int) else written
