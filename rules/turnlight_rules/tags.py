"""Tags, and the moments at which they end."""

from collections.abc import Callable
from math import ceil

from turnlight_rules.state import AnyCombatant, AnyFight, Tag, Until
from turnlight_rules.table import AnyTable


def tag(who: AnyCombatant, name: str, until: Until | None = None, *, lasting: bool = False) -> None:
    """Put a tag on, or give the one that is there a new end."""
    if worn := find_tag(who, name):
        worn.until, worn.lasting = until, lasting or worn.lasting
    else:
        who.tags.append(Tag(name, until, lasting))


def untag(who: AnyCombatant, name: str) -> bool:
    """Take a tag off; true if it was there."""
    if worn := find_tag(who, name):
        who.tags.remove(worn)
    return worn is not None


def find_tag(who: AnyCombatant, name: str) -> Tag | None:
    return next((worn for worn in who.tags if worn.name.casefold() == name.casefold()), None)


def turn_starts(table: AnyTable, turn: int) -> None:
    """Call this for every turn that begins or would have begun, and with ROUND for a round."""

    def over(until: Until) -> bool:
        if until.turn != turn or until.clock is not None:
            return False
        until.count -= 1
        # Below zero, the turn it was to end with was put off and never finished.
        return until.count < 0 or (until.count == 0 and until.edge == "start")

    _expire(table, over)


def turn_ends(table: AnyTable, turn: int) -> None:
    _expire(table, lambda until: until.turn == turn and until.clock is None and until.count <= 0)


def clock_reaches(table: AnyTable, now: float) -> None:
    _expire(table, lambda until: until.clock is not None and until.clock <= now)


def awaited_turns(fight: AnyFight) -> set[int]:
    """The turns that some tag ends with. Their places must outlive their owners."""
    return {worn.until.turn for who in fight.combatants for worn in who.tags if worn.until}


def pill(worn: Tag, now: float) -> str:
    """A tag as the screen shows it. Whose turn it ends with could be a secret, so it isn't said."""
    until = worn.until
    if until is None or not until.counted:
        return worn.name
    left = until.count if until.clock is None else f"{ceil(until.clock - now)} s"
    return f"{worn.name} {left}"


def _expire(table: AnyTable, over: Callable[[Until], bool]) -> None:
    for who in table.fight.combatants:
        for worn in [worn for worn in who.tags if worn.until and over(worn.until)]:
            who.tags.remove(worn)
            table.system.tag_ended(table, who, worn.name)
