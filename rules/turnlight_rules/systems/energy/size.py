"""What a difference in size does to aim, damage and strength."""

from math import log2

from turnlight_rules.systems.energy.checks import check
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.terms import Term, against, between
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


def weight(who: Combatant, other: Combatant) -> Term:
    """What being the larger adds to a strength check."""
    strength = who.sheet.ability("strength") or 0
    return Term((strength << max(0, doublings(other, who))) - strength, "size", who.pc and other.pc)


async def contest(table: Table, who: Combatant, other: Combatant) -> None:
    pair = ((who, other), (other, who))
    if table.scene.level == "full":
        scores, id = [], "overpower_roll"
        for one, rival in pair:
            await table.stat(one, "strength", LIKELY_ABILITY, 1)
            size, doing = [weight(one, rival)], f"strains against {rival}"
            scores += [await check(table, one, "strength", doing, size, id=id, about=rival)]
        mine, theirs = scores
        winner = who if mine.total > theirs.total else other if theirs.total > mine.total else None
        why = against(theirs, mine) if winner is other else against(mine, theirs)
    else:
        hints = [
            between(who, other, f"; {one}'s counts ×{1 << doublings(rival, one)}")
            for one, rival in pair
            if doublings(rival, one) > 0
        ]
        text = f"Does {who} overpower {other}?"
        hint = f"Each rolls {table.house.check_dice} + Strength{''.join(hints)}"
        won = await table.confirm(who, text, hint=hint, id="overpower_outcome", about=other)
        winner, why = who if won else other, ""
    told = f"{winner} wins the contest of strength" if winner else f"{who} and {other} tie"
    table.say(told + why)
