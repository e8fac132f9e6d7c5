"""Carrying a finished fight into its campaign, after the GM has looked it over.

The campaign records what each fight had changed when it was reviewed, in the same write as the
changes themselves. A review holds only what is new since then, so nothing counts twice, even if
the end of the fight is undone and more is played.
"""

from contextlib import suppress
from typing import Any

from msgspec import Struct, to_builtins

from turnlight_device.campaign import condition as state
from turnlight_device.campaign.changes import JOINS, Change, Character
from turnlight_device.campaign.model import Campaign, Reviewed, entries_of, named
from turnlight_device.campaign.played import Played, party_of
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.saves import FightRow, Saves
from turnlight_device.saves.history import encounter_of, fight_row_of, moment_of
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.fields import plain
from turnlight_rules.system import AnySystem

_LATEST = 20  # How many fights back `waiting` looks,
_FRESH = 2  # and how many of those it checks for play since their review.
_REOPENED = 10  # Older reviews are final, which keeps the file short and quick to write.
_NOTHING = {"gone": True}  # In a record, for TOML has no null.


class Review(Struct):
    campaign: str
    fight: int
    name: str
    characters: list[Character]  # Only those with a change.
    frame: int  # Where the fight stood, to tell a stale review from a fresh one.


def review(campaigns: Campaigns, saves: Saves, fight: int | None = None) -> Review | None:
    """Of a fight, by default the one on the table. None unless it is over and has news."""
    if fight is None and not saves.fights:
        return None
    fight_row = fight_row_of(saves, fight)
    campaign = campaign_of(campaigns, saves, fight_row) if fight_row.over else None
    if campaign is None:
        return None
    moment = moment_of(saves, fight_row)
    record = _record(campaign, fight_row, moment)
    party = [] if record.closed else party_of(campaign, saves, fight_row, moment)
    changed = [_character(campaign, moment.system, one, record) for one in party]
    characters = [one for one in changed if one.changes]
    found = Review(campaign.name, fight_row.id, fight_row.name, characters, fight_row.head)
    return found if characters else None


def waiting(campaigns: Campaigns, saves: Saves, name: str = "") -> list[Review]:
    """Recent fights that are yet to be reviewed, oldest first; of one campaign, if named."""
    shelves = sorted(saves.fights.values(), key=lambda fight_row: fight_row.opened)[-_LATEST:]
    done = {one.id for known in campaigns.names() for one in campaigns.load(known).reviewed}
    due: dict[str, FightRow] = {}  # A restore may have brought a second copy of a fight.
    for fight_row in (one for one in shelves if one.over):
        with suppress(Refused):
            scene = moment_of(saves, fight_row).fight.scene
            id = fight_row.uid
            if fight_row in shelves[-_FRESH:] if id in done else scene.campaign:
                due[id] = fight_row
    reviews: list[Review] = []
    for fight_row in due.values():
        with suppress(Refused):
            reviews += filter(None, [review(campaigns, saves, fight_row.id)])
    return [one for one in reviews if name in ("", one.campaign)]


def accept(campaigns: Campaigns, saves: Saves, decided: Review) -> None:
    """Store the changes that are `carried`. Raises Refused if it is no longer what is on offer."""
    with campaigns.editing(decided.campaign) as campaign:
        offered = review(campaigns, saves, decided.fight)
        if offered is None:
            raise Refused("that fight has been reviewed already, or is no longer over")
        if _outline(offered) != _outline(decided):
            raise Refused("the fight or the campaign has changed; review it again")
        fight_row = fight_row_of(saves, decided.fight)
        moment = moment_of(saves, fight_row)
        record = _record(campaign, fight_row, moment)
        party = party_of(campaign, saves, fight_row, moment)
        changes = {one.name: one.changes for one in decided.characters}
        for one, member in [(one, _member(campaign, one, record)) for one in party]:
            theirs = changes.get(member["name"] if member else one.who.name, [])
            carried = {change.path: change.after for change in theirs if change.carried}
            if carried.pop(JOINS, None):
                _enrol(campaign, moment.system, one)
            elif carried and member:
                now = state.own_condition(campaign, state.standing(campaign, member))
                state.store(campaign, member, state.patched(now, carried))
        _note(campaign, record, party)


def keep_party(
    campaigns: Campaigns, saves: Saves, fight: int | None = None, name: str = ""
) -> Campaign:
    """Make and choose a new campaign from a fight: its party as they stand, and its foes."""
    fight_row = fight_row_of(saves, fight)
    moment = moment_of(saves, fight_row)
    scene = moment.fight.scene
    campaign = Campaign("", moment.system.id, scene.level, scene.timer)
    usual, house = plain(moment.system.house()), plain(moment.fight.house)
    written = to_builtins(moment.fight.house)
    campaign.house = {key: written[key] for key in written if house.get(key) != usual.get(key)}
    party = party_of(campaign, saves, fight_row, moment)
    staying = [one for one in party if moment.fight.get(one.who.id)]
    if not staying:
        raise Refused("that fight has no party to keep")
    campaign.name = name or campaigns.free_name(f"{staying[0].who.name[:60]}’s party")
    for one in staying:
        _enrol(campaign, moment.system, one)
    for entry in entries_of(encounter_of(saves, fight_row.id)):
        foe = not campaign.table(entry).fight.combatants[0].pc
        scenery = ("count", "mob", "surprised", "tags", *moment.system.fleeting)
        if foe and len(sheet := {key: entry[key] for key in entry if key not in scenery}) > 1:
            campaign.put_monster(sheet)
    _note(campaign, _record(campaign, fight_row, moment), party)
    campaigns.create(campaign)
    return campaign


def campaign_of(campaigns: Campaigns, saves: Saves, fight_row: FightRow) -> Campaign | None:
    """The one that the fight was played in, or that was made from it."""
    scene = moment_of(saves, fight_row).fight.scene
    id = fight_row.uid
    if scene.campaign:
        with suppress(Refused):
            campaign = campaigns.load(scene.campaign)
            return campaign if campaign.system == fight_row.system else None
    every = (campaigns.load(name) for name in campaigns.names())
    fitting = (one for one in every if one.system == fight_row.system)
    return next((one for one in fitting if any(done.id == id for done in one.reviewed)), None)


def _outline(found: Review) -> object:
    changes = [(one.name, c.path, c.before) for one in found.characters for c in one.changes]
    return found.frame, changes


def _record(campaign: Campaign, fight_row: FightRow, moment: Moment) -> Reviewed:
    id = fight_row.uid
    return next((one for one in campaign.reviewed if one.id == id), Reviewed(id, fight_row.name))


def _note(campaign: Campaign, record: Reviewed, party: list[Played]) -> None:
    for one in party:
        found = state.differences(one.first, one.last)
        record.seen[one.name] = {path: _NOTHING if new is None else new for path, _, new in found}
    if record not in campaign.reviewed:
        campaign.reviewed.append(record)
    for old in campaign.reviewed[:-_REOPENED]:
        old.seen, old.closed = {}, True


def _base(one: Played, record: Reviewed) -> Fields:
    """Their condition in the fight when it was last reviewed, or when they came in."""
    seen = record.seen.get(one.name, {})
    return state.patched(one.first, {k: None if v == _NOTHING else v for k, v in seen.items()})


def _member(campaign: Campaign, one: Played, record: Reviewed) -> Fields | None:
    """Under the name that they were last reviewed with, unless the GM left that change out."""
    return named(campaign.party, _base(one, record)["name"]) or named(campaign.party, one.name)


def _character(campaign: Campaign, system: AnySystem, one: Played, record: Reviewed) -> Character:
    if (member := _member(campaign, one, record)) is None:
        new = one.name not in record.seen and not named(campaign.party, one.who.name)
        return Character(
            one.who.name, [Change(JOINS, None, True, bool(one.who.seat))] if new else []
        )
    now = state.own_condition(campaign, state.standing(campaign, member))
    changes = []
    for path, before, after in state.differences(_base(one, record), one.last):
        held = state.at(now, path)
        after = _moved(one.last, path, held, before, after)
        if after != held:
            changes.append(Change(path, held, after, _carries(system, path, held, after)))
    return Character(member["name"], changes)


def _moved(last: Fields, path: str, held: Any, before: Any, after: Any) -> Any:
    """If a rest or another fight has changed a figure meanwhile, the two changes add up."""
    if held == before or not all(type(one) is int for one in (held, before, after)):
        return after
    total = max(held + after - before, min(0, held, after))
    most = state.at(last, f"max_{path}")
    return min(total, most) if isinstance(most, int) else total


def _carries(system: AnySystem, path: str, before: Any, after: Any) -> bool:
    """Anything else may be a passing thing, such as a spell's bonus, so the GM must ask for it."""
    top, *inner = state.steps(path)
    if top == "tags":
        return not after or inner[0] in system.keeps_tags
    return top in (*system.keeps, "lasting", "name", "seat", "dice") or before in (None, "")


def _enrol(campaign: Campaign, system: AnySystem, one: Played) -> None:
    sheet = to_builtins(one.who.sheet)
    member = {"name": one.who.name, "seat": one.who.seat}
    member |= {"dice": "real"} if one.who.dice == "real" else {}
    member |= {key: value for key, value in sheet.items() if key not in system.fleeting}
    tags = [tag for tag in one.last["tags"] if tag in system.keeps_tags]
    campaign.put_member(
        member | {"lasting": list(one.last["lasting"]) or None, "tags": tags or None}
    )
