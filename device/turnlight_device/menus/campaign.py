"""The console's Campaign menu: who is here, rest, the roster, and which campaign is played."""

from functools import partial

from turnlight_device.campaign.condition import own_condition, standing
from turnlight_device.campaign.model import is_absent, is_dead
from turnlight_device.campaign.resting import UNITS, spell
from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Dialling, Listing, Page, Reading
from turnlight_device.folders import CAMPAIGNS
from turnlight_device.menus.editing import field_entries, seat_entries
from turnlight_device.menus.review import hold_reviews, review_entries
from turnlight_device.operations import roster
from turnlight_device.operations.between_fights import check_reviewed, pending, take_rest
from turnlight_display.screen import Item
from turnlight_rules.fields import plain
from turnlight_rules.systems import load_system

_USUAL = {"minutes": 10, "hours": 8}
_LONGEST = 99


def has_campaigns(desk: Desk) -> bool:
    return (desk.data / CAMPAIGNS).is_dir()


async def campaign_menu(desk: Desk) -> None:
    campaigns = Campaigns(desk.data)
    if campaigns.chosen() is None:
        await _choose(campaigns)
    # Choosing another starts the menu again. Its pages keep to theirs, whatever a phone chooses.
    while campaign := campaigns.chosen():
        name, here = campaign.name, f"{len(campaign.present())} of {len(campaign.party)}"
        entries: list[MenuEntry] = [
            *review_entries(desk),
            (Item("Who is here", here), partial(_attendance, desk, campaigns, name)),
            (Item("Rest", "by game time"), partial(_rest, desk, campaigns, name)),
            (Item("Party", "wounds, seats, dice"), partial(_party, desk, campaigns, name)),
            ("Another campaign", lambda: _choose(campaigns)),
            *review_entries(desk, ended=False),
        ]
        chosen = await Listing("", entries, title=name)
        if chosen is None:
            break
        if flow := chosen():
            await flow
    desk.prepared()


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
    def entries() -> list[MenuEntry]:
        return [
            (
                Item(one["name"], "dead" if is_dead(one) else "", checked=not is_absent(one)),
                partial(roster.mark_absent, campaigns, which, [one["name"]], not is_absent(one)),
            )
            for one in campaigns.load(which).party
        ]

    await desk.menu("Who is here", entries, stay=True)


async def _rest(desk: Desk, campaigns: Campaigns, which: str) -> None:
    saves = desk.game.saves
    await hold_reviews(desk, pending(campaigns, saves, which))
    check_reviewed(campaigns, saves, which)
    units = [(unit.capitalize(), unit) for unit in UNITS]
    if (unit := await Listing("For how long?", units, title="Rest", start="hours")) is None:
        return
    count = await Dialling(f"How many {unit}?", _USUAL.get(unit, 1), 1, _LONGEST, title="Rest")
    if not isinstance(count, int):
        return
    minutes = count * UNITS[unit]
    preview = take_rest(campaigns, saves, which, minutes, preview=True)
    lines = [str(one) for one in preview.changed] or ["Nothing would change"]
    title = f"Rest {spell(minutes)}?"
    if await Reading[bool](title, lines, {"a": ("Rest", True), "done": ("Back", None)}):
        desk.tell(take_rest(campaigns, saves, which, minutes, previewed=preview.before).told)


async def _party(desk: Desk, campaigns: Campaigns, which: str) -> None:
    name = None
    while True:
        campaign = campaigns.load(which)
        system = load_system(campaign.system)
        entries = []
        for who in (standing(campaign, member) for member in campaign.party):
            facts = ["/".join(map(str, system.health(who) or ())), *(tag.label for tag in who.tags)]
            entries.append((Item(who.name, ", ".join(filter(None, facts))), who.name))
        if (name := await Listing("Change whom?", entries, title="Party", start=name)) is None:
            return
        await desk.menu(name, partial(_changes, campaigns, which, name), stay=True)


def _changes(campaigns: Campaigns, which: str, name: str) -> list[MenuEntry]:
    campaign = campaigns.load(which)
    if name not in [member["name"] for member in campaign.party]:
        return []
    who = standing(campaign, campaign.member(name))

    def put(field: str, value: object) -> None:
        roster.change(campaigns, which, "party", name, {field: value})

    async def leave() -> None:
        question = "Their sheet is deleted; an absentee keeps theirs"
        if await Page(question, {"a": ("Remove", True), "done": ("Back", None)}, title=name):
            roster.remove(campaigns, which, "party", name)

    now = own_condition(campaign, who)
    fleeting = load_system(campaign.system).fleeting
    return [
        *(
            (Item(tag, "take it off"), partial(roster.take_off, campaigns, which, name, tag))
            for tag in (*now["lasting"], *now["tags"])
        ),
        *seat_entries(who, put),
        *field_entries(
            name,
            type(who.sheet),
            plain(who.sheet),
            put,
            frank=True,
            skip=fleeting,
            then=[("Leave the party", leave)],
        ),
    ]
