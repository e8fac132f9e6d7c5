"""The console's Campaign menu: who is here, rest, the roster, and which campaign is played."""

from contextlib import suppress
from functools import partial

from turnlight_device.campaign.condition import amend, own_condition, standing
from turnlight_device.campaign.console_review import (
    hold_review,
    is_in_a_campaign,
    is_waiting,
    review_entries,
    review_first,
)
from turnlight_device.campaign.model import is_absent, is_dead
from turnlight_device.campaign.resting import UNITS, rest, spell
from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.desk import Desk, Entry
from turnlight_device.controls.editing import field_entries
from turnlight_device.controls.pages import Dialling, Listing, Page, Reading
from turnlight_display.screen import Item
from turnlight_rules import corrections as gm
from turnlight_rules import limits
from turnlight_rules.errors import Refused
from turnlight_rules.fields import plain
from turnlight_rules.systems import load_system

_USUAL = {"minutes": 10, "hours": 8}
_LONGEST = 99


def start_entries(desk: Desk) -> list[Entry]:
    chosen = Campaigns(desk.data).chosen()
    label = Item("Campaign", chosen.name if chosen else "none chosen")
    return [*review_entries(desk), (label, lambda: campaign_menu(desk))]


def aftermath_entry(desk: Desk) -> Entry | None:
    """None if the fight on the table belongs to no campaign."""
    with suppress(Refused):  # The review itself will say what is wrong.
        if not is_in_a_campaign(desk):
            return None
        if not is_waiting(desk):
            return "Campaign", lambda: campaign_menu(desk)
    return "Review", lambda: hold_review(desk)


async def campaign_menu(desk: Desk) -> None:
    campaigns = Campaigns(desk.data)
    if campaigns.chosen() is None:
        await _choose(campaigns)
    # Choosing another starts the menu again. Its pages keep to theirs, whatever a phone chooses.
    while campaign := campaigns.chosen():
        name, here = campaign.name, f"{len(campaign.present())} of {len(campaign.party)}"
        entries: list[Entry] = [
            *review_entries(desk),
            (Item("Who is here", here), partial(_attendance, desk, campaigns, name)),
            (Item("Rest", "by game time"), partial(_rest, desk, campaigns, name)),
            (Item("Party", "wounds, seats, dice"), partial(_party, desk, campaigns, name)),
            ("Another campaign", lambda: _choose(campaigns)),
        ]
        chosen = await Listing("", entries, title=name)
        if chosen is None:
            break
        if flow := chosen():
            await flow
    desk.revision += 1


async def _choose(campaigns: Campaigns) -> None:
    now = chosen.name if (chosen := campaigns.chosen()) else None
    entries = [(Item(name, campaigns.load(name).system), name) for name in campaigns.names()]
    entries.append((Item("No campaign", "a one-off"), ""))
    page = Listing("Play which?", entries, title="Campaign", start=now)
    if problems := campaigns.problems():
        await Reading[None]("Won't open", problems, {"done": ("Go on", None)})
    if (name := await page) is not None:
        campaigns.choose(name or None)


async def _attendance(desk: Desk, campaigns: Campaigns, which: str) -> None:
    def mark(name: str, absent: bool) -> None:
        with campaigns.editing(which) as campaign:
            campaign.set_absent(name, absent)

    def entries() -> list[Entry]:
        return [
            (
                Item(one["name"], "dead" * is_dead(one), checked=not is_absent(one)),
                partial(mark, one["name"], not is_absent(one)),
            )
            for one in campaigns.load(which).party
        ]

    await desk.menu("Who is here", entries, stay=True)


async def _rest(desk: Desk, campaigns: Campaigns, which: str) -> None:
    await review_first(desk, which)
    units = [(unit.capitalize(), unit) for unit in UNITS]
    if (unit := await Listing("For how long?", units, title="Rest", start="hours")) is None:
        return
    count = await Dialling(f"How many {unit}?", _USUAL.get(unit, 1), 1, _LONGEST, title="Rest")
    if not isinstance(count, int):
        return
    minutes = count * UNITS[unit]
    lines = [str(one) for one in rest(campaigns.load(which), minutes)] or ["Nothing would change"]
    title = f"Rest {spell(minutes)}?"
    if await Reading[bool](title, lines, {"a": ("Rest", True), "done": ("Back", None)}):
        with campaigns.editing(which) as campaign:
            rest(campaign, minutes)
        desk.tell(f"The party has rested for {spell(minutes)}")


async def _party(desk: Desk, campaigns: Campaigns, which: str) -> None:
    name = None
    while True:
        campaign = campaigns.load(which)
        system = load_system(campaign.system)
        entries = []
        for who in (standing(campaign, member) for member in campaign.party):
            facts = ["/".join(map(str, system.health(who) or ())), *(tag.name for tag in who.tags)]
            entries.append((Item(who.name, ", ".join(filter(None, facts))), who.name))
        if (name := await Listing("Change whom?", entries, title="Party", start=name)) is None:
            return
        await desk.menu(name, partial(_changes, campaigns, which, name), stay=True)


def _changes(campaigns: Campaigns, which: str, name: str) -> list[Entry]:
    campaign = campaigns.load(which)
    if name not in [member["name"] for member in campaign.party]:
        return []
    who = standing(campaign, campaign.member(name))

    def correct(correction: gm.Correction) -> None:
        with campaigns.editing(which) as edited:
            amend(edited, name, correction)

    def put(field: str, value: object) -> None:
        correct(gm.Set([who.id], field, value))

    async def seat() -> None:
        seats = [("The console", 0)] + [(f"Seat {n}", n) for n in range(1, limits.SEATS + 1)]
        if (chosen := await Listing("Played from", seats, title=name, start=who.seat)) is not None:
            put("seat", chosen or None)

    async def leave() -> None:
        question = "Their sheet is deleted; an absentee keeps theirs"
        if await Page(question, {"a": ("Remove", True), "done": ("Back", None)}, title=name):
            with campaigns.editing(which) as edited:
                edited.remove_member(name)

    now, real = own_condition(campaign, who), who.dice == "real"
    entries: list[Entry] = [
        (Item(tag, "take it off"), partial(correct, gm.RemoveTag([who.id], tag)))
        for tag in (*now["lasting"], *now["tags"])
    ]
    entries += [
        (Item("Seat", str(who.seat or "console")), seat),
        (Item("Real dice", checked=real), lambda: put("dice", "device" if real else "real")),
    ]
    fleeting = load_system(campaign.system).fleeting
    for item, edit in field_entries(name, type(who.sheet), plain(who.sheet), put, frank=True):
        label = item if isinstance(item, str) else item.label
        if label.partition(":")[0].casefold().replace(" ", "_") not in fleeting:
            entries.append((item, edit))
    return [*entries, ("Leave the party", leave)]
