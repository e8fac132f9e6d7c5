"""An attack: the table's word for it at `books`, a d20 against armour class at `full`."""

from turnlight_rules.dice import read_dice
from turnlight_rules.hitpoints import wound
from turnlight_rules.prompts import Option
from turnlight_rules.roster import reveal
from turnlight_rules.systems.classic.sheet import Combatant, Table
from turnlight_rules.text import Sum, signed

_USUAL_DAMAGE = (
    "1d4",
    "1d6",
    "1d6+2",
    "1d8",
    "1d8+2",
    "1d10",
    "1d12",
    "2d6",
    "2d6+3",
    "2d8",
    "3d6",
)


async def attack(table: Table, attacker: Combatant, target: Combatant) -> None:
    reveal(table, attacker)
    if table.scene.level == "full":
        damage = await _roll(table, attacker, target)
    else:
        hint = _reminder(attacker)
        damage = await table.number(
            attacker, f"Damage to {target}", 0, 9999, 0, hint=hint, id="damage", about=target
        )
    if damage:
        table.say(f"{attacker} hits {target} for {damage}")
        wound(table, target, damage)
    else:
        table.say(f"{attacker} misses {target}")


def _reminder(attacker: Combatant) -> str:
    """What the sheet says to roll."""
    bonus, dice = attacker.sheet.attack_bonus, attacker.sheet.damage
    rolls = [] if bonus is None else [f"{signed(bonus)} to hit"]
    rolls += [f"{dice} damage"] if dice else []
    return attacker.private(", ".join(rolls)) if rolls else ""


async def _roll(table: Table, attacker: Combatant, target: Combatant) -> int:
    """The damage done; 0 for a miss."""
    bonus = await table.stat(attacker, "attack_bonus", 4, -20)
    ac = await table.stat(target, "ac", 12)
    natural = await table.roll(attacker, f"Attack {target}", "1d20", id="attack_roll", about=target)
    total = Sum(natural).add(bonus, "bonus")
    table.say(
        f"{attacker} rolls {attacker.private(f'{total.total} ({total})', 'to hit')}"
        + target.private(f" against AC {ac}"),
        detail=True,
    )
    critical = table.house.criticals and natural == 20
    fumble = table.house.criticals and natural == 1
    if fumble or (total.total < ac and not critical):
        return 0
    if attacker.sheet.damage is None:
        options = [Option(dice, dice) for dice in _USUAL_DAMAGE]
        attacker.sheet.damage = await table.pick(
            attacker, f"{attacker}'s damage dice?", options, start="1d6+2", id="stat.damage"
        )
    dice = read_dice(attacker.sheet.damage)
    damage = Sum()
    for _ in range(1 + critical):
        rolled = await table.roll(
            attacker,
            "Damage",
            f"{dice.number}d{dice.sides}",
            id="damage_roll",
            about=target,
            extra=True,
        )
        damage.add(rolled, f"on {dice.number}d{dice.sides}")
    damage.add(dice.bonus, "bonus")
    if critical:
        table.say("A critical hit")
    table.say(attacker.private(f"{attacker}'s damage: {damage}"), detail=True)
    return max(1, damage.total)
