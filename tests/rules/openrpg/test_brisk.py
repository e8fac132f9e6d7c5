"""OpenRPG at the brisk pace, from the buttons."""

from tests.device.rig import Rig, fight
from tests.rules.openrpg.duel import SWORD, TORSO
from tests.rules.playing import load_dice, npc, pc

SHEET = {"hp": 20, "stamina": 20, "move": 6, "weapons": [SWORD]}
SHEET["skills"] = {"sword": 50, "dodge": 80, "parry": 40}
BOW = {"name": "bow", "type": "ranged", "damage": "1d6", "skill": "sword"}


def table(tmp_path, ada=(), orc=(), level="full"):
    ada = pc("Ada", **SHEET | {"seat": 1, "initiative": 9} | dict(ada))
    orc = npc("Orc", **SHEET | {"initiative": 5} | dict(orc))
    return Rig(tmp_path, fight(ada, orc, system="openrpg", level=level), pace="brisk")


def load(monkeypatch, rig, *faces):
    """With a miss to follow: A's label is found by trying the next attack."""
    load_dice(monkeypatch, rig.game.now, *faces, 10)


def test_a_names_a_players_weapon_and_not_a_foes(tmp_path):
    rig = table(tmp_path)
    assert rig.screen.buttons[0] == "Sword → Orc, end"
    assert rig.press("done", seat=1).screen.buttons[0] == "Attack → Ada, end"


def test_a_foe_makes_its_best_defence_unasked(tmp_path, monkeypatch):
    rig = table(tmp_path)
    load(monkeypatch, rig, 70, 41)  # 41 beats the parry's 40, not the dodge's 80.
    rig.press("a", seat=1)
    assert (rig["Orc"].sheet.hp, rig.table["active"]) == (20, "Orc")


def test_a_players_defence_is_theirs_and_as_before_unless_that_cant_be(tmp_path, monkeypatch):
    rig = table(tmp_path, orc={"initiative": 99, "weapons": [SWORD, BOW]})
    load(monkeypatch, rig, 70, 90, 70, 90, 70, 90)
    rig.press("a")
    assert (rig.screen.buttons, rig.lamps(1)[0]) == (("Parry", "Dodge", "More", "Take it"), "blink")
    rig.press("b", seat=1).do("next").press("a")
    assert rig.screen.buttons[0] == "Dodge"
    rig.press("b", seat=1).do("next", "set Orc wielding bow").press("a")
    assert rig.screen.buttons[0] == "Dodge" and "Parry" not in rig.screen.buttons


def test_real_dice_roll_the_attack_and_damage_and_the_device_the_rest(tmp_path, monkeypatch):
    rig = table(tmp_path, {"dice": "real"})
    load(monkeypatch, rig, 10, TORSO)
    rig.turn(1).dial(65).dial(5)
    assert (rig["Orc"].sheet.hp, rig.table["active"]) == (15, "Orc")


def test_a_seat_may_want_its_minor_rolls(tmp_path, monkeypatch):
    rig = table(tmp_path, {"dice": "real", "minor_dice": "real"})
    load(monkeypatch, rig, 10)
    assert rig.turn(1).dial(65).game.now.frame.prompts[0].id == "hit_location"


def test_a_consequence_takes_its_thresholds_term_and_menu_offers_another(tmp_path, monkeypatch):
    rig = table(tmp_path, {"dice": "real"})
    load(monkeypatch, rig, 10, TORSO)
    rig.turn(1).dial(65).dial(12)  # 60% of 20, with dice beyond the sheet's 1d8.
    assert [(tag.name, tag.lasting) for tag in rig["Orc"].tags] == [("winded", True)]
    rig.press("menu").choose("Choose the consequence", "Other", "shaken", "Short term")
    assert [(tag.name, tag.lasting) for tag in rig["Orc"].tags] == [("shaken", False)]


def test_the_ledgers_consequence_stands_and_menu_offers_a_further_one(tmp_path, monkeypatch):
    rig = table(tmp_path, {"dice": "real"})
    load(monkeypatch, rig, 6, 10)  # A ringing skull, and no parry.
    rig.turn(1).dial(100).dial(8)
    assert (rig.tags("Orc"), rig.table["active"]) == (["dazed"], "Orc")
    rig.press("menu").choose("A further consequence", "shaken")
    assert sorted(rig.tags("Orc")) == ["dazed", "shaken"]


def test_at_books_a_miss_and_a_success_are_one_press_and_a_critical_two(tmp_path):
    rig = table(tmp_path, level="books")
    assert rig.screen.buttons[:2] == ("Sword → Orc: success, end", "Miss")
    assert rig.press("b", seat=1).table["active"] == "Orc"
    assert "Orc's critical" in rig.press("c", "a").screen.news
    assert rig.press("a", seat=1).table["active"] == "Ada"


def test_an_attack_by_name_leaves_the_movement_and_the_turn_ends_with_it(tmp_path, monkeypatch):
    rig = table(tmp_path)
    load(monkeypatch, rig, 10)
    rig.choose("More", "Attack", seat=1)
    assert rig.screen.buttons[:2] == ("End turn", "Move")
    rig.press("b", "b", "done", seat=1)  # Move, five, enter.
    assert "Ada moves 5 hexes" in rig.screen.news
    assert rig.press("b", "a", seat=1).table["active"] == "Orc"


def test_with_no_ammunition_a_turns_to_the_next_weapon(tmp_path):
    spent = BOW | {"ammo": 0}
    rig = table(tmp_path, {"weapons": [spent, spent | {"name": "sling"}, SWORD]})
    assert rig.screen.buttons[0] == "Change weapon"
    assert rig.press("a", "a", seat=1).screen.buttons[0] == "Sword → Orc, end"


def test_a_blow_is_amended_with_its_overkill(tmp_path, monkeypatch):
    rig = table(tmp_path, {"dice": "real"}, {"armour": 2})
    load(monkeypatch, rig, 10, TORSO)
    rig.turn(1).dial(65).dial(32).do("heal Orc 4", "amend Orc 15")
    assert (rig["Orc"].sheet.hp, rig.tags("Orc")) == (20 - 15 + 4, [])


def test_an_area_passes_armour_and_is_amended_for_one(tmp_path):
    rig = table(tmp_path, {"armour": 3}, {"hp": 4}).do("area 5 Orc half Ada")
    assert (rig["Ada"].sheet.hp, rig.tags("Orc")) == (18, ["down"])
    assert (rig.do("amend Orc 1")["Orc"].sheet.hp, rig["Ada"].sheet.hp) == (3, 18)


def test_hurt_past_a_threshold_gives_a_consequence(tmp_path):
    rig = table(tmp_path).do("hurt Orc 6")  # 35% of 20 is 7, and 60% is 12.
    assert (rig.tags("Orc"), rig.do("hurt Orc 7").tags("Orc")) == ([], ["winded"])
    rig.do("area 12 Ada", "heal Orc 9", "hurt Orc 7")
    assert [(tag.name, tag.lasting) for tag in rig["Ada"].tags] == [("winded", True)]
    assert rig.tags("Orc") == ["winded", "limping"]
    assert rig.press("menu").choose("Choose the consequence", "None").tags("Orc") == ["winded"]


def test_at_the_steady_pace_hurt_only_tells_of_the_threshold(tmp_path):
    rig = table(tmp_path).do("pace steady", "hurt Ada 7")
    assert (rig.tags("Ada"), rig.table["prompt"]["kind"]) == ([], "turn")
    assert "Ada may suffer a consequence" in rig.screen.news


def test_a_gets_the_prone_to_their_feet(tmp_path):
    rig = table(tmp_path, {"tags": ["prone"]})
    assert rig.screen.buttons[:2] == ("Stand up", "Attack")
    assert rig.press("a", seat=1).screen.buttons[0] == "Sword → Orc, end"


def test_a_wound_amended_past_a_threshold_gives_one_consequence(tmp_path):
    rig = table(tmp_path).do("hurt Orc 2", "amend Orc 6")  # 35% of 20 is 7.
    assert (rig.tags("Orc"), rig.do("amend Orc 7").tags("Orc")) == ([], ["winded"])
    assert rig.do("amend Orc 8").tags("Orc") == ["winded"]
    assert rig.do("hurt Ada 2", "amend Ada 20").tags("Ada") == ["down"]


def test_at_books_the_sum_for_the_usual_attack_stands_once(tmp_path):
    rig = table(tmp_path, level="books").do("tag Ada dazed")
    assert rig.screen.question == "Moderate: beat 50, −10 dazed"
