import pytest

from tests.rules.energy.fighters import BOW, blocked, duel, situate, stats

GUN = {"name": "pistol", "power": 3, "range": 50, "shots": 2, "ammo": 3, "load_time": 3}


def archer(weapon=BOW, orc=None, **ana):
    return duel({"weapons": [weapon]} | ana, orc)


def shoot(play, *answers):
    return play.do("act attack Orc").answer(*answers)


@pytest.mark.parametrize(
    ("situation", "penalty"),
    [
        (["Distance", 25, "Kneeling"], 9),
        (["Distance", 9], 0),
        (["Distance", 10, "Lying"], 2),
        (["Distance", 11, "Lying"], 12),
        (["Distance", 11, "Lying", "From steeply above"], 2),
        (["From steeply above"], 10),
    ],
)
def test_range_and_profile(situation, penalty):
    play = shoot(situate(archer(), *situation), 18)
    assert f"({18 - penalty} against 10" in play.log()


def test_posture_tags_and_poor_sight_count_and_leave_damage_alone():
    play = archer(orc={"tags": ["kneeling"]}, sight=5)
    shoot(situate(play, "Distance", 5), 17)
    assert "−2 range, −5 kneeling" in play.log()
    assert stats(play, "Orc", "physical_damage") == 4


def test_a_scope_stretches_the_increment_once_the_target_is_found():
    play = shoot(situate(archer(GUN | {"scope": 20}), "Distance", 45), 11)
    assert "can't find" in play.log() and play["Ana"].sheet.weapons[0].ammo == 3
    assert "−4 range" in shoot(play, 12, 14).log()


@pytest.mark.parametrize(("height", "reaches"), [(0, False), (5, True), (4, False)])
def test_height_adds_to_the_range_limit(height, reaches):
    play = situate(archer(), "Distance", 65, "Height", height)
    assert ("Attack" not in blocked(play)) == reaches


def test_a_magazine_empties_and_is_reloaded_from_the_ammunition():
    play = shoot(shoot(archer(GUN), 3), 3)
    assert stats(play, "Ana", "time", "physical_energy") == (4, 4)
    shoot(play, 3)
    assert (stats(play, "Ana", "time"), blocked(play)["Attack"]) == (0, "out of ammunition")


def test_a_slow_load_is_spread_over_turns():
    play = archer(GUN | {"load_time": 8, "load_energy": 2, "loaded": 0}).do("act ready")
    assert "still loading" in play.log()
    play.do("next", "next", "act ready")
    assert (stats(play, "Ana", "time"), play["Ana"].sheet.weapons[0].ready) == (2, 2)


def test_holding_a_bow_costs_energy_but_no_more_time():
    play = archer().do("act aim", "answer 3")
    assert stats(play, "Ana", "physical_energy", "mental_energy", "time") == (3, 1, 3)
    assert "10 (7 on 3d6, +3 aim)" in shoot(play, 3, 7).log()


def test_another_action_spoils_the_aim():
    play = shoot(archer().do("act aim", "answer 2", "act walk", "answer 1"), 9)
    assert "Ana misses Orc" in play.log()


@pytest.mark.parametrize(("perception", "dodges"), [(6, False), (15, True)])
def test_one_who_reads_the_aim_may_block_and_only_the_sharpest_dodge(perception, dodges):
    play = archer(orc={"skills": {"perception": 10}}).do("act aim", "answer 1")
    options = shoot(play, perception).gm["prompt"]["options"]
    assert "Block" in options and ("Dodge" in options) == dodges


def test_a_slow_missile_can_be_dodged():
    assert "Dodge" in shoot(archer(BOW | {"slow": True})).gm["prompt"]["options"]


@pytest.mark.parametrize(
    ("situation", "asked"),
    [
        (["Distance", 20], "Ana attacks Orc"),
        (["Distance", 39], "cone 1 m wide"),
        (["Distance", 40], "cone 2 m wide"),
        (["Lobbed shot"], "radius 3 m"),
    ],
)
def test_the_control_limit(situation, asked):
    assert asked in shoot(situate(archer(BOW | {"control": 20}), *situation)).prompt.text


def test_walking_is_spread_over_the_round():
    play = duel().do("act walk", "answer 3", "react Ana").answer("Duck")
    assert blocked(play)["Walk"] == "no walking left"
    assert stats(play.do("next"), "Ana", "walk_left") == 4


def test_a_run_costs_half_of_encumbrance_and_a_metre_for_each_turn():
    play = duel({"encumbrance": 4}).do("act run").answer("Turn 45°", "Turn 45°", "Go")
    assert "Ana runs 2 m" in play.log() and stats(play, "Ana", "physical_energy") == 4
    assert play.do("next").tags("Ana") == ["running"]
    assert play.do("next").tags("Ana") == []


@pytest.mark.parametrize(("encumbrance", "left"), [(1, [5, 5, 4, 4]), (3, [4, 3, 1, 0])])
def test_the_halves_of_a_run_add_up(encumbrance, left):
    play = duel({"encumbrance": encumbrance})
    assert [stats(play.do("act run").answer("Go"), "Ana", "physical_energy") for _ in left] == left


@pytest.mark.parametrize(("strength", "fatigue"), [(7, 0), (6, 1)])
def test_a_half_counts_as_a_half_towards_fatigue(strength, fatigue):
    play = duel({"encumbrance": 7, "strength": strength}).do("act run", "answer Go", "next")
    assert stats(play, "Ana", "physical_fatigue") == fatigue


def test_a_sprint_adds_a_fifth_of_athletics_and_turns_seldom():
    play = duel().do("act sprint").answer(14)
    assert (play.prompt.text, stats(play, "Ana", "physical_energy")) == (
        "Ana sprints 10 m (athletics 14)",
        2,
    )
    assert "Turn 45°" in blocked(play.answer("Turn 45°", "Turn 45°"))


def test_a_runner_who_keeps_on_is_attacked_at_15():
    play = duel().do("act run").answer("Intercept", "Orc", "Go", "Go", "Take it", 14)
    assert "Orc misses Ana" in play.log()


def test_a_swerve_wastes_the_attack_unless_the_gm_is_generous():
    play = duel().do("act run").answer("Intercept", "Orc", "Swerve", 1, "Go")
    tally = play["Orc"].sheet.tally
    assert (tally.physical, tally.time) == (2, 3)
    assert "Ana runs 3 m" in play.log()
