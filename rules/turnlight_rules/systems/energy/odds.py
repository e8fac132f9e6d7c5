"""What size, range, cover, profile and movement do to an attack."""

from turnlight_rules.systems.energy import conditions as tags
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.sheet import Combatant, Situation
from turnlight_rules.systems.energy.size import PER_DOUBLING, doublings
from turnlight_rules.systems.energy.terms import Term

MOVING = 10
HALF_SIZE = -PER_DOUBLING
PER_INCREMENT = -2
_LYING_FLAT_BEYOND = 10  # Metres.


def number_to_reach(house: House, target: Combatant, situation: Situation) -> int:
    if any(worn.name in tags.STILL for worn in target.tags):
        return 0
    if "oncoming" not in situation.switches:
        if target.has(tags.SPRINTING):
            return house.sprinting_defence
        if target.has(tags.RUNNING):
            return house.running_defence
    return MOVING


def has_cover(situation: Situation) -> bool:
    return any(key in situation.switches for key in ("half", "most", "full"))


def larger(attacker: Combatant, target: Combatant, situation: Situation) -> int:
    return doublings(attacker, target) + situation.size


def to_hit(
    attacker: Combatant, target: Combatant, weapon: Weapon, situation: Situation
) -> list[Term]:
    """Cover and posture shrink the target for the roll alone; true size changes damage too."""
    size = PER_DOUBLING * larger(attacker, target, situation)
    found = [Term(size, "size", attacker.pc and target.pc)]
    if weapon.ranged:
        increments = situation.distance // (weapon.scope or attacker.sheet.sight)
        found += [Term(PER_INCREMENT * increments, "range", attacker.pc), _profile(situation)]
    if has_cover(situation):
        found.append(Term(HALF_SIZE * (2 if "most" in situation.switches else 1), "cover"))
    return [*found, Term(situation.modifier, "situation")]


def _profile(situation: Situation) -> Term:
    switches = situation.switches
    if "kneeling" in switches and "lying" not in switches:
        return Term(HALF_SIZE, "kneeling")
    if "lying" in switches:
        flat = "vantage" not in switches and situation.distance > _LYING_FLAT_BEYOND
        return Term(2 * HALF_SIZE if flat else 0, "lying")
    return Term(2 * HALF_SIZE if "vantage" in switches else 0, "from above")
