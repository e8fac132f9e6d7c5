"""What a difference in size does to aim, damage and strength."""

from math import log2

from turnlight_rules.systems.energy.checks import check
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.wounds import LIKELY_ABILITY

PER_DOUBLING = 5
_WORDS = {"tiny": 0.25, "small": 0.5, "normal": 1.0, "medium": 1.0, "large": 2.0, "huge": 4.0}


def doublings(who: Combatant, other: Combatant) -> int:
    """How many whole times `other` is double their size; below zero, half."""
    return int(round(log2(_size(other) / _size(who)), 9))


def _size(who: Combatant) -> float:
    size = who.sheet.size
    return _WORDS[size] if isinstance(size, str) else size


def scaled(damage: int, larger: int) -> int:
    return damage >> larger if larger > 0 else damage << -larger


def size_factor(larger: int) -> str:
    return f"{'÷' if larger > 0 else '×'}{1 << abs(larger)}"


async def weight(table: Table, who: Combatant, other: Combatant) -> tuple[int, str]:
    """What being the larger adds to a strength check."""
    await table.stat(who, "strength", LIKELY_ABILITY, 1)
    strength = who.sheet.ability("strength") or 0
    return (strength << max(0, doublings(other, who))) - strength, "size"


async def contest(table: Table, who: Combatant, other: Combatant) -> None:
    pair = ((who, other), (other, who))
    if table.scene.level == "full":
        totals = []
        for one, rival in pair:
            size = [await weight(table, one, rival)]
            totals += [await check(table, one, "strength", size, id="overpower_roll", about=rival)]
        mine, theirs = totals
        winner = who if mine > theirs else other if theirs > mine else None
    else:
        hints = [
            one.private(f"{one}'s Strength counts ×{1 << doublings(rival, one)}")
            for one, rival in pair
            if doublings(rival, one) > 0
        ]
        text, hint = f"Does {who} overpower {other}?", "".join(hints)
        won = await table.confirm(who, text, hint=hint, id="overpower_outcome", about=other)
        winner = who if won else other
    table.say(f"{winner} wins the contest of strength" if winner else f"{who} and {other} tie")
