"""Filling an encounter from its campaign: the party who are present, and monsters by name."""

from typing import NamedTuple

from msgspec import to_builtins

from turnlight_device.campaign.model import (
    MEMBER,
    MONSTER,
    Campaign,
    enlisted,
    entries_of,
    identity,
    linked,
    named,
    sheet_of,
    tidy,
)
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_rules.encounter import Encounter, Heading, set_up
from turnlight_rules.errors import BadFile, Refused, did_you_mean
from turnlight_rules.fields import describe, field_names, quoted, read, read_value
from turnlight_rules.roster import CommonFields
from turnlight_rules.state import AnyFight, Condition
from turnlight_rules.systems import load_system

_CROWD = ("count", "mob")  # On a monster: how it comes in as a reinforcement.


class Link(NamedTuple):
    """Whom a line of an encounter stands for."""

    kind: str  # MEMBER, MONSTER, or nothing for one who is the encounter's own.
    source: Fields = {}  # Their entry in the campaign.

    @property
    def inherited(self) -> Fields:
        """What a foe gets unless the encounter says otherwise."""
        return {key: value for key, value in sheet_of(self.source).items() if key not in _CROWD}


def muster(campaigns: Campaigns, encounter: Encounter, *, adopt: bool = True) -> Encounter:
    """What to give `Game.start`. Raises BadFile.

    An encounter with no `campaign` key comes back as it is, unless the chosen campaign may `adopt`
    it: the system is the same, and it has no PCs, or one of them is a member. An empty
    `campaign` is none.
    """
    campaign = campaign_for(campaigns, encounter, adopt=adopt)
    if campaign is None:
        return encounter
    fields = tidy(encounter)
    title = quoted(fields.get("name", "Fight"))
    # Classic is what a file gets that names no system.
    if (system := system_of(fields)) not in (campaign.system, Heading().system):
        raise BadFile(f"{title} is for {system}, and {quoted(campaign.name)} for {campaign.system}")
    entries = entries_of(fields, campaign.field_names())
    pairs = list(zip(entries, links(campaign, entries), strict=True))
    scenes = {link.source["name"]: entry for entry, link in pairs if link.kind == MEMBER}
    party = [_member(campaign, one, scenes.get(one["name"])) for one in campaign.present()]
    others = [_other(entry, link) for entry, link in pairs if link.kind != MEMBER]
    mustered: Fields = {"level": campaign.level, "timer": campaign.timer}
    mustered |= ({"pace": campaign.pace} if campaign.pace else {}) | fields
    if campaign.condition:  # The encounter's own come later, and so win.
        own = to_builtins(read_value(describe(list[Condition]), fields.get("condition", []), ""))
        mustered["condition"] = campaign.conditions() + own
    mustered |= {"system": campaign.system, "campaign": campaign.name}
    rules = field_names(load_system(campaign.system).house)
    mustered["house"] = tidy(campaign.house, rules) | tidy(fields.get("house", {}), rules)
    mustered["combatant"] = party + others
    try:
        set_up(mustered)
    except BadFile as error:
        raise BadFile(f"{title} in {quoted(campaign.name)}: {error}") from None
    return mustered


def campaign_for(campaigns: Campaigns, encounter: Encounter, *, adopt: bool) -> Campaign | None:
    fields = tidy(encounter)
    if name := str(fields.get("campaign", "")).strip():
        try:
            return campaigns.load(name)
        except Refused as error:
            raise BadFile(f"{quoted(fields.get('name', 'Fight'))}: {error}") from None
    campaign = campaigns.chosen() if adopt and "campaign" not in fields else None
    if campaign is None or campaign.system != system_of(fields):
        return None
    pcs = [who.name for who in set_up(encounter).fight.combatants if who.pc]
    return campaign if not pcs or any(linked(campaign.party, name) for name in pcs) else None


def links(campaign: Campaign, entries: list[Fields]) -> list[Link]:
    """A foe may have a member's name, so a line is the member only if nothing says otherwise."""
    found: list[Link] = []
    for entry in entries:
        common = _common(entry)
        member, monster = (linked(roster, common.name) for roster in campaign.rosters().values())
        if named(campaign.party, common.name) and not named(campaign.monsters, common.name):
            monster = None  # It only used to have that name.
        foe = common.side == "npc" or (not _is_pc(common) and (monster or common.count > 1))
        if member and not foe and Link(MEMBER, member) not in found:
            found.append(Link(MEMBER, member))
        else:
            found.append(_as_monster(campaign, common.name))
    return found


def arrival(campaign: Campaign, fields: Fields, fight: AnyFight) -> Fields:
    """A late arrival's fields, over those of the campaign's member or monster of that name."""
    fields = sheet_of(tidy(fields, campaign.field_names()))
    common = _common(fields)
    if member := named(campaign.party, common.name):
        # Where the two share a name, the member comes by the name alone, or as a PC.
        there = any(who.member_id == identity(member) for who in fight.combatants)
        shared = named(campaign.monsters, common.name) and (there or len(fields) > 1)
        if _is_pc(common) or not (shared or common.side or common.count > 1):
            return enlisted(member) | fields | {"name": member["name"]}
    return _other(fields, _as_monster(campaign, common.name))


def doubts(campaign: Campaign, encounter: Encounter) -> list[str]:
    """Notes on lines that may not be read as their writer meant."""
    entries = entries_of(encounter, campaign.field_names())
    pairs = zip(entries, links(campaign, entries), strict=True)
    notes = (doubt(campaign, entry, link) for entry, link in pairs)
    return list(dict.fromkeys(filter(None, notes)))


def doubt(campaign: Campaign, entry: Fields, link: Link) -> str:
    name, common = quoted(entry["name"]), _common(entry)
    figures = entry.keys() - {*field_names(CommonFields), *load_system(campaign.system).fleeting}
    if link.kind == MEMBER and not _is_pc(common) and (figures or len(entry) == 1):
        return f"{name} is taken for the member; for a foe of that name, set its side to npc"
    if link.kind:
        return ""
    hint = did_you_mean(common.name, [one["name"] for one in campaign.party + campaign.monsters])
    if hint and not named(campaign.party, common.name):
        return f"the campaign has nobody called {name}{hint}"
    return "" if figures or _is_pc(common) else f"{name} has no figures: no monster has that name"


def _common(entry: Fields) -> CommonFields:
    return read(
        CommonFields, {key: entry[key] for key in field_names(CommonFields) if key in entry}
    )


def _is_pc(common: CommonFields) -> bool:
    return common.side == "pc" or bool(common.seat and not common.side)


def _as_monster(campaign: Campaign, name: str) -> Link:
    monster = linked(campaign.monsters, name)
    return Link(MONSTER, monster) if monster else Link("")


def system_of(encounter: Encounter) -> str:
    return str(tidy(encounter).get("system", Heading().system)).strip().casefold()


def _member(campaign: Campaign, member: Fields, entry: Fields | None) -> Fields:
    """The encounter may set the scene for a member, but never their wounds."""
    system = load_system(campaign.system)
    theirs = (*system.keeps, "lasting", "tags", "seat", "dice", "count", "mob")
    scene = {key: value for key, value in (entry or {}).items() if key not in theirs}
    moment = ("initiative", "hidden", "surprised", *system.fleeting)
    merged = scene | member | {key: scene[key] for key in moment if key in scene}
    if entry and "tags" in entry:
        merged["tags"] = _listed(member.get("tags", [])) + _listed(entry["tags"])
    return merged


def _other(entry: Fields, link: Link) -> Fields:
    return link.inherited | entry | ({"name": link.source["name"]} if link.kind else {})


def _listed(tags: object) -> list[object]:
    return tags if isinstance(tags, list) else [one for one in str(tags).split(",") if one.strip()]
