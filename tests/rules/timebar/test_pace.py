"""Timebar at the brisk pace, from the buttons."""

from statistics import mean

import pytest

from tests.device.rig import Rig, fight
from tests.rules.timebar.duel import ann, bow, orc, sword


@pytest.fixture
def table(tmp_path):
    def lay(*everyone, level="full"):
        return Rig(tmp_path, fight(*everyone, system="timebar", level=level), pace="brisk")

    return lay


def test_a_names_the_weapon_and_a_spin_starts_the_roll(table):
    rig = table(ann(seat=1), orc(), orc("Imp"))
    assert rig.screen.buttons[:2] == ("Sword → Orc", "Target…")
    rig.turn(2).press("knob").dial(5)  # The orc parries unasked.
    assert (rig["Orc"].sheet.hp, rig.inputs.total()) == (20 - (9 - 5), 4)
    assert rig.screen.buttons[0] == "Attack → Ann"


def test_a_player_keeps_their_defence_and_sees_what_a_block_costs(table):
    rig = table(ann(seat=1, time=1), orc(time=0)).press("a").dial(3)
    assert rig.screen.buttons == ("Parry", "Block", "More", "Take it")
    assert "Block: 2.5 s, lets Orc go first" in rig.screen.question
    rig.choose("Evade", seat=1).dial(9).press("done", "a").dial(3)
    assert rig.screen.buttons[0] == "Evade"
    rig.choose("Take it", seat=1).press("done", "a").dial(3)
    assert rig.screen.buttons[0] == "Evade"


def test_a_power_attack_becomes_the_usual_one_while_it_is_possible(table):
    rig = table(ann(seat=1), orc(time=50)).choose("Power", seat=1).dial(3).dial(9)
    assert rig.screen.buttons[0] == "Sword, power → Orc"
    assert rig.do("set Ann endurance 0").screen.buttons[0] == "Sword → Orc"


def test_something_free_never_leads_to_a_wait(table):
    rig = table(ann(seat=1), orc()).choose("Free step", seat=1)
    assert (rig["Ann"].sheet.time, rig.screen.buttons[0]) == (0, "Sword → Orc")


@pytest.mark.parametrize(
    ("weapons", "label"),
    [(bow(ammo=0, magazine=1), "Reload"), (bow(ammo=0) + sword(), "Swap weapon")],
)
def test_an_empty_weapon_is_seen_to_first(table, weapons, label):
    rig = table(ann(seat=1, weapons=weapons), orc(time=50))
    assert rig.screen.buttons[0] == label
    while rig["Ann"].sheet.time == 0:
        rig.press("a", seat=1)
    assert rig.screen.buttons[0].endswith("→ Orc") and rig.inputs.total() <= 2


def test_one_press_plays_the_members_of_a_mob_who_are_due(table):
    mob = orc(time=0, count=3, mob=True)
    rig = table(ann(seat=1, time=9), mob, level="books").do("set 'Orc 3' time 4")
    assert rig.screen.buttons[0] == "Attack → Ann, 1 other"
    rig.press("a").choose("Parry", "Miss", "Parry", "Miss")
    assert [rig[f"Orc {n}"].sheet.time for n in (1, 2, 3)] == [2.5, 2.5, 4]


@pytest.mark.parametrize(
    ("sheet", "asked"),
    [({}, "turn"), ({"minor_dice": "real"}, "bind_time"), ({"reflex": None}, "bind_time")],
)
def test_lost_time_is_the_devices_roll_unless_it_is_wanted_or_the_sheet_is_bare(
    table, sheet, asked
):
    rig = table(ann(seat=1, **sheet), orc(), level="books").turn(-1).press("knob")
    assert rig.game.now.frame.prompts[0].id == asked


def test_a_time_up_to_five_seconds_takes_five_presses_on_average(table):
    rig, presses = table(ann(seat=1), orc(time=9)), []
    for quarters in range(1, 21):
        rig.do("act other").inputs.clear()
        rig.press(*"b" * (quarters // 4), *"c" * (quarters % 4), "a", seat=1)
        assert rig["Ann"].sheet.time == quarters / 4
        presses.append(rig.inputs.total())
        rig.do("undo", "undo")
    assert mean(presses) <= 5


def armoured_hit(table):
    """7 damage on armour 2: 5 lethal, a major wound."""
    return table(ann(), orc(armour=2), level="books").turn(6).press("knob")


@pytest.mark.parametrize(
    ("amount", "non_lethal", "tags", "save"),
    [
        (9, 2, ["bleeding", "serious wound"], True),
        (4, 2, ["minor wound"], False),
        (1, 1, [], False),
        (0, 0, [], False),
    ],
)
def test_an_amended_hit_goes_through_the_armour_again(table, amount, non_lethal, tags, save):
    rig = armoured_hit(table).do(f"amend Orc {amount}")
    sheet = rig["Orc"].sheet
    assert (sheet.hp, sheet.non_lethal, sorted(rig.tags("Orc"))) == (20 - amount, non_lethal, tags)
    assert ("Training save" in rig.table["prompt"]["hint"]) == save


def test_an_amendment_ends_the_critical_condition_that_it_caused(table):
    rig = table(ann(), orc()).do("hurt Orc 25", "heal Orc 2", "amend Orc 5")
    assert (rig["Orc"].sheet.hp, rig["Orc"].sheet.adrenaline) == (17, 0)
    assert rig.tags("Orc") == ["major wound"]


def test_area_damage_makes_each_their_own_wound(table):
    rig = table(ann(), orc(), orc("Imp")).do("area 7 Orc half Imp")
    assert (rig.tags("Orc"), rig.tags("Imp")) == (["serious wound", "bleeding"], ["major wound"])
    assert rig.do("amend Imp 0").tags("Imp") == []


def test_the_winner_is_asked_about_a_step_only_where_it_helps(table):
    def after_a_hit(size):
        rig = table(ann(seat=1, weapons=sword(size=size)), orc(weapons=sword(size="large")))
        return rig.turn(1).press("knob").dial(5)

    rig = after_a_hit("small")
    assert (rig.screen.buttons[0], rig.screen.buttons[3]) == ("Step in", "Stay")
    assert rig.press("a", seat=1).press("a").screen.body.caption.startswith("+2 dice")
    rig.close()
    assert after_a_hit("large").table["active"] == "Orc"


def test_a_foe_uses_its_better_free_defence(table):
    rig = table(ann(seat=1), orc(skills={"sword": 1, "evade": 4})).turn(1).press("knob")
    assert rig.screen.question == "Orc evades Ann"


def test_the_cost_on_the_screen_is_that_of_what_a_would_do(table):
    def seconds_hatched():
        row = next(row for row in rig.screen.order.rows if row.name == "Ann")
        return pytest.approx(row.cost / row.second)

    rig = table(ann(seat=1), orc(time=50))
    assert (rig.screen.headline.facts, seconds_hatched()) == (("Attack 2.5 s",), 2.5)
    rig.choose("Power", seat=1).dial(3).dial(9)
    assert (rig.screen.headline.facts, seconds_hatched()) == (("Power 3.5 s",), 3.5)
    rig.choose("More", seat=1)
    rig.turn(rig.items.index("Delay"))
    assert (rig.screen.buttons[0], seconds_hatched()) == ("Delay", 1)
