"""What holds from one combatant towards another until either moves, such as a flank or a range."""

from typing import TypeVar

from turnlight_rules.mobs import still_a_target
from turnlight_rules.state import AnyCombatant, Combatant, H, S, T
from turnlight_rules.table import Table

V = TypeVar("V")
Relations = dict[int, dict[int, V]]  # By the ids of the one and of the other.


def relation(known: Relations[V], who: AnyCombatant, other: AnyCombatant | None) -> V | None:
    return known.get(who.id, {}).get(other.id) if other else None


def relate(known: Relations[V], who: AnyCombatant, other: AnyCombatant, value: V | None) -> None:
    """A value that is empty ends the relation."""
    if value:
        known.setdefault(who.id, {})[other.id] = value
    else:
        known.get(who.id, {}).pop(other.id, None)


def forget(known: Relations[V], mover: AnyCombatant) -> None:
    known.pop(mover.id, None)
    for others in known.values():
        others.pop(mover.id, None)


def presumed_target(table: Table[S, T, H], who: Combatant[S]) -> Combatant[S] | None:
    """Whom "the target" means before one is chosen: their last, or the only foe in sight."""
    last = still_a_target(table, who, who.target)
    if last and not last.hidden:
        return last
    foes = [one for one in table.standing() if one.side != who.side and not one.hidden]
    return foes[0] if len(foes) == 1 else None
