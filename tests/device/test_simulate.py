import json
import re

import pytest
import tomli_w

from tests.bench.standard_fights import encounter
from turnlight_device.cli import main
from turnlight_device.operations.odds import margin
from turnlight_rules.systems import SYSTEMS

# Each hits on 11 or more and fells the other in one blow. Whoever goes first wins
# 1/2 + 1/8 + 1/32 + … = 2/3 of the fights, in 1 / (1 − 1/4) = 4/3 rounds on average.
DUEL = "".join(
    f'[[combatant]]\nname = "{name}"\nside = "{side}"\ninitiative = {initiative}\n'
    'hp = 1\nac = 11\nattack_bonus = 0\ndamage = "1"\n'
    for name, side, initiative in (("Ann", "pc", 2), ("Ogre", "npc", 1))
)


@pytest.fixture
def simulate(tmp_path, capsys):
    def simulate(*args, text=DUEL):
        (tmp_path / "duel.toml").write_text(text)
        status = main(["simulate", str(tmp_path / "duel.toml"), *args])
        return status, capsys.readouterr()

    return simulate


def test_the_odds_of_a_duel_are_those_worked_out_by_hand(simulate):
    result = json.loads(simulate("--fights", "2000", "--json")[1].out)
    wins = result["wins"]
    assert (result["fights"], sum(wins.values()), wins["draw"]) == (2000, 2000, 0)
    assert wins["pc"] / 2000 == pytest.approx(2 / 3, abs=0.035)
    assert result["length"]["mean"] == pytest.approx(4 / 3, abs=0.05)
    assert result["falls"]["Ogre"]["fights"] == wins["pc"]


def test_the_same_seed_gives_the_same_result(simulate):
    a, b, c = (simulate("--fights", "99", "--seed", seed)[1].out for seed in "112")
    assert a == b and a.splitlines()[3:] != c.splitlines()[3:]
    assert "Tactic: " in a and "The party wins" in a


def test_margins_are_wilsons():
    assert margin(50, 100) == pytest.approx(0.0962, abs=1e-4)
    assert margin(0, 100) == pytest.approx(0.0370, abs=1e-4)


def test_missing_figures_are_owned_up_to(simulate):
    text = DUEL.replace("ac = 11\n", "")
    assert "assumed: Ogre's ac 12" in simulate("--fights", "5", text=text)[1].out


def test_what_cannot_be_simulated_is_refused(simulate):
    assert simulate("--fights", "0")[0] == 2
    status, printed = simulate(text=DUEL.replace('"pc"', '"npc"'))
    assert status == 2 and "both sides" in printed.err


PROOF = {
    "openrpg": {"armour": 99},
    "energy": {"armour": {"hardness": 99, "padding": 99}},
    "dicepool": {"field": 9999},
    "qard": {"armor": 99},
}


@pytest.mark.parametrize(
    ("system", "armoured", "warnings"),
    [
        *((system, [], []) for system in SYSTEMS),
        *((system, [4, 5], ["The party never wounded the foes"]) for system in PROOF),
        ("openrpg", [0, 1, 2, 3], ["The foes never wounded the party"]),
        *((system, [4], ["The party never wounded Chief"]) for system in ("openrpg", "energy")),
    ],
)
def test_it_warns_of_those_who_cant_be_wounded(simulate, system, armoured, warnings):
    fight = encounter(system, "device dice")
    for at in armoured:
        fight["combatant"][at] |= PROOF[system]
    fights = "30" if len(armoured) == 1 else "4"
    printed = simulate("--fights", fights, text=tomli_w.dumps(fight))[1].out
    assert re.findall("Warning: (.*?)[.]", printed) == warnings


def test_it_warns_of_the_powers_that_it_never_plays(simulate):
    powers = """count = 2
attacks = [
    {name = "Club", bonus = 0, damage = "1"},
    {name = "Breath", damage = "9", save = "DC 18 Dex", uses = "breath"},
    {name = "Tail", bonus = 0, damage = "9", uses = "legendary"},
]
counters = [{name = "breath", max = 1}, {name = "legendary", max = 3, off_turn = true}]
"""
    printed = simulate("--fights", "50", text=DUEL + powers)[1].out
    warning = "Ogre is stronger than this: the tactic leaves out Breath, Tail"
    assert re.findall("Warning: (.*?)[.]", printed) == [warning]
