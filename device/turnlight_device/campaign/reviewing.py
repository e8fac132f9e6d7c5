"""Carrying a finished fight into its campaign, after the GM has looked it over.

The campaign records what each fight had changed when it was reviewed, in the same write as the
changes themselves. A review holds only what is new since then, so nothing counts twice, even if
the end of the fight is undone and more is played.
"""

from contextlib import suppress
from operator import attrgetter
from typing import Any

from msgspec import Struct, to_builtins

from turnlight_device.campaign import condition as state
from turnlight_device.campaign.changes import JOINS, Change, Character
from turnlight_device.campaign.model import Campaign, Reviewed, entries_of, named
from turnlight_device.campaign.played import Played, members_of, party_of
from turnlight_device.campaign.stock import unhurt
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.names import name_key
from turnlight_device.saves import FightRow, Saves
from turnlight_device.saves.history import encounter_of, fight_row_of, moment_of
from turnlight_rules.encounter import house_as_written
from turnlight_rules.errors import Refused
from turnlight_rules.system import AnySystem
from turnlight_rules.view import View

_LATEST = 20  # How many fights back `waiting` looks,
_FRESH = 2  # and how many of those it checks for play since their review.
_REOPENED = 10  # Older reviews are final, which keeps the file short and quick to write.
_NOTHING = {"gone": True}  # In a record, for TOML has no null.


class OverTheMaximum(Refused):
    """The review stands; one of its figures needs another look."""


class Review(Struct):
    campaign: str
    fight: int
    name: str
    characters: list[Character]  # Only those with a change.
    frame: int  # Where the fight stood, to tell a stale review from a fresh one.
    ended: bool = True  # If not, one side has won and nobody has ended the fight.


def review(campaigns: Campaigns, saves: Saves, fight: int | None = None) -> Review | None:
    """Of a fight, by default the one on the table. None unless it is decided and has news."""
    if fight is None and not saves.fights:
        return None
    fight_row = fight_row_of(saves, fight)
    campaign = campaign_of(campaigns, fight_row)
    return _review(campaign, saves, fight_row) if campaign else None


def _review(campaign: Campaign, saves: Saves, fight_row: FightRow) -> Review | None:
    moment, record = moment_of(saves, fight_row), _record(campaign, fight_row)
    ended = moment.fight.scene.over
    if record.closed or not (ended or View(moment, gm=True).winner()):
        return None
    pairs = _cast(campaign, party_of(campaign, saves, fight_row, moment), record)
    changed = [_character(campaign, moment.system, one, member, record) for one, member in pairs]
    characters = [one for one in changed if one.changes]
    found = Review(campaign.name, fight_row.id, fight_row.name, characters, fight_row.head, ended)
    return found if characters else None


def waiting(
    campaigns: Campaigns, saves: Saves, name: str = "", enough: int | None = None
) -> list[Review]:
    """Recent fights that are yet to be reviewed, oldest first; of one campaign, if named."""
    by_use = sorted(saves.fights.values(), key=attrgetter("opened"))[-_LATEST:]
    # A restored fight is shelved behind all the others, however new it is.
    by_date = sorted(saves.fights.values(), key=attrgetter("started", "id"))[-_LATEST:]
    every = [campaigns.load(one) for one in campaigns.names() if name in ("", one)]
    done = {record.id: one for one in every for record in one.reviewed}
    by_name = {name_key(one.name): one for one in every}
    due: dict[str, tuple[Campaign, FightRow]] = {}  # Two tables may each have played a fight on.
    for row in sorted({*by_use, *by_date}, key=attrgetter("over", "opened")):
        campaign = by_name.get(name_key(row.campaign)) if row.campaign else done.get(row.uid)
        fresh = row.uid not in done or row in by_use[-_FRESH:]
        if campaign and campaign.system == row.system and fresh:
            due[row.uid] = campaign, row
    reviews: list[Review] = []
    for campaign, row in sorted(due.values(), key=lambda pair: (pair[1].started, pair[1].opened)):
        with suppress(Refused):
            reviews += filter(None, [_review(campaign, saves, row)])
        if len(reviews) == enough:
            break
    return reviews


def accept(campaigns: Campaigns, saves: Saves, decided: Review) -> None:
    """Store the changes that are `carried`. Raises Refused if it is no longer what is on offer."""
    with campaigns.editing(decided.campaign) as campaign:
        fight_row = fight_row_of(saves, decided.fight)
        offered = _review(campaign, saves, fight_row) if _holds(campaign, fight_row) else None
        if offered is None:
            raise Refused("that fight has been reviewed already, or is no longer over")
        if _outline(offered) != _outline(decided):
            raise Refused("the fight or the campaign has changed; review it again")
        moment, record = moment_of(saves, fight_row), _record(campaign, fight_row)
        party = party_of(campaign, saves, fight_row, moment)
        changes = {one.name: one.changes for one in decided.characters}
        for one, member in _cast(campaign, party, record):
            theirs = changes.get(member["name"] if member else one.who.name, [])
            carried = {change.path: change.after for change in theirs if change.carried}
            if carried.pop(JOINS, None):
                _enrol(campaign, moment.system, one)
            elif carried and member:
                _carry(campaign, member, carried)
        _note(campaign, record, party)


def _carry(campaign: Campaign, member: Fields, values: Fields) -> None:
    """The rules would raise a maximum to fit a figure, and a slip of the thumb must not."""
    name = member["name"]
    wanted = state.patched(state.own_condition(campaign, state.standing(campaign, member)), values)
    state.store(campaign, member, wanted)
    stored = state.own_condition(campaign, state.standing(campaign, member))
    for path, most, raised in state.differences(wanted, stored):
        if type(most) is int and type(raised) is int and raised > most:
            over = [one for one in values if one != path and values[one] == raised] or [path]
            figure = Change(over[0], None, raised)
            raise OverTheMaximum(f"{name}: {figure} is over the maximum of {most}")


def keep_party(
    campaigns: Campaigns, saves: Saves, fight: int | None = None, name: str = ""
) -> Campaign:
    """Make and choose a new campaign from a fight: its party as they stand, and its foes."""
    fight_row = fight_row_of(saves, fight)
    moment = moment_of(saves, fight_row)
    scene = moment.fight.scene
    campaign = Campaign("", moment.system.id, scene.level, scene.timer)
    campaign.condition = scene.conditions
    campaign.house = house_as_written(moment.system, moment.fight.house)
    party = party_of(campaign, saves, fight_row, moment)
    staying = [one for one in party if moment.fight.get(one.who.id)]
    if not staying:
        raise Refused("that fight has no party to keep")
    campaign.name = name or campaigns.free_name(f"{staying[0].who.name[:60]}’s party")
    for one in staying:
        _enrol(campaign, moment.system, one)
    for entry in entries_of(encounter_of(saves, fight_row.id), campaign.field_names()):
        foe = not campaign.table(entry).fight.combatants[0].pc
        if foe and len(sheet := unhurt(campaign, entry)) > 1:
            campaign.put_monster(sheet)
    _note(campaign, _record(campaign, fight_row), party)
    campaigns.create(campaign)
    return campaign


def campaign_of(campaigns: Campaigns, fight_row: FightRow) -> Campaign | None:
    """The one that the fight was played in, or that was made from it."""
    named_one = name_key(fight_row.campaign)
    every = (campaigns.load(one) for one in campaigns.names() if named_one in ("", name_key(one)))
    return next((one for one in every if _holds(one, fight_row)), None)


def _holds(campaign: Campaign, fight_row: FightRow) -> bool:
    if fight_row.campaign:
        its_own = name_key(fight_row.campaign) == name_key(campaign.name)
    else:
        its_own = _record(campaign, fight_row) in campaign.reviewed
    return its_own and campaign.system == fight_row.system


def _outline(found: Review) -> object:
    changes = [(one.name, c.path, c.before) for one in found.characters for c in one.changes]
    return found.frame, changes


def _record(campaign: Campaign, fight_row: FightRow) -> Reviewed:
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


def _cast(
    campaign: Campaign, party: list[Played], record: Reviewed
) -> list[tuple[Played, Fields | None]]:
    names = {one.name: _base(one, record)["name"] for one in party if one.name in record.seen}
    return list(zip(party, members_of(campaign, party, names), strict=True))


def _character(
    campaign: Campaign, system: AnySystem, one: Played, member: Fields | None, record: Reviewed
) -> Character:
    if member is None:
        new = one.name not in record.seen and not named(campaign.party, one.who.name)
        # With an id, they were a member and have been removed, or are in the fight twice.
        joins = Change(JOINS, None, True, bool(one.who.seat) and not one.member_id)
        return Character(one.who.name, [joins] if new else [])
    now = state.own_condition(campaign, state.standing(campaign, member))
    base, last, changes = _base(one, record), one.last, []
    if "hp" in now and "hp" not in base:  # The GM has entered them since the fight began.
        most = last.get("max_hp") or now["max_hp"]
        base, last = _untallied(base, most), _untallied(last, most)
    for path, _, _ in state.differences(base, last):
        held, after = state.at(now, path), state.combined(system, path, base, now, last)
        if after != held:
            taken = path == "name" and named(campaign.party, after) not in (None, member)
            changes.append(
                Change(path, held, after, _carries(system, path, held, after) and not taken)
            )
    return Character(member["name"], changes)


def _untallied(condition: Fields, most: int) -> Fields:
    """With the damage that was only counted taken off so many hit points."""
    figures = {"hp": most - condition["damage_taken"], "max_hp": most, "damage_taken": 0}
    return condition if "hp" in condition else condition | figures


def _carries(system: AnySystem, path: str, before: Any, after: Any) -> bool:
    """Anything else may be a passing thing, such as a spell's bonus, so the GM must ask for it."""
    top, *inner = state.steps(path)
    if top == "tags":
        return not after or inner[0] in system.keeps_tags
    return top in (*system.keeps, "lasting", *state.OWN) or before in (None, "")


def _enrol(campaign: Campaign, system: AnySystem, one: Played) -> None:
    sheet = to_builtins(one.who.sheet)
    member = {"name": one.who.name, "seat": one.who.seat}
    member |= {"dice": "real"} if one.who.dice == "real" else {}
    member |= {key: value for key, value in sheet.items() if key not in system.fleeting}
    tags = [tag for tag in one.last["tags"] if tag in system.keeps_tags]
    campaign.put_member(
        member | {"lasting": list(one.last["lasting"]) or None, "tags": tags or None}
    )
