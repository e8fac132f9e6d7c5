"""What is remembered of how two combatants stand to each other."""

from msgspec.structs import replace

from turnlight_rules.relations import relate, relation
from turnlight_rules.systems.energy.sheet import Bearing, Combatant, Fight

_UNKNOWN = Bearing()


def bearing(fight: Fight, who: Combatant, other: Combatant) -> Bearing:
    return relation(fight.state.bearings, who, other) or _UNKNOWN


def remember(fight: Fight, who: Combatant, other: Combatant, new: Bearing) -> None:
    """Distance, height and size hold both ways. Facing and vantage are `who`'s alone."""
    if new == bearing(fight, who, other):
        return
    theirs = bearing(fight, other, who).switches
    back = replace(new, height=-new.height, size=-new.size, switches=theirs)
    relate(fight.state.bearings, who, other, new)
    relate(fight.state.bearings, other, who, back)


def set_distance(fight: Fight, who: Combatant, other: Combatant, metres: int) -> None:
    remember(fight, who, other, replace(bearing(fight, who, other), distance=metres, moved=False))


def adjoin(fight: Fight, who: Combatant, other: Combatant) -> None:
    """They have come to blows, whatever the distance was."""
    if bearing(fight, who, other).distance is not None:
        set_distance(fight, who, other, 0)


def has_moved(fight: Fight, who: Combatant) -> None:
    """Their distances are in doubt, and nobody is past a shield any more."""
    bearings = fight.state.bearings
    for other in bearings.get(who.id, {}):
        for one in (bearings[who.id][other], bearings[other][who.id]):
            one.moved, one.switches = True, [key for key in one.switches if key != "flank"]


def likely_distance(fight: Fight, who: Combatant, target: Combatant) -> int:
    """For a pair not yet measured: as for their mob, or for the ally whose attack they join."""
    beside = [*fight.sharing(who.turn), *fight.sharing(fight.state.active)]
    known = (
        bearing(fight, ally, foe).distance
        for foe in (target, *fight.sharing(target.turn))
        for ally in beside
        if ally.side == who.side and ally.id in fight.state.bearings
    )
    return next((metres for metres in known if metres), 0)
