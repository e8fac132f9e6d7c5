"""The manual's seventh system, taken from the page and played."""

import re
import sys
from pathlib import Path

import pytest

from tests.rules.playing import Play, demo, load_dice
from tests.rules.random_player import play_at_random
from turnlight_rules import systems
from turnlight_rules.autoplay import play_out, warnings
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile
from turnlight_rules.frame import freeze

PAGE = Path(__file__).parents[2] / "docs/systems/adding.md"


@pytest.fixture(autouse=True)
def brawl(tmp_path, monkeypatch):
    files = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S))
    registry = {"__name__": systems.__name__}
    exec(files.pop("__init__.py"), registry)
    monkeypatch.setitem(systems.SYSTEMS, "brawl", registry["SYSTEMS"]["brawl"])
    (tmp_path / "brawl").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.setattr(systems, "__path__", [*systems.__path__, str(tmp_path)])
    yield
    sys.modules.pop(f"{systems.__name__}.brawl", None)


def test_it_plays_as_the_page_says(monkeypatch):
    play = Play.demo("brawl")
    load_dice(monkeypatch, play, 4, 3, 6)
    play.do("act punch Drover", "next", "act punch Tamsin", "next", "act punch Drover")
    assert [who.sheet.bruises for who in play.fight.combatants] == [0, 2]
    assert play.do("hurt Drover 1").table["order"] == ["Tamsin"]


def test_its_files_are_checked():
    with pytest.raises(BadFile, match="did you mean 'lands_on'"):
        set_up(demo("brawl") | {"house": {"land_on": 3}})


def test_it_can_be_simulated():
    table = set_up(demo("brawl"))
    outcomes = [play_out(table.system, freeze(table.fight), seed) for seed in range(20)]
    assert {outcome.winner for outcome in outcomes} == {"pc", "npc"}
    assert warnings(table, outcomes) == []


@pytest.mark.parametrize("seed", range(3))
def test_it_survives_the_random_player(seed):
    play_at_random(demo("brawl"), seed, overrule=seed % 2, ids=False)
