"""Seeded simulations: equals win equally, and what is better on the sheet does better."""

from functools import partial

import pytest

from tests.rules.simulated import party_wins
from turnlight_rules.systems.dicepool.odds import NO_DEFENCE, expected_damage

RIFLE = {"name": "Rifle", "skill": "firearms", "magazine": 12}
SKILLS = {"firearms": 8, "dodge": 7}
TROOPER = {"agility": 4, "perception": 3, "stamina": 4, "hp": 8, "armor": 1, "weapons": [RIFLE]}
TROOPER["skills"] = SKILLS
wins = partial(party_wins, "dicepool")


def test_equals_win_about_equally():
    assert 35 <= wins(TROOPER, TROOPER, 150) <= 65


def test_a_mob_does_as_its_members_would():
    party, foes = TROOPER | {"count": 3, "initiative": 4}, TROOPER | {"count": 3, "initiative": 3}
    assert wins(party, foes | {"mob": True}, 30) == pytest.approx(wins(party, foes, 30), abs=5)


@pytest.mark.parametrize(
    "ladder",
    [
        [{"skills": SKILLS | {"firearms": dice}} for dice in (6, 8, 10)],
        [{"skills": SKILLS | {"dodge": dice}} for dice in (2, 9, 12)],
        [{"armor": armor} for armor in (0, 1, 3)],
    ],
    ids=["attack", "defence", "armour"],
)
def test_more_is_better(ladder):
    worst, middling, best = (wins(TROOPER | step, TROOPER, 60) for step in ladder)
    assert worst < middling < best


@pytest.mark.parametrize(
    "clutter",
    [
        {"skills": {"firearms": 8, "dodge": 2, "block": 10}},
        {"weapons": [{"name": "Pistol", "dice": 4, "magazine": 6}, RIFLE | {"magazine": 99}]},
    ],
    ids=["defence", "weapon"],
)
def test_a_poor_choice_on_the_sheet_is_not_taken(clutter):
    able = TROOPER | {"skills": {"firearms": 8, "block": 10}, "weapons": [RIFLE | {"magazine": 99}]}
    able["initiative"] = 99  # A foe who went first would weigh the weapon that is in hand.
    assert wins(able | clutter, TROOPER, 30) == wins(able, TROOPER, 30)


def test_expected_damage():
    # Four dice at Ease 5 give 3 successes 4 times in 16 and 4 once, each for 1, and +2.
    assert expected_damage((4, 5), NO_DEFENCE, 2, 0) == pytest.approx(3 * 5 / 16)
    # The same dodge stops the 3 when it gives 4.
    assert expected_damage((4, 5), (4, 5), 0, 9) == pytest.approx(4 / 16 * 15 / 16 + 1 / 16)
