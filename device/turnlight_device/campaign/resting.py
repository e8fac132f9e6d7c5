"""Rest between fights: by game time, under each system's own rules."""

import re
from collections.abc import Iterable

from turnlight_device.campaign.changes import Change, Character
from turnlight_device.campaign.condition import differences, own_condition, store
from turnlight_device.campaign.model import Campaign, as_combatant
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.text import counted

UNITS = {"minutes": 1, "hours": 60, "days": 24 * 60, "weeks": 7 * 24 * 60}
LONGEST = 99 * UNITS["weeks"]
_SPELL = re.compile(
    r"[\s,]*+(?:and )?(\d{1,9}+)\s*+(m|mins?|h|hrs?|d|w|(?:minute|hour|day|week)s?)(?![a-z])"
)


def rest(campaign: Campaign, minutes: int, names: Iterable[str] = ()) -> list[Character]:
    """Rest the whole party, absentees too, or those named. Returns who changed, and how.

    To preview it, rest a campaign from `Campaigns.load`; to keep it, one from `editing`.
    """
    if not 1 <= minutes <= LONGEST:
        raise Refused(f"a rest lasts from 1 minute to {spell(LONGEST)}")
    some = {member["name"]: member for member in map(campaign.member, names)}
    rested = []
    for member in some.values() or campaign.party:
        table = campaign.table(as_combatant(member))
        who = table.fight.combatants[0]
        before = own_condition(campaign, who)
        table.system.rest(table, who, minutes)
        after = own_condition(campaign, who)
        store(campaign, member, after)
        if changes := [Change(*one) for one in differences(before, after)]:
            rested.append(Character(who.name, changes))
    campaign.rested += 0 if some else minutes
    return rested


def minutes_in(text: str) -> int:
    """From such as "8h" or "2 days 4 hours"."""
    words = text.strip().casefold()
    if not words or len(words) > 100 or _SPELL.sub("", words):
        raise Refused(f"{quoted(text)} is not a time such as 10m, 8 hours, 3d or 2 weeks")
    sizes = {unit[0]: size for unit, size in UNITS.items()}
    return sum(int(number) * sizes[unit[0]] for number, unit in _SPELL.findall(words))


def spell(minutes: int) -> str:
    parts = []
    for unit, size in reversed(UNITS.items()):
        whole, minutes = divmod(minutes, size)
        parts += [counted(whole, unit[:-1])] if whole else []
    return " ".join(parts) or "no time"
