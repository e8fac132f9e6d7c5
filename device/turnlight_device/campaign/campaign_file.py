"""Reading a campaign's TOML file, and naming the line of each mistake."""

from collections.abc import Callable
from typing import Literal

import msgspec
from msgspec.structs import replace

from turnlight_device.campaign.model import (
    ABSENT,
    ID,
    MEMBER,
    MONSTER,
    Campaign,
    Heading,
    Reviewed,
    as_combatant,
    give_ids,
    is_absent,
    tidy,
)
from turnlight_device.decoding import decode
from turnlight_device.files import toml_file
from turnlight_device.files.found import Fields, check_size
from turnlight_device.names import who_key
from turnlight_rules import limits
from turnlight_rules.encounter import BadEncounter, stray_field
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import BadField, describe, field_names, quoted, read, read_value
from turnlight_rules.systems import load_system

FORMAT = 2
_TABLES = ("house", "member", "monster", "reviewed", "removed")


def parse(content: bytes, name: str) -> Campaign:
    """Raises Refused. `name` serves if the file gives none."""
    check_bytes(content)
    _, fields, explain = toml_file.load(decode(content)[0])
    if not fields:
        raise Refused("it is empty; a campaign needs a name, or a [[member]]")
    return checked(fields, name, explain)


def check_bytes(content: bytes) -> None:
    if len(content) > limits.ENCOUNTER_BYTES:
        raise Refused(f"its size is over the limit of {limits.ENCOUNTER_BYTES >> 20} MB")


def rechecked(campaign: Campaign, before: Campaign | None = None) -> Campaign:
    """As its file would be read. Monsters that are as they were `before` need no second check."""
    same_rules = before and (before.system, before.house) == (campaign.system, campaign.house)
    sound = before.monsters if before and same_rules else []
    if sound and sound == campaign.monsters:
        return replace(rechecked(replace(campaign, monsters=[])), monsters=sound)
    return checked(toml_file.without_none(msgspec.to_builtins(fields_of(campaign))), "")


def checked(written: Fields, name: str, explain: Callable[[BadEncounter], str] = str) -> Campaign:
    check_size(written, 0)
    try:
        return _campaign(tidy(written), name)
    except BadField as error:
        raise Refused(explain(BadEncounter(str(error), error.where))) from None
    except BadEncounter as error:
        raise Refused(explain(error)) from None


def fields_of(campaign: Campaign) -> Fields:
    """What its file holds, in order."""
    heading = Heading(*(getattr(campaign, name) for name in field_names(Heading)))
    removed = {kind: ids for kind, ids in campaign.removed.items() if ids}
    reviewed = msgspec.to_builtins(campaign.reviewed)
    tables = (campaign.house, campaign.party, campaign.monsters, reviewed, removed)
    renamed = any(ID in one for one in (*campaign.party, *campaign.monsters))
    newer = renamed or removed or campaign.pace or campaign.condition
    fields: Fields = {"format": FORMAT if newer else 1}  # The oldest that can hold it.
    fields |= {"name": campaign.name, "system": campaign.system} | msgspec.to_builtins(heading)
    fields |= {key: table for key, table in zip(_TABLES, tables, strict=True) if table}
    return fields


def _campaign(fields: Fields, name: str) -> Campaign:
    toml_file.check_format(fields.pop("format", FORMAT), FORMAT)
    known = (*field_names(Heading), *_TABLES)
    for key in fields:
        if key in ("combatant", "party"):
            raise BadField("each of the party starts with [[member]]", key)
        if key not in known:
            raise stray_field(key, known, fields)
    heading = read(Heading, {key: fields[key] for key in fields if key not in _TABLES})
    try:
        system = load_system(heading.system).id
    except Refused as error:
        raise BadField(str(error), "system") from None
    campaign = Campaign(heading.name or name, system, heading.level, heading.timer, heading.rested)
    campaign.pace, campaign.condition = heading.pace, heading.condition
    campaign.house = fields.get("house", {})
    campaign.table()
    campaign.party = _entries(campaign, fields, MEMBER, limits.COMBATANTS)
    campaign.monsters = _entries(campaign, fields, MONSTER, limits.ENTRIES)
    try:
        campaign.reviewed = msgspec.convert(fields.get("reviewed", []), list[Reviewed])
    except msgspec.ValidationError as error:
        raise BadField(f"a [[reviewed]] table is damaged: {error}", "reviewed") from None
    campaign.removed = _removed(fields.get("removed", {}))
    return campaign


def _removed(written: object) -> dict[str, list[str]]:
    try:
        removed = msgspec.convert(written, dict[Literal["member", "monster"], list[str]])
    except msgspec.ValidationError as error:
        raise BadField(f"the [removed] table is damaged: {error}", "removed") from None
    return {kind: ids for kind, ids in removed.items() if ids}


def _entries(campaign: Campaign, fields: Fields, kind: str, most: int) -> list[Fields]:
    written = fields.get(kind, [])
    written = written if isinstance(written, list) else [written]
    if len(written) > most:
        raise Refused(f"{len(written)} {kind}s is over the limit of {most}")
    entries: dict[str, Fields] = {}
    for position, entry in enumerate(written, 1):
        place, who = f"{kind}[{position}]", f"{kind} {position}"
        if not isinstance(entry, dict):
            raise BadField(f"{who} must be a [[{kind}]] table of fields", place)
        try:
            entry = tidy(entry, campaign.field_names())
            who += f" ({quoted(entry['name'])})" if "name" in entry else ""
            entry = _entry(campaign, entry, kind == MEMBER)
            if entries.setdefault(who_key(entry["name"]), entry) is not entry:
                raise BadField(f"another {kind} has that name", "name")
        except BadEncounter as error:
            field = error.where.partition("].")[2]
            raise BadEncounter(error.reason, f"{place}.{field}", who) from None
        except Refused as error:
            field = error.where if isinstance(error, BadField) else ""
            raise BadEncounter(str(error), f"{place}.{field}", who) from None
    give_ids(roster := list(entries.values()))
    return roster


def _entry(campaign: Campaign, entry: Fields, member: bool) -> Fields:
    known = campaign.field_names() + ((ID, ABSENT) if member else (ID,))
    if stray := next((key for key in entry if key not in known), None):
        raise BadField(f"unknown field {quoted(stray)}{near_miss(stray, known)}", stray)
    if ID in entry:
        entry[ID] = read_value(describe(str), entry[ID], ID)
    if ABSENT in entry:
        entry[ABSENT] = is_absent(entry)
    first, *others = campaign.table(as_combatant(entry) if member else entry).fight.combatants
    if member and others:
        raise BadField("a member is one character, so it takes no count", "count")
    return entry | {"name": first.kin or first.name}
