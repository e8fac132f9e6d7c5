"""Changing a campaign's members and monsters. `which` is the campaign; empty is the chosen one."""

from collections.abc import Iterable
from typing import Literal

from turnlight_device.campaign.condition import ALONE, amend, standing
from turnlight_device.campaign.model import MONSTER, Campaign, named, sheet_of
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.canonical import canonical_entry, written
from turnlight_device.files.found import Fields, listed
from turnlight_device.folders import locked
from turnlight_device.operations.errors import check_unchanged
from turnlight_device.operations.renaming import following_renames, uses
from turnlight_rules.corrections import RemoveTag, Set
from turnlight_rules.errors import Refused
from turnlight_rules.fields import describe, field_names, read_value
from turnlight_rules.state import Condition
from turnlight_rules.systems import load_system

RosterPart = Literal["party", "monsters"]


def add(campaigns: Campaigns, which: str, part: RosterPart, entries: list[Fields]) -> list[str]:
    """Nobody who is there is replaced. Returns the names of those who were."""
    there = []
    with campaigns.editing(which) as campaign:
        for entry in entries:
            if named(getattr(campaign, part), entry.get("name", "")):
                there.append(entry["name"])
            else:
                (campaign.put_member if part == "party" else campaign.put_monster)(entry)
        if not entries:
            raise Refused("there is nobody to add")
        if len(there) == len(entries):
            raise Refused(f"the campaign already has {listed(there)}")
    return there


def change(
    campaigns: Campaigns,
    which: str,
    part: RosterPart,
    name: str,
    changes: Fields,
    was: Fields | None = None,
) -> None:
    """None empties a field. A member's may be a path, such as weapons.bow.ammo.

    `was` holds the entry as the GM's form showed it.
    """
    with following_renames(campaigns, which), campaigns.editing(which) as campaign:
        entry = campaign.member(name) if part == "party" else campaign.monster(name)
        check_unchanged(shown(campaign, entry), was, changes)
        figures = _figures(campaign, changes) if part == "party" else {}
        if figures:
            # Through the rules, so that a wound leaves the maximum as it was.
            amend(campaign, name, *(Set([ALONE], *figure) for figure in figures.items()))
        for field in (field for field in changes if field not in figures):
            entry[field] = changes[field]
            if entry[field] is None:
                del entry[field]


def shown(campaign: Campaign, entry: Fields) -> Fields:
    """As a form holds it."""
    return canonical_entry(load_system(campaign.system), sheet_of(entry))


def change_rules(
    campaigns: Campaigns, which: str, rules: Fields, was: Fields | None = None
) -> None:
    """With `was`, what the GM's form showed, only the rules that differ from it are stored."""
    with campaigns.editing(which) as campaign:
        now = rules_of(campaign)
        changes = {key: new for key, new in rules.items() if was is None or new != was.get(key)}
        check_unchanged(now, was, changes)
        for key, value in changes.items():
            if key == "condition":
                value = read_value(describe(list[Condition]), value or [], key)
            setattr(campaign, key, value)


def rules_of(campaign: Campaign) -> Fields:
    house = written(load_system(campaign.system).house, campaign.house)
    rules = {"level": campaign.level, "timer": campaign.timer, "house": house}
    return rules | {"pace": campaign.pace, "condition": campaign.conditions() or None}


def put(campaigns: Campaigns, which: str, part: RosterPart, fields: Fields) -> str | None:
    """Change the one of that name, and return the name; if there is none, add them."""
    with locked(campaigns.data):
        if old := named(getattr(campaigns.load(which), part), fields["name"]):
            change(campaigns, which, part, old["name"], fields | {"name": old["name"]})
            return str(old["name"])
        add(campaigns, which, part, [fields])
    return None


def _figures(campaign: Campaign, changes: Fields) -> Fields:
    system = load_system(campaign.system)
    kept = set(field_names(system.sheet)) - set(system.fleeting)
    return {
        field: value
        for field, value in changes.items()
        if "." in field or (field in kept and isinstance(value, int | float))
    }


def take_off(campaigns: Campaigns, which: str, name: str, tag: str) -> None:
    with campaigns.editing(which) as campaign:
        worn = standing(campaign, campaign.member(name)).tags
        amend(
            campaign, name, RemoveTag([ALONE], next((t.name for t in worn if t.label == tag), tag))
        )


def remove(campaigns: Campaigns, which: str, part: RosterPart, name: str) -> str:
    """Returns what to tell the GM."""
    with campaigns.editing(which) as campaign:
        if part == "party":
            campaign.remove_member(name)
            return f"Removed {name}"
        used = [item.name for item, _ in uses(campaigns, campaign, MONSTER, campaign.monster(name))]
        campaign.remove_monster(name)
    return f"Removed {name}" + (f", which now has no figures in {listed(used)}" if used else "")


def mark_absent(campaigns: Campaigns, which: str, names: Iterable[str], absent: bool) -> None:
    with campaigns.editing(which) as campaign:
        for name in names:
            campaign.set_absent(name, absent)
