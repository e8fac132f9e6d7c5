"""Energy and time, fatigue, damage, rest, pain and fear."""

import tomllib
from pathlib import Path

import pytest

from tests.rules.energy.fighters import blocked, duel, stats
from tests.rules.playing import Play, npc, pc
from turnlight_rules.engine import Blocked, Moment
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import field_names, plain
from turnlight_rules.systems.energy.house import House
from turnlight_rules.table import Table

POOLS = ("physical_energy", "mental_energy", "time")
BODY = ("strength", "dexterity", "constitution")
MIND = ("focus", "awareness", "willpower")
DAY = 24 * 60


def rest(play, minutes):
    play.moment.system.rest(Table(play.moment.system, play.fight), play["Ana"], minutes)
    return play


def test_after_five_physical_one_mental_is_left():
    play = duel()
    assert stats(play, "Ana", *POOLS) == (6, 4, 6)
    play.do("act physical", "answer 5")
    assert stats(play, "Ana", *POOLS) == (1, 1, 1)
    play.do("act mental", "answer 2")
    with pytest.raises(Blocked, match="needs 2 time; 1 left"):
        play.answer("Anyway")
    play.do("overrule answer Anyway")
    assert stats(play, "Ana", *POOLS) == (0, 0, 0)


def test_plain_time_tires_nobody():
    play = duel().do("act time", "answer 6")
    assert "time" in blocked(play)["Attack"]
    assert stats(play.do("next"), "Ana", "physical_fatigue", "mental_fatigue") == (0, 0)


@pytest.mark.parametrize(
    ("pool", "spent", "fatigue"),
    [("physical", 3, 0), ("physical", 4, 1), ("mental", 2, 0), ("mental", 3, 1)],
)
def test_more_than_half_gives_a_fatigue_before_the_refill(pool, spent, fatigue):
    play = duel().do(f"act {pool}", f"answer {spent}")
    assert ("fatigue" in play.prompt.hint) == bool(fatigue)
    assert stats(play.do("next"), "Ana", f"{pool}_fatigue", *POOLS) == (fatigue, 6, 4, 6)


def test_a_reaction_draws_on_the_energy_of_the_coming_turn():
    play = duel().do("react Orc").answer("Run", "Go").do("next")
    assert stats(play, "Orc", "physical_energy") == 4
    assert stats(play.do("next"), "Orc", "physical_energy") == 6


def test_what_is_left_can_be_set():
    play = duel().do("set Ana physical_energy 2")
    assert stats(play, "Ana", *POOLS) == (2, 2, 2)
    assert stats(play.do("next"), "Ana", "physical_fatigue") == 1
    assert stats(play.do("set Ana time 3"), "Ana", *POOLS) == (3, 3, 3)
    assert stats(play.do("set Ana physical_energy 9"), "Ana", "physical_energy") == 9


def test_the_turns_level_keeps_no_fatigue():
    play = duel(level="turns").do("set Ana physical_energy 0", "next")
    assert stats(play, "Ana", "physical_fatigue") == 0
    assert play.gm["prompt"]["options"] == ["Engage", "Done"]


def test_fatigue_exhausts_and_then_lowers_the_abilities():
    play = duel({"physical_fatigue": 4}).do("act physical", "answer 4", "next")
    assert play.tags("Ana") == ["exhausted"]
    assert stats(play, "Ana", *BODY) == (6, 6, 5)
    play.do("next", "act physical", "answer 4", "next")
    assert stats(play, "Ana", "physical_fatigue", *BODY, *MIND) == (5, 5, 5, 4, 4, 5, 5)


def test_the_excess_of_the_wounding_blow_spills():
    play = duel({"physical_damage": 4}).do("hurt Ana 3")
    assert play.tags("Ana") == ["wounded"]
    assert stats(play, "Ana", "physical_damage", *BODY, "physical_energy") == (5, 4, 4, 3, 4)
    assert stats(play.do("hurt Ana 1"), "Ana", "physical_damage", *BODY) == (5, 3, 3, 2)
    kind = duel({"physical_damage": 4}, excess_spills=False).do("hurt Ana 3")
    assert stats(kind, "Ana", *BODY) == (6, 6, 5)


def test_mental_damage_is_kept_apart():
    play = duel().do("hurt Ana 6 mental")
    assert play.tags("Ana") == ["mentally wounded"]
    assert stats(play, "Ana", *MIND, *BODY, "physical_damage") == (3, 4, 4, 6, 6, 5, 0)


def test_an_ability_at_zero_is_out_and_healing_reverses_it():
    play = duel().do("hurt Orc 10")
    assert play.gm["order"] == ["Ana"]
    assert play.do("heal Orc 1").tags("Orc") == ["wounded"]
    play.do("heal Orc 99")
    assert (play.tags("Orc"), stats(play, "Orc", "physical_damage", *BODY)) == ([], (0, 6, 6, 5))
    assert "down" not in duel(out_at_zero=False).do("hurt Orc 10").tags("Orc")


def test_setting_a_lowered_ability_sets_its_current_score():
    play = duel().do("hurt Ana 7", "set Ana strength 5", "set Ana constitution 2")
    assert stats(play, "Ana", *BODY) == (5, 4, 2)


def test_setting_damage_moves_the_tag():
    play = duel().do("set Ana physical_damage 5")
    assert play.tags("Ana") == ["wounded"]
    assert play.do("set Ana physical_damage 1").tags("Ana") == []


def test_a_bare_sheet_is_asked_once_for_its_constitution():
    play = Play(pc("Ana", initiative=2), npc("Orc", initiative=1), system="energy")
    play.do("hurt Orc 7").answer(5)
    assert (play.tags("Orc"), stats(play, "Orc", "constitution")) == (["wounded"], 3)
    play.do("hurt Ana 1", "next", "hurt Ana 1")
    assert (play.prompt.kind, stats(play, "Ana", "physical_damage")) == ("turn", 2)


def test_harm_that_is_carried_into_the_next_fight_does_not_spill_again():
    first = duel().do("hurt Ana 7")
    sheet = plain(first["Ana"].sheet)
    second = duel({field: sheet[field] for field in first.moment.system.keeps})
    assert (second.tags("Ana"), stats(second, "Ana", *BODY)) == (["wounded"], (4, 4, 3))


def test_a_minute_restores_a_fatigue_but_the_exhausted_need_an_hour():
    play = rest(duel({"physical_fatigue": 3, "mental_fatigue": 5, "mental_ability_fatigue": 1}), 2)
    assert stats(play, "Ana", "physical_fatigue", "mental_fatigue") == (1, 5)
    assert rest(play, 57).tags("Ana") == ["mentally exhausted"]
    assert rest(play, 1).tags("Ana") == []
    assert stats(play, "Ana", "mental_fatigue", "focus") == (0, 3)
    assert stats(rest(play, 7 * 60), "Ana", "focus") == 4


def test_a_day_restores_a_damage_but_the_wounded_need_a_week():
    play = rest(duel({"physical_damage": 7, "mental_damage": 3}), 2 * DAY)
    assert stats(play, "Ana", "physical_damage", "mental_damage") == (5, 1)
    assert rest(play, 5 * DAY).tags("Ana") == []
    assert stats(play, "Ana", "physical_damage", "strength") == (0, 4)
    assert stats(rest(play, 7 * DAY), "Ana", "strength") == 5


def test_sitting_still_or_strain_gives_no_mental_rest():
    tired = {"physical_fatigue": 2, "mental_fatigue": 2}
    play = duel(tired).do("call rest").answer("The party", "Sit still", "Minutes", 5)
    assert stats(play, "Ana", "physical_fatigue", "mental_fatigue") == (0, 2)
    play = rest(duel(tired | {"tags": ["strained"]}), DAY)
    assert stats(play, "Ana", "physical_fatigue", "mental_fatigue") == (0, 2)


def test_only_the_greatest_pain_or_fear_counts():
    play = duel().do("call fear").answer("Ana", 3, 8)  # 8 + Willpower 5 reaches 10 + 3.
    play.do("call pain").answer("Ana", 2)
    play.do("act attack Orc").answer("Take it", 12)
    assert "9 (12 on 3d6, −3 fear)" in play.log()
    play.do("call fear").answer("Ana", 0).do("act attack Orc").answer("Take it", 12)
    assert "10 (12 on 3d6, −2 pain)" in play.log()


def test_lost_concentration_immobilises_until_it_is_regained():
    play = duel().do("call fear").answer("Ana", 3, 7)
    assert blocked(play)["Attack"] == "immobilised"
    assert "Steady" in blocked(play.do("act steady", "answer 3"))
    assert play.do("next", "next", "act steady", "answer 8").tags("Ana") == []


def test_a_heavy_blow_hurts():
    play = duel(damage_per_pain=3).do("act attack Orc").answer("Take it", 10, 5)
    assert (stats(play, "Orc", "pain"), play.tags("Orc")) == (1, ["immobilised"])
    assert play.do("set Orc pain 0").tags("Orc") == []


@pytest.mark.parametrize(
    ("house", "ana", "named"),
    [
        ({"engaged_defnce": 8}, {}, "engaged_defence"),
        ({"check_dice": "lots"}, {}, "check_dice"),
        ({}, {"weapons": [{"name": "musket", "control": 20}]}, "control limit"),
    ],
)
def test_a_broken_file_is_refused_by_name(house, ana, named):
    with pytest.raises(BadFile, match=named):
        duel(ana, **house)


def test_overkill_leaves_a_sheet_that_can_still_be_corrected():
    play = duel().do("hurt Orc 1000000", "hurt Orc 1000000", "set Orc strength 2", "set Orc walk 3")
    assert stats(play, "Orc", *BODY) == (2, 0, 0)


def test_the_manual_names_every_house_rule_and_its_sheet_plays():
    manual = (Path(__file__).parents[3] / "docs/systems/energy.md").read_text("utf-8")
    assert [key for key in field_names(House) if f"`{key}" not in manual] == []
    example = tomllib.loads(manual.split("```toml")[1].split("```")[0])
    assert "Aim" in Play(*example["combatant"], system="energy").gm["prompt"]["options"]


def test_an_ability_cannot_be_set_so_high_that_its_whole_score_passes_the_limit():
    play = duel().do("hurt Ana 7")  # Constitution 5: the abilities fall by 2.
    with pytest.raises(Refused, match="strength is over the limit of 1000"):
        play.do("set Ana strength 999")
    reopened = Moment(play.do("set Ana strength 998").moment.frame)
    assert reopened.fight.combatants[0].sheet.ability("strength") == 998
