import pytest

from tests.rules.timebar.duel import ann, dice, fight, orc, sword, times
from turnlight_rules.encounter import set_up

ATTACK = "act attack Orc"


def wounds(play, name):
    return [tag for tag in play.tags(name) if tag.endswith("wound")]


def test_damage_is_offense_less_defense_plus_d():
    play = fight(ann(weapons=sword(damage=1)), orc()).do(ATTACK).answer(13, "parry", 7)
    assert (play["Orc"].sheet.hp, wounds(play, "Orc")) == (13, ["serious wound"])


def test_armour_less_penetration_makes_damage_non_lethal():
    play = fight(ann(weapons=sword(damage=1, penetration=1)), orc(armour=3))
    sheet = play.do(ATTACK).answer(13, "parry", 7)["Orc"].sheet
    assert (sheet.hp, sheet.non_lethal, wounds(play, "Orc")) == (13, 2, ["major wound"])
    assert "5 lethal, 2 non-lethal" in play.log()


def test_a_non_lethal_attack_counts_in_full():
    play = fight(ann(weapons=sword(non_lethal=True)), orc(armour=3))
    assert play.do(ATTACK).answer(13, "parry", 7).tags("Orc") == ["serious wound", "dazed"]


@pytest.mark.parametrize(("defence", "hp"), [(8, 17), (10, 20)])
def test_edges_and_two_hands_add_to_d_but_only_on_a_hit(defence, hp):
    play = fight(ann(weapons=sword(sharp=True, two_handed=True)), orc())
    assert play.do(ATTACK).answer(9, "parry", defence)["Orc"].sheet.hp == hp


@pytest.mark.parametrize(
    ("damage", "capacity", "level"),
    [
        *[(1, 6, "minor"), (2, 6, "minor"), (3, 6, "major"), (5, 6, "major"), (6, 6, "serious")],
        *[(19, 6, "serious"), (20, 6, "critical"), (8, 9, "major")],
    ],
)
def test_how_bad_a_wound_is(damage, capacity, level):
    play = fight(ann(damage_capacity=capacity, armour=5)).do(f"hurt Ann {damage}")
    assert (wounds(play, "Ann"), play["Ann"].sheet.hp) == ([f"{level} wound"], 20 - damage)


def test_healing_mends_lethal_damage_first_and_stops_at_the_maximum():
    play = fight().do("hurt Ann 6", "hurt Ann 4 nonlethal", "heal Ann 7")
    assert (play["Ann"].sheet.hp, play["Ann"].sheet.non_lethal) == (17, 3)
    assert play.do("hurt Ann 2", "heal Ann 9 non-lethal")["Ann"].sheet.hp == 18
    assert play.do("heal Ann 9")["Ann"].sheet.hp == 20
    assert play.tags("Ann") == []


@pytest.mark.parametrize(("roll", "time"), [(5, 1), (4, 0.5), (3, 1), (2, 3)])
def test_the_wounded_save_before_acting_and_lose_time_by_the_failure(roll, time):
    play = fight(ann(training_level=1), orc(time=9)).do("hurt Ann 3")
    assert play.prompt.hint == "Needs a Training save to act"
    play.do("act run").answer(roll)
    assert (times(play)["Ann"], "Ann runs" in play.log()) == (time, roll == 5)
    assert play.prompt.hint == ""


@pytest.mark.parametrize(("training", "kind"), [(2, "turn"), (1, "number")])
def test_the_trained_shrug_off_minor_wounds(training, kind):
    play = fight(ann(combat_training=training), orc(time=9)).do("hurt Ann 2", "act run")
    assert play.prompt.kind == kind


def test_at_books_the_table_says_how_a_save_went():
    play = fight(ann(), orc(time=9), level="books").do("hurt Ann 3", "act run").answer("1.5")
    assert times(play)["Ann"] == 1.5
    assert "dead" in play.do("hurt Ann 17", "act run").answer("Dead").tags("Ann")


def test_at_0_hit_points_one_is_critical_but_rolls_nothing_until_acting():
    play = fight(ann(), orc(time=0.5)).do("hurt Ann 20", "next", "next")
    assert (play.gm["active"], play["Ann"].sheet.adrenaline) == ("Ann", 1)
    assert "critical" in play.tags("Ann")
    assert "critical" not in play.do("heal Ann 1").tags("Ann")


@pytest.mark.parametrize(
    ("kind", "roll", "fate"),
    [("", 7, []), ("", 6, []), ("", 5, ["down"]), ("", 3, ["dead"]), ("non-lethal", 3, ["down"])],
)
def test_a_body_save_to_keep_fighting(kind, roll, fate):
    """At −1 it needs 9, with Body +2. The critical fail on 3 too."""
    play = fight(ann(training_level=9), orc(time=9)).do(f"hurt Ann 21 {kind}", "act run")
    play.answer(roll)
    assert [tag for tag in play.tags("Ann") if tag in ("down", "dead")] == fate
    assert ("Ann runs" in play.log()) == (roll == 7)


def test_further_blows_finish_off_the_critical():
    play = fight().do("hurt Orc 45")
    assert play.gm["order"] == ["Ann", "Orc"]
    assert play.do("hurt Orc 1").gm["order"] == ["Ann"]
    assert "dead" not in fight(overkill=False).do("hurt Orc 45", "hurt Orc 1").tags("Orc")


def test_adrenaline_can_be_turned_to_attack():
    play = fight(ann(adrenaline=1), orc(time=9)).do("act fury").answer(6)
    assert dice(play.do(ATTACK)) == "3d6, keep the best 2"


@pytest.mark.parametrize(("roll", "tags"), [(3, ["fled"]), (4, [])])
def test_outnumbered_npcs_check_morale_when_an_ally_has_fallen(roll, tags):
    party = [ann(name=name, time=9) for name in ("Ann", "Bo")]
    play = fight(*party, orc(), orc("Imp", time=9)).do("tag Imp down", "act run")
    assert dice(play) == "3d6, keep the worst 2"
    assert play.answer(roll).tags("Orc") == tags
    assert play.do("act delay" if tags else "act run").prompt.kind == "turn"


def test_the_gm_calls_for_morale():
    play = fight(ann(), orc(count=2)).do("call morale").answer("All")
    assert dice(play) == "3d6, keep the best 2"
    assert play.answer(3, 9).gm["order"] == ["Ann", "Orc 2"]


def test_rest_goes_by_game_time():
    sheet = ann(hp=10, max_hp=20, non_lethal=3, endurance=0, max_endurance=3)
    table = set_up({"system": "timebar", "combatant": [sheet]})
    who = table.fight.combatants[0]
    table.system.rest(table, who, 125)
    assert (who.sheet.hp, who.sheet.endurance, who.tags) == (12, 3, [])
    table.system.rest(table, who, 2 * 1440)
    assert who.sheet.hp == 15
