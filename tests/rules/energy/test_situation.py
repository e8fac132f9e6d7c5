"""The situation lasts until it changes. Skills are 0, and every shot shows 18."""

import re

import pytest

from tests.rules.energy.fighters import blocked, duel, fighter, situate, stats

RIFLE = {"weapons": [{"name": "rifle", "power": 1, "range": 60, "shots": 9}]}


def range_day(**orc):
    """The order is Ana, Bo, Orc, Imp."""
    others = fighter("Bo", "pc", 7, **RIFLE), fighter("Imp", "npc", 1, **RIFLE)
    return duel(RIFLE, RIFLE | {"constitution": 20} | orc, *others)


def terms(play, target, *answers):
    """Those of a shot."""
    log = play.do(f"act attack {target}").answer(*answers, 18).log()
    return re.findall(r"\(18 on 3d6,? ?(.*)\)", log)[-1]


def next_round(play):
    return play.do(*["next"] * 4)


def test_distance_belongs_to_the_pair_and_cover_to_the_target():
    play = situate(range_day(), "Distance", 50, "Half cover", "Kneeling")
    assert terms(play, "Orc") == "−10 range, −5 kneeling, −5 cover"
    assert terms(play.do("next"), "Orc") == "−5 kneeling, −5 cover"
    assert terms(play.do("next"), "Ana") == "−10 range"
    assert terms(play.do("next"), "Ana") == ""
    assert play.do("next").prompt.hint == "Orc: 50 m, half cover, kneeling"
    assert terms(play, "Orc") == "−10 range, −5 kneeling, −5 cover"
    assert terms(play, "Imp") == ""


def test_cover_stays_with_the_first_target_of_the_turn():
    play = situate(range_day(), "Half cover")
    assert (terms(play, "Orc"), terms(play, "Imp")) == ("−5 cover", "")


def test_what_is_said_with_no_attack_goes_to_their_target_or_waits_for_one():
    play = next_round(situate(range_day(), "Distance", 20, "Modifier", 3))
    assert terms(play, "Imp") == "−4 range"
    assert situate(play, "Lying").do("next").tags("Imp") == ["prone"]


def test_a_moment_ends_with_the_turn():
    play = situate(range_day(), "Modifier", 3, "Shot seen coming")
    assert terms(play, "Orc", "Take it") == "+3 situation"
    assert terms(next_round(play), "Orc") == ""


def test_saying_it_anew_each_turn_changes_nothing_and_twice_clears_it():
    play = range_day()
    for _ in range(2):
        situate(play, "Distance", 20, "Half cover")
        assert terms(play, "Orc") == "−4 range, −5 cover"
        next_round(play)
    assert terms(situate(play, "Distance", 0, "Half cover", "Half cover"), "Orc") == ""
    assert play.tags("Orc") == []


def test_height_counts_for_one_and_against_the_other():
    play = situate(range_day(), "Distance", 58, "Height", 5)
    terms(play, "Orc")
    assert blocked(play.do("next", "next", "act attack"))["Ana"] == "the range limit is 55 m"


@pytest.mark.parametrize("move", [["act walk", "answer 2"], ["act run", "answer Go"]])
def test_a_move_has_the_distance_asked_again_once(move):
    play = situate(range_day(), "Distance", 50)
    terms(play, "Orc")
    play.do("next", "next", *move, "next", "next")
    assert [terms(play, "Orc", 39), terms(play, "Orc")] == ["−6 range"] * 2


def test_a_blow_hand_to_hand_closes_the_distance():
    play = situate(range_day(weapons=[{"name": "axe", "power": 1}]), "Distance", 50)
    terms(play, "Orc")
    play.do("next", "next", "act attack Ana").answer("Take it", 3)
    assert terms(play.do("next", "next"), "Orc") == ""


def test_being_past_a_shield_lasts_until_either_moves():
    play = situate(range_day(shield=4, tags=["shield up"]), "Past the shield")
    assert [terms(play, "Orc"), terms(next_round(play), "Orc")] == ["", ""]
    assert terms(next_round(play).do("act walk", "answer 1"), "Orc") == "−4 shield"


@pytest.mark.parametrize(("tag", "term"), [("in cover", "−5 cover"), ("¾ cover", "−10 cover")])
def test_a_tag_does_what_it_says(tag, term):
    assert terms(range_day(tags=[tag]), "Orc") == term


def test_an_ally_who_joins_in_takes_the_cover_and_the_range():
    play = situate(range_day(), "Distance", 50, "Half cover").do("act together Orc")
    assert (
        play.answer("Bo", "Strike", 5, 18, 18).log().count("3 (18 on 3d6, −10 range, −5 cover)")
        == 2
    )


def test_a_cone_is_one_roll_against_each_with_their_own_cover():
    musket = {"weapons": [{"name": "musket", "power": 3, "range": 60, "control": 10, "ammo": 5}]}
    others = fighter("Imp", "npc", 1, tags=["cover"]), fighter("Bo", "pc", 7)
    play = situate(duel(musket, None, *others), "Distance", 20).do("act attack Orc")
    play.answer("Several…", "Orc", "Imp", "Bo", "Done", 14)
    assert [stats(play, name, "physical_damage") for name in ("Orc", "Imp", "Bo")] == [3, 0, 3]
    assert (play["Ana"].sheet.weapons[0].ammo, play.prompt.kind) == (4, "turn")


def test_one_who_leaves_takes_their_distances_along():
    play = situate(range_day(), "Distance", 50)
    terms(play, "Orc")
    assert any(play.moment.fight.state.bearings.values())
    assert not any(play.do("remove Orc").moment.fight.state.bearings.values())
