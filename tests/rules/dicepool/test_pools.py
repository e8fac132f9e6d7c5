from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d10

from tests.rules.dicepool.duel import SKILLS, duel, fight
from tests.rules.playing import load_dice, npc, pc
from turnlight_rules.systems.dicepool.pools import lags, successes


@pytest.mark.parametrize(("ease", "best"), [(-2, 1), (1, 1), (4, 4), (6, 6), (9, 9), (12, 9)])
def test_successes_match_icepool(ease, best):
    counts = Counter(successes(faces, ease) for faces in product(range(1, 11), repeat=4))
    oracle = 4 @ (d10 <= best)
    assert {n: Fraction(ways, 10**4) for n, ways in counts.items()} == {
        n: oracle.probability(n) for n in range(5)
    }


def test_lags_match_icepool():
    lagging = sum(lags(faces, 6) for faces in product(range(1, 11), repeat=4))
    balance = 4 @ d10.map(lambda face: 1 if face == 10 else -1 if face <= 6 else 0)
    assert Fraction(lagging, 10**4) == balance.probability(">", 0)


def test_damage_through_the_engine_matches_icepool():
    """8 dice against a 5-dice dodge, field 1 and armour 1."""
    margin = 8 @ (d10 <= 6) - (5 @ (d10 <= 6)).map(lambda dodge: max(3, dodge))
    oracle = margin.map(lambda m: 0 if m < 2 else max(1, m - 2))
    ana = pc("Ana", initiative=2, skills=SKILLS)
    bo = npc("Bo", initiative=1, skills=SKILLS, hp=20, field=1, armor=1, tags=["dodging"])
    lost, trials = Counter(), 500
    for seed in range(trials):
        lost[20 - fight(ana, bo, seed=seed).do("act attack Bo")["Bo"].sheet.hp] += 1
    for damage in range(4):
        assert lost[damage] / trials == pytest.approx(float(oracle.probability(damage)), abs=0.05)


def test_a_device_roll_explains_itself(monkeypatch):
    play = duel({"dice": "device"}, {"tags": ["cover"]})
    load_dice(monkeypatch, play, 1, 7, 6, 10, 2, 3)
    play.do("act attack Bo")
    assert (
        "Ana rolls attack: 6 dice (8, −2 cover) at Ease 6: 1 2 3 6 7 10, 4 successes" in play.log()
    )
    assert "Ana hits Bo for 1 (4 against 3)" in play.log(gm=False)


def test_ease_comes_from_the_skill_then_the_sheet_then_the_house():
    assert duel({"ease": 7, "eases": {"attack": 8}}).do("act attack Bo").prompt.hint[-1] == "8"
    assert duel({"ease": 7}, ease=5).do("act attack Bo").prompt.hint == "8 dice, Ease 7"
    assert duel(ease=5).do("act attack Bo").prompt.hint == "8 dice, Ease 5"


def test_a_missing_pool_is_asked_once_and_only_for_device_dice():
    play = duel({"dice": "device", "skills": {}, "weapons": ["Axe"]}).do("act attack Bo")
    assert play.prompt.text == "Ana's axe dice?"
    play.answer(7).do("act attack Bo")
    assert (play.prompt.kind, play["Ana"].sheet.skills) == ("turn", {"axe": 7})
    assert duel({"skills": {}}).do("act attack Bo").prompt.id == "attack_roll"


def test_an_empty_pool_is_not_asked_for():
    play = duel({"skills": {"attack": 2}}, {"tags": ["cover"]}).do("act attack Bo")
    assert "Ana misses Bo (0 against 3)" in play.log()
