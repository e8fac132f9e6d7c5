"""What the table is told: why each result came, and no figure of a foe's."""

import pytest

from tests.device.rig import fight
from tests.device.twins import assert_alike
from tests.rules.dicepool.duel import GUN, SHEET, SKILLS, duel, foe
from tests.rules.playing import pc

FIGURES = [
    *({field: 2} for field in ("initiative", "agility", "stamina", "armor", "blind_penalty")),
    {"hp": 25},
    {"ease": 4},
    {"hull": 1},
    {"skills": SKILLS | {"attack": 11, "block": 7}},
    {"skills": SKILLS | {"dodge": 7, "grapple": 9}},
    {"weapons": [GUN | {"name": "Autocannon", "magazine": 30}]},
    {"weapons": [GUN | {"damage": 1, "pierce": 1, "size": 3}]},
]
# Every hit is light enough for armour to leave just 1 of it.
ROLLED = """next; act attack Ana; answer 4; act dodge; next; act attack Bo; answer 4; answer 3
act grapple Bo; answer 3; answer 5; next; act move; tag Bo blind; act attack Ana; answer 4"""
TOLD = """next; act attack Ana; answer 1; act dodge; next; act attack Bo; answer 1
act grapple Bo; answer Lost; next; act move; tag Bo blind; act attack Ana; answer Miss"""


@pytest.mark.parametrize("pace", ["steady", "brisk"])
@pytest.mark.parametrize(("level", "script"), [("books", TOLD), ("full", ROLLED)], ids=["b", "f"])
def test_fights_that_differ_in_a_foes_figure_look_alike(tmp_path, level, script, pace):
    ana = pc("Ana", **SHEET, seat=1, initiative=5, armor=4, weapons=[GUN])
    encounter = fight(ana, foe("Bo", hull=2), system="dicepool", level=level, pace=pace)
    assert_alike(tmp_path, encounter, FIGURES, script.replace("\n", "; ").split("; "))


def test_a_question_says_who_does_what_and_what_to_count():
    play = duel().do("act attack Bo", "answer 0", "act attack Bo")
    assert play.table["prompt"]["text"] == "Ana attacks Bo: count d10s of 5 or less"


def test_grapples_checks_and_cones_say_why():
    play = duel({}, {"count": 2, "tags": ["entranced"]}).do("act auto").answer("All foes", 5, 1, 2)
    assert "Bo 1 stays entranced (1 against 3)" in play.log(gm=False)
    assert "Bo 2 takes 2 (5 against 3)" in play.table["log"]
    assert "Ana grapples Bo 1 (4 against 3)" in play.do("act grapple 'Bo 1'").answer(4).table["log"]
