"""The exchange: attack, defence, the blow, the Red Ledger."""

from collections import Counter

import icepool
import pytest

from tests.rules.openrpg.duel import SWORD, TORSO, defending, duel
from tests.rules.playing import Play, load_dice, npc, pc
from turnlight_rules import questions
from turnlight_rules.engine import Blocked
from turnlight_rules.systems.openrpg.checks import judge


@pytest.fixture
def strike(monkeypatch):
    def strike(play, *faces):
        load_dice(monkeypatch, play, *faces)
        return play.do("act attack Orc")

    return strike


@pytest.mark.parametrize(
    ("target", "faces", "outcome"),
    [
        (60, [60], "failure"),
        (60, [61], "success"),
        (98, [96, 1], "critical"),
        (98, [95], "failure"),
        (2, [5, 1], "fumble"),
        (2, [6], "success"),
    ],
)
def test_the_worked_examples(strike, target, faces, outcome):
    play = strike(duel({"skills": {"sword": target}}), *faces)
    assert f"{faces[0]} against {target}, {outcome}" in play.log()
    assert defending(play) == (outcome in ("success", "critical"))


@pytest.mark.parametrize("modifier", [-200, -10, 0, 25, 200])
@pytest.mark.parametrize("target", [2, 60, 98])
def test_criticals_and_fumbles_are_natural_and_the_rest_must_beat_the_target(target, modifier):
    outcomes = Counter(judge(natural, modifier, target).outcome for natural in range(1, 101))
    ordinary = icepool.Die(range(6, 96))
    assert outcomes["critical"] == outcomes["fumble"] == 5
    assert outcomes["success"] == 90 * (ordinary + modifier).probability(">", target)


def test_every_ordinary_hit_does_the_damage_that_icepool_works_out(monkeypatch):
    severity = icepool.Die(range(31, 96)).map(
        lambda roll: -1 if roll < 40 else 0 if roll < 65 else 2 if roll < 90 else 4
    )
    expected = (icepool.d8 + severity - 3).map(lambda damage: max(0, damage))
    play = duel({"skills": {"sword": 30}}, {"armour": 3, "surprised": True}).do("act attack")
    start, damages = play.moment, []
    for faces in ((roll, TORSO, die) for roll in range(31, 96) for die in range(1, 9)):
        monkeypatch.setattr(questions, "face", lambda _, nth, __, faces=faces: faces[nth - 1])
        play.moment = start
        damages.append(40 - play.answer("Orc")["Orc"].sheet.hp)
    assert icepool.Die(damages).equals(expected, simplify=True)


def test_the_tier_picks_the_column_for_both_sides(strike):
    skills = {"sword": {"Moderate": 40, "Hard": 70}, "dodge": {"moderate": 20, "hard": 55}}
    play = duel({"skills": skills}, {"skills": skills}).do("act situation").answer("Hard", "Done")
    log = strike(play, 71, 56).answer("Dodge").log()
    assert "71 against 70, success" in log
    assert "56 against 55, success" in log


def test_effects_modify_the_roll_and_not_the_target(strike):
    play = duel({"weapons": [SWORD | {"modifier": 5}], "tags": ["dazed"]})
    play.do("act situation").answer("Target in cover", "Flanking", "Set up", "Set up", "Done")
    working = "60 (75, −10 dazed, +5 sword, −20 target in cover, +10 flanking) against 60, failure"
    assert working in strike(play, 75).log()


def test_a_missing_target_is_asked_for_once_and_never_worked_out(strike):
    play = strike(duel(house={"tier": "hard"}), 70, 70)
    assert play.prompt.text == "Ada's hard target for sword?"
    play.answer(80).do("next", "next", "act attack Orc")
    assert play["Ada"].sheet.skills["sword"] == {"moderate": 60, "hard": 80}
    assert play.prompt.kind == "turn"


@pytest.mark.parametrize(("roll", "hp"), [(51, 40), (50, 35)])
def test_the_defender_must_beat_their_own_target_whatever_the_attack_rolled(strike, roll, hp):
    play = strike(duel(), 90, roll, TORSO, 5)
    assert play.gm["prompt"]["who"] == "Orc"
    assert play.answer("Dodge")["Orc"].sheet.hp == hp
    assert play.gm["prompt"]["who"] == "Ada"


def test_the_defences_on_the_sheet_come_first_and_an_arrow_cannot_be_parried(strike):
    bow = {"weapons": [SWORD | {"type": "ranged"}]}
    play = strike(duel(bow, {"skills": {"Shield": 40}}), 90)
    assert play.gm["prompt"]["options"] == ["Block", "Dodge", "Take it"]
    assert play.gm["prompt"]["blocked"] == {"Parry": "not against a ranged attack"}


@pytest.mark.parametrize(
    ("roll", "where"),
    [(1, "legs"), (25, "legs"), (26, "arms"), (51, "torso"), (91, "head"), (100, "head")],
)
def test_location(strike, roll, where):
    assert f"solid, {where}" in strike(duel(), 70, roll, 4).answer("Take it").log()


def test_armour_by_location_takes_this_blow_in_full_and_then_sunders(strike):
    play = duel({"skills": {"sword": 40}}, {"armour": {"all": 3, "Head": 1}})
    orc = strike(play, 75, TORSO, 6).answer("Take it")["Orc"].sheet
    assert (orc.hp, orc.armour) == (35, {"all": 3, "head": 1, "torso": 2})  # 6 + 2 − 3
    orc = strike(play.do("next", "next"), 50, 95, 6).answer("Take it")["Orc"].sheet
    assert (orc.hp, orc.armour["head"]) == (30, 1)


def test_a_sundering_weapon_wears_armour_down_to_nothing(strike):
    play = duel({"weapons": [SWORD | {"sunder": 5}]}, {"armour": 2})
    assert strike(play, 70, TORSO, 1).answer("Take it")["Orc"].sheet.armour == 0


def test_a_critical_takes_location_severity_and_effect_from_the_ledger(strike):
    play = strike(duel(), 96, 6, 3).answer("Take it")
    assert "Ada hits Orc for 7: brutal, head" in play.log()
    assert play.tags("Orc") == ["dazed"]


def test_a_critical_that_is_stopped_does_no_damage_but_keeps_its_effect(strike):
    play = strike(duel(), 96, 6, 51).answer("Dodge")
    assert (play["Orc"].sheet.hp, play.tags("Orc")) == (40, ["dazed"])


def test_a_fumbled_attack_and_a_critical_defence_both_cost_the_attacker(strike):
    assert strike(duel(), 5, 1).tags("Ada") == ["off balance"]
    assert strike(duel(), 70, 96, 4).answer("Dodge")["Ada"].sheet.stamina == 17


def test_a_fumbled_defence_worsens_the_blow(strike):
    play = strike(duel(orc={"skills": {"dodge": 0}}), 61, 5, 4, 3).answer("Dodge")
    assert "Ada hits Orc for 5: grievous, torso" in play.log()


def test_a_gm_with_the_printed_ledger_is_asked_what_it_says(strike):
    play = strike(duel(house={"printed_ledger": True}), 96, 3)
    assert play.prompt.text == "Red Ledger: Ada's attack is a critical"
    assert "for 5: grievous, legs" in play.answer("Go on", "Take it", "Legs", "Grievous").log()


def test_real_dice_are_dialled_and_the_device_rolls_none(strike):
    play = strike(duel({"dice": "real"}, {"dice": "real"})).answer(70, "Dodge", 50, TORSO, 8)
    assert play["Orc"].sheet.hp == 32


def test_one_main_action_a_turn_unless_the_gm_overrules(strike):
    play = strike(duel(), 10, 10)
    with pytest.raises(Blocked, match="main action"):
        play.do("act attack Orc")
    assert play.do("overrule act attack Orc").log().count("Ada misses Orc") == 2


def test_ammunition_runs_out_and_another_weapon_or_type_can_be_chosen(strike):
    play = strike(duel({"weapons": [SWORD | {"ammo": 1}]}), 10).do("next", "next")
    assert play.gm["prompt"]["blocked"] == {"Attack": "out of ammunition"}
    play.do("act weapon").answer("Unarmed").do("act attack Orc")
    assert play.prompt.text == "Ada's moderate target for unarmed?"


def test_bare_names_are_asked_each_figure_once(strike):
    play = Play(pc("Ada"), npc("Orc"), system="openrpg", level="full").answer("As listed")
    strike(play, 70, 10, TORSO, 2, 70, 10, TORSO, 2)
    play.answer("Thrown", 50, "Dodge", 50, "1d6", 30, 10, "Skip")
    play.do("next", "next", "act attack Orc").answer("Dodge")
    assert (play["Orc"].sheet.hp, play["Ada"].sheet.stamina, play.prompt.kind) == (26, 8, "turn")


def test_a_mob_goes_member_by_member_with_same_again(monkeypatch):
    rats = npc("Rat", count=2, mob=True, initiative=30, stamina=5, weapons="bite")
    play = duel(others=[rats])
    load_dice(monkeypatch, play, 10, 10)
    play.do("act attack Ada").answer(50).do("act again")  # One target serves them all.
    assert "Rat 2 misses Ada" in play.log()
    assert "Attack" in play.gm["prompt"]["blocked"]


def test_at_books_the_table_says_what_happened(strike):
    play = strike(duel(orc={"armour": 2}, level="books"))
    assert play.prompt.hint == "Moderate: beat 60"
    ada, orc = play.answer("Success", "Failure", "Sundered", 7).fight.combatants
    assert (orc.sheet.hp, orc.sheet.armour, orc.sheet.stamina, ada.sheet.stamina) == (33, 1, 19, 19)


def test_at_books_a_critical_still_brings_up_the_ledger(strike):
    play = strike(duel(level="books"), 6).answer("Critical", "Take it")
    assert play.prompt.hint.startswith("Red Ledger: brutal, head")


def test_a_skill_check_is_a_main_action_against_that_skills_target(monkeypatch):
    play = duel({"skills": {"climb": 30}, "tags": ["climb -5"]})
    load_dice(monkeypatch, play, 35)
    assert "Ada tries climb: failure" in play.do("act skill").answer("Climb").log()
    assert "Attack" in play.gm["prompt"]["blocked"]
