"""A 5e night from the buttons alone, with nothing kept on paper."""

from tests.device.rig import Rig, fight
from tests.rules.classic.test_games import DRAGON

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
    rig.press("done")

    assert (rig.screen.title, rig.screen.question[:10]) == ("Bo", "Death save")
    rig.choose("Failure", seat=2).press("done", "a")
    rig.choose("Heal", "Bo", seat=1).dial(8)
    assert (hp("Bo"), rig["Bo"].tags) == ([8], [])
