"""What a combatant has in hand, and what a blow from it does through armour."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.energy import shock
from turnlight_rules.systems.energy.gear import Armour, Shield, Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.size import scaled, size_factor
from turnlight_rules.systems.energy.terms import between
from turnlight_rules.systems.energy.wounds import DAMAGE, LIKELY_ABILITY, suffer, take_stock
from turnlight_rules.table import BACK_OUT

HANDS = "bare hands"
LIKELY_POWER = 3
LIKELY_COVER = 5


def bare_hands(house: House) -> Weapon:
    return Weapon(HANDS, "melee", house.unarmed_power, reach=0)


def wielded(house: House, who: Combatant) -> Weapon:
    """A sheet that lists no weapon has one whose power is yet to be asked."""
    weapons, wanted = who.sheet.weapons, (who.sheet.wielding or "").casefold()
    if wanted == HANDS:
        return bare_hands(house)
    at_hand = [weapon for weapon in weapons if weapon.at_hand]
    if not at_hand:
        return bare_hands(house) if weapons else Weapon(kind="melee")
    chosen = [weapon for weapon in at_hand if weapon.name.casefold() == wanted] if wanted else []
    return (chosen or at_hand)[0]


def can_block(weapon: Weapon) -> bool:
    return not (weapon.ranged or weapon.name == HANDS)


def named(who: Combatant, weapon: Weapon, instead: str = "weapon") -> str:
    """What a foe carries is on their sheet."""
    return HANDS if weapon.name == HANDS else who.private(weapon.name, instead)


async def known_weapon(table: Table, who: Combatant) -> Weapon:
    weapon = wielded(table.house, who)
    if weapon.power is None:
        text = f"{who}'s weapon power?"
        weapon.power = await table.number(who, text, 0, 100, LIKELY_POWER, id="stat.weapons.power")
        who.sheet.weapons = who.sheet.weapons or [weapon]
    return weapon


def skill_with(who: Combatant, weapon: Weapon, use: str = "") -> str:
    """The weapon's own skill, else one listed under its name, else that of its kind."""
    if use and use != weapon.use:
        return use
    if weapon.skill:
        return weapon.skill.casefold()
    name = weapon.name.casefold()
    return name if name in who.sheet.skills else weapon.use


async def shield_cover(table: Table, who: Combatant) -> int:
    shield = who.sheet.shield
    if not isinstance(shield, Shield):
        return shield or 0
    if shield.cover is None:
        text = f"{who}'s shield cover?"
        shield.cover = await table.number(who, text, 0, 100, LIKELY_COVER, id="stat.shield.cover")
    return shield.cover


async def switch(table: Table, who: Combatant) -> None:
    """Take another weapon in hand, or pick up one that was thrown."""
    weapons = [*who.sheet.weapons, bare_hands(table.house)]
    options = [
        Option(str(at), named(who, weapon, f"Weapon {at}"), "" if weapon.at_hand else "pick it up")
        for at, weapon in enumerate(weapons, 1)
    ]
    text = "Which weapon?"
    weapon = weapons[int(await table.pick(who, text, options, done=BACK_OUT, id="weapon")) - 1]
    if not weapon.at_hand:
        weapon.thrown_away = max(0, weapon.thrown_away - 1)
    who.sheet.wielding = weapon.name
    table.say(f"{who} fights with {named(who, weapon, 'another weapon')}")


def through_armour(target: Combatant, weapon: Weapon, power: int, larger: int) -> tuple[int, str]:
    """Hardness blunts the edge, the edge cuts the padding, and the padding soaks up power."""
    damage, working = power, f"power {power}"
    if armour := target.sheet.armour:
        hardness, padding = armour.hardness or 0, armour.padding or 0
        edge = max(0, weapon.sharpness - hardness)
        soaked = max(0, padding - edge)
        damage = max(0, power - soaked)
        terms = f"sharpness {weapon.sharpness} against hardness {hardness}, padding {padding}"
        working += f", −{soaked} armour: {terms}"
    if larger:
        working += f", {size_factor(larger)} size"
    return scaled(damage, larger), working


async def damage_done(
    table: Table, attacker: Combatant, target: Combatant, weapon: Weapon, power: int, larger: int
) -> int:
    if target.sheet.armour:
        await _learn_armour(table, target, target.sheet.armour)
    damage, working = through_armour(target, weapon, power, larger)
    working = between(attacker, target, f" ({working})")
    table.say(f"{attacker}'s damage to {target}: {damage}{working}", detail=True)
    return damage


async def _learn_armour(table: Table, who: Combatant, armour: Armour) -> None:
    if armour.hardness is None:
        text = f"{who}'s armour hardness?"
        armour.hardness = await table.number(who, text, 0, 100, 1, id="stat.armour.hardness")
    if armour.padding is None:
        text = f"{who}'s armour padding?"
        armour.padding = await table.number(who, text, 0, 100, 1, id="stat.armour.padding")


async def land(
    table: Table, attacker: Combatant, target: Combatant, damage: int, why: str = ""
) -> None:
    if not damage:
        return table.say(f"{attacker} hits {target}{why}, but does no harm")
    if target.sheet.constitution is None:
        await table.stat(target, "constitution", LIKELY_ABILITY, 1)
        take_stock(table, target)
    table.say(f"{attacker} hits {target} for {damage}{why}")
    with table.wounding(target, damage, "physical"):
        suffer(table, target, DAMAGE["physical"], damage)
    if (step := table.house.damage_per_pain) and not table.system.is_out(target):
        await shock.feel(table, target, "pain", min(damage // step, 1000))
    return None
