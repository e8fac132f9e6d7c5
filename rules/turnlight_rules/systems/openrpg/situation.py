"""The situation: cover belongs to a combatant, terrain to the scene, and position to a pair."""

from turnlight_rules.relations import forget, presumed_target, relate, relation
from turnlight_rules.systems.openrpg.checks import Term, current_tier
from turnlight_rules.systems.openrpg.house import COVER
from turnlight_rules.systems.openrpg.sheet import IN_COVER, PRONE, Combatant, Fight, Table, Weapon
from turnlight_rules.systems.openrpg.weapons import type_of
from turnlight_rules.tags import tag, untag


def terrain(fight: Fight) -> list[str]:
    return list(dict.fromkeys(fight.state.ground + fight.state.terrain))


def advantages(fight: Fight, who: Combatant, target: Combatant | None) -> list[str]:
    """Those named in this turn, and those that still hold against this target."""
    cover = [COVER] if target and target.has(IN_COVER) else []
    kept = relation(fight.state.edges, who, target) or []
    return list(dict.fromkeys(fight.state.advantages + cover + kept))


def on_attack(fight: Fight, who: Combatant, weapon: Weapon, target: Combatant | None) -> list[Term]:
    house, kind = fight.house, type_of(weapon)
    terms = [Term(house.advantages.get(name, 0), name) for name in advantages(fight, who, target)]
    if who.has(PRONE) and kind != "ranged":
        terms.append(Term(house.prone.attack, PRONE))
    if target and target.has(PRONE):
        far = kind in ("ranged", "thrown")
        terms.append(Term(house.prone.shot_at if far else house.prone.struck, "target prone"))
    return terms


def remember(table: Table, who: Combatant, target: Combatant) -> None:
    """What was said of "the target" goes to the one who is attacked."""
    state, house = table.state, table.house
    _place_cover(table, target)
    held = [name for name in advantages(table.fight, who, target) if name in house.positional]
    relate(state.edges, who, target, held)
    tier = current_tier(table.fight, who, target)
    for one, other in ((who, target), (target, who)):
        relate(state.tiers, one, other, None if tier == house.tier else tier)


def turn_is_over(table: Table, who: Combatant | None) -> None:
    state = table.state
    if who and COVER in state.advantages and (target := presumed_target(table, who)):
        _place_cover(table, target)
    state.ground = terrain(table.fight)
    state.tier, state.advantages, state.terrain = "", [], []


def has_moved(table: Table, who: Combatant) -> None:
    forget(table.state.edges, who)
    forget(table.state.tiers, who)
    if untag(who, IN_COVER):
        table.say(f"{who} leaves cover")


def _place_cover(table: Table, target: Combatant) -> None:
    if COVER in table.state.advantages:
        table.state.advantages.remove(COVER)
        if not target.has(IN_COVER):
            tag(target, IN_COVER)
