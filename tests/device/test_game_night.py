"""A 5e night from the buttons alone, with nothing kept on paper."""

import pytest
from msgspec.structs import replace

from tests.device.rig import Rig, fight
from tests.display.checker import check
from tests.rules.classic.test_games import DRAGON
from turnlight_display.painter import Painter

NIGHT = fight(
    {"name": "Sela", "seat": 1, "initiative": 18, "hp": 40},
    {"name": "Bo", "seat": 2, "initiative": 12, "hp": 30},
    DRAGON,
    {"name": "Kobold", "count": 3, "mob": True, "hp": 20, "initiative": 5},
    {"name": "Lair", "event": True, "notes": "Magma: DC 15 Dex"},
    house={"game": "5e"},
)


def test_a_dragons_lair(tmp_path):
    rig = Rig(tmp_path, NIGHT, pace="brisk")

    def hp(*names):
        return [rig[name].sheet.hp for name in names]

    assert (rig.screen.title, rig.screen.question) == ("Lair", "Magma: DC 15 Dex")
    rig.press("a")

    # Sela's fireball: the dragon is immune, and one kobold saves.
    rig.press("hurt").turn(27).choose("Type…", "Fire", "Several…").press("a", "a", "a", "b", "done")
    assert hp("Dragon", "Kobold 1", "Kobold 2", "Kobold 3") == [200, 0, 0, 7]

    # A legendary action, in three inputs.
    rig.press("knob").turn(9).press("knob")
    assert (hp("Sela"), rig["Dragon"].sheet.counters[0].left) == ([31], 2)

    # She summons a beast, which lasts while she concentrates.
    rig.press("menu").choose("Add", "Summons", "Sela", "Concentration")
    assert rig.table["order"][1:3] == ["Sela", "Sela’s summons"]
    assert "concentrating" in rig.text
    rig.press("done", seat=1).press("done", seat=1)

    # The dragon breathes. She saves, but loses the spell; Bo drops.
    rig.choose("Fire breath").press("a", "a", "done").press("a", "done").dial(44)
    assert hp("Sela", "Bo") == [9, 0]
    assert rig.screen.question == "Still concentrating? DC 11"
    rig.choose("Lost", seat=1)
    assert "Sela’s summons" not in rig.table["order"]
    assert rig.screen.buttons[0] == "End turn"  # The breath took the place of bite and claws.
    rig.press("a")

    assert (rig.screen.title, rig.screen.question[:10]) == ("Bo", "Death save")
    rig.choose("Failure", seat=2).press("done", "a")
    rig.choose("Heal", "Bo", seat=1).dial(8)
    assert (hp("Bo"), rig["Bo"].tags) == ([8], [])


def test_an_event_is_not_shown_as_fallen(tmp_path):
    rig = Rig(tmp_path, NIGHT, pace="brisk")
    row = rig.screen.roster.rows[0]
    assert (row.name, row.out, row.health) == ("Lair", False, "")
    assert [one["health"] for one in rig.table["combatants"] if one["name"] == "Lair"] == [""]


@pytest.mark.parametrize(
    "panel", [((400, 300), False), ((800, 480), False), ((1920, 1080), True)], ids=str
)
def test_death_saves_can_be_read_in_anyones_turn(tmp_path, panel):
    rig = Rig(tmp_path, NIGHT, pace="brisk").do("hurt Bo 30", "hurt Bo 1", "hurt Dragon 1", "next")
    assert rig.screen.title == "Sela"
    screen = replace(rig.screen, story=())
    assert "failures 1" in " ".join(box.text for box in check(Painter(*panel), screen))


@pytest.mark.parametrize("pace", ["brisk", "steady"])
def test_a_foes_real_damage_dice_are_its_secret(tmp_path, pace):
    orc = {"name": "Orc", "initiative": 9, "attack_bonus": 5, "damage": "2d12+7", "dice": "real"}
    ana = {"name": "Ana", "seat": 1, "initiative": 1, "hp": 30, "ac": 15}
    rig = Rig(tmp_path, fight(orc, ana, level="full"), pace=pace).do("act attack Ana", "answer 11")
    assert (rig.screen.question, rig.table["prompt"]["start"]) == ("Damage: its dice", 5)
    assert rig.do("answer 3").screen.news == "Orc hits Ana for 10 (11 + bonus against 15)"


def test_each_blow_of_a_multiattack_is_named(tmp_path):
    rig = Rig(tmp_path, NIGHT, pace="brisk").press("done", "done", "a")
    asked = [rig.screen.question, rig.dial(3).screen.question]
    assert asked == ["Damage to Sela (bite)", "Damage to Sela (claw)"]
