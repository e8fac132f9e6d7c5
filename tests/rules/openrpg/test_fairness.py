"""Seeded simulations: equals win equally, and what is better on the sheet does better."""

from functools import partial

import pytest

from tests.rules.simulated import party_wins

SABRE = {"name": "sabre", "type": "one-handed", "damage": "1d8+3"}
SKILLS = {"sabre": 40, "dodge": 65}
FENCER = {"initiative": 10, "hp": 12, "stamina": 10, "armour": 2, "weapons": [SABRE]}
FENCER["skills"] = SKILLS
wins = partial(party_wins, "openrpg")


def test_equals_win_about_equally():
    assert 35 <= wins(FENCER, FENCER, 150) <= 65


def test_a_mob_does_as_its_members_would():
    party, foes = FENCER | {"count": 3, "initiative": 11}, FENCER | {"count": 3}
    assert wins(party, foes | {"mob": True}, 30) == pytest.approx(wins(party, foes, 30), abs=5)


@pytest.mark.parametrize(
    "ladder",
    [
        [{"skills": SKILLS | {"sabre": target}} for target in (70, 40, 10)],
        [{"skills": SKILLS | {"dodge": target}} for target in (95, 45, 10)],
        [{"armour": armour} for armour in (0, 4, 8)],
    ],
    ids=["attack", "defence", "armour"],
)
def test_more_is_better(ladder):
    worst, middling, best = (wins(FENCER | step, FENCER, 60) for step in ladder)
    assert worst < middling < best


@pytest.mark.parametrize(
    "clutter",
    [
        {"skills": {"sabre": 40, "dodge": 85, "parry": 30}},
        {"weapons": [SABRE | {"name": "spoon", "skill": "sabre", "damage": "1d4"}, SABRE]},
    ],
    ids=["defence", "weapon"],
)
def test_a_poor_choice_on_the_sheet_is_not_taken(clutter):
    able = FENCER | {"skills": {"sabre": 40, "parry": 30}}
    assert wins(able | clutter, FENCER, 30) == wins(able, FENCER, 30)
