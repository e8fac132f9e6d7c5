"""Entering the order, and the table styles."""

from tests.rules.energy.fighters import duel, fighter, stats
from tests.rules.playing import Play


def unordered(*names):
    return Play(*(fighter(name, "pc", None) for name in names), system="energy")


def test_the_first_to_act_leads_and_perception_orders_the_rest():
    play = unordered("Ana", "Bo", "Cy").answer("Cy", 9, 12)
    assert play.gm["order"] == ["Cy", "Bo", "Ana"]


def test_a_tie_goes_to_dexterity_and_is_rolled_again():
    play = unordered("Ana", "Bo", "Cy").answer("Roll", 9, 9, 4)
    assert "dexterity" in play.prompt.text
    assert play.answer(11, 11, 7, 8).gm["order"] == ["Bo", "Ana", "Cy"]


def test_those_already_aware_check_dexterity():
    play = unordered("Ana", "Bo").answer("A standoff")
    assert "dexterity" in play.prompt.text
    assert play.answer(5, 6).gm["order"] == ["Bo", "Ana"]


def test_a_late_arrival_enters_last_with_no_question():
    play = duel().do("add Wolf")
    assert play.turns(4) == ["Ana", "Orc", "Wolf", "Ana"]


def test_the_unaware_have_no_turn_or_energy_until_they_notice():
    sleepers = [fighter(name, "npc", None, tags=["unaware"]) for name in ("Bo", "Cy")]
    play = duel(None, None, *sleepers)
    assert (play.turns(3), stats(play, "Bo", "physical_energy")) == (["Ana", "Orc", "Ana"], 0)
    play.do("call notice").answer("All of them", 8, 15)
    assert stats(play, "Bo", "physical_energy") == 6
    assert play.turns(4) == ["Orc", "Cy", "Bo", "Ana"]


def test_an_attack_wakes_its_victim_who_cannot_react_to_it():
    play = duel().do("call surprise").answer("The foes").do("act attack Orc").answer(10)
    assert (stats(play, "Orc", "physical_damage"), play.tags("Orc")) == (3, [])


def test_there_is_no_timer_by_default():
    assert duel().prompt.seconds == 0


def test_intense_play_skips_a_turn_that_is_not_begun():
    play = duel(style="intense")
    assert play.prompt.seconds == 3
    assert play.answer(play.prompt.late).gm["active"] == "Orc"
    assert play.do("act time", "answer 1").prompt.seconds == 0


def test_intense_play_has_a_talk_window_that_runners_miss():
    play = duel(style="intense").do("next", "act run", "answer Go", "next")
    assert (play.prompt.seconds, play.prompt.hint) == (6, "Out of breath: Orc")
    play.answer(play.prompt.late)
    assert (play.gm["round"], play.gm["active"]) == (2, "Ana")


def test_talking_too_much_costs_time():
    assert stats(duel().do("call chatter").answer("Ana", 2), "Ana", "time") == 4


def test_strategic_play_gives_six_seconds():
    play = duel(style="strategic")
    assert (play.prompt.seconds, play.prompt.late) == (6, "")
    assert play.turns(3) == ["Ana", "Orc", "Ana"]
    assert duel(style="strategic", strategic_skips=True).prompt.late
