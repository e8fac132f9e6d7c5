"""Range, cover, profile and movement: the picker, and what they do to an attack."""

from copy import deepcopy

from turnlight_rules.prompts import Option
from turnlight_rules.switches import flipped, situation_flips
from turnlight_rules.systems.energy import conditions as tags
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.sheet import Combatant, Fight, Situation, Table
from turnlight_rules.systems.energy.size import PER_DOUBLING, doublings
from turnlight_rules.systems.energy.terms import Term
from turnlight_rules.text import signed

MOVING = 10
HALF_SIZE = -PER_DOUBLING
PER_INCREMENT = -2
_LYING_FLAT_BEYOND = 10  # Metres.
_NONE = Situation()

SWITCHES = {
    "half": "Half cover",
    "most": "¾ cover",
    "full": "Full cover",
    "kneeling": "Kneeling",
    "lying": "Lying",
    "vantage": "From steeply above",
    "oncoming": "Coming straight on",
    "unseen": "Unseen attack",
    "flank": "Past the shield",
    "seen": "Shot seen coming",
    "lobbed": "Lobbed shot",
}
_COVERS = {"half", "most", "full"}
_EXCLUSIVE = (_COVERS, {"kneeling", "lying"}, {"unseen", "seen"})
_DIALS = {  # field: label, question, lowest, highest
    "distance": ("Distance", "Metres to the target", 0, 9999),
    "height": ("Height", "Metres above the target", -999, 999),
    "size": ("Size", "Doublings of the target's size", -6, 6),
    "modifier": ("Modifier", "Added to the attack", -50, 50),
}


def situation_of(fight: Fight, who: Combatant) -> Situation:
    return fight.state.situations.get(who.turn, _NONE)


def describe(situation: Situation) -> list[str]:
    words = [f"{situation.distance} m"] if situation.distance else []
    for field in ("height", "size", "modifier"):
        if amount := getattr(situation, field):
            words.append(f"{field} {signed(amount)}")
    return words + [SWITCHES.get(key, key).lower() for key in situation.switches]


async def set_situation(table: Table, who: Combatant) -> None:
    """It holds for this combatant's attacks until the turn ends."""
    situation = deepcopy(situation_of(table.fight, who))

    def options() -> list[Option]:
        dials = [Option(key, dial[0], str(getattr(situation, key))) for key, dial in _DIALS.items()]
        on = situation.switches
        switches = [Option(key, label, checked=key in on) for key, label in SWITCHES.items()]
        return [dials[0], *switches, *dials[1:]]

    async for key in situation_flips(table, who, "The situation", options, "distance"):
        if key in _DIALS:
            _, text, low, high = _DIALS[key]
            start, id = getattr(situation, key), f"situation.{key}"
            setattr(situation, key, await table.number(who, text, low, high, start, id=id))
        else:
            rivals = next((group for group in _EXCLUSIVE if key in group), ())
            situation.switches = flipped(situation.switches, key, rivals)
        table.state.situations[who.turn] = situation


def number_to_reach(house: House, target: Combatant, situation: Situation) -> int:
    if any(worn.name in tags.STILL for worn in target.tags):
        return 0
    if "oncoming" not in situation.switches:
        if target.has(tags.SPRINTING):
            return house.sprinting_defence
        if target.has(tags.RUNNING):
            return house.running_defence
    return MOVING


def unreachable(weapon: Weapon, situation: Situation) -> str:
    if "full" in situation.switches:
        return "the target has full cover"
    if weapon.range and situation.distance > (limit := weapon.range + situation.height):
        return f"the range limit is {max(0, limit)} m"
    return ""


def has_cover(target: Combatant, situation: Situation) -> bool:
    said = not _COVERS.isdisjoint(situation.switches)
    return said or target.has(tags.COVER) or target.has(tags.HALF_COVER)


def larger(attacker: Combatant, target: Combatant, situation: Situation) -> int:
    return doublings(attacker, target) + situation.size


def to_hit(
    attacker: Combatant, target: Combatant, weapon: Weapon, situation: Situation
) -> list[Term]:
    """Cover and posture shrink the target for the roll alone; true size changes damage too."""
    size = PER_DOUBLING * larger(attacker, target, situation)
    found = [Term(size, "size", attacker.pc and target.pc)]
    if weapon.ranged:
        increment = weapon.scope or attacker.sheet.sight
        found.append(Term(PER_INCREMENT * (situation.distance // increment), "range", attacker.pc))
        found.append(Term(*_profile(target, situation)))
    if "most" in situation.switches:
        found.append(Term(2 * HALF_SIZE, "cover"))
    elif has_cover(target, situation):
        found.append(Term(HALF_SIZE, "cover"))
    return [*found, Term(situation.modifier, "situation")]


def _profile(target: Combatant, situation: Situation) -> tuple[int, str]:
    switches = situation.switches
    if "lying" in switches or (target.has(tags.PRONE) and "kneeling" not in switches):
        flat = "vantage" not in switches and situation.distance > _LYING_FLAT_BEYOND
        return 2 * HALF_SIZE if flat else 0, "lying"
    if "kneeling" in switches or target.has(tags.KNEELING):
        return HALF_SIZE, "kneeling"
    return 2 * HALF_SIZE if "vantage" in switches else 0, "from above"
