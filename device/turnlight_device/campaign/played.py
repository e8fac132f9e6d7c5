"""Who played for the party in a stored fight, and their condition at its two ends."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from turnlight_device.campaign import condition as state
from turnlight_device.campaign.model import Campaign, named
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


def party_of(campaign: Campaign, saves: Saves, fight_row: FightRow, moment: Moment) -> list[Played]:
    """Each as they first came in, and as they ended or last left."""
    party: dict[str, Played] = {}
    for first, last in _stays(campaign, saves, fight_row, moment):
        for name in numbered(first.name):
            earlier = party.get(who_key(name))
            if not (earlier and moment.fight.get(earlier.who.id)):
                break
        came = earlier.first if earlier else state.own_condition(campaign, first) | {"name": name}
        went = state.own_condition(campaign, last)
        party[who_key(name)] = Played(came["name"], came, went, last)
    return list(party.values())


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
        member = id in first and who.pc and named(campaign.party, first[id].name)
        # An ally whom the table has never seen stays a secret.
        if member or (id in pcs and (who.number or who.seat)):
            yield first[id], who
