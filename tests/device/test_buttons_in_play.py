"""The controls in a fight: who may press, what it costs in inputs, and what lights up."""

import pytest

from tests.device.rig import Rig, demo, fight
from tests.rules.playing import npc, pc
from turnlight_device.run.script import Unseen
from turnlight_display.screen import Dial, Picker

PARTY = (
    pc("Ann", seat=1, initiative=20, hp=20, ac=1, attack_bonus=30, damage="3"),
    pc("Bo", seat=2, initiative=15, hp=20),
    npc("Ogre", initiative=10, hp=30, ac=1),
    npc("Wolf", initiative=5, hp=12, ac=1),
)


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, fight(*PARTY))


def test_one_press_ends_a_turn_and_one_takes_it_back(rig):
    start = rig.gm
    assert rig.press("done", seat=1).table["active"] == "Bo"
    assert rig.press("undo").gm == start
    assert rig.screen.news == "Undone: the end of Ann's turn"
    assert rig.press("menu").choose("Redo").table["active"] == "Bo"


def test_a_routine_attack_takes_two_presses(tmp_path):
    rig = Rig(tmp_path, fight(*PARTY, level="full", house={"criticals": False}))
    rig.press("a", "a", seat=1)
    assert rig["Ogre"].sheet.hp == 27


@pytest.mark.parametrize("seat", [2, 3, 8])
@pytest.mark.parametrize("key", ["a", "b", "c", "done"])
def test_a_seat_that_is_not_asked_changes_nothing(rig, seat, key):
    for _ in range(3):  # On the turn, at the target and at the damage.
        before = rig.game.moment, rig.screen.body if rig.game.now.frame.mid_action else None
        rig.press(key, seat=seat)
        assert rig.game.moment is before[0]
        assert before[1] in (None, rig.screen.body)
        rig.press("a", seat=1)


def test_the_console_answers_for_any_seat(rig):
    rig.choose("Attack", "Wolf").dial(5).press("done")
    assert (rig["Wolf"].sheet.hp, rig.table["active"]) == (7, "Bo")


def test_a_seat_can_dial_and_pick_without_a_knob(rig):
    rig.choose("Attack", "Wolf", seat=1).press("c", "c", "c", "b", "done", seat=1)
    assert (rig["Wolf"].sheet.hp, rig.inputs[0]) == (10, 0)


@pytest.mark.parametrize(
    ("gap", "active"), [("0", "Bo"), ("0.1", "Bo"), ("0.29", "Bo"), ("0.31", "Ogre"), ("1", "Ogre")]
)
def test_two_people_hitting_done_count_once(rig, gap, active):
    rig.do("press seat1 done", f"wait {gap}", "press gm done")
    assert rig.table["active"] == active


def test_an_ignored_press_does_not_prolong_the_guard(rig):
    rig.do("press gm done", "wait 0.2", "press gm done", "wait 0.2", "press gm done")
    assert rig.table["active"] == "Ogre"


def test_quick_presses_by_the_same_person_all_count(rig):
    rig.do("press seat1 a", "wait 0.1", "press seat1 a")
    assert isinstance(rig.screen.body, Dial)


def test_inputs_that_queue_up_keep_their_order(rig):
    for key in ("hurt", "knob"):
        rig.pins.button(0, key, True)
        rig.pins.knob(3, accelerate=False)
    rig.loop.settle()
    assert rig["Ogre"].sheet.hp == 27


@pytest.mark.parametrize(
    "first",
    [
        ["act attack Ogre", "turn 4", "press seat1 done"],
        ["press seat1 a", "press seat1 done"],
        ["press gm menu", "press gm done"],
        ["next"],
    ],
    ids=["enter", "cancel", "back", "command"],
)
def test_a_second_done_ends_no_turn_by_accident(rig, first):
    before = rig.do(*first).gm
    assert rig.do("wait 0.1", "press gm done").gm == before


def test_undo_is_not_guarded(rig):
    rig.do("press gm done", "wait 0.1", "press gm undo")
    assert rig.table["active"] == "Ann"


class Slow(Unseen):
    frozen = None

    def showing(self):
        return self.frozen or super().showing()


def test_a_button_whose_old_label_is_still_on_the_glass_is_ignored(tmp_path):
    panel = Slow()
    rig = Rig(tmp_path, fight(*PARTY), panel=panel)
    panel.frozen = rig.screen
    rig.press("a", "a", seat=1)
    assert isinstance(rig.screen.body, Picker)
    rig.press("done", "done", seat=1)  # DONE means the same whatever the glass shows.
    assert rig.table["active"] == "Bo"
    rig.press("a", seat=2)  # "Attack" is still its label.
    assert isinstance(rig.screen.body, Picker)


def test_lamps_blink_for_whoever_is_asked(rig):
    assert rig.lamps(1) == ["blink"] * 4
    assert rig.lamps(0) == ["on"] * 4
    assert rig.lamps(2) == ["on", "off", "off", "next"]
    assert rig.lamps(3) == ["off"] * 4
    assert rig.pins.lit(1, "done") and not rig.pins.lit(2, "b")
    rig.do("next", "next")
    assert rig.lamps(0) == ["blink"] * 4
    assert rig.lamps(1) == ["on", "off", "off", "off"]


def test_the_buzzer_marks_a_new_turn(rig):
    rig.press("a", "done", "done", seat=1).press("b", seat=3)
    assert rig.ears.heard == ["click", "click", "turn"]


def test_damage_on_the_default_target_takes_three_inputs(rig):
    rig.press("hurt").dial(7)
    assert (rig["Ogre"].sheet.hp, rig.inputs.total()) == (23, 3)


def test_damage_on_another_takes_five_and_makes_them_the_default(rig):
    rig.press("hurt").turn(4).choose("Who…", "Bo")
    assert (rig["Bo"].sheet.hp, rig.inputs.total()) == (16, 5)
    rig.press("hurt").dial(-3)
    assert rig["Bo"].sheet.hp == 19


def test_dialling_nothing_changes_nothing(rig):
    before = rig.game.moment
    rig.press("hurt", "done", "hurt").turn(3).press("undo", "tag", "tag", "menu", "done")
    assert rig.game.moment is before and not rig.desk.dialogs


def test_a_tag_takes_three_inputs_or_five_on_another(rig):
    rig.press("tag").choose("poisoned")
    assert (rig.tags("Ogre"), rig.inputs.total()) == (["poisoned"], 3)
    rig.press("tag").turn(1).choose("Who…", "Bo")
    assert (rig.tags("Bo"), rig.inputs.total()) == (["stunned"], 3 + 5)
    rig.press("tag").choose("stunned")
    assert rig.tags("Bo") == []


def test_a_tag_can_be_given_an_end_and_undo_brings_it_back(rig):
    rig.press("tag").choose("Until…", "Until someone's turn ends", "Bo")
    rig.press("done")
    assert rig.tags("Ogre") == ["prone"]
    assert rig.press("done").tags("Ogre") == []
    assert rig.press("undo").tags("Ogre") == ["prone"]


def test_a_tag_for_some_rounds_counts_down_on_the_screen(rig):
    rig.press("tag").choose("Until…", "For some rounds").dial(2).press(*["done"] * 4)
    assert [row.tags for row in rig.screen.body.rows if row.name == "Ogre"] == [("prone 1",)]


def test_a_player_may_end_their_turn_while_the_gm_dials(rig):
    rig.press("hurt").turn(4)
    assert rig.lamps(1) == ["off", "off", "off", "on"]
    rig.press("a", "done", seat=1).press("knob")
    assert (rig.table["active"], rig["Ogre"].sheet.hp) == ("Bo", 26)


def test_a_correction_keeps_a_half_dialled_number(rig):
    rig.choose("Attack", "Ogre").turn(6).do("tag Bo prone").press("knob")
    assert rig["Ogre"].sheet.hp == 24


def test_undo_backs_out_one_answer_in_mid_action_and_else_a_whole_one(rig):
    rig.choose("Attack", "Wolf").press("undo")
    assert rig.table["prompt"]["text"] == "Attack whom?"
    rig.choose("Wolf").dial(5).press("undo")
    assert (rig.table["prompt"]["kind"], rig["Wolf"].sheet.hp) == ("turn", 12)
    assert rig.screen.news == "Undone: Ann hits Wolf for 5"
    rig.do("redo")
    assert rig["Wolf"].sheet.hp == 7


def test_a_rule_stops_a_player_and_the_gm_overrules_it(rig):
    rig.do("hurt Ann 20")
    assert (rig.lamps(1)[0], rig.screen.buttons[0]) == ("off", "(Attack)")
    rig.press("a", seat=1)
    assert (rig.screen.news, rig.ears.heard[-1]) == ("Not allowed: down", "refused")
    rig.press("a", "a").press("c", seat=1)
    assert not rig.game.now.frame.mid_action
    rig.choose("Overrule")
    assert "overrules" in rig.screen.news and rig.table["prompt"]["text"] == "Attack whom?"


def test_a_raised_hand_waits_for_the_gm_and_play_returns(rig):
    rig.press("a", seat=2)
    assert "Bo wants to react" in rig.screen.news and rig.screen.body.rows[1].mark == "hand"
    assert rig.table["prompt"]["who"] == "Ann"
    rig.press("knob")
    assert rig.lamps(2)[0] == "blink"
    rig.choose("Attack", "Ogre", seat=2).dial(2)
    assert (rig["Ogre"].sheet.hp, rig.table["prompt"]["who"]) == (28, "Ann")


def test_where_the_knob_is_in_use_a_hand_is_taken_from_the_menu(rig):
    rig.choose("Attack", "Ogre").press("a", seat=2)
    assert rig.screen.news.endswith("GM: MENU")
    rig.press("menu", "knob").dial(3)
    assert (rig["Ogre"].sheet.hp, rig.table["prompt"]["who"]) == (27, "Bo")


def test_a_hand_can_be_lowered(rig):
    rig.press("a", "a", seat=2).press("knob")
    assert rig.table["prompt"]["who"] == "Ann" and "react" not in rig.screen.news


def test_the_turn_timer_hurries_the_lamps_but_skips_nobody(rig):
    rig.press("menu").choose("Settings", "Turn timer").dial(30).press("menu")
    assert rig.do("wait 19").lamps(1)[3] == "blink"
    assert rig.do("wait 2").lamps(1)[3] == "hurry"
    rig.press("menu").do("wait 600").press("menu")  # Looking something up stops the clock.
    assert "time" not in rig.ears.heard
    rig.do("wait 10")
    assert (rig.ears.heard.count("time"), rig.table["active"]) == (1, "Ann")
    assert rig.press("done").lamps(2)[3] == "blink"


def test_a_stuck_button_is_named_and_counts_once(rig):
    rig.pins.button(1, "done", True)
    rig.do("wait 0", "wait 4")
    assert (rig.screen.news, rig.table["active"]) == ("Stuck button: seat 1's DONE", "Bo")


def test_the_whole_order_is_on_the_screen(tmp_path):
    rig = Rig(tmp_path, demo("classic"))
    assert rig.screen.title == "Tamsin"
    names = [row.name for row in rig.screen.body.rows]
    assert names == ["Tamsin", "Ælin", "Rat king", "Grükuk", "Giant rat ×4", "D'Arcy"]
