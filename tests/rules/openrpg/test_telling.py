"""What the table is told: why each result came, and no figure of a foe's."""

import pytest

from tests.device.rig import fight
from tests.device.twins import assert_alike
from tests.rules.openrpg.duel import SWORD, TORSO, duel
from tests.rules.playing import load_dice, npc, pc

SHEET = {"hp": 40, "stamina": 20, "move": 6, "armour": 1, "dice": "real", "weapons": [SWORD]}
SKILLS = {"sword": 45, "dodge": 60, "parry": 70, "sense ambush": 40}
FIGURES = [
    *({field: 9} for field in ("initiative", "reflexes", "move")),
    {"hp": 46},
    {"stamina": 3},
    {"armour": 2},
    {"skills": SKILLS | {"sword": 48}},
    {"skills": SKILLS | {"dodge": 66, "sense ambush": 44}},
    {"weapons": [SWORD | {"damage": "2d6+1"}]},
    {"weapons": [SWORD | {"modifier": 3, "ammo": 9}]},
]
# Each roll is far enough from every target to fall the same way.
ROLLED = """call surprise; answer npc; answer 90; act attack Orc; answer 48; {defence}answer 20
{location}answer 1; next; act move; answer 2; act attack Ada; answer 75; answer Dodge; answer 10
{location}answer 4; hurt Orc 15; next; next; act situation; answer Hard; answer Done
act attack Ada"""
TOLD = """call surprise; answer npc; answer Noticed; act attack Orc; answer Success; answer Failure
answer Sundered; answer 3; next; act sprint; next; next; act attack Ada; answer Success
answer Failure; answer 4; hurt Orc 15"""


@pytest.mark.parametrize("pace", ["steady", "brisk"])
@pytest.mark.parametrize("level", ["books", "full"])
def test_fights_that_differ_in_a_foes_figure_look_alike(tmp_path, level, pace):
    ada = pc("Ada", seat=1, initiative=20, skills=SKILLS, **SHEET)
    orc = npc("Orc", initiative=5, skills=SKILLS, **SHEET)
    asked = {"defence": "answer Dodge; ", "location": f"answer {TORSO}; "}
    script = ROLLED.format(**asked if pace == "steady" else dict.fromkeys(asked, ""))
    script = script if level == "full" else TOLD
    # Where HURT gives the consequence, passing a threshold is itself an outcome.
    script = script.replace("Orc 15", "Orc 9") if pace == "brisk" else script
    lines = script.replace("\n", "; ").split("; ")
    encounter = fight(ada, orc, system="openrpg", level=level, pace=pace)
    assert_alike(tmp_path, encounter, FIGURES, lines)


@pytest.mark.parametrize(
    ("faces", "news"),
    [
        ([65], "Ada misses Orc (55 against 60)"),
        ([80, 51], "Orc stops Ada's attack (defence rolled 51)"),
        ([80, 9, TORSO, 3], "Ada hits Orc for 3: solid, torso (70 against 60, defence rolled 9)"),
        ([4, 4], "Ada misses Orc (natural 4)"),
    ],
)
def test_a_players_attack_says_why(monkeypatch, faces, news):
    play = duel({"tags": ["dazed"]})
    load_dice(monkeypatch, play, *faces)
    play.do("act attack Orc").answer(*["Dodge"] * (faces[0] == 80))
    assert news in play.table["log"]


def test_a_foes_attack_gives_its_bare_roll_and_the_gm_the_rest(monkeypatch):
    play = duel(orc={"tags": ["dazed"]}).do("next")
    load_dice(monkeypatch, play, 80, 40, TORSO, 3)
    play.do("act attack Ada").answer("Dodge")
    line = "Orc hits Ada for 3: solid, torso ({}, dodge 40 against 50)"
    assert line.format("rolled 80") in play.table["log"]
    assert line.format("70 against 60") in play.gm["log"]
