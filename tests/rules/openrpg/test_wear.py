"""Fatigue, consequences and rest."""

import pytest

from tests.rules.openrpg.duel import SWORD, TORSO, duel
from tests.rules.playing import load_dice, pc
from turnlight_rules.encounter import set_up
from turnlight_rules.view import View

DAY = 24 * 60


@pytest.mark.parametrize(
    ("kind", "faces", "answers", "left"),
    [
        ("one-handed", [10], [], (19, 20)),
        ("two-handed", [10], [], (18, 20)),
        ("polearms", [70, 90], ["Dodge"], (18, 19)),
        ("unarmed", [70, TORSO, 1], ["Take it"], (19, 20)),
    ],
)
def test_both_sides_record_fatigue_after_the_exchange(monkeypatch, kind, faces, answers, left):
    play = duel({"weapons": [SWORD | {"type": kind}]})
    load_dice(monkeypatch, play, *faces)
    play.do("act attack Orc").answer(*answers)
    assert tuple(who.sheet.stamina for who in play.fight.combatants) == left


@pytest.mark.parametrize(
    ("stamina", "penalty"),
    [(11, ""), (10, ", −5 tired"), (6, ", −5 tired"), (5, ", −15 weary"), (0, ", −30 spent")],
)
def test_fatigue_escalates_and_comes_up_before_the_attack(stamina, penalty):
    play = duel({"stamina": stamina, "max_stamina": 20})
    assert play.prompt.hint == (penalty and f"Moderate: beat 60{penalty}")


def test_an_attack_is_not_hindered_by_the_stamina_that_it_spends(monkeypatch):
    play = duel({"stamina": 11, "max_stamina": 20})
    load_dice(monkeypatch, play, 61, 90)
    assert "61 against 60, success" in play.do("act attack Orc").answer("Dodge").log()
    assert "Ada is tired" in View(play.moment).news()
    assert "tired −5" in View(play.moment).headline(play.moment.frame.prompts[0]).facts


def test_only_the_gm_sees_a_foe_tire():
    moment = duel(orc={"stamina": 1, "max_stamina": 20}).moment
    assert [View(moment, gm=gm).rows()[0][1].tags for gm in (True, False)] == [("weary",), ()]


@pytest.mark.parametrize(("before", "after"), [(5, 8), (19, 20)])
def test_a_breather_costs_the_action(before, after):
    play = duel({"stamina": before, "max_stamina": 20}).do("act breathe")
    assert play["Ada"].sheet.stamina == after
    assert "Attack" in play.gm["prompt"]["blocked"]


def struck(monkeypatch, damage):
    """The orc has 20 hit points, and takes this on the torso."""
    play = duel({"weapons": [SWORD | {"damage": str(damage)}]}, {"hp": 20})
    load_dice(monkeypatch, play, 70, TORSO)
    return play.do("act attack Orc").answer("Take it")


@pytest.mark.parametrize(
    ("damage", "term"), [(6, None), (7, "short"), (11, "short"), (12, "long"), (20, None)]
)
def test_a_blow_past_a_threshold_goes_to_the_gm(monkeypatch, damage, term):
    prompt = struck(monkeypatch, damage).gm["prompt"]
    assert prompt["who"] == ("GM" if term else "Ada")
    assert not term or f"likely {term} term" in prompt["hint"]


def test_a_short_term_consequence_lasts_three_rounds(monkeypatch):
    play = struck(monkeypatch, 7).answer("Short term").do(*["next"] * 5)
    assert (play.tags("Orc"), play.do("next").tags("Orc")) == (["winded"], [])


def test_a_long_term_one_outlasts_the_fight_and_no_later_blow_shortens_it(monkeypatch):
    play = struck(monkeypatch, 7).answer("Long term")
    play.do("call consequence").answer("Orc", "winded", "Short term").do(*["next"] * 20, "end")
    assert [(worn.name, worn.lasting) for worn in play["Orc"].tags] == [("winded", True)]


def test_the_gm_may_give_none_or_a_bonus_or_penalty_to_any_skill(monkeypatch):
    assert struck(monkeypatch, 7).answer("None").tags("Orc") == []
    play = struck(monkeypatch, 7).answer("Other", "Something else", "sword", 15, "Short term")
    assert play.do("next").prompt.hint == "Moderate: beat 60, +15 sword"


@pytest.mark.parametrize(
    ("tag", "attack", "defence", "move"),
    [
        ("dazed", -10, -10, 6),
        ("numb arm", -10, 0, 6),
        ("winded", 0, -10, 6),
        ("limping", 0, 0, 4),
        ("Coordination -1", -5, 0, 6),
        ("bad lungs: endurance −3", 0, 0, 3),
        ("dodge +5", 0, 5, 6),
        ("prone", 0, -10, 3),
    ],
)
def test_consequences_modify_skills_and_attributes(monkeypatch, tag, attack, defence, move):
    play = duel({"tags": [tag]}, {"tags": [tag]})
    assert play.prompt.option("move").hint == f"{move} left"
    load_dice(monkeypatch, play, 80, 80)
    log = play.do("act attack Orc").answer("Dodge").log()
    assert f"sword, moderate: {80 + attack} " in log
    assert f"dodge, moderate: {80 + defence} " in log


def test_the_hurt_button_passes_by_armour_and_only_reminds_of_a_threshold():
    play = duel(orc={"armour": 5}).do("hurt Orc 14")
    assert (play["Orc"].sheet.hp, play.prompt.kind) == (26, "turn")
    assert "Orc may suffer a consequence" in play.log()


def test_armour_is_sundered_from_the_menu():
    play = duel(orc={"armour": {"head": 2}}).do("call sunder").answer("Orc", "Head")
    assert play["Orc"].sheet.armour == {"head": 1}


@pytest.mark.parametrize(
    ("minutes", "stamina", "hp", "tags"),
    [
        (9, 1, 5, ["dazed", "cursed", "limping"]),
        (10, 8, 5, ["cursed", "limping"]),
        (3 * DAY, 8, 11, ["cursed", "limping"]),
        (14 * DAY, 8, 20, ["cursed"]),
    ],
)
def test_rest_goes_by_game_time(minutes, stamina, hp, tags):
    ada = pc("Ada", hp=5, max_hp=20, stamina=1, max_stamina=8, tags="dazed")
    table = set_up({"system": "openrpg", "combatant": [ada | {"lasting": "cursed, limping"}]})
    (ada,) = table.fight.combatants
    table.system.rest(table, ada, minutes)
    assert (ada.sheet.stamina, ada.sheet.hp, [one.name for one in ada.tags]) == (stamina, hp, tags)
