"""Who played for the party in a stored fight, and their condition at its two ends."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from turnlight_device.campaign import condition as state
from turnlight_device.campaign.model import MEMBER, Campaign, identity, named, with_id
from turnlight_device.files.found import Fields
from turnlight_device.names import numbered, who_key
from turnlight_device.saves import FightRow, Saves
from turnlight_device.saves.history import encounter_of, moments
from turnlight_rules.encounter import set_up
from turnlight_rules.engine import Moment
from turnlight_rules.errors import BadFile
from turnlight_rules.state import AnyCombatant


class Played(NamedTuple):
    """One of the party in one fight."""

    name: str  # As they arrived, numbered if another did under that name.
    first: Fields
    last: Fields
    who: AnyCombatant
    member_id: str  # Empty for a newcomer, and in a fight from before there were ids.


def party_of(campaign: Campaign, saves: Saves, fight_row: FightRow, moment: Moment) -> list[Played]:
    """Each as they first came in, and as they ended or last left."""
    party: dict[str, Played] = {}
    for first, last in _stays(campaign, saves, fight_row, moment):
        again = [one.name for one in party.values() if one.member_id == first.member_id != ""]
        for name in chain(again, numbered(first.name)):
            earlier = party.get(who_key(name))
            stranger = earlier and name not in again and earlier.member_id and first.member_id
            if not (stranger or (earlier and moment.fight.get(earlier.who.id))):
                break
        came = earlier.first if earlier else state.own_condition(campaign, first) | {"name": name}
        went = state.own_condition(campaign, last)
        member_id = earlier.member_id if earlier else first.member_id
        party[who_key(name)] = Played(came["name"], came, went, last, member_id)
    return list(party.values())


def members_of(
    campaign: Campaign, party: list[Played], reviewed_as: Mapping[str, str]
) -> list[Fields | None]:
    """Who each is in the campaign now; no member is two of them.

    `reviewed_as` has the last name of each who was in an earlier review of this fight.
    """
    free, has_ids = list(campaign.party), any(one.member_id for one in party)

    known = (*map(identity, campaign.party), *campaign.removed.get(MEMBER, []))

    def by_id(one: Played) -> Fields | None:
        return with_id(free, one.member_id if has_ids else who_key(one.name))

    def by_name(one: Played) -> Fields | None:
        if one.member_id in known:
            return None  # They have been removed, or were added to the fight twice.
        last = reviewed_as.get(one.name)
        joined_as = last and (named(free, last) or with_id(free, who_key(last)))
        return joined_as or named(free, one.name)

    def by_sheet(one: Played) -> Fields | None:
        """A name that was changed in a text editor leaves no id behind."""
        if one.member_id in (*known, ""):
            return None
        now = ((state.own_condition(campaign, state.standing(campaign, m)), m) for m in free)
        alike = [member for sheet, member in now if sheet | {"name": one.name} == one.first]
        return alike[0] if len(alike) == 1 else None

    found: list[Fields | None] = [None] * len(party)
    for way in (by_id, by_name, by_sheet):
        for at, one in enumerate(party):
            if found[at] is None and (member := way(one)):
                found[at] = member
                free.remove(member)
    return found


def _stays(
    campaign: Campaign, saves: Saves, fight_row: FightRow, moment: Moment
) -> Iterator[tuple[AnyCombatant, AnyCombatant]]:
    """The two ends of each PC's stay in the fight. One who leaves and comes back has two stays."""
    first: dict[int, AnyCombatant] = {}
    with suppress(BadFile):
        first = {who.id: who for who in set_up(encounter_of(saves, fight_row.id)).fight.combatants}
    last = {who.id: who for who in moment.fight.combatants}
    pcs = {who.id for who in (*first.values(), *last.values()) if who.pc}
    late = set(range(1, moment.fight.scene.joined + 1)) - first.keys()
    if pcs - (first.keys() & last.keys()) or late - last.keys():
        for earlier in moments(saves, fight_row):
            for who in earlier.fight.combatants:
                last.setdefault(who.id, who)
                if who.id in late:
                    first[who.id] = who
    for id, who in sorted(last.items()):
        member = who.member_id or (id in first and who.pc and named(campaign.party, first[id].name))
        # An ally whom the table has never seen stays a secret.
        if member or (id in pcs and (who.number or who.seat)):
            yield first[id], who
