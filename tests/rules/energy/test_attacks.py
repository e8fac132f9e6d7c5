"""Declared attacks and the reactions to them. Skills are 0, so a check is what is dialled."""

from collections import Counter

import icepool
import pytest

from tests.rules.energy.fighters import SWORD, blocked, duel, fighter, situate, stats
from tests.rules.playing import Play, npc, pc
from turnlight_rules.engine import Blocked
from turnlight_rules.systems.energy.checks import check
from turnlight_rules.systems.energy.sheet import Combination
from turnlight_rules.table import Table


def damage(play, name="Orc"):
    return stats(play, name, "physical_damage")


def attack(play, *answers):
    return play.do("act attack Orc").answer(*answers)


@pytest.mark.parametrize(
    ("power", "sharpness", "padding", "done"),
    [(6, 4, 3, 4), (6, 1, 3, 3), (6, 9, 3, 6), (2, 0, 3, 0)],
)
def test_damage_goes_through_armour(power, sharpness, padding, done):
    weapon = {"name": "axe", "power": power, "sharpness": sharpness}
    orc = {"armour": {"hardness": 3, "padding": padding}, "constitution": 9}
    play = attack(duel({"weapons": [weapon]}, orc), "Take it", 10)
    assert (damage(play), stats(play, "Ana", "physical_energy")) == (done, 6 - power)
    assert "hardness" in play.log() and "hardness" not in play.log(gm=False)


@pytest.mark.parametrize(
    ("tag", "switches", "number"),
    [
        ("marked", [], 10),
        ("running", [], 15),
        ("sprinting", [], 20),
        ("sprinting", ["Coming straight on"], 10),
    ],
)
@pytest.mark.parametrize("short", [0, 1])
def test_the_number_to_reach(tag, switches, number, short):
    play = situate(duel({"skills": {"melee": 5}}, {"tags": [tag]}), *switches)
    assert damage(attack(play, "Take it", number - 5 - short)) == (0 if short else 3)


def test_the_helpless_are_hit_on_0_and_not_asked():
    play = duel({"skills": {"melee": -3}}, {"tags": ["immobilised"]})
    assert damage(attack(play, 3)) == 3


def test_a_tired_arm_can_strike_a_lighter_blow():
    play = duel().do("set Ana physical_energy 2")
    assert blocked(play)["Attack"] == "needs 3 physical energy; 2 left"
    assert damage(play.do("act light Orc").answer(2, "Take it", 10)) == 2


@pytest.mark.parametrize(
    ("orc", "bonus", "cost"),
    [
        ({}, 10, 2),
        ({"weapons": [{"name": "dagger", "power": 1, "reach": 0}]}, 5, 0),
        ({"shield": 7}, 7, 0),
    ],
)
@pytest.mark.parametrize("over", [0, 1])
def test_a_block_must_exceed_the_attack(orc, bonus, cost, over):
    play = attack(duel(None, orc), "Block", 15, 15 - bonus + over)
    assert damage(play) == (0 if over else 3)
    assert (stats(play, "Orc", "physical_energy") == 6 - cost) and play.gm["active"] == "Ana"


def test_a_shield_covers_until_another_action():
    play = attack(duel(None, {"shield": 4}), "Block", 3)
    assert damage(attack(play, "Take it", 13)) == 0
    assert "shield up" in play.do("next").tags("Orc")
    assert play.do("act walk", "answer 1").tags("Orc") == []
    play = situate(duel(None, {"shield": 4, "tags": ["shield up"]}), "Past the shield")
    assert damage(attack(play, "Take it", 10)) == 3


def test_an_ally_can_block():
    play = attack(duel(None, None, fighter("Imp", "npc", 1)), "Ally blocks", "Imp", 12, 3)
    assert (damage(play), stats(play, "Imp", "physical_energy")) == (0, 4)
    assert "Imp blocks Ana for Orc (" in play.log()


def test_a_dodge_takes_a_metre_of_walking_and_room():
    play = attack(duel(None, {"walk": 1}), "Dodge", "Clear")
    assert (damage(play), stats(play, "Orc", "walk_left")) == (0, 0)
    assert blocked(attack(play))["Dodge"] == "no walking left"
    assert damage(attack(duel(), "Dodge", "Too close", 10)) == 3


def test_ducking_turns_half_cover_into_full():
    assert "Duck" in blocked(attack(duel()))
    play = attack(duel(None, {"tags": ["cover"]}), "Duck")
    with pytest.raises(Blocked, match="full cover"):
        attack(play)


def test_nobody_reacts_to_the_unseen():
    play = attack(duel({"hidden": True}), 10)
    assert (damage(play), play["Ana"].hidden) == (3, False)
    assert damage(attack(situate(duel(), "Unseen attack"), 10)) == 3


@pytest.mark.parametrize(("cover", "number"), [("Half cover", 15), ("¾ cover", 20)])
def test_cover_changes_only_the_roll(cover, number):
    play = situate(duel({"skills": {"melee": 5}}), cover)
    assert damage(attack(play, "Take it", number - 6)) == 0
    assert damage(attack(play, "Take it", number - 5)) == 3


def test_full_cover_forbids_the_attack_until_it_changes():
    play = situate(duel(), "Full cover")
    assert "full cover" in blocked(play)["Attack"]
    assert "full cover" in blocked(play.do("next", "next", "act attack"))["Orc"]
    assert damage(attack(situate(play.answer("Cancel"), "Half cover"), "Take it", 15)) == 3


@pytest.mark.parametrize(
    ("size", "number", "done"), [(0.25, 20, 12), ("small", 15, 6), (1.9, 10, 3), (2, 5, 1)]
)
def test_size(size, number, done):
    play = duel({"skills": {"melee": 2}}, {"size": size, "constitution": 20})
    assert damage(attack(play, "Take it", max(3, number - 2))) == done
    if number > 5:
        assert damage(attack(play, "Take it", number - 3)) == done


def test_twice_the_size_doubles_strength_in_a_contest():
    play = duel(None, {"size": 2}).do("act contest Orc").answer(15, 10)  # 15 + 6 against 10 + 12.
    assert "Orc wins the contest" in play.log()


@pytest.mark.parametrize(("insight", "bonus"), [(10, "+5"), (6, "+10"), (11, "+0"), (16, "−10")])
def test_a_feint(insight, bonus):
    play = duel().do("act feint Orc").answer(11, insight, "Take it", 4)
    assert f"Ana feints: {bonus}" in play.log()
    assert damage(play) == (3 if bonus == "+10" else 0)


def test_a_thrown_weapon_leaves_the_hand():
    play = duel().do("act throw Orc").answer("Take it", 10)
    assert damage(attack(play, "Take it", 10)) == 3 + 2  # The sword, then bare hands.
    play.do("act weapon", "answer sword")
    assert play["Ana"].sheet.weapons[0].at_hand


@pytest.mark.parametrize(("ease", "dice"), [("Easy", "3d6"), ("Hard", "2d6")])
def test_combined_actions_save_time_at_a_penalty(ease, dice):
    play = duel().do("act combine").answer(ease, 2).do("act mental", "answer 2")
    attack(play, "Take it", 12)
    assert f"7 (12 on {dice}, −5 combined)" in play.log()
    assert stats(play, "Ana", "time") == 3
    assert damage(attack(play, "Take it", 10)) == 3


@pytest.mark.parametrize(("insight", "dice"), [(3, "2d6"), (16, "3d6")])
def test_simultaneous_attacks_need_a_combined_reaction_unless_foreseen(insight, dice):
    play = duel(None, None, fighter("Bo", "pc", 1)).do("act together Orc")
    play.answer("Bo", "Strike", insight, "Block", "Block", 12)
    assert (play.prompt.text, stats(play, "Bo", "physical_energy")) == (
        f"Orc blocks Ana: {dice}",
        3,
    )
    play.answer(7, 12, 8)
    assert damage(play) == (3 if dice == "2d6" else 0)


def test_a_target_tagged_as_in_full_cover_cannot_be_attacked():
    assert duel().do("tag Orc 'Full cover'", "act attack").gm["prompt"]["blocked"].keys() == {"Orc"}


def test_at_books_the_table_rolls_and_the_device_keeps_count():
    play = attack(duel(None, {"size": 2}, level="books"), "Block")
    assert "(+5 size) to reach 10; a block (+10 reach) must beat it" in play.prompt.hint
    play.answer(2)
    assert stats(play, "Orc", "physical_damage", "physical_energy") == (2, 4)


def test_a_bare_sheet_is_asked_for_each_figure_once():
    ana, orc = pc("Ana", initiative=2, weapons="Axe"), npc("Orc", initiative=1)
    play = attack(Play(ana, orc, system="energy"), 3, 6, "Take it", 2, 5)
    assert damage(attack(play, "Take it", 1)) == 3


def test_a_mob_attacks_the_same_again():
    rats = fighter("Rat", "npc", 20, count=2, mob=True, weapons=[SWORD | {"power": 1}])
    play = duel(None, None, rats).do("act attack Ana").answer("Take it", 10)
    play.answer("Same again", "Take it", 10)
    assert (damage(play, "Ana"), stats(play, "Rat 2", "physical_energy")) == (2, 5)


def test_each_of_a_mob_gets_the_attacks_that_it_can_pay_for():
    play = duel(None, None, fighter("Rat", "npc", 20, count=2, mob=True))
    for _ in range(4):
        play.do("act attack Ana").answer("Take it", 3)
    assert [stats(play, f"Rat {n}", "physical_energy") for n in (1, 2)] == [0, 0]
    assert "Attack" in blocked(play)


def test_next_one_brings_a_mob_round_again():
    play = duel(None, None, fighter("Rat", "npc", 20, count=2, mob=True))
    for _ in range(2):
        play.do("act attack Ana").answer("Take it", 3)
    assert play.do("act member").prompt.who == play["Rat 1"].id


@pytest.mark.parametrize(("hard", "exact"), [(False, 3 @ icepool.d6), (True, 2 @ icepool.d6)])
def test_checks_follow_the_dice(hard, exact):
    play = duel({"dice": "device"})
    table, ana, rolls = Table(play.moment.system, play.fight), play["Ana"], 4000
    ana.sheet.tally.combination = Combination(2, hard)
    seen = Counter()
    for _ in range(rolls):
        with pytest.raises(StopIteration) as done:
            check(table, ana, "melee", "attacks", id="attack_roll").send(None)
        seen[done.value.value.total + 5] += 1
    assert set(seen) == set(exact.outcomes())
    expected = {total: rolls * float(exact.probability(total)) for total in seen}
    chi_squared = sum((seen[total] - count) ** 2 / count for total, count in expected.items())
    assert chi_squared < 37.7  # The 99.9th percentile at 15 degrees of freedom.


def test_a_skill_may_be_named_after_the_weapon():
    assert damage(attack(duel({"skills": {"Sword": 4}}), "Take it", 6)) == 3
