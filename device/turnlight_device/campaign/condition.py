"""A character's condition as nested tables: comparing two, and writing one into the roster.

A path into one is a key such as weapons.Bow.ammo. A value of None is one that isn't there.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any
from urllib.parse import unquote

import msgspec

from turnlight_device.campaign.model import Campaign, as_combatant
from turnlight_device.files.found import Fields
from turnlight_rules.corrections import Correction
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import field_names, plain
from turnlight_rules.state import AnyCombatant
from turnlight_rules.system import AnySystem
from turnlight_rules.text import for_gm

ALONE = 1
TAGS = ("lasting", "tags")
OWN = ("name", "seat", "dice", "minor_dice", "orders")
COMMON = (*OWN, *TAGS)  # What a condition holds beside the sheet.


def condition(system: AnySystem, who: AnyCombatant) -> Fields:
    """All that could outlast a fight. A tag with an end of its own can't."""
    fields: Fields = {name: value for name in OWN if (value := getattr(who, name))}
    if who.minor_dice == "device":
        del fields["minor_dice"]
    for key, value in plain(who.sheet).items():
        if key not in system.fleeting and value != []:
            fields[key] = _by_name(value)
    worn = [tag for tag in who.tags if tag.lasting or not tag.until]
    return fields | {
        "lasting": {tag.label: True for tag in worn if tag.lasting},
        "tags": {tag.label: True for tag in worn if not tag.lasting},
    }


def standing(campaign: Campaign, member: Fields) -> AnyCombatant:
    """A member as they would enter a fight."""
    try:
        return campaign.table(as_combatant(member)).fight.combatants[0]
    except BadFile as error:
        raise Refused(f"{member['name']}: {getattr(error, 'reason', error)}") from None


def own_condition(campaign: Campaign, who: AnyCombatant) -> Fields:
    """Less the tags that follow from the figures, such as down: the rules put those on again."""
    bare = campaign.table()
    twin = msgspec.structs.replace(who, sheet=deepcopy(who.sheet), tags=[], side="pc")
    bare.system.prepare(twin, bare.house)
    bare.fight.combatants.append(twin)
    bare.system.joined(bare, twin)
    fields = condition(bare.system, who)
    for tag in twin.tags:
        if tag.name not in bare.system.keeps_tags:
            fields["tags"].pop(tag.name, None)
    return fields


def differences(old: Fields, new: Fields, inside: str = "") -> Iterator[tuple[str, Any, Any]]:
    for key in new | old:
        path = inside + key.replace("%", "%25").replace(".", "%2E")
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from differences(before, after, f"{path}.")
        elif before != after:
            yield path, before, after


def steps(path: str) -> list[str]:
    return [unquote(step) for step in path.split(".")]


def at(fields: Fields, path: str) -> Any:
    value: Any = fields
    for step in steps(path):
        value = value.get(step) if isinstance(value, dict) else None
    return value


def patched(fields: Fields, values: dict[str, Any]) -> Fields:
    fields = deepcopy(fields)
    for path, value in values.items():
        *outer, last = steps(path)
        holder = fields
        for step in outer:
            if not isinstance(holder.get(step), dict):
                holder[step] = {}
            holder = holder[step]
        if value is None:
            holder.pop(last, None)
        else:
            holder[last] = value
    return fields


def is_spent(system: AnySystem, path: str) -> bool:
    """Whether play wears it down or runs it up, as it does hit points and not their maximum."""
    return steps(path)[0] in system.keeps and not path.startswith("max_")


def combined(system: AnySystem, path: str, base: Fields, held: Fields, new: Fields) -> Any:
    """A value of `new`. If a rest or a fight has moved it in `held` too, the two changes add up."""
    before, now, after = (at(one, path) for one in (base, held, new))
    if not (is_spent(system, path) and all(type(one) is int for one in (before, now, after))):
        return after
    total = now + after - before
    most_before, most_now, most = (at(one, f"max_{path}") for one in (base, held, new))
    if all(type(one) is int for one in (most_before, most_now, most)):
        if most == most_before:
            most = most_now
        else:  # A level that was entered on both sides counts once.
            total -= most_now - most_before if now != before else 0
        total = min(total, most)
    elif (magazine := at(held, f"{path.removesuffix('ammo')}magazine")) and now != before:
        total = min(total, magazine)
    return max(total, min(0, now, after))


def store(campaign: Campaign, member: Fields, wanted: Fields) -> None:
    """Change as few of a member's written fields as will give that condition."""
    was = standing(campaign, member)
    # Writing one field can move another: a wounded hp is taken for the maximum, if none is given.
    for _ in range(2):
        now = own_condition(campaign, standing(campaign, member))
        for key in dict.fromkeys(steps(path)[0] for path, _, _ in differences(now, wanted)):
            value = wanted.get(key)
            if value is not None and (key in TAGS or isinstance(value, dict)):
                value = _as_written(was, key, value)
            if value is None or value == []:
                member.pop(key, None)
            elif key in (*COMMON, *field_names(type(was.sheet))):
                member[key] = value
    _shorten(campaign, member, was)


def amend(campaign: Campaign, name: str, *corrections: Correction) -> None:
    """Correct a member as in a fight, so that the rules follow through. Their id is ALONE."""
    member = campaign.member(name)
    table = campaign.table(as_combatant(member))
    try:
        for correction in corrections:
            correction.apply(table)
    except Refused as error:
        raise Refused(for_gm(str(error))) from None
    store(campaign, member, own_condition(campaign, table.fight.combatants[0]))


def _shorten(campaign: Campaign, member: Fields, was: AnyCombatant) -> None:
    """A weapon that was written out in full loses its defaults again."""
    sheet = standing(campaign, member).sheet
    short = msgspec.to_builtins(sheet)
    for key, value in short.items():
        changed = getattr(sheet, key) != getattr(was.sheet, key)
        if changed and key in member and isinstance(value, list | dict):
            member[key] = value


def _as_written(who: AnyCombatant, key: str, value: Fields) -> Any:
    if key in TAGS:
        return list(value)
    if isinstance(getattr(who.sheet, key, None), list):
        return [{"name": name} | item for name, item in value.items()]
    return value


def _by_name(value: Any) -> Any:
    """Weapons change places as they are drawn, so they are known by name."""
    if not (isinstance(value, list) and all(isinstance(item, dict) for item in value)):
        return value
    items: Fields = {}
    for position, item in enumerate(value, 1):
        items[f"{item['name']} {position}" if item["name"] in items else item["name"]] = item
    return items
