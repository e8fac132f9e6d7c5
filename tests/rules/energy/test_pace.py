"""Energy at the brisk pace, from the buttons. Ana is on seat 1, and acts first."""

import re
from collections import Counter

import pytest

from tests.bench.standard_round import Table
from tests.device.rig import Rig, fight
from tests.rules.energy.fighters import BOW, SWORD, fighter


def table(data, ana=None, orc=None, *others, level="full", seed=1, **house):
    ana = fighter("Ana", "pc", 9, **{"seat": 1, "dice": "device", "constitution": 20} | (ana or {}))
    orc = fighter("Orc", "npc", 5, **{"dice": "device", "constitution": 20} | (orc or {}))
    house = {"damage_per_pain": 0} | house
    return Rig(
        data,
        fight(ana, orc, *others, system="energy", level=level, house=house),
        seed,
        pace="brisk",
    )


def log(rig):
    return "\n".join(line.text for line in rig.desk.public.lines(list(rig.game.log())[::-1]))


def spent(rig, name):
    return rig[name].sheet.tally.physical


def on_a(rig):
    return rig.screen.buttons[0]


@pytest.mark.parametrize("pace", ["brisk", "steady"])
@pytest.mark.parametrize(("row", "exchanges"), [("energy", 0), ("engagements", 8)])
def test_in_the_standard_round_all_nine_attack_once(tmp_path, row, exchanges, pace):
    players = Table(tmp_path, row, "device dice", pace, 2)
    players.rig.do("house damage_per_pain 0")
    while players.round() < 3:
        players.move()
    second = [line.text for line in players.rig.game.log()][::-1]
    second = "\n".join(second[second.index("Round 2") : second.index("Round 3")])
    taken = (second.count(" to attack"), second.count(" to strike"))
    assert taken == (9 - exchanges, 2 * exchanges)


def test_a_names_a_players_weapon_but_not_a_foes(tmp_path):
    rig = table(tmp_path, orc={"weapons": [{"name": "cleaver", "power": 3}]})
    assert on_a(rig) == "Sword → Orc, end"
    assert on_a(rig.press("a", seat=1)) == "Attack → Ana, end" and spent(rig, "Orc") == 2
    assert on_a(rig.press("menu").choose("Secrets…", "Peek", "Show")) == "Cleaver → Ana, end"


def test_one_short_of_energy_is_offered_a_light_blow(tmp_path):
    rig = table(tmp_path).do("set Ana physical_energy 2")
    assert on_a(rig) == "Light blow → Orc, end"
    assert "Ana spends 2 physical to attack" in log(rig.press("a", seat=1))
    assert on_a(rig.do("set Orc physical_energy 1")) == "Attack → Ana, end"


def test_a_promises_only_the_attacks_that_can_be_paid_for(tmp_path):
    rig = table(tmp_path).do("act attack", "act attack", "next", "next")
    assert on_a(rig) == "Sword ×2 → Orc, end"
    assert on_a(rig.do("set Ana physical_energy 5")) == "Sword → Orc, end"


def test_a_bows_ready_aim_and_fire_come_up_in_turn(tmp_path):
    rig = table(tmp_path, {"weapons": [BOW | {"loaded": 0, "ammo": 1}, SWORD], "focus": 6})
    assert on_a(rig) == "Ready bow"
    assert on_a(rig.press("a", seat=1)) == "Aim bow → Orc, attack, end"
    # Readying took 2 of Strength 6, so holding the bow for more than 1 would tire her.
    assert rig.press("a", seat=1).screen.body.value == "1" and rig.screen.buttons[1] == "+5"
    rig.press("a", "a", seat=1)
    assert "+1 aim" in log(rig) and rig["Ana"].sheet.weapons[0].ammo == 0
    assert on_a(rig.do("next")) == "Change weapon"
    assert on_a(rig.press("a", "a", seat=1)) == "Sword → Orc, end"


def test_25_metres_take_seven_presses_and_are_asked_again_only_after_a_move(tmp_path):
    rig = table(tmp_path, {"weapons": [BOW | {"shots": 9}], "mental_energy": 0})
    assert rig.screen.question == "Dial: Metres from Ana to Orc"
    rig.press("a", *"bbbbb", "done", seat=1)
    assert "at 25 m" in rig.screen.news and rig.inputs.total() == 7
    rig.do("next", "set Ana mental_energy 0")
    assert rig.screen.question.endswith("Orc: 25 m")
    assert "at 25 m" in rig.press("a", seat=1).screen.news
    rig.do("act run", "answer Go", "next", "act attack")
    assert (rig.screen.body.value, rig.screen.body.caption) == ("25", "It was 25 m before a move")


def test_the_situations_dial_starts_at_what_is_remembered(tmp_path):
    rig = table(tmp_path, {"weapons": [BOW]}).do("act attack", "answer 30", "next", "next")
    assert rig.choose("Situation", "Distance", seat=1).screen.body.value == "30"


def test_a_first_distance_beyond_the_range_costs_nothing(tmp_path):
    rig = table(tmp_path, {"weapons": [BOW | {"ammo": 3}]}).do("act attack", "answer 61")
    assert rig.table["prompt"]["blocked"] == {"Anyway": "the range limit is 60 m"}
    assert rig.press("a", seat=1)["Ana"].sheet.weapons[0].ammo == 3 and on_a(rig) == "End turn"


def test_a_hidden_archer_shoots_without_a_peek_and_unnamed_until_then(tmp_path):
    rig = table(tmp_path, None, {"weapons": [BOW], "hidden": True}, fighter("Imp", "npc", 1))
    rig.do("next").press("a", "a")
    assert rig.screen.question == "Metres to Ana" and "Orc" not in rig.text
    assert "Orc appears" in rig.dial(20).screen.news


def test_those_in_a_cone_are_marked_on_one_page(tmp_path):
    rats = fighter("Rat", "npc", 1, count=2, mob=True, dice="device")
    rig = table(tmp_path, {"weapons": [BOW | {"control": 5}]}, None, rats)
    rig.do("act attack Orc", "answer 6").choose("Several…", "In", "Out", "In", "Go")
    assert re.findall(r"(?:hits|misses) (Orc|Rat .)", rig.screen.news) == ["Orc", "Rat 2"]


@pytest.mark.parametrize("last_has", [6, 3])
def test_one_press_gives_each_of_a_mob_the_two_attacks_of_its_routine(tmp_path, last_has):
    rig = table(tmp_path, {"orders": "standing", "shield": 1}, {"count": 3, "mob": True})
    rig.do("next", *["act attack"] * 6, "next", "next", f"set 'Orc 3' physical_energy {last_has}")
    assert on_a(rig) == "Attack ×2 → Ana, 2 others, end"
    spends = Counter(re.findall(r"Orc (.) spends", "".join(rig.press("a").gm["log"])))
    assert spends == {"1": 2, "2": 2, "3": last_has // 3} and rig.table["active"] == "Ana"


def test_an_aim_chosen_by_name_is_followed_by_the_shot(tmp_path):
    rig = table(tmp_path, orc={"weapons": [BOW]}).do("next")
    assert on_a(rig) == "Attack → Ana, end"
    assert on_a(rig.do("act aim", "answer 1")) == "Attack → Ana, end"


def test_a_foes_long_load_takes_one_press(tmp_path):
    rig = table(tmp_path, orc={"weapons": [BOW | {"loaded": 0, "load_time": 9}]}).do("next")
    assert on_a(rig) == "Ready, end" and rig.press("a").table["active"] == "Ana"


def test_the_shaken_first_try_to_steady_themselves_and_a_failure_ends_the_turn(tmp_path):
    rig = table(tmp_path, level="books").do("call pain", "answer Ana", "answer 2", "answer No")
    assert on_a(rig) == "Steady"
    assert on_a(rig.choose("Steady", "Yes", seat=1)).startswith("Sword → Orc")
    assert rig.press("undo").choose("No", seat=1).table["active"] == "Orc"


def test_at_books_a_hit_or_a_miss_is_one_press_and_any_damage_can_be_dialled(tmp_path):
    rig = table(tmp_path, orc={"armour": {"hardness": 0, "padding": 1}}, level="books")
    assert rig.screen.buttons[:2] == ("Sword → Orc: hit, end", "Miss")
    assert rig.press("a", seat=1)["Orc"].sheet.physical_damage == 2
    assert rig.press("undo").press("b", seat=1)["Orc"].sheet.physical_damage == 0
    assert rig.press("undo").turn(4).press("knob")["Orc"].sheet.physical_damage == 7
    assert rig.press("a").press("a", seat=1).screen.buttons[:2] == ("Hit", "Miss")
    assert rig.turn(2).press("knob")["Ana"].sheet.physical_damage == 5


def test_engage_stays_near_the_top_of_more(tmp_path):
    foes = fighter("Rat", "npc", 1, count=4, mob=True)
    rig = table(tmp_path, None, None, foes, level="books").choose("Engage", "Orc", seat=1)
    assert rig.tags("Ana") == ["engaged"] and rig.inputs.total() == 4


# Defences


def attacked(rig):
    while rig.table["active"] != "Orc":
        rig.do("next")
    return rig.press("a")


def test_a_player_is_asked_for_each_defence_with_the_last_on_a(tmp_path):
    rig = attacked(table(tmp_path))
    assert on_a(rig) == "Block" and rig.lamps(1)[0] == "blink"
    assert on_a(attacked(rig.choose("Take it", seat=1))) == "Take it"


def test_a_defence_that_is_forced_on_them_is_no_new_habit(tmp_path):
    rig = attacked(table(tmp_path)).choose("Dodge", seat=1).choose("Clear")
    attacked(rig.do("next", "set Ana walk 0")).choose("Block", seat=1)
    assert on_a(attacked(rig.do("set Ana walk 4"))) == "Dodge"


def test_always_holds_while_it_is_possible_and_until_they_ask_again(tmp_path):
    rig = attacked(table(tmp_path)).choose("Always: Block", seat=1)
    assert attacked(rig).table["active"] == "Ana" and spent(rig, "Ana") == 2
    assert attacked(rig.do("next", "set Ana physical_energy 0")).table["waiting"] == ["Ana"]
    rig.choose("Take it", seat=1).choose("Ask again", seat=1)
    assert attacked(rig).table["prompt"]["kind"] == "choice"


def test_always_replaces_a_habit_that_is_impossible_just_now(tmp_path):
    rig = attacked(table(tmp_path)).choose("Dodge", seat=1).choose("Clear")
    attacked(rig.do("next", "set Ana walk 0")).choose("Always: Block", seat=1)
    assert attacked(rig.do("set Ana walk 4")).table["active"] == "Ana" and spent(rig, "Ana") == 2


def test_the_gm_can_take_over_a_whole_mobs_defence_and_hand_it_back(tmp_path):
    rig = table(tmp_path, orc={"count": 2, "mob": True}).do("next").choose("Ask again")
    rig.do("next", "act attack 'Orc 2'").choose("Take it").do("next").choose("Always as before")
    rig.do("next", "act attack 'Orc 1'")
    assert (rig.table["prompt"]["kind"], spent(rig, "Orc 1")) == ("turn", 0)


# Exchanges


def two_seats(data):
    """Ana has engaged Orc, whom a player runs from seat 2, and one exchange has been fought."""
    rig = table(data, {"strength": 20}, {"seat": 2, "strength": 20}).choose("Engage", seat=1)
    assert on_a(rig.press("a", seat=2)) == "Neutral, attack"
    rig.press("done", "a", "b", seat=1).press("b", "a", "a", seat=2)
    assert rig.table["log"][:2] == ["Ana: defensive, press", "Orc: aggressive, attack"]
    return rig


def test_as_before_is_one_press_and_keeps_both_choices(tmp_path):
    rig = two_seats(tmp_path)
    assert on_a(rig) == "Exchange, end" and on_a(rig.press("a", seat=1)) == "As before"
    rig.press("a", seat=2).press("a", seat=1)
    assert rig.table["log"][:2] == ["Ana: defensive, press", "Orc: aggressive, attack"]


def test_as_before_looks_and_sounds_like_any_other_choice(tmp_path):
    seen = []
    for at, code in enumerate([["a"], ["b", "a", "a"], ["done", "c", "a"], ["c", "b", "c"]]):
        rig = two_seats(tmp_path / str(at)).press("a", seat=1)
        before, rig.ears.heard = rig.screen, []
        for key in code[:-1]:
            assert rig.press(key, seat=1).screen == before
        rig.press(code[-1], seat=1)
        seen.append((rig.screen, rig.loop.lamps, rig.ears.heard, rig.gm, rig.press("undo").screen))
    assert seen == seen[:1] * 4


def test_a_choice_made_ahead_outlasts_a_power_cut_but_not_its_exchange(tmp_path):
    rig = two_seats(tmp_path).press("a", "c", "b", "c", seat=1).reopened()
    assert rig.press("a", seat=2).table["log"][0] == "Ana: neutral, withdraw"
    rig.do("undo", "tag Orc unconscious", "untag Orc unconscious")
    rig.do("act exchange", "answer Neutral", "answer Neutral")
    assert rig.table["waiting"] == ["Ana", "Orc"]


def duelling(data, **ana):
    """Ana has engaged Orc, and fought the exchange of Orc's turn aggressively."""
    rig = table(data, {"strength": 20} | ana).choose("Engage", seat=1)
    return rig.press("a").press("b", "a", "a", seat=1)


def test_against_standing_orders_the_turns_own_press_keeps_the_stance(tmp_path):
    rig = duelling(tmp_path)
    assert rig.screen.buttons[:2] == ("Exchange as before, end", "Change…")
    assert rig.press("a", seat=1).table["log"][0] == "Ana: aggressive, attack"
    rig.press("undo").press("b", "done", "a", "c", seat=1)
    assert (rig.table["log"][0], rig.table["active"]) == ("Ana: defensive, shift", "Orc")


def test_a_player_may_make_their_stance_a_standing_one(tmp_path):
    rig = duelling(tmp_path).choose("Always as before", seat=1).press("a", seat=1)
    assert rig.press("a").table["log"][0] == "Ana: aggressive, attack"
    rig.choose("Ask again", seat=1).press("a", seat=1).press("a")
    assert rig.table["prompt"]["kind"] == "sealed"


def test_nobody_backs_out_once_the_stances_are_shown(tmp_path):
    rig = duelling(tmp_path, dice="real").dial(9).press("a", seat=1)
    assert (rig.table["prompt"]["kind"], rig.screen.buttons[3]) == ("number", "Enter")


def test_modifiers_are_passed_over_and_offered_at_the_top_of_menu(tmp_path):
    rig = duelling(tmp_path)
    passed = rig.gm
    assert rig.press("menu").items[0] == "Exchange modifiers"
    rig.choose("Exchange modifiers", "Check ±", "Ana", "Show")
    assert on_a(rig) == "+0"
    rig.choose("+20").choose("Defence ±", "Orc", "Show", "−20")
    assert rig.screen.question == "Any modifiers?"
    assert "Ana hits Orc for 3" in rig.choose("Roll").screen.news and rig.table["active"] == "Ana"
    assert passed in [rig.press("undo").gm for _ in range(8)]


def test_settings_can_have_modifiers_asked_every_time(tmp_path):
    rig = duelling(tmp_path).press("menu").choose("Table…", "Settings", "Exchange modifiers")
    rig.press("menu").press("a", seat=1)
    assert (rig.screen.question, on_a(rig)) == ("Any modifiers?", "Roll")
    assert rig.press("a").table["active"] == "Orc"


def test_one_press_that_passes_several_rare_questions_says_whose_each_is(tmp_path):
    rig = table(tmp_path, {"orders": "standing"}, {"count": 2, "mob": True})
    rig.do("next", "act engage Ana").press("a", seat=1).press("a").press("menu")
    assert rig.items[:2] == ["Exchange modifiers: Orc 1", "Exchange modifiers: Orc 2"]


# Several at once, and amending. Constitution 5: damage past it lowers three abilities.


def harm(rig, name):
    sheet = rig[name].sheet
    return sheet.physical_damage, sheet.physical_ability_damage, rig.tags(name)


def test_a_blow_can_be_amended_with_its_spill(tmp_path):
    rig = table(tmp_path, orc={"constitution": 5}, level="books").do("hurt Orc 4")
    assert harm(rig.press("a", seat=1), "Orc") == (5, 2, ["wounded"])
    assert harm(rig.do("amend Orc 7"), "Orc") == (5, 6, ["wounded", "down"])
    assert harm(rig.do("amend Orc 1"), "Orc") == (5, 0, ["wounded"])
    assert harm(rig.do("amend Orc 0"), "Orc") == (4, 0, [])


def test_amending_an_older_wound_moves_the_spill_of_the_later_ones(tmp_path):
    rig = table(tmp_path, orc={"constitution": 5}).do("hurt Orc 4", "hurt Orc 2 mental")
    rig.do("hurt Orc 3").press("menu").choose("Log", "Amend…", "Orc took 4").dial(1)
    assert (*harm(rig, "Orc"), rig["Orc"].sheet.mental_damage) == (4, 0, [], 2)


def test_a_wound_taken_before_constitution_was_known_can_be_amended(tmp_path):
    rig = table(tmp_path, {"constitution": None}).do("hurt Ana 8", "answer 5")
    assert harm(rig, "Ana") == (5, 3, ["wounded"])
    assert harm(rig.do("amend Ana 2"), "Ana") == (2, 0, [])


def test_an_area_spills_for_each_and_each_can_be_amended(tmp_path):
    rig = table(tmp_path, orc={"constitution": 5, "count": 3, "mob": True})
    rig.do("area 7 Orc half 'Orc 2' double 'Orc 3'")
    assert [harm(rig, f"Orc {n}") for n in (1, 2, 3)] == [
        (5, 2, ["wounded"]),
        (3, 0, []),
        (5, 6, ["wounded", "down"]),
    ]
    assert harm(rig.do("amend 'Orc 3' 6"), "Orc 3") == (5, 1, ["wounded"])


def test_a_mob_that_cant_act_takes_one_press_but_a_member_who_can_is_not_skipped(tmp_path):
    rig = table(tmp_path, orc={"count": 3, "mob": True}).do("tag Orc immobilised", "next")
    assert rig.press("a").table["round"] == 2
    rig.do("untag 'Orc 3' immobilised", "next").press("a", "a")
    assert "→ Ana" in on_a(rig)


def test_a_team_strikes_once_nobody_is_left_to_join(tmp_path):
    rig = table(tmp_path, None, None, fighter("Bo", "pc", 1, dice="device"))
    rig.choose("Together", "Bo", seat=1)
    assert (spent(rig, "Ana"), spent(rig, "Bo")) == (3, 3)
