"""The GM's review on the console, and keeping a party as a new campaign."""

from collections.abc import Sequence
from functools import partial

from turnlight_device.campaign.changes import Change
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.reviewing import (
    OverTheMaximum,
    Review,
    campaign_of,
    review,
)
from turnlight_device.campaign.store import Campaigns
from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Dialling, Listing
from turnlight_device.operations.between_fights import carry_over, keep, pending
from turnlight_display.screen import Item
from turnlight_rules import limits
from turnlight_rules.errors import Refused

_ACCEPT, _NONE = -1, -2
_LISTED = 2  # Any more reviews share one line of a menu.


def review_entries(desk: Desk, ended: bool = True) -> list[MenuEntry]:
    """For the fights that have `ended`, or else for those that are only won."""
    campaigns, saves = Campaigns(desk.data), desk.game.saves
    found = pending(campaigns, saves, enough=_LISTED + 1 if desk.folds else None)
    if desk.folds and len(found) > _LISTED:
        every = Item("Review", "several fights")
        return [(every, lambda: hold_reviews(desk, pending(campaigns, saves)))] if ended else []
    found = [one for one in found if one.ended == ended]
    return [(Item("Review", one.name), partial(hold_review, desk, one.fight)) for one in found]


def is_in_a_campaign(desk: Desk) -> bool:
    """Whether the fight on the table is, or may be in one whose file won't open."""
    try:
        return _campaign(desk) is not None
    except Refused:
        return True


def is_waiting(desk: Desk) -> bool:
    """Whether it has something to review, or a fault that the review will name."""
    try:
        _campaign(desk)
        return review(Campaigns(desk.data), desk.game.saves) is not None
    except Refused:
        return True


def _campaign(desk: Desk) -> Campaign | None:
    saves, campaigns = desk.game.saves, Campaigns(desk.data)
    if (name := desk.game.now.fight.scene.campaign) and campaigns.problems():
        campaigns.load(name)
    return campaign_of(campaigns, saves.fights[desk.game.head.fight])


def keep_as_campaign(desk: Desk) -> None:
    desk.tell(keep(Campaigns(desk.data), desk.game.saves))
    desk.prepared()


async def hold_reviews(desk: Desk, due: list[Review]) -> None:
    await _hold(desk, [found.fight for found in due])


async def hold_review(desk: Desk, fight: int | None = None) -> None:
    if fight is not None or _campaign(desk) is not None:
        await _hold(desk, [fight])


async def _hold(desk: Desk, fights: Sequence[int | None]) -> None:
    """Each is worked out afresh, for the one before it may have moved the figures."""
    for fight in fights:
        if found := review(Campaigns(desk.data), desk.game.saves, fight):
            await _decide(desk, found)
    if fights:
        desk.prepared()  # Not sooner: it starts the start menu again, which may be running this.


async def _decide(desk: Desk, found: Review) -> None:
    changes = [(one.name, change) for one in found.characters for change in one.changes]
    at: int | None = _ACCEPT
    while at is not None:
        entries = [
            (Item(f"{name}: {change.label}", change.detail, checked=change.carried), position)
            for position, (name, change) in enumerate(changes)
        ]
        page = Listing(
            f"What carries over from {found.name}?",
            [(Item("Accept", "what is ticked"), _ACCEPT), *entries, ("Leave out all", _NONE)],
            {"done": ("Later", None)},
            title="Review",
            start=at,
        )
        if (at := await page) == _NONE:
            for _, change in changes:
                change.carried = False
            at = _ACCEPT
        elif at == _ACCEPT:
            try:
                desk.tell(carry_over(Campaigns(desk.data), desk.game.saves, found))
                return
            except OverTheMaximum as why:  # The other ticks and figures stay as they were set.
                desk.refuse(why)
        elif at is not None:
            await _adjust(*changes[at])


async def _adjust(name: str, change: Change) -> None:
    if type(change.after) is not int:
        change.carried = not change.carried
        return
    low, high = (1, limits.SEATS) if change.path == "seat" else (0, limits.NUMBER)
    low = -limits.NUMBER if change.after < 0 else low
    page = Dialling(change.label, change.after, low, high, {"a": ("Leave out", "out")}, title=name)
    page.caption = "" if change.before is None else f"was {change.before}"
    change.carried = await page != "out"
    change.after = page.value if change.carried else change.after
