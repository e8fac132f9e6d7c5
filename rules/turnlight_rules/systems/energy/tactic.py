"""How `simulate` plays. Each choice weighs the damage that it can be expected to do or to save."""

from functools import cache
from statistics import NormalDist

from turnlight_rules.dice import read_dice
from turnlight_rules.mobs import NEXT_ONE
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.systems.energy import arms, ranged
from turnlight_rules.systems.energy.actions import ATTACKS
from turnlight_rules.systems.energy.attack import attack_cost
from turnlight_rules.systems.energy.blow import out_of_reach
from turnlight_rules.systems.energy.checks import LIKELY_SKILL
from turnlight_rules.systems.energy.conditions import helpless
from turnlight_rules.systems.energy.defence import block_cost, reach_bonus
from turnlight_rules.systems.energy.effort import Cost, lacks, left, supply, tiring, would_tire
from turnlight_rules.systems.energy.engagement import opponents, outreached
from turnlight_rules.systems.energy.gear import Shield, Weapon
from turnlight_rules.systems.energy.odds import MOVING
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.size import PER_DOUBLING, doublings
from turnlight_rules.systems.energy.wounds import FATIGUE

TACTICS = (
    "Everyone keeps to one foe, picked at random, with their best weapon against that foe. They "
    "engage if exchanges would do more than attacks, or if both shoot or both are unarmed, and "
    "keep a neutral stance. They block as best they can, or else dodge, which finds room half the "
    "time. They tire themselves only for a likely blow. Nobody moves or aims."
)
_MOST_ACTIONS = 6  # For each combatant, so that free attacks still let a turn end.
_FATIGUE_IS_WORTH = 0.5  # In damage. Twice that once it comes off the abilities.


def answer(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the common tactic."""
    allowed = {option.key for option in prompt.options if not option.blocked}
    who = table.fight.get(prompt.who)
    if prompt.id == "dodge_room":
        return prompt.choices[table.die(2) - 1].key
    if who is None:
        return DONE if prompt.option(DONE) and prompt.start in (0, "") else None
    target = table.fight.get(who.target)
    match prompt.id:
        case "turn":
            return _action(table, who, allowed)
        case "defence":
            return _defence(table, who, allowed)
        case "stance":
            return "neutral"
        case "primary_action":
            return _primary_action(table, who)
        case "power":
            return _light_power(who)
        case "weapon" if target:
            return str(_weapons(table, who).index(_best_weapon(table, who, target)) + 1)
    return None


def _action(table: Table, who: Combatant, allowed: set[str]) -> str:
    state, mob = table.state, table.fight.sharing(who.turn)
    if len(state.taken) >= _MOST_ACTIONS * len(mob):
        return DONE
    if "steady" in allowed:
        return "steady"
    before = who.target
    if not helpless(who) and (target := _target(table, who)):
        weapon, engage = arms.wielded(table.house, who), "alone" if who.mob else "engage"
        due = target.id != before or ranged.empty(weapon)
        if due and _best_weapon(table, who, target) != weapon:
            return "weapon"
        if "exchange" in allowed:
            return "exchange"
        fresh = engage in allowed and not state.times(who, *ATTACKS)
        if fresh and _engaging_pays(table, who, target, weapon):
            return engage
        if not allowed.isdisjoint(("attack", "light", "ready")):
            for key in _attacks(table, who, target, weapon):
                if key in allowed:
                    return key
    return NEXT_ONE if NEXT_ONE in allowed else DONE


def _target(table: Table, who: Combatant) -> Combatant | None:
    """It becomes their standing one, which is what any question about a target then gets."""
    fight = table.fight
    if engaged := opponents(fight, who):
        who.target = engaged[0].id
        return engaged[0]
    last = fight.get(who.target)
    if last and not (table.system.is_out(last) or out_of_reach(fight, who, last)):
        return last
    foes = [one for one in table.standing() if one.side != who.side]
    if not (foes := [one for one in foes if not out_of_reach(fight, who, one)]):
        return None
    target = foes[table.die(len(foes)) - 1]
    # Noted now, for they never attack one whom they can't wound, and `simulate` warns of that.
    who.target = fight.scene.struck = target.id
    return target


def _attacks(table: Table, who: Combatant, target: Combatant, weapon: Weapon) -> list[str]:
    """Those worth making, the best first."""
    chance = _hits(table, who, target, weapon)
    whole, light = _damage(who, target, weapon), _damage(who, target, weapon, _light_power(who))
    price = _FATIGUE_IS_WORTH * (2 if who.has(FATIGUE["physical"].tag) else 1)
    tires = would_tire(who, attack_cost(table.house, weapon))
    gentle = light > 0 and not weapon.ranged and not would_tire(who, Cost(_light_power(who)))
    gain = chance * (whole - (light if gentle else 0))
    # With no other way to hurt them, fatigue is no reason to stand idle all round.
    idle = not (gentle or who.sheet.tally.physical)
    wanted = ["attack"] if whole and (not tires or gain >= price or idle) else []
    return [*wanted, *(["light"] if gentle else []), *([] if weapon.ready else ["ready"])]


def _light_power(who: Combatant) -> int:
    """The most that brings no fatigue; or, if that is due anyway, all that is left."""
    spare = left(who).physical or 1
    rested = (supply(who.sheet).physical or 0) // 2 - who.sheet.tally.physical
    return max(1, spare if "physical" in tiring(who) else min(spare, rested))


def _engaging_pays(table: Table, who: Combatant, target: Combatant, weapon: Weapon) -> bool:
    """An engagement has two exchanges a round, for the foe as much as for them."""
    if helpless(target):
        return False
    theirs = arms.wielded(table.house, target)
    if weapon.use == theirs.use and not (arms.can_block(weapon) or arms.can_block(theirs)):
        return True  # Neither can block, so this is how the chapter lets them defend themselves.
    if weapon.use != "melee":
        return False
    lead = _skill(who, weapon) - _skill(target, theirs) + PER_DOUBLING * doublings(who, target)
    blows = 2 * _chance(table, lead - table.house.engaged_defence - 1, 2)
    return bool(_damage(who, target, weapon)) and blows > _hits(table, who, target, weapon)


def _primary_action(table: Table, who: Combatant) -> str:
    foes = opponents(table.fight, who)
    if all(outreached(table, who, foe) for foe in foes):
        return "close"
    # Pressing is paid for only if it lands a blow.
    return "press" if table.house.any_action_strikes else "attack"


def _defence(table: Table, who: Combatant, allowed: set[str]) -> str:
    shield, parry = _guards(table, who)
    wanted = ("parry", "block") if parry and parry > (shield or 0) else ("block",)
    return next((key for key in (*wanted, "dodge") if key in allowed), DONE)


# Estimates. A figure that the sheet lacks is taken to be the likely one.


def _weapons(table: Table, who: Combatant) -> list[Weapon]:
    return [*who.sheet.weapons, arms.bare_hands(table.house)]


def _best_weapon(table: Table, who: Combatant, target: Combatant) -> Weapon:
    in_hand = arms.wielded(table.house, who)

    def worth(weapon: Weapon) -> float:
        if not weapon.at_hand or ranged.empty(weapon):
            return -1
        return _damage(who, target, weapon) * _hits(table, who, target, weapon)

    # Bare hands can't block, so they are the last resort.
    others = [one for one in who.sheet.weapons if one is not in_hand]
    best = max([in_hand, *others], key=worth) if others else in_hand
    return arms.bare_hands(table.house) if ranged.empty(best) else best


def _skill(who: Combatant, weapon: Weapon, use: str = "") -> int:
    skill = who.sheet.skills.get(arms.skill_with(who, weapon, use), LIKELY_SKILL)
    return skill - max(who.sheet.pain, who.sheet.fear)


def _damage(who: Combatant, target: Combatant, weapon: Weapon, most: int | None = None) -> int:
    power = arms.LIKELY_POWER if weapon.power is None else weapon.power
    power = power if most is None else min(power, most)
    return arms.through_armour(target, weapon, power, doublings(who, target))[0]


def _guards(table: Table, who: Combatant) -> tuple[int | None, int | None]:
    """What they would add to a block with their shield, and with their weapon, if they can."""
    weapon, shield = arms.wielded(table.house, who), who.sheet.shield
    cover = (shield.cover or arms.LIKELY_COVER) if isinstance(shield, Shield) else shield
    parries = arms.can_block(weapon) and not lacks(who, block_cost(weapon))
    return (
        _skill(who, Weapon(), "melee") + cover if cover else None,
        _skill(who, weapon, "melee") + reach_bonus(weapon) if parries else None,
    )


def _hits(table: Table, who: Combatant, target: Combatant, weapon: Weapon) -> float:
    """The chance that a plain attack lands."""
    bonus = _skill(who, weapon) + PER_DOUBLING * doublings(who, target)
    guards = [guard for guard in _guards(table, target) if guard is not None]
    if helpless(target) or (weapon.ranged and not weapon.slow):
        return _chance(table, bonus - MOVING, 1)
    if not guards:
        return _chance(table, bonus - MOVING, 1) / 2
    return _chance(table, bonus - max(guards), 2)


def _chance(table: Table, lead: int, rolls: int) -> float:
    """That one roll, or one less another, is no worse than -lead."""
    return _spread(table.house.check_dice, rolls).cdf(lead + 0.5)


@cache
def _spread(dice: str, rolls: int) -> NormalDist:
    pool = read_dice(dice)
    variance = rolls * pool.number * (pool.sides**2 - 1) / 12
    return NormalDist(-(pool.low + pool.high) / 2 if rolls == 1 else 0, variance**0.5 or 0.01)
