"""The start menu, and the page that a fight ends on."""

from functools import partial

from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.desk import Desk, MenuAction, MenuEntry
from turnlight_device.controls.pages import Listing, Page
from turnlight_device.files.demos import demo
from turnlight_device.menus import shelves
from turnlight_device.menus.campaign import campaign_menu, has_campaigns
from turnlight_device.menus.log import read_log
from turnlight_device.menus.quick_fight import quick_fight
from turnlight_device.menus.review import (
    hold_review,
    is_in_a_campaign,
    is_waiting,
    keep_as_campaign,
    review_entries,
)
from turnlight_display.screen import Item
from turnlight_rules.systems import SYSTEMS


def fights(desk: Desk) -> list[MenuEntry]:
    """Everything that can be put on the table."""
    game = desk.game
    shelved = game.shelved()
    entries: list[MenuEntry] = [(Item("Quick fight", "no typing"), lambda: quick_fight(desk))]
    if has_campaigns(desk):
        label = Item("Campaign", Campaigns(desk.data).chosen_name() or "none chosen")
        entries += [*review_entries(desk), (label, lambda: campaign_menu(desk))]
    encounters, broken = shelves.prepared(desk)
    entries += shelves.paused(desk, [one for one in shelved if not one.over]) + encounters
    entries += [
        (Item(f"Demo: {id}", blurb), partial(_start_demo, desk, id))
        for id, (_, blurb) in SYSTEMS.items()
    ]
    entries += shelves.past(desk, [one for one in shelved if one.over])
    if game.moment and not game.running and not is_in_a_campaign(desk):
        entries.append((Item("Keep party", "as a campaign"), lambda: keep_as_campaign(desk)))
    return entries + broken + shelves.deletion(desk, shelved)


def _start_demo(desk: Desk, system: str) -> None:
    desk.game.start(demo(system))


async def start_menu(desk: Desk) -> None:
    entries = fights(desk)
    chosen = await Listing("", entries, {}, title="Turnlight")
    if chosen and (flow := chosen()):
        await flow


async def aftermath(desk: Desk) -> None:
    title = {"pc": "Victory", "npc": "Defeat"}.get(desk.public.winner(), "Fight over")
    page = Page("", {"a": ("New fight", "new"), "b": ("Log", "log")}, title=title)
    label, errand = _afterwards(desk)
    page.keys["c"] = (label, "campaign")
    if (chosen := await page) == "new":
        await desk.menu("Turnlight", lambda: fights(desk))
    elif chosen == "log":
        await read_log(desk)
    elif flow := errand():
        await flow


def _afterwards(desk: Desk) -> tuple[str, MenuAction]:
    """What a finished fight can do for a campaign."""
    if not is_in_a_campaign(desk):
        return "Keep party", lambda: keep_as_campaign(desk)
    if is_waiting(desk):
        return "Review", lambda: hold_review(desk)
    return "Campaign", lambda: campaign_menu(desk)
