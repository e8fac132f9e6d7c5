"""The bestiary: filling it, and giving its sheets to those who come by their name."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from turnlight_device.campaign.model import Campaign, entries_of, linked, sheet_of, tidy
from turnlight_device.campaign.mustering import system_of
from turnlight_device.files import bestiary
from turnlight_device.files.bestiary import Bestiary
from turnlight_device.files.found import Fields, listed
from turnlight_device.files.monsters.monster import LINK, Monster, filled, find
from turnlight_device.folders import locked
from turnlight_device.names import who_key
from turnlight_rules.encounter import Encounter
from turnlight_rules.errors import Refused, did_you_mean
from turnlight_rules.fields import field_names, quoted
from turnlight_rules.roster import MEMBER_ID, CommonFields
from turnlight_rules.state import AnyCombatant
from turnlight_rules.text import counted

_DOUBTS = 5  # Each is a look through every name.


class Sorted(NamedTuple):
    """How some monsters stand to those that are stored."""

    new: list[Monster]
    same: list[Monster]
    differing: list[tuple[Monster, Monster]]  # The stored one, and the other.


def compare(data: Path, monsters: Iterable[Monster]) -> Sorted:
    """Of two with one name, the first is taken for stored."""
    known = {(one.system, who_key(one.name)): one for one in bestiary.everything(data)}
    found = Sorted([], [], [])
    for one in monsters:
        if (old := known.setdefault((one.system, who_key(one.name)), one)) is one:
            found.new.append(one)
        elif replace(old, source=one.source) == one:
            found.same.append(one)
        else:
            found.differing.append((old, one))
    return found


def store(
    data: Path, monsters: list[Monster], overwrite: bool = False, advice: str = ""
) -> list[str]:
    """All or none. Returns what was done, a line each. `advice` tells how to overwrite."""
    with locked(data):
        new, same, differing = compare(data, monsters)
        others = [one for _, one in differing]
        bestiary.put(data, new + others if overwrite else new)
    told = [f"Stored {counted(len(new), 'monster')} in the bestiary"] if new else []
    told += [f"Already stored: {counted(len(same), 'monster')}"] if same else []
    if others:
        some, names = counted(len(others), "monster"), listed(one.name for one in others)
        kept = f"Kept the bestiary's own for {some} of the same name: {names}{advice}"
        told.append(f"Replaced {some}: {names}" if overwrite else kept)
    bases = {one.base: Bestiary(data, one.system) for one in monsters if one.base}
    if missing := [base for base, stored in bases.items() if not stored.get(base)]:
        told.append(f"Some are variations of what the bestiary lacks; import {listed(missing)} too")
    return told


def delete(data: Path, system: str, name: str) -> str:
    """A monster, or all that came from the file of that name. Returns what was done."""
    kept = Bestiary(data, system)
    every = kept.search()
    names = [one.name for one in every if who_key(one.name) == who_key(name)]
    names = names or [one.name for one in every if who_key(one.source) == who_key(name)]
    if not names:
        hint = did_you_mean(name, {text for one in every for text in (one.name, one.source)})
        raise Refused(f"the bestiary has no monster or file called {quoted(name)}{hint}")
    kept.delete(names)
    return f"Deleted {names[0] if len(names) == 1 else counted(len(names), 'monster')}"


def with_sheet(data: Path, system: str, fields: Fields, campaign: Campaign | None) -> Fields:
    """A campaign's own members and monsters win. Raises Refused if the bestiary won't open."""
    own = linked(campaign.monsters, str(tidy(fields).get("name"))) if campaign else None
    has_figures = own and sheet_of(own).keys() - set(field_names(CommonFields))
    if LINK not in fields and (MEMBER_ID in fields or has_figures):
        return fields
    return filled(fields, Bestiary(data, system).get)


def with_sheets(data: Path, encounter: Encounter, campaign: Campaign | None) -> Encounter:
    system = system_of(encounter)
    if Bestiary(data, system).is_empty():
        return encounter
    entries = [with_sheet(data, system, entry, campaign) for entry in entries_of(encounter)]
    return tidy(encounter) | {"combatant": entries}


def misspelt(data: Path, system: str, names: Iterable[str]) -> list[str]:
    """Notes on names that found no sheet, but nearly did."""
    wanted = list(names)[:_DOUBTS]
    known = [one.name for one in Bestiary(data, system).search()] if wanted else []
    hints = ((name, did_you_mean(name, known)) for name in wanted)
    return [f"the bestiary has no {quoted(name)}{hint}" for name, hint in hints if hint]


def stat_block(data: Path, system: str, who: AnyCombatant) -> str:
    """As text; empty if the bestiary has none for them."""
    name = getattr(who.sheet, LINK, "" if who.pc else who.kin or who.name)
    monster = find(name, Bestiary(data, system).get) if name else None
    return monster.text if monster else ""
