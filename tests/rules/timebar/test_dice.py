from collections import Counter
from itertools import product

import icepool
import pytest

from tests.rules.playing import load_dice
from tests.rules.timebar.duel import ann, fight, orc
from turnlight_rules.encounter import set_up
from turnlight_rules.systems.timebar.dice import Pool, kept, roll


def pool(dice, up=0, down=0):
    return Pool(dice).advantage(up, "").disadvantage(down, "")


def every_throw(dice):
    throws = product(range(1, 7), repeat=dice.thrown)
    return Counter(sum(kept(list(faces), dice, 7)) for faces in throws)


@pytest.mark.parametrize("dice", [1, 2, 3])
@pytest.mark.parametrize("extra", [0, 1, 2])
def test_advantage_keeps_the_highest_and_disadvantage_the_lowest(dice, extra):
    assert every_throw(pool(dice, up=extra)) == dict(icepool.d6.highest(dice + extra, dice))
    assert every_throw(pool(dice, down=extra)) == dict(icepool.d6.lowest(dice + extra, dice))


def test_both_kinds_swing_to_the_ends():
    swung = (
        icepool.d6.pool(4)
        .expand()
        .map(lambda d: d[2] + d[3] if d[1] + d[2] >= 7 else d[0] + d[1], star=False)
    )
    found = every_throw(pool(2, 1, 1))
    assert found == dict(swung)
    assert found[7] < min(found[4], found[10])
    odd = every_throw(pool(2, 2, 1))
    assert all(odd[total] == odd[14 - total] for total in odd)


@pytest.mark.parametrize(
    ("faces", "result"),
    [((1, 2), "beat 6"), ((6, 6, 6, 2), "beat 23"), ((1, 1), "fumbles")],
)
def test_all_1s_are_nothing_and_all_6s_explode(monkeypatch, faces, result):
    play = fight(ann(dice="device", skills={"sword": 3}), orc())
    load_dice(monkeypatch, play, *faces)
    play.do("act attack Orc")
    assert result in play.prompt.text + play.log()


def test_the_devices_rolls_follow_the_exact_odds():
    table = set_up({"system": "timebar", "combatant": [{"name": "Ann"}]}, seed=5)
    found, rolls = Counter(), 6000
    for _ in range(rolls):
        with pytest.raises(StopIteration) as done:
            roll(table, table.fight.combatants[0], "Attack", Pool(2, 3), "attack_roll").send(None)
        found[done.value.value.total] += 1
    more = icepool.d6.explode(depth=6)
    exact = (2 @ icepool.d6).map(lambda n: 0 if n == 2 else more + 15 if n == 12 else n + 3)
    assert sum(abs(found[n] / rolls - exact.probability(n)) for n in exact) < 0.05
