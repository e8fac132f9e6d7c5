"""The start menu, and the page that a fight ends on."""

from functools import partial
from typing import Any

from turnlight_device.controls.desk import Desk, Entry
from turnlight_device.controls.pages import Dialling, Listing, Page, Reading
from turnlight_device.demos import demo
from turnlight_device.folders import CAMPAIGNS
from turnlight_device.inputs import Turn
from turnlight_device.saves import Shelf
from turnlight_display.screen import Item
from turnlight_rules import limits
from turnlight_rules.encounter import Encounter
from turnlight_rules.systems import SYSTEMS
from turnlight_rules.text import counted

LOG_LINES = 200
_KEEP = "Keep party"
_USUAL_PARTY, _USUAL_FOES = 4, 3


def fights(desk: Desk) -> list[Entry]:
    """Everything that can be put on the table."""
    game = desk.game
    shelved = game.shelved()
    entries: list[Entry] = [(Item("Quick fight", "no typing"), lambda: quick_fight(desk))]
    if has_campaigns(desk):
        from turnlight_device.campaign.console import start_entries

        entries += start_entries(desk)
    entries += [_resume(desk, shelf) for shelf in shelved if not shelf.over]
    entries += [
        (Item(name, "prepared"), partial(_start_prepared, desk, name))
        for name in desk.library.names()
    ]
    entries += [
        (Item(f"Demo: {id}", blurb), partial(_start_demo, desk, id))
        for id, (_, blurb) in SYSTEMS.items()
    ]
    if past := [_resume(desk, shelf) for shelf in shelved if shelf.over]:
        entries.append(("Past fights", lambda: desk.menu("Past fights", lambda: past)))
    if game.moment and not game.running and (entry := _afterwards(desk))[0] == _KEEP:
        entries.append((Item(_KEEP, "as a campaign"), entry[1]))
    if problems := list(desk.library.problems().values()):
        label = Item("Files that won't open", str(len(problems)))
        entries.append((label, lambda: _read("Won't open", problems)))
    return entries


def _resume(desk: Desk, shelf: Shelf) -> Entry:
    return Item(shelf.name, "over" if shelf.over else "paused"), lambda: desk.game.resume(shelf.id)


def has_campaigns(desk: Desk) -> bool:
    """Until there is one, none of their code is loaded."""
    return (desk.data / CAMPAIGNS).is_dir()


async def _start_prepared(desk: Desk, name: str) -> None:
    await _start(desk, desk.library.load(name))


async def _start(desk: Desk, encounter: Encounter) -> None:
    if has_campaigns(desk) or encounter.get("campaign"):
        from turnlight_device.campaign.console_fights import start

        await start(desk, encounter)
    else:
        desk.game.start(encounter)


def _start_demo(desk: Desk, system: str) -> None:
    desk.game.start(demo(system))


async def start_menu(desk: Desk) -> None:
    entries = fights(desk)
    chosen = await Listing("", entries, {}, title="Turnlight")
    if chosen and (flow := chosen()):
        await flow


async def quick_fight(desk: Desk) -> None:
    if has_campaigns(desk):
        from turnlight_device.campaign.console_fights import quick_campaign_fight

        if await quick_campaign_fight(desk):
            return
    last = desk.game.moment.system.id if desk.game.moment else None
    systems = [(Item(id, blurb), id) for id, (_, blurb) in SYSTEMS.items()]
    system = await Listing("Which rules?", systems, title="Quick fight", start=last)
    party = await nameless_party(desk) if system else None
    if party is not None and (how := await (page := foes_page(len(party)))) is not None:
        desk.game.start(against(party, page.value, how) | {"system": system})


def foes_page(players: int) -> Dialling:
    most = limits.COMBATANTS - players
    page = Dialling("How many foes?", _USUAL_FOES, 1, most, title="Quick fight")
    page.keys["b"], page.caption = ("As a mob", "mob"), "A mob shares one turn"
    return page


def against(party: list[dict[str, Any]], foes: int, how: int | str) -> dict[str, Any]:
    """The encounter that `foes_page` has asked for."""
    entry = {"name": "Foe", "count": foes, "mob": how == "mob"}
    return {"name": f"Quick fight against {counted(foes, 'foe')}", "combatant": [*party, entry]}


async def nameless_party(desk: Desk) -> list[dict[str, Any]] | None:
    """A nameless PC for each seat."""
    plugged = desk.seats()
    # Eight seats are seldom all taken, and a lone console says nothing about the party.
    likely = len(plugged) if 0 < len(plugged) < limits.SEATS else _USUAL_PARTY
    size = await Dialling("How many players?", likely, 1, limits.SEATS, title="Quick fight")
    if not isinstance(size, int):
        return None
    seats = sorted(range(1, limits.SEATS + 1), key=lambda seat: seat not in plugged)[:size]
    return [{"name": f"Player {seat}", "seat": seat} for seat in sorted(seats)]


async def aftermath(desk: Desk) -> None:
    title = {"pc": "Victory", "npc": "Defeat"}.get(desk.public.winner(), "Fight over")
    page = Page("", {"a": ("New fight", "new"), "b": ("Log", "log")}, title=title)
    label, errand = _afterwards(desk)
    page.keys["c"] = (str(label), "campaign")
    if (chosen := await page) == "new":
        await desk.menu("Turnlight", lambda: fights(desk))
    elif chosen == "log":
        await read_log(desk)
    elif flow := errand():
        await flow


def _afterwards(desk: Desk) -> Entry:
    """What a finished fight can do for a campaign."""
    if has_campaigns(desk):
        from turnlight_device.campaign.console import aftermath_entry

        if entry := aftermath_entry(desk):
            return entry
    return _KEEP, lambda: _keep_party(desk)


def _keep_party(desk: Desk) -> None:
    from turnlight_device.campaign.console_review import keep

    keep(desk)


async def read_log(desk: Desk) -> None:
    lines: list[str] = []
    for line in desk.game.log():
        lines += [shown.text for shown in desk.view.lines([line])]
        if len(lines) == LOG_LINES:
            break
    page = Reading[None]("Log", lines[::-1] or ["Nothing has happened yet"])
    page.turn(Turn(len(lines) - page.WINDOW))
    await page


async def _read(title: str, lines: list[str]) -> None:
    await Reading[None](title, lines)
