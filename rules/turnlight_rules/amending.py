"""Changing a past damage or healing, and keeping what followed.

The wounds since are played on a copy of the combatant twice, as they were and as amended. The
difference between the two copies is then made to the real one, so overkill comes out right.
"""

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from msgspec.structs import asdict, replace

from turnlight_rules import limits
from turnlight_rules.corrections import Amend
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_names
from turnlight_rules.frame import thaw, thaw_combatant
from turnlight_rules.state import AnyCombatant, Line, Wound
from turnlight_rules.table import Table


class PastWound(NamedTuple):
    wound: Wound  # With its amount as last amended.
    amended: bool
    secret: bool
    chapter: str  # Such as "Round 2".


def past_wounds(log: Iterable[Line]) -> list[PastWound]:
    """From a log that runs backwards; the latest first."""
    found: dict[int, PastWound] = {}
    chapter = ""
    for line in reversed(list(log)):
        chapter = line.text if line.chapter else chapter
        if line.wound and line.wound.before:
            found[line.wound.id] = PastWound(line.wound, False, line.secret, chapter)
        elif line.wound and (first := found.get(line.wound.id)):
            wound = replace(first.wound, amount=line.wound.amount)
            found[wound.id] = first._replace(wound=wound, amended=True)
    return list(found.values())[::-1]


def last_damage(past: list[PastWound], who: AnyCombatant) -> Wound:
    theirs = (one.wound for one in past if one.wound.who == who.id and not one.wound.healing)
    if wound := next(theirs, None):
        return wound
    raise Refused(f"the log has no damage to {who}")


def amendment(moment: Moment, past: list[PastWound], id: int, amount: int) -> Amend:
    wound = next((one.wound for one in past if one.wound.id == id), None)
    if wound is None or (who := moment.fight.get(wound.who)) is None:
        raise Refused("that is no longer in the log, or they have left the fight")
    if not 0 <= amount <= limits.NUMBER:
        raise Refused(f"the amount must be from 0 to {limits.NUMBER}, not {amount}")
    theirs = [one for one in reversed(past) if one.wound.who == who.id]
    # A wound that came after an amended one remembers the combatant as they no longer were.
    since = [
        one.wound for one in dropwhile(lambda one: not (one.amended or one.wound.id == id), theirs)
    ]
    changed = replace(wound, amount=amount, before=b"")
    was = _after(moment, who, since[0].before, since)
    now = _after(moment, who, since[0].before, [changed if one.id == id else one for one in since])
    old, new = dict(_figures(was)), dict(_figures(now))
    shifts = {path: new[path] - old[path] for path in old if new.get(path, old[path]) != old[path]}
    had, has = ({worn.name for worn in one.tags} for one in (was, now))
    timed = {worn.name for worn in now.tags if worn.until}  # Their end may since have come.
    gained = sorted(has - had - timed)
    return Amend([who.id], changed, wound.amount, shifts, gained, sorted(had - has))


def _after(moment: Moment, who: AnyCombatant, before: bytes, wounds: list[Wound]) -> AnyCombatant:
    system = moment.system
    table = Table(system, thaw(system, moment.frame.now))
    twin = thaw_combatant(system, before)
    for field in field_names(system.sheet):  # A limit may have been given only since.
        is_limit = field.startswith("max_") or field in system.wound_limits
        if is_limit and getattr(twin.sheet, field) is None:
            setattr(twin.sheet, field, getattr(who.sheet, field))
    system.prepare(twin, table.house)
    table.fight.combatants = [twin if one.id == who.id else one for one in table.fight.combatants]
    for wound in (one for one in wounds if one.amount):
        kind = wound.kind or next(iter(system.damage_kinds), "")
        (system.heal if wound.healing else system.hurt)(table, twin, wound.amount, kind)
    return twin


def _figures(who: AnyCombatant) -> Iterator[tuple[str, int]]:
    for field, value in asdict(who.sheet).items():
        if type(value) is int:
            yield field, value
        elif isinstance(value, dict):
            yield from ((f"{field}.{key}", one) for key, one in value.items() if type(one) is int)
