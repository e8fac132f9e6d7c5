"""The weapon in hand, and the attack type and skill that go with it."""

from typing import get_args

from turnlight_rules.fields import field_key
from turnlight_rules.prompts import Option
from turnlight_rules.systems.openrpg.house import House
from turnlight_rules.systems.openrpg.sheet import Combatant, Sheet, Table, Weapon, spelled
from turnlight_rules.systems.openrpg.tables import AttackType
from turnlight_rules.table import BACK_OUT

TYPES: tuple[AttackType, ...] = get_args(AttackType)
_USUAL_DAMAGE = ("1d3", "1d4", "1d6", "1d6+2", "1d8", "1d8+2", "1d10", "1d12", "2d6", "2d8", "3d6")


def in_hand(sheet: Sheet) -> Weapon | None:
    if not sheet.weapons:
        return None
    name = spelled(sheet.wielding, [one.name for one in sheet.weapons])
    return next((one for one in sheet.weapons if one.name == name), sheet.weapons[0])


def type_of(weapon: Weapon) -> AttackType:
    """A weapon that is only called "unarmed" or "shield" is of that type."""
    if weapon.type != "other":
        return weapon.type
    return next((kind for kind in TYPES if field_key(kind) == field_key(weapon.name)), "other")


def skill_for(sheet: Sheet, weapon: Weapon) -> str:
    return weapon.skill or sheet.skill(weapon.name, type_of(weapon)) or weapon.name


def effort(house: House, weapon: Weapon | None) -> int:
    heavy = weapon and type_of(weapon) in house.heavy
    return house.costs.heavy_attack if heavy else house.costs.attack


def empty(weapon: Weapon | None) -> str:
    return "out of ammunition" if weapon and weapon.ammo == 0 else ""


def on_offer(sheet: Sheet) -> list[Weapon]:
    """Their own, then the bare attack types. The place in this list is the option's key."""
    types = {type_of(weapon) for weapon in sheet.weapons}
    return sheet.weapons + [Weapon(kind, kind) for kind in TYPES if kind not in types]


def next_weapon(sheet: Sheet) -> str | None:
    """The key of what they would turn to with the one in hand spent: their own, or bare hands."""
    spent = {one.name for one in sheet.weapons if empty(one)}
    for n, one in enumerate(on_offer(sheet)):
        if one.name not in spent and (one in sheet.weapons or one.type == "unarmed"):
            return str(n)
    return None


async def choose_weapon(table: Table, who: Combatant) -> Weapon:
    """A bare attack type that is chosen joins the sheet."""
    weapons = on_offer(who.sheet)
    options = [
        Option(str(n), one.name.capitalize(), who.private(one.damage or ""), empty(one))
        for n, one in enumerate(weapons)
    ]
    usual = in_hand(who.sheet) or weapons[TYPES.index("one-handed")]
    start = str(weapons.index(usual))
    text = "Attack with what?"
    key = await table.pick(who, text, options, start=start, done=BACK_OUT, id="weapon")
    weapon = weapons[int(key)]
    if weapon not in who.sheet.weapons:
        who.sheet.weapons.append(weapon)
    who.sheet.wielding = weapon.name
    return weapon


async def damage_dice(table: Table, who: Combatant, weapon: Weapon) -> str:
    if weapon.damage is None:
        options = [Option(dice, dice) for dice in _USUAL_DAMAGE]
        text = f"{who}'s damage with {weapon.name}?"
        weapon.damage = await table.pick(
            who, text, options, start="1d6+2", id="stat.weapons.damage"
        )
    return weapon.damage
