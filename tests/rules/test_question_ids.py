"""Answers are known by their question's id and subject, in new saves and in released ones."""

import pytest
from msgspec.structs import replace

from tests.rules.playing import Play, npc, pc
from turnlight_rules.engine import Moment
from turnlight_rules.prompts import Answer
from turnlight_rules.table import Table


def awaiting_damage():
    """Ada has rolled 10 + 5 against the orc's 13."""
    ada = pc("Ada", initiative=20, attack_bonus=5, damage="1d8", dice="real")
    orc, rat = npc("Orc", initiative=10, hp=15, ac=13), npc("Rat", initiative=5, hp=4)
    return Play(ada, orc, rat, level="full").do("act attack Orc").answer(10)


def as_released(play, *record):
    """The same frame as the first release saved it: no ids, and wording in the topics."""
    frame = play.moment.frame
    prompts = [replace(prompt, id="", about=None) for prompt in frame.prompts]
    play.moment = Moment(replace(frame, record=list(record), prompts=prompts))
    return play


def released_attack(roll=10):
    record = [("turn 1 ", "attack"), ("pick 1 Attack whom?", "2"), ("number 1 Attack #2: d", roll)]
    return as_released(awaiting_damage(), *(Answer(*answer) for answer in record))


@pytest.fixture
def reword(monkeypatch):
    ask = Table.ask

    def reworded(self, prompt, **subject):
        return ask(self, replace(prompt, text="Put another way"), **subject)

    return lambda: monkeypatch.setattr(Table, "ask", reworded)


def test_a_question_names_itself_and_whom_it_is_about():
    play = awaiting_damage()
    assert (play.prompt.id, play.prompt.who, play.prompt.about) == ("damage_roll", 1, 2)
    play.answer(6).do("act attack Rat")
    assert (play.prompt.id, play.prompt.who, play.prompt.about) == ("stat.ac", 3, None)


@pytest.mark.parametrize("stored", [awaiting_damage, released_attack])
@pytest.mark.parametrize(("first", "hp"), [([], 9), (["hurt Orc 2"], 7), (["hurt Ada 2"], 9)])
def test_a_stored_action_goes_on_after_its_questions_are_reworded(reword, stored, first, hp):
    play = stored()
    reword()
    play.do(*first).answer(6)
    assert (play["Orc"].sheet.hp, play.prompt.text) == (hp, "Put another way")
    assert "rules have changed" not in play.log()


def test_a_first_correction_leaves_the_released_moment_as_it_was():
    play = released_attack()
    before = play.moment
    assert play.do("remove Orc").prompt.id == "target"
    assert before.frame == released_attack().moment.frame


def test_a_released_answer_that_no_longer_fits_is_asked_again_with_a_notice():
    play = released_attack(roll=21).answer(6)
    assert "The rules have changed" in play.log()
    assert (play.prompt.id, play["Orc"].sheet.hp) == ("attack_roll", 15)


def test_a_released_sealed_choice_keeps_the_answers_given_so_far(reword):
    play = Play(pc("Ann", initiative=2), npc("Bob", initiative=1), system="energy")
    play.do("act engage Bob", "act exchange").answer("Aggressive")
    record = Answer("turn 2 ", "exchange"), Answer("sealed 1 Your stance", "aggressive")
    as_released(play, *record)
    reword()
    assert "Ann: aggressive, attack" in play.answer("Neutral", "Attack", "Press").log()


def test_only_the_start_of_a_round_is_a_chapter():
    play = awaiting_damage().answer(6).do("next", "next", "next")
    assert [line.text for line in play.lines if line.chapter] == ["Round 1", "Round 2"]
