"""Dice pool at the brisk pace, from the buttons."""

import pytest

from tests.device.rig import Rig, fight
from tests.rules.dicepool.duel import BLADE, GUN, SHEET, SKILLS, foe
from tests.rules.playing import load_dice, pc

DEVICE = {"dice": "device", "hp": 99}
GRENADE = {"name": "Grenade", "blast": True, "ammo": 1}
MECHA = {"parts": {"head": 7, "arms": 5, "torso": 10, "legs": 5}, "hp": None}


def table(tmp_path, ana=(), bo=(), level="full"):
    ana = pc("Ana", **SHEET | {"seat": 1, "initiative": 5, "weapons": [GUN]} | dict(ana))
    encounter = fight(ana, foe("Bo", 3, **dict(bo)), system="dicepool", level=level)
    return Rig(tmp_path, encounter, pace="brisk")


def a(rig):
    return rig.screen.buttons[0]


def test_a_is_two_attacks_and_the_better_defence(tmp_path):
    blocker = {"skills": SKILLS | {"block": 9}}
    rig = table(tmp_path, blocker, blocker)
    assert a(rig) == "Gun ×2 → Bo, block, end"
    assert a(rig.do("next")) == "Attack ×2 → Ana, dodge, end"


def test_a_promises_no_more_than_the_actions_left(tmp_path):
    rig = table(tmp_path, DEVICE).choose("Move", seat=1)
    assert a(rig) == "Gun → Bo, dodge, end"
    rig.press("a", seat=1)
    assert (rig["Ana"].sheet.weapon.ammo, rig.tags("Ana")) == (9, ["dodging"])
    assert a(rig.do("tag Ana exhausted", "next")) == "Gun → Bo, end"


def test_reload_comes_up_for_a_player_and_a_foe_just_does_it(tmp_path):
    low = DEVICE | {"weapons": [GUN | {"ammo": 1}]}
    rig = table(tmp_path, low, low).press("a", seat=1)
    assert (a(rig), rig["Ana"].sheet.actions) == ("Reload", 2)
    assert a(rig.press("a", seat=1)) == "Dodge, end"
    rig.press("a", seat=1).press("a")
    assert (rig["Bo"].sheet.weapon.ammo, rig.tags("Bo")) == (10, ["dodging"])


def test_a_routine_of_bursts_goes_on_with_the_last_rounds(tmp_path):
    rig = table(tmp_path, DEVICE | {"weapons": [GUN | {"ammo": 5}]}, DEVICE)
    assert a(rig.choose("Burst", "Done", seat=1).do("next")) == "Gun → Bo, end"


def test_with_the_last_grenade_thrown_a_takes_up_the_gun(tmp_path):
    rig = table(tmp_path, DEVICE | {"weapons": [GRENADE, GUN]}, DEVICE | {"count": 3})
    assert a(rig.press("a", "b", seat=1)) == "Change weapon"
    assert rig.press("a", seat=1)["Ana"].sheet.weapon.name == "Gun"


def test_a_cone_is_marked_with_a_press_each_and_comes_first_next_time(tmp_path):
    rig = table(tmp_path, {}, {"count": 3}).choose("Full auto", seat=1)
    rig.press("a", "c", "a", "done", seat=1).dial(5)
    assert [rig[f"Bo {n}"].sheet.hp for n in (1, 2, 3)] == [18, 20, 18]
    rig.press("a", seat=1).do(*["next"] * 3).inputs.clear()
    rig.choose("Full auto", "All", seat=1)
    assert (rig.inputs.total(), rig.table["prompt"]["kind"]) == (3, "number")


@pytest.mark.parametrize(("successes", "asked"), [(2, "attack_roll"), (3, "defence_roll")])
def test_nobody_rolls_against_an_attack_that_has_failed(tmp_path, successes, asked):
    rig = table(tmp_path).choose("Dodge", "Done", seat=1).turn(1).dial(successes)
    assert (rig.game.now.frame.prompts[0].id, rig["Ana"].sheet.defences) == (asked, 1)


def test_a_foe_counters_unasked_and_a_player_is_asked(tmp_path):
    fencer = DEVICE | {"weapons": [BLADE], "counter": True}
    rig = table(tmp_path, fencer, fencer).press("a", seat=1)
    assert sum(line.startswith(("Bo hits", "Bo misses")) for line in rig.table["log"]) == 1
    assert (a(rig.press("a")), rig.lamps(1)[0]) == ("Counter", "blink")


def test_at_books_a_miss_is_one_press_and_the_device_places_a_hit(tmp_path, monkeypatch):
    rig = table(tmp_path, bo=MECHA, level="books")
    load_dice(monkeypatch, rig.game.now, 9)
    rig.press("b", seat=1).dial(3)
    assert (rig["Bo"].sheet.parts["legs"], rig.table["active"]) == (2, "Bo")


def test_amending_a_death_counts_what_went_below_zero(tmp_path):
    rig = table(tmp_path, bo={"hp": 4, "armor": 1}).do("tag Bo dodging for 1")
    rig.do("act attack Bo", "answer 16", "answer 0")  # Margin 13, less 1: −8, and Stamina is 4.
    assert "dead" in rig.tags("Bo")
    assert {*rig.do("amend Bo 11").tags("Bo")} == {"dropped", "prone"}
    assert (rig.do("amend Bo 1")["Bo"].sheet.hp, rig.tags("Bo")) == (3, [])


def test_amending_a_mechas_wound_changes_the_part_that_took_it(tmp_path, monkeypatch):
    rig = table(tmp_path, bo=MECHA)
    load_dice(monkeypatch, rig.game.now, 1)
    rig.do("act attack Bo", "answer 12")
    assert "dead" in rig.tags("Bo")
    parts = rig.do("amend Bo 2")["Bo"].sheet.parts
    assert (parts, rig.tags("Bo")) == (MECHA["parts"] | {"head": 5}, [])
    rig.do("set Bo parts.head 1", "amend Bo 6")
    assert rig.reopened()["Bo"].sheet.parts["head"] == 0


def test_an_area_is_final_damage(tmp_path):
    rig = table(tmp_path, {"field": 3, "armor": 2}, MECHA | {"count": 2})
    rig.do("area 3 Ana 'Bo 1' double 'Bo 2'", "amend Ana 1")
    assert (rig["Ana"].sheet.hp, rig["Ana"].sheet.field) == (19, 3)
    assert [rig[f"Bo {n}"].sheet.parts["torso"] for n in (1, 2)] == [7, 4]


def test_a_hit_effect_is_rolled_unasked_and_menu_offers_the_choice(tmp_path, monkeypatch):
    rig = table(tmp_path, bo={"hp": 1}).do("house hit_effects true", "hurt Bo 2")
    load_dice(monkeypatch, rig.game.now, 9, 5)
    assert rig.do("act attack Bo", "answer 3").tags("Bo") == ["lamed"]
    assert rig.press("menu").choose("Choose the hit effect", "stunned").tags("Bo") == ["stunned"]


def test_a_knife_is_taken_for_one_unasked(tmp_path):
    rig = table(tmp_path, {"weapons": ["Knife"]}, {"tags": ["prone"]}).press("a", seat=1)
    assert (rig["Ana"].sheet.weapon.ranged, rig.table["prompt"]["kind"]) == (False, "number")


def test_a_mob_that_cant_act_takes_one_press_but_a_member_who_can_is_not_skipped(tmp_path):
    rig = table(tmp_path, bo=DEVICE | {"count": 3, "mob": True}).do("tag Bo paralyzed", "next")
    assert rig.press("a").table["round"] == 2
    rig.do("untag 'Bo 3' paralyzed", "next").press("a", "a")
    assert "→ Ana" in a(rig)
    assert rig.do("next", "hurt 'Bo 3' 999", "next").press("a").table["round"] == 4
