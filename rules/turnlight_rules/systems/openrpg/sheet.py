"""What OpenRPG keeps: a sheet, and the state of the turn."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from turnlight_rules import state, table
from turnlight_rules.dice import DiceText
from turnlight_rules.errors import Refused
from turnlight_rules.fields import BadField, field_key
from turnlight_rules.hitpoints import HitPoints
from turnlight_rules.order import Rounds
from turnlight_rules.state import Data
from turnlight_rules.systems.openrpg.house import MODERATE, House, one_of
from turnlight_rules.systems.openrpg.tables import Amount, AttackType

EVERYWHERE = "all"  # In a table of armour: each location that isn't named.
IN_COVER, PRONE = "in cover", "prone"
Count = Annotated[int, Meta(ge=0)]


class Weapon(Data):
    name: str
    type: AttackType = "other"
    skill: Annotated[str, Meta(description="Defaults to its name, else its type")] = ""
    damage: Annotated[DiceText, Meta(description="Dice, such as 1d8+2")] | None = None
    modifier: Annotated[int, Meta(description="Added to the attack roll")] = 0
    sunder: Annotated[Amount, Meta(description="Armour that each blow destroys")] = 0
    ammo: Annotated[Count, Meta(description="Left out, it isn't counted")] | None = None

    def check(self) -> None:
        if not self.name:
            raise Refused("name is empty")


class Sheet(HitPoints):
    initiative: Annotated[int | float, Meta(description="Highest acts first")] | None = None
    reflexes: Annotated[int, Meta(description="Breaks a tie in the order")] | None = None
    wits: Annotated[int, Meta(description="Breaks a tie in Reflexes")] | None = None
    move: Annotated[Count, Meta(description="Hexes in a round")] | None = None
    stamina: Annotated[Count, Meta(description="Stamina now")] | None = None
    max_stamina: Annotated[Count, Meta(description="Defaults to the starting stamina")] | None = (
        None
    )
    stamina_spent: Annotated[Count, Meta(description="Tallied while stamina is unknown")] = 0
    skills: Annotated[
        dict[str, int | dict[str, int]],
        Meta(description="Each skill's Moderate target, or its target for each tier"),
    ] = {}
    weapons: list[Weapon] = []
    wielding: Annotated[str, Meta(description="The weapon in hand; defaults to the first")] = ""
    armour: Annotated[
        Amount | dict[str, Amount], Meta(description="Taken off damage; or a figure per location")
    ] = 0

    def targets(self, skill: str) -> dict[str, int]:
        """By tier. One number alone is the Moderate target."""
        known = self.skills.get(self.skill(skill) or "", {})
        return {MODERATE: known} if isinstance(known, int) else known

    def skill(self, *names: str) -> str | None:
        """The first of these skills that the sheet has, as it spells it."""
        for name in names:
            if found := spelled(name, self.skills):
                return found
        return None


class State(Rounds):
    assessed: bool = False  # Surprise has been checked.
    settled: list[int] = []  # Turns whose tie has been put to the GM.
    ground: list[str] = []  # The scene's terrain.
    edges: dict[int, dict[int, list[str]]] = {}  # Relations: advantages over a target,
    tiers: dict[int, dict[int, str]] = {}  # and the tier between the two.
    guards: dict[int, str] = {}  # The defence that each last named, where the table rolls.
    # The rest is what was said and done in this turn.
    moved: dict[int, int] = {}  # Movement spent, by combatant.
    sprinting: list[int] = []
    tier: str = ""  # In place of the scene's.
    advantages: list[str] = []
    terrain: list[str] = []


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]


def spelled(name: str, known: Collection[str]) -> str | None:
    """A name as `known` has it: Sense Ambush may be sense_ambush there."""
    if name in known:
        return name
    return next((one for one in known if field_key(one) == field_key(name)), None)


def settle_field(house: House, sheet: Sheet, field: str) -> None:
    """Take in what a user wrote, refusing a tier, location or weapon that isn't there."""
    try:
        if field == "skills":
            for skill in sheet.skills:
                # Spelled out, so that setting another tier doesn't overwrite a lone number.
                sheet.skills[skill] = targets = sheet.targets(skill)
                for tier in targets.keys() - {MODERATE}:
                    one_of(f"skills.{skill}: a tier", tier, house.tiers)
        elif field == "armour" and isinstance(sheet.armour, dict):
            places = [EVERYWHERE, *(row.name for row in house.locations)]
            for place in sheet.armour:
                one_of("armour: a location", place, places)
        elif field == "wielding" and sheet.wielding:
            one_of("wielding", sheet.wielding, (weapon.name for weapon in sheet.weapons))
    except Refused as error:
        raise BadField(str(error), field) from None
