"""A fight with no file and no typing."""

from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Dialling, Listing
from turnlight_device.files.found import Fields
from turnlight_device.inputs import Call
from turnlight_device.menus.arrivals import reinforce
from turnlight_device.menus.start_fight import start
from turnlight_device.operations.starting import quick_encounter
from turnlight_display.screen import Item
from turnlight_rules import limits
from turnlight_rules.systems import SYSTEMS

_USUAL_PARTY, _USUAL_FOES = 4, 3
_MOB, _MONSTERS = "mob", "monsters"


async def quick_fight(desk: Desk) -> None:
    """A campaign's rules and party need no asking."""
    campaign = Campaigns(desk.data).chosen()
    heading = {"campaign": campaign.name} if campaign else await _which_rules(desk)
    present = campaign.present() if campaign else []
    if heading is None or (party := [] if present else await _nameless_party(desk)) is None:
        return
    most = limits.COMBATANTS - len(party + present)
    page = Dialling("How many foes?", _USUAL_FOES, 1, most, title="Quick fight")
    page.keys["b"], page.caption = ("As a mob", _MOB), "A mob shares one turn"
    if campaign:
        page.keys["c"] = ("Monsters", _MONSTERS)
    how = await page
    if campaign and how == _MONSTERS:
        await start(desk, {"name": "Quick fight", "combatant": party} | heading)
        # A new fight closes every dialog, so this one opens after it.
        desk.post(Call(lambda: desk.open(reinforce(desk, campaign))))
    elif how is not None:
        await start(desk, quick_encounter(party, page.value, how == _MOB) | heading)


async def _which_rules(desk: Desk) -> Fields | None:
    last = desk.game.moment.system.id if desk.game.moment else None
    systems = [(Item(id, blurb), id) for id, (_, blurb) in SYSTEMS.items()]
    system = await Listing("Which rules?", systems, title="Quick fight", start=last)
    return {"system": system} if system else None


async def _nameless_party(desk: Desk) -> list[Fields] | None:
    """A nameless PC for each seat."""
    plugged = desk.seats()
    # Eight seats are seldom all taken, and a lone console says nothing about the party.
    likely = len(plugged) if 0 < len(plugged) < limits.SEATS else _USUAL_PARTY
    size = await Dialling("How many players?", likely, 1, limits.SEATS, title="Quick fight")
    if not isinstance(size, int):
        return None
    seats = sorted(range(1, limits.SEATS + 1), key=lambda seat: seat not in plugged)[:size]
    return [{"name": f"Player {seat}", "seat": seat} for seat in sorted(seats)]
