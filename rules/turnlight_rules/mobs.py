"""A mob's "same again": the next member repeats what the last one did, with one press."""

from turnlight_rules.order import R
from turnlight_rules.prompts import Option
from turnlight_rules.state import AnyCombatant, Combatant, H, S, T
from turnlight_rules.table import Table

AGAIN, NEXT_ONE = "again", "member"  # Option keys: repeat, or pass to the next member.


def still_a_target(
    table: Table[S, T, H], who: Combatant[S], last: int | None
) -> Combatant[S] | None:
    """The last target, unless they have left or fallen, or it is `who` themself."""
    target = table.fight.get(last)
    return target if target and target is not who and not table.system.is_out(target) else None


def mobs_target(table: Table[S, R, H], who: Combatant[S]) -> Combatant[S] | None:
    """Whom their mob last attacked in this turn, if `who` is yet to act."""
    waiting = who.mob and who.id not in table.state.finished
    return still_a_target(table, who, table.state.struck) if waiting else None


def same_again(who: AnyCombatant, target: AnyCombatant | None, blocked: str = "") -> Option:
    does = f"attacks {target}" if target else "does the same"
    return Option(AGAIN, "Same again", f"{who} {does}", blocked)
