"""Replay, corrections in mid-action, overruling, and a step that no longer replays."""

import pytest
from msgspec import msgpack

from tests.rules.playing import Play, load_dice, npc, pc
from turnlight_rules.dice import face
from turnlight_rules.engine import Blocked, Moment
from turnlight_rules.errors import Refused
from turnlight_rules.frame import Frame
from turnlight_rules.systems.classic import SYSTEM


def duel(**heading):
    return Play(
        pc("Ada", initiative=20, hp=20, ac=12, attack_bonus=5, damage="1d8", dice="real"),
        npc("Orc", initiative=10, hp=15, ac=13, attack_bonus=2, damage="1d6"),
        npc("Rat", initiative=5, hp=4),
        **{"level": "full"} | heading,
    )


def awaiting_damage():
    """Ada has rolled 10 + 5 against the orc's 13."""
    play = duel().do("act attack Orc").answer(10)
    assert play.prompt.text == "Damage: 1d8"
    return play


def reopened(moment):
    return Moment(msgpack.decode(msgpack.encode(moment.frame), type=Frame))


def test_an_input_leaves_the_moment_before_it_untouched():
    play = awaiting_damage()
    before, saved, seen = play.moment, msgpack.encode(play.moment.frame), play.gm
    play.do("hurt Orc 1").answer(6).do("next", "remove Rat")
    play.moment = before
    assert (msgpack.encode(before.frame), play.gm) == (saved, seen)


def test_replaying_a_step_does_its_work_and_logs_it_once():
    play = awaiting_damage().answer(6)
    assert play["Orc"].sheet.hp == 9
    assert play.log().count("Ada rolls") == play.log().count("Ada hits Orc for 6") == 1


def test_a_frame_reopens_in_mid_action_without_running_a_rule(monkeypatch):
    play = awaiting_damage()
    seen = play.gm
    with monkeypatch.context() as patch:
        patch.setattr(type(SYSTEM), "step", None)
        play.moment = reopened(play.moment)
        assert play.gm == seen
    assert play.answer(6)["Orc"].sheet.hp == 9


def test_doing_the_same_again_rolls_the_same_and_another_seed_does_not():
    def log(play):
        return play.do(*["act attack Ada"] * 3).log()

    play = duel().do("next")
    before, lines = play.moment, list(play.lines)
    first = log(play)
    play.moment, play.lines = before, lines
    assert log(play) == first != log(duel(seed=2).do("next"))


def test_the_dice_of_a_saved_seed_never_change():
    # SplitMix64's published outputs for the seed 1234567.
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [face(1234567, nth, 2**64) - 1 for nth in range(3)] == published


def test_a_correction_keeps_the_answers_that_still_hold():
    play = awaiting_damage().do("remove Rat", "add Wolf initiative=1", "set Orc name Chief")
    assert play.prompt.text == "Damage: 1d8"
    assert play.answer(6)["Chief"].sheet.hp == 9


def test_a_correction_can_turn_a_hit_into_a_miss():
    play = awaiting_damage().do("set Orc ac 16")
    assert play.prompt.kind == "turn"
    assert "Ada misses Orc" in play.log()


def test_removing_the_target_asks_again_from_there():
    play = awaiting_damage().do("remove Orc")
    assert play.prompt.text == "Attack whom?"
    assert [option.label for option in play.prompt.options] == ["Rat"]


def test_removing_the_attacker_drops_the_attack_and_passes_the_turn():
    play = awaiting_damage().do("remove Ada")
    assert (play.gm["active"], play.prompt.kind, play["Orc"].sheet.hp) == ("Orc", "turn", 15)


def test_damage_given_in_mid_action_counts_once():
    play = awaiting_damage().do("hurt Orc 2", "hurt Ada 3").answer(6)
    assert (play["Orc"].sheet.hp, play["Ada"].sheet.hp) == (7, 17)
    assert play.log().count("takes") == 2


def test_a_figure_set_after_the_steps_own_damage_stands(monkeypatch):
    ada = pc("Ada", initiative=2, skills={"axe": 10}, weapons=[{"name": "axe", "damage": "8"}])
    play = Play(ada, npc("Orc", initiative=1, hp=20), system="openrpg", level="full")
    load_dice(monkeypatch, play, 30, 60)
    play.do("act attack Orc").answer("Take it")
    assert (play["Orc"].sheet.hp, play.prompt.text) == (12, "Orc: winded?")
    assert play.do("set Orc hp 5").answer("None")["Orc"].sheet.hp == 5


def test_cancelling_drops_the_action_but_not_the_corrections():
    play = duel().do("act attack", "hurt Ada 3").answer("Cancel")
    assert (play.prompt.kind, play.moment.frame.mid_action) == ("turn", False)
    assert play["Ada"].sheet.hp == 17


def test_switching_level_in_mid_action_asks_that_levels_question():
    assert awaiting_damage().do("level books").prompt.text == "Damage to Orc"


def test_a_newcomers_question_waits_for_the_action_to_finish():
    play = awaiting_damage().do("add Bo side=pc dice=real")
    assert play.prompt.text == "Damage: 1d8"
    assert play.answer(6).gm["prompt"]["who"] == "Bo"
    assert play.answer(15).turns(2) == ["Ada", "Bo"]


def test_a_rule_blocks_until_the_gm_overrules_it_and_the_log_says_so():
    play = duel().do("hurt Ada 20")
    with pytest.raises(Blocked, match="down"):
        play.do("act attack Orc")
    play.do("overrule act attack Orc").answer(10, 6)
    assert play["Orc"].sheet.hp == 9
    rulings = [line for line in play.lines if "overrules" in line.text]
    assert [line.ruling for line in rulings] == [True]


def test_an_answer_that_a_correction_forbids_is_asked_again():
    play = duel().do("act attack", "hurt Ada 20")
    assert (play.prompt.kind, play.gm["prompt"]["blocked"]) == (
        "turn",
        {"Attack": "down", "Ready": "down"},
    )


def test_a_step_that_no_longer_replays_starts_again_with_a_notice():
    play = awaiting_damage()
    play.moment = reopened(play.moment)
    play.moment.frame.record[0].value = "an action that the rules have since lost"
    play.answer(6)
    assert "The rules have changed" in play.log()
    assert (play.gm["active"], play.prompt.kind, play["Orc"].sheet.hp) == ("Ada", "turn", 15)


@pytest.mark.parametrize(
    ("value", "message"), [(0, "from 1 to"), (9999, "from 1 to"), ("x", "not one of the options")]
)
def test_an_answer_outside_the_question_is_refused(value, message):
    moment = awaiting_damage().moment
    with pytest.raises(Refused, match=message):
        moment.answer(moment.frame.prompts[0], value)


def test_an_answer_to_a_question_that_has_passed_is_refused():
    play = duel()
    stale = play.moment.frame.prompts[0]
    with pytest.raises(Refused, match="no longer being asked"):
        play.do("next").moment.answer(stale, "done")


def test_ending_in_mid_action_keeps_the_log_and_asks_nothing():
    play = awaiting_damage().do("end")
    assert (play.gm["over"], play.gm["prompt"], play.gm["active"]) == (True, None, None)
    assert "Ada rolls 15" in play.log()
    for command in ("next", "end"):
        with pytest.raises(Refused, match="over"):
            play.do(command)


def test_a_rule_that_never_asks_is_stopped(monkeypatch):
    async def idle(self, table):
        pass

    monkeypatch.setattr(type(SYSTEM), "step", idle)
    with pytest.raises(RuntimeError, match="without a question"):
        Play(pc("Ada"))


def test_a_correction_that_reverses_another_in_mid_action_holds():
    play = Play(npc("Orc", initiative=9), pc("Ann", initiative=1))
    play.do("hide Orc", "act attack Ann", "answer 0", "hide Orc", "act attack Ann")
    assert not play.do("hide Orc", "reveal Orc")["Orc"].hidden


def test_a_yes_is_not_taken_for_the_number_one():
    moment = Play(pc("Bo", initiative=5), npc("Rat", initiative=1)).do("act attack Rat").moment
    with pytest.raises(Refused, match="neither a number nor an option"):
        moment.answer(moment.frame.prompts[0], True)
