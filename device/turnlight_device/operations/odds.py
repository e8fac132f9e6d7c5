"""An encounter's odds, from playing it many times."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from turnlight_rules.autoplay import Outcome, play_out, warnings
from turnlight_rules.dice import face
from turnlight_rules.errors import Refused
from turnlight_rules.frame import freeze
from turnlight_rules.table import AnyTable

_Z = 1.96  # For 95% confidence.
_SIDES = ("pc", "npc", "draw")


def fights(table: AnyTable, seed: int) -> Iterator[Outcome]:
    """Without end. Raises Refused."""
    if len({who.side for who in table.fight.combatants}) < 2:
        raise Refused('a fight needs both sides; give the party side = "pc"')
    opening = freeze(table.fight)
    return (play_out(table.system, opening, face(seed, n, 2**62)) for n in count())


def margin(hits: int, tries: int) -> float:
    """How far the true share may lie from hits / tries: the far end of Wilson's interval."""
    share, spread = hits / tries, _Z**2 / tries
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(abs(middle - share) + half, 4)


def summary(table: AnyTable, outcomes: list[Outcome]) -> dict[str, Any]:
    played = len(outcomes)
    wins = Counter(outcome.winner for outcome in outcomes)
    falls = Counter(name for outcome in outcomes for name in outcome.fallen)
    lengths = [outcome.length for outcome in outcomes]
    return {
        "name": table.scene.name,
        "system": table.system.id,
        "tactic": table.system.tactics,
        "fights": played,
        "wins": {side: wins[side] for side in _SIDES},
        "margins": {side: margin(wins[side], played) for side in _SIDES},
        "length": {
            "mean": round(fmean(lengths), 2),
            "margin": round(_Z * stdev(lengths) / sqrt(played), 2) if played > 1 else None,
            "unit": "seconds" if table.system.round(table.fight) is None else "rounds",
        },
        "falls": {
            who.name: {"fights": falls[who.name], "margin": margin(falls[who.name], played)}
            for who in sorted(table.fight.combatants, key=lambda who: -falls[who.name])
        },
        "assumed": {what: value for one in outcomes for what, value in one.assumed.items()},
        "warnings": warnings(table, outcomes),
    }
