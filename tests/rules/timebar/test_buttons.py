import pytest

from tests.device.rig import Rig, demo, fight
from tests.rules.timebar.duel import ann, orc


@pytest.fixture
def table(tmp_path):
    rigs = []

    def lay(encounter):
        rigs.append(Rig(tmp_path, encounter))
        return rigs[-1]

    yield lay
    rigs[-1].close()


def duel(*combatants, level="full"):
    return fight(*combatants, system="timebar", level=level)


def test_a_routine_attack_is_two_presses_and_a_defence_one(table):
    steady = {"dice": "device", "skills": {"sword": {"dice": 6}}}
    rig = table(duel(ann(seat=1, **steady), orc(seat=2, side="npc", **steady)))
    rig.press("a", "a", seat=1)
    assert "blink" in rig.lamps(2) and "blink" not in rig.lamps(1)
    assert rig.screen.buttons == ("Parry", "Block", "More", "Take it")
    assert "Block: 2.5 s, lets Ann go first" in rig.screen.question
    rig.press("b", seat=2)
    assert rig.inputs == {1: 2, 2: 1}
    assert (rig.table["prompt"]["kind"], rig["Orc"].sheet.maneuver_penalties) == ("turn", 1)


def test_at_books_the_result_is_dialled(table):
    rig = table(duel(ann(seat=1), orc(), level="books"))
    rig.press("a", "a", seat=1).press("a").turn(3).press("done", seat=1)
    assert rig["Orc"].sheet.hp == 16


def test_with_turns_only_an_action_or_a_wait_is_one_press(table):
    rig = table(duel(ann(seat=1), orc(), level="turns"))
    assert rig.press("a", seat=1).table["active"] == "Orc"
    assert rig.press("done").table["active"] == "Ann"


def test_rare_actions_are_behind_more(table):
    rig = table(duel(ann(seat=1), orc()))
    rig.choose("Situation", "Behind", "Done", "Wild swing", "Orc", seat=1).dial(9).choose("Evade")
    assert rig.screen.body.caption == "+3 dice, keep worst; no bonus"


def test_the_demo_is_fought_to_its_end_by_buttons(table):
    rig = table(demo("timebar"))
    for _ in range(400):
        if "MENU to end" in rig.screen.question:
            break
        first, second = rig.screen.buttons[:2]
        if first == "Peek":
            rig.press("done")
        else:
            rig.press("b" if second == "Reload" else "a")
        if "Lookout" in [who.name for who in rig.game.now.fight.combatants if who.hidden]:
            rig.do("reveal Lookout")
    assert "MENU to end" in rig.screen.question
