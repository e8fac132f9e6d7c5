"""What happens to a party between fights: the review, and rest."""

from collections.abc import Iterable
from contextlib import nullcontext, suppress
from typing import NamedTuple

from turnlight_device.campaign.changes import Character
from turnlight_device.campaign.resting import rest, spell
from turnlight_device.campaign.reviewing import Review, accept, keep_party, review, waiting
from turnlight_device.campaign.store import Campaigns
from turnlight_device.operations.errors import Stale
from turnlight_device.operations.renaming import following_renames
from turnlight_device.saves import Saves
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted


class Unreviewed(Refused):
    """A finished fight must be reviewed first."""


class Rested(NamedTuple):
    changed: list[Character]
    before: int  # The campaign's minutes of rest until then, which tell a stale preview.
    told: str


def pending(
    campaigns: Campaigns, saves: Saves, name: str = "", enough: int | None = None
) -> list[Review]:
    """The reviews that wait, oldest first, and that of the fight on the table, however old."""
    due = {one.fight: one for one in waiting(campaigns, saves, name, enough)}
    with suppress(Refused):
        last = saves.current()
        found = review(campaigns, saves, last.id) if last and last.id not in due else None
        if found and name in ("", found.campaign):
            due[found.fight] = found
    return list(due.values())


def carry_over(campaigns: Campaigns, saves: Saves, decided: Review) -> str:
    carried = [change for one in decided.characters for change in one.changes if change.carried]
    renames = any(change.path == "name" for change in carried)
    with following_renames(campaigns, decided.campaign) if renames else nullcontext():
        accept(campaigns, saves, decided)
    return f"Carried into {decided.campaign}" if carried else "Nothing was carried over"


def keep(campaigns: Campaigns, saves: Saves, fight: int | None = None, name: str = "") -> str:
    return f"Kept as the campaign {keep_party(campaigns, saves, fight, name).name}"


def check_reviewed(campaigns: Campaigns, saves: Saves, name: str) -> None:
    """A rest taken before the review would heal nothing, and the wounds would then come in."""
    if due := pending(campaigns, saves, name, enough=1):
        raise Unreviewed(f"review {quoted(due[0].name)} first")


def take_rest(
    campaigns: Campaigns,
    saves: Saves,
    name: str,
    minutes: int,
    who: Iterable[str] = (),
    *,
    preview: bool = False,
    previewed: int | None = None,
) -> Rested:
    """`previewed` is the `before` of the preview that the GM has agreed to."""
    with nullcontext(campaigns.load(name)) if preview else campaigns.editing(name) as campaign:
        check_reviewed(campaigns, saves, campaign.name)
        before = campaign.rested
        if previewed not in (None, before):
            raise Stale("the party has rested meanwhile")
        changed = rest(campaign, minutes, who)
    return Rested(changed, before, f"Rested for {spell(minutes)}")
