"""Seeded simulations, as tests of whether a system plays fair."""

from turnlight_rules.autoplay import play_out
from turnlight_rules.encounter import set_up
from turnlight_rules.frame import freeze


def party_wins(system, party, foes, fights):
    """The share of fights, as a percentage. `party` and `foes` are one entry each."""
    entries = [party | {"name": "Hero", "side": "pc"}, foes | {"name": "Foe"}]
    table = set_up({"system": system, "combatant": entries})
    opening = freeze(table.fight)
    wins = sum(play_out(table.system, opening, seed).winner == "pc" for seed in range(fights))
    return 100 * wins / fights
