import pytest

from tests.rules.playing import load_dice, npc, pc
from tests.rules.timebar.duel import ann, blocked, dice, fight, keys, orc, sword, times
from turnlight_rules.errors import BadFile
from turnlight_rules.view import View

LEVELS = ["turns", "books", "full"]


def test_the_shortest_bar_acts_and_there_are_no_rounds():
    play = fight(pc("Ann", time=2), npc("Orc", time=0.25), pc("Bo", time=1))
    assert (play.table["round"], play.table["order"]) == (None, ["Orc", "Bo", "Ann"])
    play.do("set Orc time 1.5")
    assert (play.table["active"], play.table["order"]) == ("Bo", ["Bo", "Orc", "Ann"])
    assert play.table["combatants"][0]["stats"]["time"] == 2


@pytest.mark.parametrize("level", LEVELS)
def test_done_delays_until_someone_else_acts_even_with_a_save_due(level):
    play = fight(pc("Ann", time=0, hp=9), npc("Orc", time=2.5), level=level).do("hurt Ann 4")
    assert play.turns(4) == ["Ann", "Orc", "Ann", "Orc"]
    assert times(play) == {"Ann": 4, "Orc": 4.5}


def test_one_who_waits_concedes_the_tie():
    play = fight().do("next")
    assert (times(play), play.gm["active"]) == ({"Ann": 1, "Orc": 1}, "Orc")


@pytest.mark.parametrize(
    ("action", "cost"),
    [("weapon", 2.5), ("fast", 0.25), ("combat", 2.25), ("non-combat", 3), ("power", 2.75)],
)
def test_each_kind_of_action_has_its_time(action, cost):
    play = fight(ann(fast_action=0.25), orc(time=9), level="turns").do(f"act {action}")
    assert times(play)["Ann"] == cost


def test_time_stays_exact():
    play = fight(ann(time=1.1, weapon_action=2.2), orc(time=3.3), level="turns").do("act weapon")
    assert play.prompt.id == "initiative_roll"


def test_a_weapon_has_its_own_time_and_the_untrained_dodge_in_non_combat_time():
    clumsy = orc(combat_training=1, combat_action=None)
    play = fight(ann(weapons=sword(seconds=1.75)), clumsy).do("act attack Orc").answer(7, "dodge")
    assert times(play) == {"Ann": 1.75, "Orc": 4}


def test_a_missing_time_is_asked_once():
    play = fight(pc("Ann"), npc("Orc", time=9), level="turns").do("act weapon").answer("1.75")
    assert times(play.do("act weapon"))["Ann"] == 3.5
    assert times(play.do("act other").answer("0.5 s"))["Ann"] == 4


def test_a_late_joiner_starts_now_and_takes_nobodys_offense():
    play = fight(ann(time=4.25), orc(time=6)).do("add Wolf")
    assert (times(play)["Wolf"], play.gm["order"]) == (4.25, ["Ann", "Wolf", "Orc"])


def test_one_who_gets_up_again_has_no_time_in_hand():
    play = fight(ann(), orc(), orc("Imp", time=5)).do("tag Orc down", "next", "untag Orc down")
    assert times(play)["Orc"] == 5


def test_the_gm_moves_a_bar_and_that_settles_the_tie():
    play = fight(ann(), orc(), orc("Imp", time=5)).do("move Ann after Orc")
    assert (play.gm["order"], play.gm["active"]) == (["Orc", "Ann", "Imp"], "Orc")
    assert play.do("move Imp first").turns(3) == ["Imp", "Orc", "Ann"]


def test_tags_last_for_seconds():
    play = fight(ann(time=2), orc(time=4.75), level="turns").do("tag Orc slow for 3", "next")
    assert View(play.moment).rows()[0][0].tags == ("slow 1 s",)
    assert play.do("next").tags("Orc") == []


@pytest.mark.parametrize("fate", ["", "remove Orc", "tag Orc dead"])
def test_tags_end_with_a_turn_or_where_it_would_have_come(fate):
    play = fight(ann(), orc(time=2), orc("Imp", time=0.5), pc("Bo", time=2.5), level="turns")
    play.do("tag Ann a until start Orc", "tag Ann b until end Orc", *filter(None, [fate]))
    assert play.do("act non-combat").tags("Ann") == ["a", "b"]
    play.do("act weapon")
    if not fate:
        assert play.tags("Ann") == ["b"]
        play.do("next")
    assert (play.gm["active"], play.tags("Ann")) == ("Bo", [])


def test_a_mob_keeps_one_turn_and_repeats_an_attack():
    play = fight(ann(time=2), orc(time=0, count=3, mob=True)).do("act attack Ann")
    play.answer(3, "parry", 9)
    assert keys(play)[:2] == ["attack", "again"]
    play.do("act again").answer(3, "parry", 9).do("next")
    assert list(times(play).values()) == [2, 2.5, 2.5, 2.5]
    assert play.gm["order"] == ["Ann", "Orc"]


def test_allies_and_the_hidden_break_ties_without_a_roll():
    play = fight(ann(), pc("Bo", time=0), orc(time=0, hidden=True))
    assert (play.gm["order"], play.prompt.kind) == (["Orc", "Ann", "Bo"], "turn")
    assert play.table["active"] is None


def test_enemies_tied_for_time_roll_with_the_weapons_bonus_not_reflex():
    play = fight(ann(reflex=5), orc(time=0, weapons=sword(initiative=2))).answer(8, 7)
    assert play.gm["order"] == ["Orc", "Ann"]


@pytest.mark.parametrize(
    ("training", "reflex", "recipe"),
    [
        (1, 2, "2d6, keep the best 1"),
        (True, 2, "2d6"),
        (3, 2, "3d6, keep the best 2"),
        (2, 4, "4d6, keep the best 2"),
    ],
)
def test_initiative_rolls_the_greater_and_keeps_the_lesser(training, reflex, recipe):
    play = fight(ann(combat_training=training, capacity={"reflex": reflex}), orc(time=0))
    assert dice(play) == recipe


def test_maneuver_penalties_and_serious_wounds_hit_initiative():
    play = fight(ann(maneuver_penalties=1, tags=["serious wound"]), orc(time=0))
    assert dice(play) == "4d6, keep the worst 2"


def test_a_critical_failure_of_initiative_costs_time():
    play = fight(ann(reflex=2), orc(time=0)).answer(2, 5, 3)  # Reaction 5 + 2: 1 s.
    assert (times(play)["Ann"], play.gm["active"]) == (1, "Orc")


def test_the_device_rolls_initiative_unasked(monkeypatch):
    play = fight(ann(dice="device"), orc(dice="device"))
    load_dice(monkeypatch, play, 2, 3, 4, 4)
    assert play.do("act delay").gm["order"] == ["Orc", "Ann"]


def test_on_a_second_tie_both_attack_and_only_evade():
    play = fight(ann(), orc(time=0)).answer(7, 7).do("act attack Orc").answer("attack", 9, 10)
    assert "Ann and Orc act at once" in play.log()
    assert keys(play) == ["evade"]
    play.answer("evade", 4)
    assert keys(play) == ["evade"]
    play.answer("evade", 6)
    assert (play["Ann"].sheet.hp, play["Orc"].sheet.hp) == (16, 15)
    assert times(play) == {"Ann": 2.5, "Orc": 2.5}


def test_a_table_may_reroll_the_tie_first():
    play = fight(ann(), orc(time=0), reroll_tie=True).answer(7, 7, 4, 9)
    assert play.gm["active"] == "Orc"


def test_a_readied_action_jumps_to_its_trigger_with_advantage():
    play = fight(ann(), orc(time=3)).do("act ready", "act attack Ann").answer("Act now")
    assert dice(play) == "3d6, keep the best 2"
    play.answer(9, 5)
    assert (play.gm["active"], times(play)) == ("Ann", {"Ann": 3, "Orc": 3})
    assert play.tags("Ann") == []


def test_a_readied_action_that_loses_initiative_comes_just_after():
    play = fight(ann(), orc(time=3)).do("act ready", "act run").answer("Act now", 4, 9)
    assert (play.gm["active"], times(play)) == ("Ann", {"Ann": 3, "Orc": 4})


def test_a_raised_hand_sets_a_readied_action_off():
    play = fight(ann(), orc(time=3)).do("act ready", "act run").answer("Hold").do("react Ann")
    assert (play.answer(9, 5).gm["active"], times(play)["Ann"]) == ("Ann", 4)


def test_play_goes_on_if_everyone_readies():
    play = fight(ann(), pc("Bo", time=1)).do("act ready", "act ready")
    assert play.gm["active"] == "Ann"


def test_a_raised_hand_marks_a_defence_when_only_turns_are_kept():
    play = fight(level="turns").do("react Orc").answer("block")
    assert (times(play)["Orc"], play.gm["active"]) == (3.5, "Ann")


def test_the_surprised_lose_time_and_have_no_defence_until_they_act():
    play = fight(ann(time=1), orc(time=0, surprised=True)).do("act attack Orc").answer(4)
    assert (play["Orc"].sheet.hp, times(play)["Orc"], play.gm["active"]) == (16, 2, "Orc")
    assert "surprised" not in play.tags("Orc")


def test_the_gm_calls_for_a_surprise_check():
    play = fight(ann(), orc(), orc("Imp")).do("call surprise").answer("The foes", 7, 8)
    assert (play.tags("Orc"), play.tags("Imp")) == (["surprised"], [])


def test_the_screen_shows_a_cost_before_it_is_paid():
    play = fight(ann(), orc(), pc("Bo", time=1.5))
    view, prompt = View(play.moment), play.moment.frame.prompts[0]
    first, second, _ = view.rows(prompt)[0]
    one_second = second.bar - first.bar
    assert first.cost == pytest.approx(2.5 * one_second)
    assert view.rows(prompt, "power")[0][0].cost == pytest.approx(3.5 * one_second)
    assert view.headline(prompt).facts[:2] == ("Attack 2.5 s", "Power 3.5 s")


def test_the_defender_sees_what_the_time_does_to_the_order_but_not_the_hidden():
    lurker = orc("Imp", time=2, hidden=True)
    play = fight(ann(weapon_action=4), orc(), pc("Bo", time=3.25), lurker)
    play.do("act attack Orc").answer(9)
    hints = {option.key: option.hint for option in play.prompt.options}
    assert (hints["block"], hints["dodge"]) == ("2.5 s, lets Bo go first", "2.25 s, ties with Bo")
    rows = View(play.moment).rows(play.moment.frame.prompts[0])[0]
    assert ([row.name for row in rows if row.cost], blocked(play, "block")) == (["Orc"], "")


@pytest.mark.parametrize(
    ("sheet", "house", "named"),
    [
        ({}, {"save_time": {}}, "save_time"),
        ({}, {"zone_time": {"0": 0}}, "zone_time"),
        ({}, {"dead_by": 1}, "dead_by"),
        ({}, {"wounds": {"grave": {"save": 1}}}, "wounds"),
        ({}, {"swign": 7}, "swing"),
        ({"skills": {"sword": "2d8"}}, {}, "skills.sword"),
        ({"fast_action": 0}, {}, "fast_action"),
        ({"skills": {"sword": {"dice": 101}}}, {}, "limit of 100"),
    ],
)
def test_a_mistake_is_refused_by_name(sheet, house, named):
    with pytest.raises(BadFile, match=named):
        fight(ann(**sheet), **house)
