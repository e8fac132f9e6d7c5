"""The news says why, and the table learns none of a foe's figures."""

import pytest

from tests.device.rig import Rig, fight
from tests.device.twins import assert_alike, from_the_table
from tests.rules.qard.tables import hero, real, thug

AXE = {"name": "Axe", "bonus": 2}
# Each pair comes to the same wounds both ways.
FIGURES = {
    "agility": {"agility": 2},
    "strength": {"strength": 7, "armor": 0, "weapons": [AXE | {"bonus": 1}]},
    "health": {"health": 31},
    "mind": {"intellect": 1, "willpower": 9},
    "skill": {"skills": ["axe"]},
    "weapon": {"weapons": [AXE | {"name": "Club"}]},
    "shield": {"shield": 12},
}


def duel(level, pace="steady", **foe):
    everyone = hero(seat=1, dice="real"), thug(armor=1, weapons=[AXE], shield=8, **foe)
    return fight(*everyone, system="qard", level=level, pace=pace)


@pytest.mark.parametrize("level", ["books", "full"])
@pytest.mark.parametrize("pace", ["steady", "brisk"])
def test_a_foes_figure_changes_nothing_that_is_seen(tmp_path, level, pace):
    opening = ["answer 'Foes attack'"] if pace == "steady" else []
    lines = ["answer willpower-5b", *opening, "answer Attack", "act attack Thug"]
    if level == "full":
        lines += ["answer agility-9", "act attack Ann", "answer strength-7"]
    else:
        lines += ["answer 9", "act attack Ann", "answer 6", "answer strength-7"]
    assert_alike(tmp_path, duel(level, pace), FIGURES.values(), lines)


def test_a_foes_shield_is_not_in_the_reminder(tmp_path):
    lines = ["answer willpower-5b", "act shield", "act attack Thug"]
    screen, _ = from_the_table(tmp_path, duel("books", intellect=20), {}, lines)[-2]
    assert screen.body.caption.endswith("− shield if raised")


def test_a_result_gives_what_the_table_may_know_of_it():
    play = real(hero(), thug()).do("act attack Thug").answer("agility-3")
    assert play.table["log"][-1] == "Ann misses Thug (10 against 9 + Agility)"
    assert play.gm["log"][-1] == "Ann misses Thug (10 against 13)"
    assert "Thug hits Ann for 4 (Strength + 5 against 9)" in play.do("act attack Ann").table["log"]


def test_a_dealt_play_is_not_shown_before_it_is_chosen(tmp_path):
    rig = Rig(tmp_path, fight(hero(seat=1), thug(), system="qard", level="books"), pace="brisk")
    rig.choose("Foes attack", "Attack")
    assert (rig.screen.question, rig.screen.buttons[1]) == ("", "Target…")
