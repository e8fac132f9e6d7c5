"""The sheet behind a name on a card. A card holds only the name, so a sheet can change freely."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from turnlight_device.campaign.model import (
    ID,
    Campaign,
    as_combatant,
    entries_of,
    identity,
    linked,
    named,
)
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.codes import Kind
from turnlight_device.files.found import Fields
from turnlight_device.files.library import Library
from turnlight_device.game import Game
from turnlight_rules import limits
from turnlight_rules.encounter import Encounter, Heading
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.roster import MEMBER_ID
from turnlight_rules.state import AnyCombatant
from turnlight_rules.view import View

_OF_THE_MOMENT = ("count", "mob", "hidden", "surprised", "tags", ID)


def present_name(game: Game, name: str) -> str:
    """What the member whose card has that name is called now, in the fight or else at home."""
    campaign = _campaign(game)
    if not (member := campaign and linked(campaign.party, name)):
        return name
    there = (who.name for who in game.now.fight.combatants if who.member_id == identity(member))
    return next(there, str(member["name"]))


def character(game: Game, name: str) -> Fields:
    """One who is known nowhere is a PC on the first free seat."""
    campaign = _campaign(game)
    if campaign and (member := named(campaign.party, name)):
        return as_combatant(member)
    if fields := _sheet(game, name):
        return fields
    kin, _, number = name.rpartition(" ")
    if number.isdecimal() and (fields := _sheet(game, kin)):
        return fields | {"name": name}
    seat = free_seat(game.now.fight.combatants)
    return {"name": name, "side": "pc"} | ({"seat": seat} if seat else {})


def free_seat(everyone: Iterable[AnyCombatant]) -> int | None:
    taken = {who.seat for who in everyone}
    return next((seat for seat in range(1, limits.SEATS + 1) if seat not in taken), None)


def monster(game: Game, name: str) -> Fields:
    """The table sees its card played, so it arrives in sight."""
    return (_sheet(game, name) or {"name": name}) | {"hidden": False}


def names(game: Game, kind: Kind) -> list[str]:
    """Those that a card could be enrolled for. The table sees this list, so none is hidden."""
    if kind == "encounter":
        return Library(game.data).names()
    seen = View(game.now).combatants if game.moment else []
    campaign = _campaign(game) or Campaign("")
    listed = [*map(as_combatant, campaign.party), *campaign.monsters]
    listed += [fields for encounter in _prepared(game) for fields in entries_of(encounter)]
    listed = [fields for fields in listed if not fields.get("hidden")]
    if kind == "monster":
        foes = [who.kin or who.name for who in seen if not who.pc]
        return foes + [str(fields["name"]) for fields in listed if not _is_pc(fields)]
    return [who.name for who in seen] + [str(fields["name"]) for fields in listed if _is_pc(fields)]


def _sheet(game: Game, name: str) -> Fields | None:
    for entries in _at_hand(game, name):
        if fields := linked(entries, name):
            return {k: v for k, v in fields.items() if k not in (*_OF_THE_MOMENT, MEMBER_ID)}
    return None


def _at_hand(game: Game, name: str) -> Iterator[list[Fields]]:
    """All the sheets that fit the fight's rules, the likeliest first."""
    yield entries_of(game.encounter())
    if campaign := _campaign(game):
        yield campaign.monsters
    for _, encounter in Library(game.data).mentioning(name):
        if encounter.get("system", Heading().system) == game.now.system.id:
            yield entries_of(encounter)


def _campaign(game: Game) -> Campaign | None:
    """The running fight's own, else the chosen one if its rules are the fight's."""
    campaigns = Campaigns(game.data)
    if not game.running:
        return campaigns.chosen()
    with suppress(Refused):  # There is none, or its file is broken: the fight goes on without.
        campaign = campaigns.load(game.now.fight.scene.campaign)
        return campaign if campaign.system == game.now.system.id else None
    return None


def _prepared(game: Game) -> Iterable[Encounter]:
    library = Library(game.data)
    for item in library.listing():
        with suppress(BadFile, Refused):  # It is broken, perhaps since it was listed.
            yield library.read(item)


def _is_pc(fields: Fields) -> bool:
    return str(fields.get("side", "pc" if fields.get("seat") else "npc")).casefold() == "pc"
