"""Equals win about equally, a mob changes no odds, and skill and armour count."""

from functools import cache

import pytest

from tests.rules.simulated import party_wins
from tests.rules.timebar.duel import ann, orc, sword

SHEET = {"hp": 8, "time": 0, "weapons": sword(sharp=True), "skills": {"sword": 3, "evade": 2}}


def wins(fights=80, count=1, mob=False, **changes):
    party, foes = ann(count=count, **SHEET | changes), orc(count=count, mob=mob, **SHEET)
    return party_wins("timebar", party, foes, fights)


@cache
def mirror():
    return wins()


def test_a_mirror_match_is_even():
    assert 35 <= mirror() <= 65


def test_a_mob_does_as_well_as_its_members_would():
    """The sides never tie, so both roll the same dice, and any difference is the rules'."""
    assert 0 < wins(25, 3, mob=True, time=0.1) == wins(25, 3, time=0.1) < 100


@pytest.mark.parametrize(
    "better",
    [
        {"skills": {"sword": 5, "evade": 2}},
        {"skills": {"sword": 3, "evade": 6}},
        {"armour": 3},
    ],
    ids=["skill", "a better defence", "armour"],
)
def test_more_is_never_worse(better):
    assert wins(**better) >= mirror()


def test_a_poor_evade_costs_little_and_a_good_spare_weapon_is_used():
    assert wins(skills={"sword": 3, "evade": 0}) >= mirror() - 5
    stick = {"name": "stick", "strike": -5, "skill": "sword"}
    assert wins(weapons=[stick, *sword(sharp=True)]) > wins(weapons=[stick]) + 10
