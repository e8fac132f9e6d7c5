"""What an attack is made with: bare hands, a weapon, something thrown, or a power."""

from collections.abc import Sequence
from dataclasses import dataclass

from turnlight_rules.prompts import Option
from turnlight_rules.systems.qard.deck import Ability
from turnlight_rules.systems.qard.sheet import Kind, Power, Weapon
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.table import BACK_OUT

Arm = Weapon | Power
BARE_HANDS, ANY_OBJECT = "Bare hands", "Thrown object"
_SHAPES: dict[str, tuple[Kind, bool]] = {
    "Blunt": ("bashing", False),
    "Edged": ("slashing", False),
    "Shoots": ("piercing", True),
}


@dataclass
class Means:
    """An arm, with all that an attack needs to know of it."""

    maneuver: str  # Strike, blast, charge or touch.
    suit: Ability
    kind: Kind
    skills: tuple[str, ...]
    bonus: int = 0
    intensity: int | None = None
    against: Ability = "agility"


def material_bonus(material: int) -> int:
    return material // 4


def arms(who: Combatant, maneuver: str = "") -> list[Arm]:
    """What they could strike or blast with; or with no maneuver, both."""
    powers = [power for power in who.sheet.powers if not power.touch]
    always = [Weapon(BARE_HANDS, 0, skill="brawling"), Weapon(ANY_OBJECT, ranged=True)]
    every: list[Arm] = [*who.sheet.weapons, *powers, *always]
    return [arm for arm in every if not maneuver or _fits(arm, maneuver)]


def wielded(who: Combatant, maneuver: str = "") -> Arm:
    """The one that they last used, else the first."""
    choices, name = arms(who, maneuver), who.sheet.wielding.casefold()
    return next((arm for arm in choices if arm.name.casefold() == name), choices[0])


async def choose_arm(table: Table, who: Combatant, maneuver: str) -> Arm:
    arm = await choose_among(table, who, maneuver, arms(who, maneuver))
    who.sheet.wielding = arm.name
    return arm


async def choose_among(table: Table, who: Combatant, maneuver: str, choices: Sequence[Arm]) -> Arm:
    if len(choices) == 1:
        return choices[0]
    options = [Option(f"arm {n}", one.name) for n, one in enumerate(choices)]
    text = f"{maneuver.capitalize()} with"
    key = await table.pick(who, text, options, done=BACK_OUT, id=f"weapon.{maneuver}")
    return choices[[option.key for option in options].index(key)]


async def means_of(table: Table, who: Combatant, arm: Arm) -> Means:
    """At `full`, whatever the sheet leaves out is asked for, and remembered."""
    if table.scene.level == "full":
        if isinstance(arm, Power) and arm.intensity is None:
            text = f"{arm.name}'s intensity?"
            arm.intensity = await table.number(who, text, 0, 100, 10, id="stat.powers.intensity")
        elif isinstance(arm, Weapon) and arm.bonus is None and arm.material is None:
            await _describe(table, who, arm)
    return as_written(arm)


def as_written(arm: Arm) -> Means:
    if isinstance(arm, Power):
        maneuver = "touch" if arm.touch else "blast"
        return Means(maneuver, arm.suit, arm.kind, (arm.name,), 0, arm.intensity or 0, arm.against)
    skills = (arm.skill, arm.name)
    bonus = (arm.bonus or 0) + material_bonus(arm.material or 0)
    if arm.material is not None or arm.name == ANY_OBJECT:
        return Means("blast", "agility", arm.kind or "bashing", (*skills, "throwing"), bonus)
    if arm.ranged:
        return Means("blast", "agility", arm.kind or "piercing", (*skills, "blast"), bonus)
    return Means("strike", "strength", arm.kind or "bashing", (*skills, "strike"), bonus)


async def _describe(table: Table, who: Combatant, weapon: Weapon) -> None:
    if weapon.name == ANY_OBJECT:
        text = "Its material strength"
        weapon.material = await table.number(who, text, 0, 100, 4, id="thrown_material")
        return
    if weapon.kind is None and not weapon.ranged:
        options = [Option(shape, shape) for shape in _SHAPES]
        weapon.kind, weapon.ranged = _SHAPES[
            await table.choose(who, f"{weapon.name}?", options, id="stat.weapons.kind")
        ]
    text = f"{weapon.name}'s damage bonus?"
    weapon.bonus = await table.number(who, text, 0, 100, 2, id="stat.weapons.bonus")


def _fits(arm: Arm, maneuver: str) -> bool:
    if isinstance(arm, Power) or arm.ranged or arm.material is not None:
        return maneuver == "blast"
    # A bare name could be either.
    return maneuver == "strike" or (arm.bonus is None and arm.kind is None)
