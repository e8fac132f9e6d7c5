"""Turning the combatants of some fight into members and monsters that will serve in any."""

import re
from typing import NamedTuple

from turnlight_device.campaign.model import MEMBER, Campaign, named, tidy
from turnlight_device.campaign.resting import LONGEST
from turnlight_device.files.found import Fields
from turnlight_device.names import numbered, who_key
from turnlight_rules.errors import BadFile
from turnlight_rules.systems import load_system

_SCENE = ("count", "mob", "surprised", "tags", "temp_hp", "owner", "needs", "lasts")
_NUMBER = re.compile(r" \d+$")


class Candidate(NamedTuple):
    entry: Fields  # As it would be stored.
    pc: bool  # In the file.
    dropped: Fields  # What the file says of that one fight.
    fits: bool  # It is of the right side, and new.
    problem: str = ""  # Why it can't be taken.


def unhurt(campaign: Campaign, entry: Fields) -> Fields:
    """Less its wounds, its initiative and its part in one scene."""
    system = load_system(campaign.system)
    sheet = {key: value for key, value in entry.items() if key not in (*_SCENE, *system.fleeting)}
    for key in system.keeps:
        if f"max_{key}" in sheet:
            sheet[key] = sheet.pop(f"max_{key}")
    # Where wounds count upwards, they are whatever rest would take away.
    table = campaign.table(sheet)
    who, blank = table.fight.combatants[0], system.sheet()
    system.rest(table, who, LONGEST)
    counters = [key for key in system.keeps if getattr(blank, key) == 0]
    mended = [key for key in counters if getattr(who.sheet, key) == 0]
    return {key: value for key, value in sheet.items() if key not in mended}


def candidates(campaign: Campaign, kind: str, entries: list[Fields]) -> list[Candidate]:
    """Each kind of combatant once: Goblin 1 and Goblin 2 are a Goblin, if their sheets agree."""
    entries = [tidy(entry, campaign.field_names()) for entry in entries]
    offered: dict[str, Candidate] = {}
    names = {who_key(entry["name"]) for entry in entries}
    for entry in entries:
        pc = entry.get("side", "pc" if entry.get("seat") else "npc") == "pc"
        try:
            sheet, problem = unhurt(campaign, entry), ""
        except BadFile as error:  # Under the campaign's house rules.
            sheet, problem = entry, str(getattr(error, "reason", error))
        unfit = ("side", "hidden") if kind == MEMBER else ("side", "seat", "dice")
        sheet = {key: value for key, value in sheet.items() if key not in unfit}
        kin = _NUMBER.sub("", entry["name"])
        several = not pc and sum(f"{who_key(kin)} {n}" in names for n in range(1, 10)) > 1
        for name in numbered(kin if several else entry["name"]):
            sheet = sheet | {"name": name}
            if who_key(name) not in offered or offered[who_key(name)].entry == sheet:
                break
        dropped = {
            k: v for k, v in entry.items() if sheet.get(k) != v and k not in ("name", "side")
        }
        dropped = {key: value for key, value in dropped.items() if not key.startswith("max_")}
        if named(campaign.rosters()[kind], name):
            problem = "the campaign already has that name"
        fits = pc == (kind == MEMBER) and not problem
        offered.setdefault(who_key(name), Candidate(sheet, pc, dropped, fits, problem))
    return list(offered.values())
