"""The news says why, and the table learns none of a foe's figures."""

import pytest

from tests.device.rig import fight as encounter
from tests.device.twins import assert_alike, from_the_table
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


@pytest.mark.parametrize("pace", ["steady", "brisk"])
def test_at_books_a_foes_figure_changes_nothing_that_is_seen(tmp_path, pace):
    parry = ["answer Parry"] if pace == "steady" else []
    lines = ["act attack Orc", *parry, "answer 4", "act power Ann", "answer 0", "answer Block"]
    lines += ["answer 0", "answer 1", "answer 1", "next"]
    everyone = ann(seat=1, minor_dice="real"), orc(minor_dice="real")
    duel = encounter(*everyone, system="timebar", level="books", pace=pace)
    assert_alike(tmp_path, duel, FIGURES.values(), lines)


@pytest.mark.parametrize("figure", FIGURES)
def test_at_full_the_same_totals_look_the_same(tmp_path, figure):
    """The orc wins initiative, attacks with 12, parries with 12, and passes a save."""

    def seen(folder, changes, attack, parry):
        lines = ["answer 5", "answer 9", "act attack Ann", f"answer {12 - attack}", "answer Evade"]
        lines += ["answer 11", "act attack Orc", "answer 5", "answer Parry", f"answer {12 - parry}"]
        lines += ["hurt Orc 3", "set Ann time 9", "act run", "answer 9"]
        duel = encounter(ann(seat=1), orc(time=0), system="timebar", level="full")
        return from_the_table(tmp_path / folder, duel, changes, lines)

    bonuses = {"skills": (5, 5), "weapon": (2, 3)}.get(figure, (0, 0))
    plain = seen("plain", {}, 0, 0)
    assert seen("changed", FIGURES[figure], *bonuses) == plain and "Orc runs" in plain[-1]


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
