"""Seeded fights by the simulator's tactic, as a test of the rules."""

from turnlight_rules.autoplay import play_out
from turnlight_rules.encounter import set_up
from turnlight_rules.frame import freeze


def party_wins(system, everyone, fights, **house):
    """The share of them, in percent."""
    table = set_up({"system": system, "level": "full", "house": house, "combatant": everyone})
    opening = freeze(table.fight)
    winners = [play_out(table.system, opening, seed).winner for seed in range(fights)]
    assert "draw" not in winners
    return 100 * winners.count("pc") / fights
