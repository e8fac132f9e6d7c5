import pytest

from tests.rules.dicepool.duel import BLADE, GUN, allowed, asked, blocked, duel, foe
from tests.rules.playing import load_dice

DODGER = {"tags": ["dodging"]}


def hit(play, *successes, action="attack"):
    return play.do(f"act {action} Bo").answer(*successes)["Bo"].sheet


def test_example_field_then_armour():
    sheet = hit(duel(None, {"field": 2, "armor": 3}), 7)
    assert (sheet.field, sheet.hp) == (0, 19)


@pytest.mark.parametrize(("successes", "hp"), [(2, 20), (3, 19), (4, 19), (8, 15)])
def test_example_three_successes_hit_and_damage_is_the_margin(successes, hp):
    assert hit(duel(), successes).hp == hp


def test_example_third_attack_is_at_ease_4():
    play, hints = duel(), []
    for _ in range(3):
        hints.append(play.do("act attack Bo").prompt.hint)
        play.answer(0)
    assert hints == ["8 dice, Ease 6", "8 dice, Ease 5", "8 dice, Ease 4"]
    assert play.do("next", "next", "act attack Bo").prompt.hint == "8 dice, Ease 6"


def test_example_third_defence_has_3_of_5_dice():
    play, pools = duel(None, DODGER), []
    for _ in range(3):
        pools.append(asked(play.do("act attack Bo").answer(0)))
        play.answer(0)
    assert pools == [("Bo", f"{dice} dice, Ease 6") for dice in (5, 4, 3)]
    assert asked(play.do("next", "next", "act attack Bo").answer(0))[1] == "5 dice, Ease 6"


@pytest.mark.parametrize(("dodge", "hp"), [(0, 17), (5, 19), (6, 19), (7, 20)])
def test_the_higher_of_three_and_the_defence(dodge, hp):
    assert hit(duel(None, DODGER), 6, dodge).hp == hp


def test_a_defence_lasts_until_the_next_turn_begins():
    play = duel().do("act block", "next", "act attack Ana").answer(4)
    assert asked(play) == ("Ana", "4 dice, Ease 6")
    assert play.answer(0).do("next").tags("Ana") == []


def test_with_both_defences_the_defender_chooses():
    play = duel().do("act block", "act dodge", "next", "act attack Ana").answer(4)
    assert play.gm["prompt"]["options"] == ["Dodge", "Block"]


def test_full_defence_takes_the_turn():
    play = duel().do("act defend")
    assert play["Ana"].sheet.actions == 0
    assert play.do("next", "act attack Ana").answer(4, "Dodge").prompt.hint == "7 dice, Ease 6"


def test_a_field_can_absorb_everything():
    sheet = hit(duel(None, {"field": 5, "armor": 1}), 7)
    assert (sheet.field, sheet.hp) == (1, 20)


def test_rulings_can_be_turned_round():
    assert hit(duel(None, {"field": 5}, field_stops_all=False), 7).hp == 19
    assert hit(duel(ties_hit=False), 3).hp == 20


def test_weapons_that_reduce_field_or_armour():
    target = {"field": 3, "armor": 3}
    assert hit(duel({"weapons": [GUN | {"pierce": 2}]}, target), 10).hp == 17
    sheet = hit(duel({"weapons": [GUN | {"disrupt": 2, "damage": 1}]}, target), 10)
    assert (sheet.field, sheet.hp) == (2, 16)


@pytest.mark.parametrize(
    ("action", "hint", "ammo"),
    [
        ("attack", "8 dice, Ease 6", 9),
        ("burst", "9 dice, Ease 6", 7),
        ("panic", "12 dice, Ease 4", 0),
    ],
)
def test_fire_modes(action, hint, ammo):
    play = duel().do(f"act {action} Bo")
    assert play.prompt.hint == hint
    assert play.answer(0)["Ana"].sheet.weapon.ammo == ammo


def test_a_weapon_offers_only_its_own_modes():
    assert not {"burst", "auto", "reload", "overwatch"} & allowed(duel({"weapons": [BLADE]}))
    modes = allowed(duel({"weapons": [GUN | {"modes": ["burst"]}]}))
    assert modes & {"attack", "burst", "auto"} == {"burst"}


def test_full_auto_is_one_roll_and_each_defends_a_die_down():
    play = duel(None, DODGER, foe("Cy")).do("act auto").answer("All foes", 6)
    assert asked(play) == ("Bo", "4 dice, Ease 6")
    play.answer(4)
    assert (play["Bo"].sheet.hp, play["Cy"].sheet.hp) == (18, 17)
    assert (play["Ana"].sheet.actions, blocked(play)["attack"]) == (1, "out of ammunition")
    assert play.do("act reload")["Ana"].sheet.weapon.ammo == 10


def test_cover_in_a_cone_reads_fewer_of_the_same_dice(monkeypatch):
    play = duel({"dice": "device"}, {"tags": ["cover"]}, foe("Cy"), foe("Di"))
    load_dice(monkeypatch, play, 1, 1, 1, 1, 1, 9, 1, 1)
    play.do("act auto").answer("Bo", "Cy", "Fire")
    assert [play[name].sheet.hp for name in ("Bo", "Cy", "Di")] == [18, 16, 20]


@pytest.mark.parametrize("weapons", [[], ["Rifle"]])
def test_even_an_uncounted_gun_must_be_reloaded_after_full_auto(weapons):
    play = duel({"weapons": weapons}).do("act auto").answer("All foes", 0)
    assert "attack" in blocked(play)
    assert "attack" in allowed(play.do("act reload", "next", "next"))


def test_reloads_run_out_and_heavy_weapons_can_cost_more():
    gun = GUN | {"ammo": 0, "reloads": 1, "heavy": True}
    play = duel({"weapons": [gun]}, costs={"heavy_reload": 2}).do("act reload")
    assert play["Ana"].sheet.actions == 1
    assert (
        blocked(play.do("set Ana weapons.gun.ammo 0", "next", "next"))["reload"]
        == "no reloads left"
    )


def test_a_grenade_lands_at_once_and_splashes():
    grenade = {"name": "Grenade", "blast": True, "ammo": 1, "splash": 2}
    play = duel({"weapons": [GUN, grenade]}, DODGER, foe("Cy")).do("act weapon").answer("Grenade")
    play.do("act attack").answer("All foes", 4, 5)
    assert (play["Bo"].sheet.hp, play["Cy"].sheet.hp) == (18, 19)
    assert {"attack", "reload"} <= blocked(play).keys()


def test_aim_helps_one_attack():
    play = duel().do("act aim", "act attack Bo")
    assert play.prompt.hint == "10 dice, Ease 6"
    assert play.answer(0).do("act attack Bo").prompt.hint == "8 dice, Ease 5"


def test_suppressive_fire_hampers_until_the_next_turn():
    play = duel().do("act suppress").answer("All foes").do("next", "act attack Ana")
    assert (play.prompt.hint, play["Ana"].sheet.weapon.ammo) == ("6 dice, Ease 6", 4)
    assert play.answer(0).do("next").tags("Bo") == []


def test_overwatch_fires_once_when_a_foe_moves():
    play = duel().do("act overwatch", "next", "act move").answer("Fire", 5)
    assert (play["Bo"].sheet.hp, play.gm["active"], play["Bo"].sheet.actions) == (18, "Bo", 2)
    assert play.do("act move").prompt.kind == "turn"


def test_a_hidden_watcher_is_not_given_away():
    play = duel(None, {"hidden": True, "tags": ["overwatch"]}).do("act move")
    assert play.table["prompt"]["who"] == "Ana"
    assert "could react" in play.log() and "could react" not in play.log(gm=False)


def test_a_counter_attack_needs_the_skill_and_the_one_reaction():
    assert duel({"weapons": [BLADE]}).do("act attack Bo").answer(0).prompt.kind == "turn"
    play = duel({"weapons": [BLADE]}, {"counter": True}).do("act attack Bo").answer(0, "Counter", 6)
    assert play["Ana"].sheet.hp == 17
    assert play.do("act attack Bo").answer(0).prompt.kind == "turn"
    assert blocked(play.do("react Bo"))["other"] == "the reaction is used"
    assert play.answer("Cancel").do("next")["Bo"].sheet.reaction


def test_books_says_what_to_roll_and_applies_field_and_armour():
    play = duel(None, {"field": 2, "armor": 1, **DODGER}, level="books").do("act attack Bo")
    assert play.prompt.hint == "8 dice, Ease 6 · against 3 or dodge (5 dice, Ease 6)"
    sheet = play.answer(6)["Bo"].sheet
    assert (sheet.field, sheet.hp, sheet.defences, play.fight.scene.rolls) == (0, 17, 1, 0)


def test_a_hidden_attacker_is_revealed_and_its_figures_are_not():
    play = duel(None, {"hidden": True, "tags": ["exhausted"]}).do("next", "act attack Ana")
    assert not play["Bo"].hidden
    assert play.table["prompt"]["hint"] == "−1 die"
    assert "7 dice" not in play.answer(4).log(gm=False)
