"""Putting a fight on the table."""

from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from turnlight_device.campaign.model import MONSTER, Campaign, entries_of
from turnlight_device.campaign.mustering import (
    Link,
    campaign_for,
    doubt,
    doubts,
    links,
    muster,
    system_of,
)
from turnlight_device.campaign.reviewing import Review
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.names import who_key
from turnlight_device.operations.bestiary import misspelt, with_sheets
from turnlight_device.operations.between_fights import pending
from turnlight_device.saves import Saves, visiting
from turnlight_rules.encounter import Encounter
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import counted

_BARE = {"name", "count", "mob", "side", "surprised", "initiative"}


class Prepared(NamedTuple):
    """An encounter that is ready for `Game.start`, and what its GM should know first."""

    encounter: Encounter
    unreviewed: list[Review]  # Earlier fights, whose wounds the party would start without.
    doubts: list[str] = []  # Notes on names, which may be secrets.
    warning: str = ""
    unlinked: bool = False  # It names a monster that has been removed.


def prepare(
    data: Path, encounter: Encounter, saves: Saves | None = None, *, adopt: bool = True
) -> Prepared:
    """Filled from its campaign (the chosen one, if that may `adopt` it), then from the bestiary."""
    campaigns = Campaigns(data)
    campaign = campaign_for(campaigns, encounter, adopt=adopt)
    if campaign is None:
        broken = (
            adopt
            and "campaign" not in encounter
            and campaigns.choice() != ""
            and campaigns.problems()
        )
        outside = "a campaign's file won't open, so this fight is outside it"
        warning = outside if broken and not campaigns.chosen_name() else ""
        return _with_bestiary(data, Prepared(encounter, [], [], warning), None)
    unreviewed: list[Review] = []
    # A damaged save is for the table to rescue, and must not keep it from starting.
    with suppress(BadFile), nullcontext(saves) if saves else visiting(data) as saves:
        unreviewed = pending(campaigns, saves, campaign.name)
    mustered = muster(campaigns, encounter)
    ready = _with_bestiary(data, Prepared(mustered, unreviewed), campaign)
    bare = set(map(who_key, _bare_names(ready.encounter)))
    unlinked = not bare.isdisjoint(campaign.removed.get(MONSTER, []))
    pairs = zip(entries_of(mustered), entries_of(ready.encounter), strict=True)
    found = {old["name"] for old, new in pairs if old != new}
    others = [one for one in entries_of(encounter) if one["name"] not in found]
    notes = doubts(campaign, {"combatant": others}) + ready.doubts
    return ready._replace(doubts=notes, unlinked=unlinked)


def _with_bestiary(data: Path, ready: Prepared, campaign: Campaign | None) -> Prepared:
    """One that won't open must not keep a fight from starting."""
    try:
        encounter = with_sheets(data, ready.encounter, campaign)
        notes = misspelt(data, system_of(encounter), _bare_names(encounter))
    except Refused as why:
        warning = ready.warning or "the bestiary won't open, so its monsters have no figures"
        return ready._replace(doubts=[str(why)], warning=warning)
    return ready._replace(encounter=encounter, doubts=notes)


def _bare_names(encounter: Encounter) -> list[str]:
    foes = (one for one in entries_of(encounter) if one.get("side") != "pc")
    return [str(one["name"]) for one in foes if one.keys() <= _BARE]


class Setting(NamedTuple):
    """What an encounter would get from its campaign."""

    campaign: Campaign | None
    lines: list[tuple[Link, str]]  # For each combatant: whom it stands for, and any doubt.


def setting(data: Path, encounter: Encounter) -> Setting:
    """Raises BadFile if the campaign that it names is not here."""
    campaign = campaign_for(Campaigns(data), encounter, adopt=True)
    if campaign is None:
        return Setting(None, [])
    entries = entries_of(encounter, campaign.field_names())
    pairs = zip(entries, links(campaign, entries), strict=True)
    return Setting(campaign, [(link, doubt(campaign, entry, link)) for entry, link in pairs])


def quick_encounter(party: list[Fields], foes: int, mob: bool) -> Fields:
    entry = {"name": "Foe", "count": foes, "mob": mob}
    return {"name": f"Quick fight against {counted(foes, 'foe')}", "combatant": [*party, entry]}
