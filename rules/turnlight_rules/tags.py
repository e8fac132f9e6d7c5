"""Tags, and the moments at which they end."""

from collections.abc import Callable
from math import ceil

from turnlight_rules import effects
from turnlight_rules.state import SURPRISED, AnyCombatant, AnyFight, Tag, Until
from turnlight_rules.table import AnyTable


def tag(who: AnyCombatant, name: str, until: Until | None = None, *, lasting: bool = False) -> None:
    """Put a tag on, or give the one that is there a new end."""
    if worn := find_tag(who, name):
        worn.until, worn.lasting = until, lasting or worn.lasting
    else:
        who.tags.append(Tag(name, until, lasting))


def put_on(table: AnyTable, who: AnyCombatant, written: str, *, lasting: bool = False) -> Tag:
    """A tag as a person names it, such as "Frightened 2", with what its condition does."""
    known = effects.conditions(table.system, table.fight)
    name, _, figure = written.rpartition(" ")
    value = int(figure) if figure.isdecimal() and name.casefold() in known else None
    name = written if value is None else name
    condition = known.get(name.casefold())
    spelled = (*table.system.tags, *table.system.out_tags, SURPRISED)
    name = condition.name if condition else name.casefold() if name.casefold() in spelled else name
    if not (worn := find_tag(who, name)):
        who.tags.append(
            worn := Tag(name, effect=condition, value=condition.value if condition else None)
        )
    worn.lasting = worn.lasting or lasting or bool(condition and condition.lasting)
    worn.value = worn.value if value is None else value
    return worn


def outlasts(table: AnyTable, one: Until, other: Until) -> bool:
    system, fight = table.system, table.fight
    active, coming = system.active(fight), system.coming(fight)
    turns = [*(turn for turn in coming if turn != active), active]

    def when(until: Until) -> tuple[float, int, bool]:
        place = turns.index(until.turn) if until.turn in turns else len(turns)
        return until.count if until.clock is None else until.clock, place, until.edge == "end"

    return (one.clock is None) == (other.clock is None) and when(one) > when(other)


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

    effects.act(table, turn, "start")
    _expire(table, over)


def turn_ends(table: AnyTable, turn: int) -> None:
    effects.act(table, turn, "end")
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
        return worn.label
    left = until.count if until.clock is None else f"{ceil(until.clock - now)} s"
    return f"{worn.name} {left}" if worn.value is None else f"{worn.label} ({left})"


def _expire(table: AnyTable, over: Callable[[Until], bool]) -> None:
    for who in list(table.fight.combatants):
        for worn in [worn for worn in who.tags if worn.until and over(worn.until)]:
            effects.end(table, who, worn)
