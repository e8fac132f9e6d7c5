"""A GM's own tables replace ours, and a broken one is refused by name."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.rules.openrpg.duel import duel
from tests.rules.playing import Play, load_dice
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.systems.openrpg import SYSTEM
from turnlight_rules.view import View

MANUAL = (Path(__file__).parents[3] / "docs/systems/openrpg.md").read_text("utf-8")


def test_a_gms_own_tables_are_played(monkeypatch):
    house = {
        "locations": [{"name": "shell", "upto": 3}, {"name": "Eye", "upto": 4, "consequence": "x"}],
        "severities": [{"name": "nasty", "margin": 0, "damage": 10}],
        "thresholds": [{"percent": 5}],
        "consequences": [{"name": "X", "affects": "sword", "modifier": -33}],
        "costs": {"attack": 7},
    }
    play = duel(house=house)
    load_dice(monkeypatch, play, 61, 4, 1)
    play.do("act attack Orc").answer("Take it", "Long term")
    assert "Ada hits Orc for 11: nasty, Eye" in play.log()
    assert play["Ada"].sheet.stamina == 13
    assert play.do("next").prompt.hint == "Moderate: beat 60, −33 x"


def test_our_ledger_falls_back_on_a_roll_where_the_gms_locations_differ(monkeypatch):
    play = duel(house={"locations": [{"name": "shell", "upto": 2}]})
    load_dice(monkeypatch, play, 96, 6, 2, 1)
    assert "brutal, shell" in play.do("act attack Orc").answer("Take it").log()


def test_a_house_rule_changes_in_mid_fight():
    assert duel().do("house costs.sprint 9", "act sprint")["Ada"].sheet.stamina == 11


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"tresholds": []}, "did you mean 'thresholds'?"),
        ({"locations": []}, "house.locations needs at least 1"),
        ({"locations": [{"name": "a", "upto": 5}, {"name": "b", "upto": 5}]}, "5 follows 5"),
        ({"locations": ["head"]}, "house.locations[1].upto is missing"),
        ({"tiers": ["easy", "hard"]}, "tier can't be 'moderate'"),
        ({"tiers": ["moderate", "Moderate"]}, "tiers has 'moderate' twice"),
        ({"flee_multiple": 2}, "flee_multiple must be at least 3"),
        (
            {"ledger": {"attack_fumble": [{"upto": 2, "text": "x", "location": "haed"}]}},
            "ledger.attack_fumble: location can't be 'haed'; did you mean 'head'?",
        ),
    ],
)
def test_a_broken_table_is_refused_by_name(house, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        duel(house=house)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"skills": {"sword": {"moderat": 5}}}, "skills.sword: a tier can't be 'moderat'"),
        ({"armour": {"tail": 1}}, "a location can't be 'tail'"),
        ({"armur": 1}, "did you mean 'armour'?"),
        ({"wielding": "swrod"}, "did you mean 'sword'?"),
        ({"weapons": [{"name": "x", "type": "polearm"}]}, "did you mean 'polearms'?"),
    ],
)
def test_a_broken_sheet_is_refused_by_name(sheet, message):
    with pytest.raises(BadFile, match=f"Ada.*{re.escape(message)}"):
        duel(sheet)


def test_set_reaches_inside_a_sheet_and_is_checked_too():
    play = duel().do("set Ada skills.sword 45", "set Ada weapons.sword.modifier 5")
    assert play.prompt.hint == "Moderate: beat 45, +5 sword"
    with pytest.raises(Refused, match="a tier can't be 'silly'"):
        play.do("set Ada skills.sword.silly 1")


def test_setting_one_tier_keeps_the_moderate_target():
    skills = duel().do("set Ada skills.sword.hard 80")["Ada"].sheet.skills
    assert skills["sword"] == {"moderate": 60, "hard": 80}


def test_the_manual_names_every_field_and_its_example_plays():
    for field in (*SYSTEM.sheet.__struct_fields__, *SYSTEM.house.__struct_fields__):
        assert f"`{field}`" in MANUAL
    encounter = tomllib.loads(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    moment = Play(*encounter.pop("combatant"), **encounter).moment
    assert "sabre: beat 40" in View(moment).headline(moment.frame.prompts[0]).facts
