"""All that the console does besides answering: starting, changing and ending fights."""

import pytest

from tests.device.rig import Rig, demo, fight
from tests.rules.playing import npc, pc
from turnlight_device.files.library import Library
from turnlight_rules.systems import SYSTEMS

PARTY = (
    pc("Ann", seat=1, initiative=20, hp=20),
    npc("Ogre", initiative=10, hp=37, ac=15),
    npc("Lurker", initiative=15, hp=9, hidden=True),
)


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, fight(*PARTY, name="The bridge"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_power_on_to_a_demo_takes_two_inputs(tmp_path, system):
    rig = Rig(tmp_path).choose(f"Demo: {system}")
    assert (rig.table["name"], rig.inputs.total()) == (demo(system)["name"], 2)


def test_power_on_to_a_prepared_fight_takes_two_inputs(tmp_path):
    Library(tmp_path).save(fight(*PARTY, name="Ambush"))
    rig = Rig(tmp_path).choose("Ambush")
    assert (rig.table["active"], rig.inputs.total()) == ("Ann", 2)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_improvised_fight_takes_ten_inputs_at_most(tmp_path, system):
    rig = Rig(tmp_path).choose("Quick fight", system).dial(3).dial(5)
    if not rig.table["order"]:
        rig.press("a")  # Have the device settle the order.
    seats = [who["seat"] for who in rig.table["combatants"]]
    assert seats == [1, 2, 3, *[None] * 5]
    assert len(rig.table["order"]) == 8 and rig.inputs.total() <= 10


def test_a_new_fight_shelves_the_paused_one_in_mid_action(rig):
    paused = rig.choose("Attack", "Ogre").gm
    rig.press("menu").choose("Other fights", "Demo: classic").press("done")
    rig = rig.reopened()
    assert rig.table["name"] == "The mill cellar"
    rig.press("menu").choose("Other fights", "The bridge")
    assert rig.gm == paused and not rig.desk.dialogs


def test_a_decided_fight_ends_in_two_inputs_and_undo_reopens_it(rig):
    rig.do("hurt Ogre 40")
    assert "MENU" in rig.screen.question
    rig.press("menu", "knob")
    assert rig.table["over"] and rig.screen.title == "Victory"
    assert rig.press("undo").table["active"] == "Ann"


def test_after_a_finished_fight_power_on_shows_the_start_menu(rig):
    rig = rig.do("end").reopened()
    assert rig.screen.title == "Turnlight"
    assert rig.do("answer 'demo: CLASSIC'").table["active"] == "Tamsin"


def test_late_arrivals(rig):
    rig.press("menu").choose("Add")
    assert "Lurker" not in rig.items
    rig.choose("Ogre").dial(2)
    assert rig["Ogre 3"].sheet.hp == 37
    rig.press("menu").choose("Add", "Foe").turn(2).choose("As a mob")
    assert rig.table["order"].count("Foe") == 1 and rig["Foe 3"].mob
    rig.press("menu").choose("Add", "Player")
    assert rig["Player 2"].seat == 2 and rig.table["active"] == "Ann"


def test_moving_removing_and_editing(rig):
    rig.press("menu").choose("Change", "Ogre", "Move in the order", "First")
    assert rig.table["order"] == ["Ogre", "Ann"]
    rig.press("menu").choose("Change", "Ann", "HP").dial(12)
    rig.press("menu").choose("Change", "Ann", "Seat", "Seat 5")
    assert (rig["Ann"].sheet.hp, rig.lamps(5)[3]) == (12, "blink")
    rig.press("menu").choose("Change", "Ogre", "Remove")
    assert rig.table["order"] == ["Ann"]


def test_editing_a_foe_shows_none_of_its_figures(rig):
    rig.press("menu").choose("Change", "Ogre", "HP")
    assert "37" not in repr(rig.screens) and "15" not in repr(rig.screens)
    assert (rig.screen.title, rig.press("done")["Ogre"].sheet.hp) == ("Ogre", 37)
    assert rig.choose("HP").dial(5)["Ogre"].sheet.hp == 5


def test_settings(rig):
    rig.press("menu").choose("Settings", "Level", "full", "Real dice", "Ann", "Back")
    rig.choose("House rules", "Criticals")
    assert (rig.table["level"], rig["Ann"].dice, rig["Ogre"].dice) == ("full", "real", "device")
    assert rig.game.now.fight.house.criticals is False


def test_the_log_leaves_out_what_was_undone(rig):
    rig.do("hurt Ogre 1", "hurt Ogre 2", "undo", "hurt Ann 3", "hurt Lurker 4")
    rig.press("menu").choose("Log")
    assert rig.screen.body.lines == ("Round 1", "Ogre takes 1", "Ann takes 3")


def test_quit_asks_first(rig):
    rig.press("menu").choose("Quit")
    assert rig.loop.running
    assert not rig.choose("Quit").loop.running


def test_switching_off_asks_the_service(rig, tmp_path, monkeypatch):
    monkeypatch.setenv("TURNLIGHT_POWER_OFF", str(tmp_path / "off"))
    rig.press("menu").choose("Switch off", "Switch off")
    assert (tmp_path / "off").exists()


def public(rig):
    return repr([screen for screen in rig.screens if not screen.private])


def test_a_hidden_turn_is_played_through_a_peek(rig):
    rig.press("done")
    assert (rig.screen.title, rig.screen.buttons) == ("GM", ("Peek", "", "", "Done"))
    rig.choose("Peek")
    assert rig.screen.alert == "LOOK AWAY" and not rig.screen.private
    rig.choose("Show")
    assert (rig.screen.title, rig.screen.private) == ("Lurker", True)
    rig.choose("Attack")
    assert not rig.screen.private
    rig.choose("Show", "Ann")
    assert "Lurker" not in repr([screen for screen in rig.screens[:-1] if not screen.private])
    assert rig.dial(4).screen.news == "Lurker hits Ann for 4"


def test_the_gm_hurts_and_reveals_the_hidden_through_a_peek(rig):
    rig.press("hurt").choose("Who…")
    assert rig.items == ["Ann", "Ogre"]
    rig.press("menu").choose("Peek", "Show").press("hurt").turn(2).choose("Who…", "Lurker")
    assert rig["Lurker"].sheet.hp == 7 and not rig.screen.private
    rig.press("undo").press("hurt").press("tag").press("menu").choose("Log").press("menu")
    assert "Lurker" not in public(rig)
    rig.press("menu").choose("Reveal", "Show", "Lurker")
    assert rig.screen.news == "Lurker appears"
    assert rig.press("undo").screen.news == "Undone"


def test_a_peek_is_never_left_on_the_glass(rig):
    rig.press("menu").choose("Peek", "Show")
    assert "Lurker" in rig.text
    rig.close()
    last = rig.loop.panel.showing()
    assert last.alert == "PAUSED" and "Lurker" not in repr(last)


def test_a_field_says_what_it_means(tmp_path):
    rig = Rig(tmp_path, demo("classic"))
    rig.press("menu").choose("Change", "Tamsin", "AC")
    assert rig.screen.body.caption == "What an attack must reach"
    rig.press("menu", "menu").choose("Settings", "House rules")
    assert rig.screen.body.items[0].detail == "A 20 doubles the dice; a 1 misses"


def test_reveal_says_when_nobody_is_hidden_but_only_to_the_gm(tmp_path):
    rig = Rig(tmp_path, fight({"name": "Ann", "seat": 1, "initiative": 1}))
    assert "Nobody" not in rig.press("menu").choose("Reveal").text
    assert "Nobody is hidden" in rig.choose("Show").text and rig.screen.private
    assert not rig.choose("Back").screen.private


def test_the_damage_dial_reminds_a_player_of_their_dice_and_keeps_a_foes_secret(tmp_path):
    rig = Rig(tmp_path, demo("classic"))
    rig.choose("Attack", "Rat king", seat=1)
    assert rig.screen.body.caption == "+5 to hit, 1d8+3 damage"
    rig.dial(0).press("done", "done").choose("Attack", "Tamsin")
    assert (rig.screen.title, rig.screen.body.caption) == ("Rat king", "")
