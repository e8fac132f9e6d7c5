import pytest

from tests.rules.timebar.duel import ann, blocked, dice, fight, keys, orc, times


def runner(**fields):
    return fight(ann(**fields), orc(time=99))


def test_running_is_two_spaces_or_one_that_sheds_a_penalty():
    play = runner(maneuver_penalties=1).do("act run", "act run")
    assert "runs 1 space (2 yd)" in play.log() and "runs 2 spaces (4 yd)" in play.log()
    assert (times(play)["Ann"], play["Ann"].sheet.maneuver_penalties) == (2, 0)


def test_a_sprint_follows_a_run_and_spends_a_pool_without_its_1s():
    play = runner(sprint_action=0.5)
    assert blocked(play, "sprint")
    play.do("act run", "act sprint").answer(1, 4, 3)
    assert keys(play) == ["4", "3"]
    play.answer(3).do("act sprint")
    assert "sprints 4 spaces" in play.log()
    assert (times(play)["Ann"], play["Ann"].sheet.endurance) == (2, 2)
    assert play.do("act sprint")["Ann"].sheet.endurance == 1
    assert blocked(runner(endurance=0).do("act run"), "sprint") == "winded"


@pytest.mark.parametrize(
    ("way", "spaces", "left"), [("6", 6, [6, 4]), ("4 + 6", 5, [6]), ("6 + 6", 7, [])]
)
def test_6s_add_free_movement_and_two_cost_the_lower_dice(way, spaces, left):
    play = runner().do("act run", "act sprint").answer(6, 6, 4, way)
    assert f"sprints {spaces} spaces" in play.log()
    assert play.fight.state.tracks[1].sprint == left


def test_adrenaline_adds_sprint_dice_and_explodes_6s_and_disadvantage_takes_one():
    play = runner(adrenaline=2).do("act run", "act situation").answer("Disadvantage", "Done")
    play.do("act sprint").answer(6, 2, 2, 2, 6)
    assert play.prompt.text.startswith("Ann's sprint die 6")
    assert play.answer(3).prompt.kind == "pick"


def test_zones_take_speed_checks_and_a_sprint_lasts_until_another_action():
    play = runner().do("act zone").answer("Next zone", "Sprint")
    assert dice(play) == "3d6, keep the best 2"
    assert times(play.answer(8, 11))["Ann"] == 3
    assert dice(play.do("act zone").answer("In the zone")) == "3d6, keep the best 2"
    play.answer(5).do("act non-combat", "act zone").answer("In the zone", "Run")
    assert (dice(play), play["Ann"].sheet.endurance) == ("2d6", 2)


def test_one_free_step_goes_with_an_action_but_not_with_a_run_or_a_feint():
    play = runner().do("act free_step")
    assert times(play)["Ann"] == 0
    assert "free_step" not in keys(play) and "step" in keys(play)
    assert blocked(play, "run") and blocked(play, "feint")
    assert not (blocked(play, "attack") or blocked(play, "delay"))
    assert "free_step" in keys(play.do("act delay"))


@pytest.mark.parametrize(("house", "ends"), [({}, 2.25), ({"swap": "fast"}, 1)])
def test_the_house_says_how_long_a_swap_takes(house, ends):
    play = fight(ann(), orc(time=99), times=house).do("act swap").answer("unarmed")
    assert times(play)["Ann"] == ends
