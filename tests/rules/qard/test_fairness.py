"""Equals win about equally, a mob changes no odds, and skill and armour count."""

from functools import cache

import pytest

from tests.rules.playing import npc, pc
from tests.rules.simulated import party_wins

SHEET = {"strength": 8, "agility": 4, "intellect": 5, "willpower": 5}
SHEET |= {"weapons": [{"name": "Axe", "bonus": 2}]}
HEALTH = 20  # What a hand of four is worth.


def wins(fights=100, count=1, mob=False, **changes):
    party = pc("Ann", count=count, edge=2, **SHEET | changes)
    foes = npc("Orc", count=count, mob=mob, health=HEALTH, **SHEET)
    return party_wins("qard", party, foes, fights)


@cache
def mirror():
    return wins()


def test_a_pc_and_an_npc_of_equal_figures_are_even():
    assert 35 <= mirror() <= 65


def test_two_alike_npcs_are_even():
    alike = SHEET | {"health": HEALTH, "strength": 9}
    assert 35 <= party_wins("qard", alike, alike, 100) <= 65


def test_a_mob_does_as_well_as_its_members_would():
    assert abs(wins(40, 3, mob=True) - wins(40, 3)) <= 5


@pytest.mark.parametrize(
    "better",
    [{"skills": ["axe"]}, {"armor": 2}, {"weapons": [{"name": "Axe", "bonus": 4}]}],
    ids=["skill", "armour", "weapon"],
)
def test_more_is_never_worse(better):
    assert wins(**better) >= mirror()


def test_the_best_weapon_is_used_wherever_it_is_listed():
    assert wins(weapons=[{"name": "Spoon", "bonus": 0}, *SHEET["weapons"]]) == mirror()
