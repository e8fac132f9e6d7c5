"""The brisk pace, from the buttons, in classic."""

import json
from statistics import mean

import pytest

from tests.bench.standard_fights import encounter
from tests.device.rig import Rig, demo, fight
from tests.released.pins import turnlight
from turnlight_device.inputs import Help
from turnlight_rules.errors import Refused


def table(tmp_path, column="books", **changes):
    return Rig(tmp_path, encounter("classic", column) | changes, pace="brisk")


def hp(rig, *names):
    return [rig[name].sheet.hp for name in names]


def test_a_names_the_usual_thing_and_the_target_is_asked_once(tmp_path):
    rig = table(tmp_path, "device dice")
    assert rig.screen.buttons == ("Attack → Chief, end", "Target…", "More", "Done")
    rig.choose("Target…", "Gnoll 3", seat=1)
    assert rig.table["active"] == "Chief"
    rig.do(*["next"] * 5)
    assert rig.screen.buttons[0] == "Attack → Gnoll 3, end"
    assert rig.do("hurt 'Gnoll 3' 99").screen.buttons[0].startswith("Attack → Chief")


def test_one_press_plays_a_whole_mob_and_one_undo_takes_it_back(tmp_path):
    rig = table(tmp_path, "device dice")
    while (rig.table["round"], rig.table["active"]) != (2, "Gnoll"):
        rig.press("a")
    before = rig.gm
    results = [
        line for line in rig.press("a").table["log"] if " hits " in line or " misses " in line
    ]
    assert [line[:7] for line in results] == [f"Gnoll {n}" for n in (1, 2, 3, 4)]
    assert rig.table["active"] == "Mirka"
    assert rig.press("undo").gm["combatants"] == before["combatants"]


def test_a_spin_or_a_digit_starts_the_number_and_a_miss_is_one_press(tmp_path):
    rig = table(tmp_path)
    assert hp(rig.turn(7).press("knob"), "Chief") == [33]
    assert hp(rig.do("type 13").press("undo").do("type 2").press("knob"), "Brann") == [18]
    assert "Sela misses Gnoll 1" in rig.press("b", seat=2).screen.news
    assert rig.table["active"] == "Oswin"


def test_an_action_chosen_by_name_keeps_the_turn_and_becomes_the_routine(tmp_path):
    rig = table(tmp_path, "device dice")
    rig.choose("More", "Attack", "Chief", seat=1).choose("Attack", "Chief", seat=1)
    assert (rig.table["active"], rig.screen.buttons[0]) == ("Brann", "End turn")
    assert rig.do(*["next"] * 6).screen.buttons[0] == "Attack ×2 → Chief, end"
    assert sum("Brann" in line and "rolls" in line for line in rig.press("a").table["log"]) == 2


@pytest.mark.parametrize(("pace", "key"), [("brisk", "done"), ("steady", "a")])
def test_a_seat_can_back_out_of_a_wrong_target(tmp_path, pace, key):
    rig = table(tmp_path, pace=pace).do("act attack Chief").press(key, seat=1)
    assert (rig.table["prompt"]["kind"], rig.table["log"]) == ("turn", ["Round 1"])


def test_a_roll_that_has_been_seen_cant_be_backed_out_of(tmp_path):
    rig = table(tmp_path, "real dice").do("act attack Chief", "answer 19")
    assert rig.screen.buttons[3] == "Enter"
    with pytest.raises(Refused):
        rig.game.answer(rig.game.now.frame.prompts[0], "cancel")


def test_a_double_tap_on_a_neither_misses_nor_rolls(tmp_path):
    rig = table(tmp_path).press("a", seat=1).do("wait 0.1", "press seat1 a")
    assert rig.table["prompt"]["kind"] == "number"


def test_with_a_side_down_a_ends_the_fight(tmp_path):
    rig = table(tmp_path).do("area 99 Chief Gnoll")
    assert rig.screen.buttons[0] == "End fight" and rig.press("a").table["over"]


def test_a_hidden_foe_attacks_in_two_presses_and_nothing_shows_it_before(tmp_path):
    lurker = {
        "name": "Lurker",
        "hidden": True,
        "initiative": 20,
        "attack_bonus": 3,
        "damage": "1d4",
    }
    rig = table(
        tmp_path, "device dice", combatant=[lurker, *encounter("classic", "books")["combatant"]]
    )
    assert "Lurker" not in rig.text + rig.press("a").text
    assert "Lurker appears" in rig.press("a").screen.news and rig.table["active"] == "Brann"


def test_a_reaction_goes_for_whoever_has_the_turn(tmp_path):
    rig = table(tmp_path, "device dice").do("next").press("a", seat=3).press("knob")
    assert rig.screen.buttons[0] == "Attack → Chief"
    assert "Oswin" in rig.press("a", seat=3).screen.news and rig.table["active"] == "Chief"


def count_out(rig, number):
    return rig.press(*"b" * (number // 5), *"c" * (number % 5), "done", seat=1)


def test_a_d20_takes_five_presses_on_average_however_slow_the_panel(tmp_path, monkeypatch):
    rig, presses = table(tmp_path, "real dice"), []
    before = rig.screen
    rig.press("a", seat=1)
    monkeypatch.setattr(rig.loop.panel, "showing", lambda: before)
    for roll in range(1, 21):
        rig.inputs.clear()
        count_out(rig, roll)
        assert f"({roll}, +6 bonus)" in "".join(rig.gm["log"])
        presses.append(rig.inputs.total())
        rig.do("undo")
    assert mean(presses) <= 5


def test_a_d100_takes_eight_presses_on_average(tmp_path):
    rig, presses = Rig(tmp_path, encounter("openrpg", "real dice"), pace="brisk"), []
    rig.press("a", seat=1)
    for roll in range(1, 101):
        rig.inputs.clear()
        count_out(count_out(rig, roll // 10 % 10 or 10), roll % 10)
        assert f": {roll} against" in "".join(line.text for line in rig.game.log())
        presses.append(rig.inputs.total())
        rig.do("undo")
    assert mean(presses) <= 8


def test_a_held_button_repeats_and_is_not_called_stuck(tmp_path):
    rig = table(tmp_path).press("a", seat=1).do("wait 1")
    rig.pins.button(1, "c", True)
    for _ in range(80):
        rig.script.pass_time(0.05)
    assert 15 <= int(rig.screen.body.value) <= 20 and "Stuck" not in rig.screen.news


@pytest.mark.parametrize("pace", ["brisk", "steady"])
def test_damage_may_go_beyond_the_sheets_dice(tmp_path, pace):
    rig = table(tmp_path, "real dice", pace=pace).do("act attack Chief", "answer 15").dial(17)
    assert hp(rig, "Chief") == [40 - 17 - 4]


def test_a_fireball_on_five_takes_nine_inputs_and_one_undo(tmp_path):
    rig = table(tmp_path).press("hurt").turn(25)
    rig.choose("Several…", "Full", "Half", "Full", "Half", "Full", "Deal 25")
    foes = ("Chief", "Gnoll 1", "Gnoll 2", "Gnoll 3", "Gnoll 4")
    assert hp(rig, *foes) == [15, 10, 0, 10, 0] and rig.inputs.total() == 9
    assert rig.screen.news == (
        "Damage: 25 to Chief, Gnoll 2, Gnoll 4; 12 to Gnoll 1, Gnoll 3; down: Gnoll 2, Gnoll 4"
    )
    assert hp(rig.press("undo"), *foes) == [40, 22, 22, 22, 22]


def test_the_same_page_heals_and_tags(tmp_path):
    rig = table(tmp_path).do("area 9 Brann Sela").press("hurt").turn(-5)
    assert hp(rig.choose("Several…", "Full", "Half", "Heal 5"), "Brann", "Sela") == [26, 23]
    rig.press("tag").choose("Who…", "Several…", "No", "Yes", "Yes", "Go on", "No end")
    assert [rig.tags(name) for name in ("Chief", "Gnoll 1", "Gnoll 2")] == [
        [],
        ["prone"],
        ["prone"],
    ]


def test_area_as_a_command(tmp_path):
    rig = table(tmp_path, pace="steady").do(
        "hide Sela", "area 9 Gnoll Sela half 'Gnoll 2' double Chief"
    )
    assert hp(rig, "Gnoll 1", "Gnoll 2", "Chief", "Sela") == [13, 18, 22, 21]
    assert "Sela" not in rig.screen.news and "18 to Chief" in rig.screen.news
    for line in ("area 9", "area 9 Chief half", "area x Chief", "area -1 Chief", "area 3 Nobody"):
        with pytest.raises(Refused):
            rig.do(line)


def test_amending_counts_overkill_and_keeps_what_followed(tmp_path):
    rig = table(tmp_path).do(
        "hurt 'Gnoll 1' 28", "next", "hurt Brann 3", "next", "amend 'Gnoll 1' 14"
    )
    assert (hp(rig, "Gnoll 1", "Brann"), rig.tags("Gnoll 1")) == ([8, 27], [])
    assert rig.table["active"] == "Sela" and "Not worked out again" in rig.screen.news
    assert all(line.ruling for line in rig.game.now.frame.news)
    assert hp(rig.do("amend 'Gnoll 1' 30"), "Gnoll 1") == [0] and rig.tags("Gnoll 1") == ["down"]
    assert hp(rig.reopened().do("undo", "amend 'Gnoll 1' 0"), "Gnoll 1") == [22]


def test_amending_from_the_log_replays_the_wounds_since(tmp_path):
    rig = table(tmp_path).do(
        "set Brann temp_hp 4", "hurt Brann 20", "heal Brann 10", "hurt Brann 5"
    )
    rig.press("menu").choose("Log", "Amend…", "Brann took 20").dial(9)
    assert hp(rig, "Brann") == [25]  # 5 got through, the healing stopped at 30, then 5 more.
    rig.press("menu").choose("Log", "Amend…", "Brann healed 10", "Strike out")
    assert hp(rig, "Brann") == [20]


def test_nothing_to_amend_is_said(tmp_path):
    with pytest.raises(Refused, match="no damage to"):
        table(tmp_path).do("amend Brann 3")


def test_a_timed_tag_on_another_takes_six_inputs(tmp_path):
    rig = (
        table(tmp_path)
        .press("tag")
        .turn(1)
        .choose("Who…")
        .turn(2)
        .choose("Until…", "Their next turn")
    )
    assert rig.inputs.total() == 6 and rig["Gnoll 2"].tags[0].until.edge == "end"


def test_a_newcomer_who_presses_a_gets_a_fight_and_shows_no_foes_figure(tmp_path):
    rig = Rig(tmp_path, pace="brisk").press("a", "a", "a", "a")
    assert rig.screen.question == "Who rolls initiative?" and rig.lamps(1) == ["off"] * 4
    rig.press("a").do("hurt 'Foe 1' 2")
    assert rig.screen.alert == "LOOK AWAY" and rig.choose("Show").screen.private
    rig.dial(17).do("hurt 'Foe 2' 1").choose("As the last one")
    assert hp(rig, "Foe 1", "Foe 2") == [15, 16]


def test_a_late_player_rolls_as_the_table_does(tmp_path):
    rig = table(tmp_path, pace="steady").press("menu").choose("Add", "Player")
    assert (rig.table["prompt"]["who"], rig.table["prompt"]["kind"]) == ("Player 5", "number")


def test_menu_and_f1_explain_the_screen_and_the_first_demo_teaches(tmp_path):
    rig = Rig(tmp_path, demo("classic"), pace="brisk")
    assert "usual thing" in rig.screen.tip
    by_menu = rig.press("menu").choose("Help").screen.body
    rig.press("menu").loop.post(Help())
    assert rig.do("wait 1").screen.body == by_menu and "usual thing" in by_menu.lines[0]
    assert not rig.press("done").do(*["next"] * 14).screen.tip


def test_a_fight_keeps_its_own_pace(tmp_path):
    rig = Rig(tmp_path, fight({"name": "Ada", "initiative": 1}))
    assert not rig.reopened(pace="brisk").game.brisk
    rig = Rig(tmp_path / "other", demo("classic")).press("menu").choose("Settings", "Pace")
    assert rig.reopened().game.brisk


def test_a_script_is_steady_unless_it_says_so_and_its_json_has_the_screen(tmp_path):
    (script := tmp_path / "script.txt").write_text("pace brisk\npress gm menu")
    printed = turnlight("play", "--demo", "classic", "--json", "--script", script)
    first, brisk, menu = map(json.loads, printed.splitlines())
    assert first["screen"]["buttons"] == ["Attack", "Delay", "Ready", "Done"]
    assert brisk["screen"]["buttons"][1] == "Miss" and "Rat king" in brisk["screen"]["order"]
    assert (first["lamps"]["seat1"], first["lamps"]["seat8"]) == (["blink"] * 4, ["off"] * 4)
    assert menu["screen"]["title"] == "Menu"
