"""Filling an encounter from its campaign: the party who are present, and monsters by name."""

from turnlight_device.campaign.model import Campaign, as_combatant, entries_of, named, tidy
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_rules.encounter import Encounter, Heading, set_up
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import field_names, quoted
from turnlight_rules.systems import load_system

_ARRIVAL = ("count", "mob", "hidden")  # On a monster: how it comes in as a reinforcement.


def muster(campaigns: Campaigns, encounter: Encounter, *, adopt: bool = True) -> Encounter:
    """What to give `Game.start`. Raises BadFile.

    An encounter with no `campaign` key comes back as it is, unless the chosen campaign may `adopt`
    it: the system is the same, and it has no PCs, or one of them is a member.
    """
    campaign = campaign_for(campaigns, encounter, adopt=adopt)
    if campaign is None:
        return encounter
    fields = tidy(encounter)
    title = quoted(fields.get("name", "Fight"))
    # Classic is what a file gets that names no system.
    if (system := _system(fields)) not in (campaign.system, Heading().system):
        raise BadFile(f"{title} is for {system}, and {quoted(campaign.name)} for {campaign.system}")
    entries = entries_of(fields, campaign.field_names())
    party = [_member(campaign, one, named(entries, one["name"])) for one in campaign.present()]
    others = [_other(campaign, one) for one in entries if not _is_member(campaign, one)]
    mustered = {"level": campaign.level, "timer": campaign.timer} | fields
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
    campaign = campaigns.chosen() if adopt else None
    if campaign is None or campaign.system != _system(fields):
        return None
    pcs = [who.name for who in set_up(encounter).fight.combatants if who.pc]
    return campaign if not pcs or any(named(campaign.party, name) for name in pcs) else None


def arrival(campaigns: Campaigns, name: str, fields: Fields) -> Fields:
    """A late arrival's fields, over those of the campaign's member or monster of that name."""
    try:
        campaign = campaigns.load(name)
    except Refused:
        return fields
    fields = tidy(fields, campaign.field_names())
    who = fields.get("name", "")
    # Where the two share a name, the member comes by the name alone, or as a PC.
    foe = named(campaign.monsters, who) and len(fields) > 1 and fields.get("side") != "pc"
    if not foe and (member := named(campaign.party, who)):
        return as_combatant(member) | fields | {"name": member["name"]}
    return _other(campaign, fields)


def misspelt(campaign: Campaign, encounter: Encounter) -> list[str]:
    """Notes on combatants whose names are nearly a monster's or a member's."""
    known = campaign.party + campaign.monsters
    strangers = [one["name"] for one in entries_of(encounter)]
    names = [one["name"] for one in known]
    hints = {one: near_miss(str(one), names) for one in strangers if not named(known, one)}
    return [
        f"the campaign has nobody called {quoted(name)}{hint}"
        for name, hint in hints.items()
        if hint.endswith("?")
    ]


def _system(fields: Fields) -> str:
    return str(fields.get("system", Heading().system)).strip().casefold()


def _is_member(campaign: Campaign, entry: Fields) -> bool:
    return named(campaign.party, entry.get("name", "")) is not None


def _member(campaign: Campaign, member: Fields, entry: Fields | None) -> Fields:
    """The encounter may set the scene for a member, but never their wounds."""
    system = load_system(campaign.system)
    theirs = (*system.keeps, "lasting", "tags", "seat", "dice", "count", "mob")
    scene = {key: value for key, value in (entry or {}).items() if key not in theirs}
    moment = ("initiative", "hidden", "surprised", *system.fleeting)
    merged = scene | as_combatant(member) | {key: scene[key] for key in moment if key in scene}
    if entry and "tags" in entry:
        merged["tags"] = _listed(member.get("tags", [])) + _listed(entry["tags"])
    return merged


def _other(campaign: Campaign, entry: Fields) -> Fields:
    monster = named(campaign.monsters, entry.get("name", "")) or {}
    sheet = {key: value for key, value in monster.items() if key not in _ARRIVAL}
    return sheet | entry | ({"name": monster["name"]} if monster else {})


def _listed(tags: object) -> list[object]:
    return tags if isinstance(tags, list) else [one for one in str(tags).split(",") if one.strip()]
