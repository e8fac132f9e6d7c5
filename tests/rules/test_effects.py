"""Tags that act, in every system."""

import pytest

from tests.rules.playing import Play, npc, pc
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.systems import SYSTEMS


def trio(**heading):
    everyone = (
        pc("Ada", initiative=3, hp=20),
        npc("Orc", initiative=2, hp=30),
        pc("Bo", initiative=1, hp=9),
    )
    return Play(*everyone, **heading)


def tags(state, name):
    return next(who["tags"] for who in state["combatants"] if who["name"] == name)


def test_a_new_value_replaces_the_old_and_keeps_the_end():
    play = trio().do("tag Orc frightened 3 for 2", "tag Orc frightened 2")
    assert tags(play.table, "Orc") == ["frightened 2"] and play["Orc"].tags[0].until.count == 2


def test_it_hurts_as_each_of_their_turns_starts_for_as_long_as_it_lasts():
    play = trio().do("tag Orc burning hurts 5 for 2", "tag Ada mending heals 2", "hurt Ada 7")
    assert play["Orc"].sheet.hp == 30 and play.do("next")["Orc"].sheet.hp == 25
    assert "Orc is burning" in play.log() and play.gm["active"] == "Orc"
    play.turns(8)
    assert (play["Orc"].sheet.hp, play.tags("Orc"), play["Ada"].sheet.hp) == (20, [], 19)


def test_one_whom_it_fells_loses_the_turn_and_it_can_be_amended():
    play = trio().do("tag Orc acid hurts 30", "next")
    assert (play.gm["active"], play.tags("Orc")) == ("Bo", ["acid", "down"])
    assert [line.wound.amount for line in play.lines if line.wound] == [30]


def test_a_turn_that_is_put_off_hurts_once():
    play = trio().do("tag Orc acid hurts 4", "next", "act delay", "react Orc", "next")
    assert (play.gm["active"], play["Orc"].sheet.hp) == ("Orc", 26)


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_every_system(system):
    play = Play.demo(system, level="turns", surprise=False)
    foe = next(who for who in play.fight.combatants if not (who.pc or who.hidden or who.mob))
    play.do(f"tag {foe.number} burning hurts 1")
    for _ in range(40):
        prompt = play.moment.frame.prompts[0]
        option = prompt.done if prompt.kind == "turn" else (prompt.choices or [None])[0]
        play.moment = play.moment.answer(
            prompt, option.key if option else prompt.start, overrule=True
        )
        play.lines += play.moment.frame.settled
    assert [line.wound.amount for line in play.lines if line.wound][:2] == [1, 1]


def test_a_value_fades_as_their_turn_ends():
    play = trio().do("tag Ada frightened 2 fades", "next")
    assert tags(play.gm, "Ada") == ["frightened 1"]
    play.turns(3)
    assert play.tags("Ada") == []


def test_a_save_comes_up_as_their_turn_ends_and_takes_one_answer():
    play = trio().do("tag Ada held save 'Wis DC 14'", "next")
    assert (play.gm["prompt"]["who"], play.prompt.text) == ("Ada", "End held? Wis DC 14")
    assert play.answer("Failed").gm["active"] == "Orc"
    play.turns(3)
    assert play.answer("Saved").tags("Ada") == []


def test_what_hangs_on_another_ends_with_it_all_the_way_down():
    play = trio().do("tag Orc held while Ada concentrating", "tag Bo bold while Orc held")
    assert play.tags("Ada") == ["concentrating"]
    play.do("untag Ada concentrating")
    assert play.tags("Orc") == play.tags("Bo") == []
    assert play.do("tag Orc marked while Bo", "hurt Bo 9").tags("Orc") == []


def test_a_hidden_tag_never_reaches_the_table():
    play = trio().do("tag Ada cursed 2 hidden hurts 1 text 'the ring' save 'DC 9' for 2")
    seen = []
    for line in ("next", "answer Failed", "next", "next", "next", "answer Saved"):
        seen.append(play.do(line).table)
    assert "cursed" not in f"{seen}{play.log(gm=False)}" and "ring" not in play.log(gm=False)
    assert "Ada is cursed 2: the ring" in play.log() and play["Ada"].sheet.hp == 19


def test_a_shorter_duration_leaves_a_longer_one_and_says_so():
    play = trio().do("tag Orc prone for 3", "tag Orc prone for 1")
    assert play["Orc"].tags[0].until.count == 3 and "already prone, for longer" in play.log()
    assert play.do("tag Orc prone for 5")["Orc"].tags[0].until.count == 5


def test_an_encounters_own_condition():
    hex = {"name": "Hexed", "value": 2, "hurts": "value", "text": "the hag sees you"}
    play = trio(condition=[hex]).do("tag Orc hexed", "tag Bo 'hexed 4'", "next", "next")
    assert (play["Orc"].sheet.hp, play["Bo"].sheet.hp, tags(play.gm, "Bo")) == (28, 5, ["Hexed 4"])
    with pytest.raises(BadFile, match="not dice"):
        trio(condition=[{"name": "x", "hurts": "lots"}])


@pytest.mark.parametrize("words", ["hurts", "hurts lots", "3 4", "while Nobody", "-1", "for"])
def test_a_bad_tag_is_refused(words):
    with pytest.raises(Refused):
        trio().do(f"tag Orc burning {words}")


def test_a_summons_follows_its_owner_and_leaves_in_time_or_with_them():
    play = trio().do("add Wolf owner=Ada lasts=2 hp=5")
    assert (play.gm["order"], play["Wolf"].side) == (["Ada", "Wolf", "Orc", "Bo"], "pc")
    assert play.turns(9).count("Wolf") == 2 and "Wolf leaves" in play.log()
    assert "Imp" not in play.do("add Imp owner=Orc", "hurt Orc 30").gm["order"]
