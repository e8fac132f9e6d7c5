"""How everyone plays in a simulation."""

from turnlight_rules.mobs import NEXT_ONE, still_a_target
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.dicepool import weapons
from turnlight_rules.systems.dicepool.attack import offence
from turnlight_rules.systems.dicepool.defence import STANCE, guard_roll, ready_with
from turnlight_rules.systems.dicepool.effects import ROLL
from turnlight_rules.systems.dicepool.odds import NO_DEFENCE, Pool, expected_damage
from turnlight_rules.systems.dicepool.pools import Roll
from turnlight_rules.systems.dicepool.routine import pressing
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import actions_left
from turnlight_rules.systems.dicepool.targets import ALL

TACTICS = (
    "Everyone attacks their last target, else a foe at random, with the weapon that does most to "
    "it; a grenade comes last, and catches every foe. The last action buys their better defence, "
    "if that saves more than another attack would do. They stand up, break free or reload when "
    "they must, and take every reaction. The GM's judgements go by a coin."
)


def answer(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the usual tactic."""
    who = table.fight.get(prompt.who)
    if who is None:
        if prompt.id in ("falls_over", "unstable"):
            return "yes" if table.die(2) == 1 else "no"
        return ROLL if prompt.id == "effect" else None
    if prompt.kind == "turn":
        return _action(table, who, {one.key for one in prompt.options if not one.blocked})
    if prompt.id == "weapon":
        return str(_best_weapon(table, who) or weapons.spare(who))
    return ALL if prompt.option(ALL) else None


def _action(table: Table, who: Combatant, allowed: set[str]) -> str:
    house = table.house
    # One who can't flee for good would never leave the fight, so the afraid cower.
    wishes = [key for key in pressing(who, house) if key != "flee"]
    if "weapon" in allowed and actions_left(who, house) and _best_weapon(table, who):
        wishes.insert(0, "weapon")
    guards = [] if ready_with(who) else [key for key in STANCE if key in allowed]
    strikes = [key for key in weapons.STRIKES if key in allowed]
    if guards and (actions_left(who, house) == 1 or not strikes):
        wishes += _worthwhile_defence(table, who, guards, or_attack=bool(strikes))
    return next((key for key in (*wishes, *strikes, NEXT_ONE) if key in allowed), DONE)


def _worthwhile_defence(
    table: Table, who: Combatant, guards: list[str], *, or_attack: bool
) -> list[str]:
    """It is weighed against two attacks from their own target. A turn's only attack is kept."""
    foe = _foe(table, who)
    if foe is None or (or_attack and not who.sheet.attacks):
        return []
    weapon = foe.sheet.weapon
    dice, ease = _pool(offence(table, foe, weapon, ranged=bool(weapon.ranged), own_turn=False))

    def suffered(guard: Pool) -> float:
        shots = (((dice, ease - n), (max(0, guard[0] - n), guard[1])) for n in (0, 1))
        return sum(_damage(shot, against, weapon, who) for shot, against in shots)

    pools = {key: _guard(table, who, key, weapon) for key in guards}
    best = min(pools, key=lambda key: (key not in who.sheet.skills, suffered(pools[key])))
    saved = suffered(NO_DEFENCE) - suffered(pools[best])
    return [] if or_attack and saved < _worth(table, who, who.sheet.weapon, foe) else [best]


def _best_weapon(table: Table, who: Combatant) -> int:
    """Its place on the sheet, where 0 is in hand. One that needs reloading is worth half."""
    foe, carried = _foe(table, who), who.sheet.weapons

    def rank(at: int) -> tuple[bool, bool, bool, float]:
        weapon = carried[at]
        known = Roll(table, who, *weapons.skills_for(weapon), pool=weapon.dice).pool is not None
        worth = _worth(table, who, weapon, foe) if foe else 0
        worth /= 1 if weapons.ready_modes(weapon, table.house) else 2
        return weapons.usable(weapon), not weapon.blast, known, worth

    return max(range(len(carried)), key=rank, default=0)


def _foe(table: Table, who: Combatant) -> Combatant | None:
    foes = (one for one in table.standing() if one.side != who.side)
    return still_a_target(table, who, who.target) or next(foes, None)


def _worth(table: Table, who: Combatant, weapon: Weapon, foe: Combatant) -> float:
    """The damage to be expected of their next attack."""
    roll = offence(table, who, weapon, ranged=bool(weapon.ranged), own_turn=True)
    guard = max((_guard(table, foe, key, weapon) for key in ready_with(foe)), default=NO_DEFENCE)
    return _damage(_pool(roll), guard, weapon, foe)


def _damage(attack: Pool, guard: Pool, weapon: Weapon, target: Combatant) -> float:
    return expected_damage(attack, guard, weapon.damage, max(0, target.sheet.armor - weapon.pierce))


def _guard(table: Table, who: Combatant, skill: str, weapon: Weapon) -> Pool:
    return _pool(guard_roll(table, who, skill, bool(weapon.ranged)))


def _pool(roll: Roll) -> Pool:
    if roll.pool is None:
        roll.pool = roll.table.house.usual_dice
    return roll.number, roll.target
