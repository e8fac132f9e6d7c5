"""The news says why, and the table learns none of a foe's figures."""

import pytest

from tests.device.rig import fight as encounter
from tests.rules.pairs import assert_alike, seen
from tests.rules.timebar.duel import SHEET, ann, fight, orc, sword

FIGURES = {
    "skills": {"skills": SHEET["skills"] | {"sword": "3d6+5", "wrestling": 4}},
    "hit points": {"hp": 21},
    "attributes": {"body": 5, "reflex": 3, "mind": 0, "speed": 2},
    "training": {"combat_training": 3, "training_level": 4},
    "endurance": {"endurance": 9},
    "weapon": {"weapons": [{"name": "sword", "strike": 2, "parry": 3, "initiative": 4}]},
    "armour": {"armour": 1},
}


def pair(figure, level, **common):
    return [
        encounter(ann(seat=1), orc(**common | changes), system="timebar", level=level)
        for changes in ({}, FIGURES[figure])
    ]


@pytest.mark.parametrize("figure", FIGURES)
@pytest.mark.parametrize("pace", ["steady", "brisk"])
def test_at_books_a_foes_figure_changes_nothing_that_is_seen(tmp_path, figure, pace):
    parry = ["answer Parry"] if pace == "steady" else []
    lines = ["act attack Orc", *parry, "answer 4", "act power Ann", "answer 0", "answer Block"]
    lines += ["answer 0", "answer 1", "answer 1", "next"]
    encounters = pair(figure, "books", minor_dice="real")
    for one in encounters:
        one["combatant"][0]["minor_dice"] = "real"
    assert_alike(tmp_path, encounters, lines, pace)


@pytest.mark.parametrize("figure", FIGURES)
def test_at_full_the_same_totals_look_the_same(tmp_path, figure):
    """The orc wins initiative, attacks with 12, parries with 12, and passes a save."""
    lines = ["answer 5", "answer 9", "act attack Ann"]
    rigs = assert_alike(tmp_path, pair(figure, "full", time=0), lines, "steady")
    attack, parry = {"skills": (5, 5), "weapon": (2, 3)}.get(figure, (0, 0))
    for rig, bonuses in zip(rigs, [(0, 0), (attack, parry)], strict=True):
        rig.do(f"answer {12 - bonuses[0]}", "answer Evade", "answer 11", "act attack Orc")
        rig.do("answer 5", "answer Parry", f"answer {12 - bonuses[1]}", "hurt Orc 3")
        rig.do("set Ann time 9", "act run", "answer 9")
    assert seen(rigs[0]) == seen(rigs[1])
    assert "Orc runs" in rigs[0].screen.news


@pytest.mark.parametrize(
    ("answers", "news"),
    [
        ((9, "parry", 6), "Ann hits Orc for 3 (9 against 6): a major wound"),
        ((6, "evade", 9), "Orc evades Ann (6 against 9)"),
        ((4, "Take it"), "Ann hits Orc for 4 (4 against no defence)"),
        ((2,), "Ann fumbles against Orc (a critical failure)"),
        ((7, "parry", 7, 8, 8), "Ann loses 1 s to the bind (rolled 8)\nOrc loses 1 s to the bind"),
    ],
)
def test_a_result_gives_its_roll(answers, news):
    play = fight(ann(weapons=sword()), orc()).do("act attack Orc").answer(*answers)
    told = (line for line in play.log(gm=False).splitlines() if "bar:" not in line)
    assert news in "\n".join(line for line in told if " with " not in line)


def test_a_failed_save_gives_a_players_roll():
    play = fight().do("hurt Ann 3", "act run").answer(4)
    assert "Ann loses 1 s to pain (4 against 6)" in play.table["log"]


def test_a_roll_says_who_does_what_with_which_dice():
    play = fight().do("act wild Orc")
    assert (play.prompt.text, play.prompt.hint) == (
        "Ann attacks Orc",
        "4d6, keep the best 2 if the middle two make 7, else the worst (wild); no bonus",
    )
    assert play.answer(8, "block").prompt.text == "Orc blocks Ann"
