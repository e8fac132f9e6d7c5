import pytest

from tests.rules.dicepool.duel import GUN, blocked, duel, foe

PARTS = {"head": 4, "arms": 4, "torso": 8, "legs": 4}
MECHA = {"parts": PARTS, "hp": None}


def shot(part, damage, bo=None, **house):
    play = duel(None, MECHA | (bo or {}), **house)
    return play.do("act called Bo").answer(part, damage + 3)


@pytest.mark.parametrize(
    ("face", "part"),
    list(enumerate(["head", "arms", "arms", "arms", "torso", "torso", "torso"] + ["legs"] * 3, 1)),
)
def test_hit_locations(face, part):
    play = duel(None, MECHA).do("act attack Bo").answer(5, face)
    assert play["Bo"].sheet.parts == PARTS | {part: PARTS[part] - 2}


def test_a_called_shot_loses_dice_and_rolls_no_location():
    play = duel(None, MECHA).do("act called Bo").answer("Legs")
    assert play.prompt.hint == "6 dice, Ease 6"
    assert play.answer(4)["Bo"].sheet.parts["legs"] == 3


def test_a_custom_location_table():
    frigate = {"parts": {"Bridge": 3, "Shell": 9}, "locations": ["Bridge"] * 2 + ["Shell"] * 8}
    play = duel(None, frigate).do("act attack Bo").answer(4, 2)
    assert play["Bo"].sheet.parts == {"bridge": 2, "shell": 9}


def test_a_plain_hull_needs_no_location():
    play = duel(None, {"parts": {"hull": 2}}).do("act attack Bo").answer(5)
    assert play.tags("Bo") == ["dead"]


def test_lost_legs_slow_it_and_may_knock_it_over():
    play = shot("Legs", 4).answer("Yes")
    assert play.tags("Bo") == ["prone"]
    assert "Bo crawls, up to 2 m" in play.do("next", "act move").log()


def test_lost_arms_hamper_attacks_and_pass_hits_to_the_shell():
    play = shot("Arms", 9, {"hull": 0}).do("act attack Bo").answer(6, 2)
    assert play["Bo"].sheet.parts == PARTS | {"arms": 0, "torso": 5}
    assert play.do("next", "act attack Ana").prompt.hint == "6 dice, Ease 6"


def test_the_pilot_lives_as_long_as_the_cockpit():
    assert shot("Head", 4).tags("Bo") == ["dead"]
    assert shot("Head", 4, {"cockpit": "torso"}).tags("Bo") == []


def test_without_an_engine_it_fights_on_but_cannot_move():
    play = shot("Torso", 8).answer("No").do("next")
    assert blocked(play)["move"] == "engine disabled"
    assert "attack" not in blocked(play)


@pytest.mark.parametrize(("auto_eject", "fate"), [(False, "dead"), (True, "ejected")])
def test_an_unstable_engine_blows_after_its_next_turn(auto_eject, fate):
    play = shot("Torso", 8, {"auto_eject": auto_eject}).answer("Yes").do("next")
    assert play.tags("Bo") == ["unstable"]
    assert play.do("next").tags("Bo") == [fate]


def test_the_pilot_can_get_out_in_time():
    assert shot("Torso", 8).answer("Yes").do("next", "act eject", "next").tags("Bo") == ["ejected"]


@pytest.mark.parametrize(
    ("ana", "dice"),
    [
        (MECHA, 6),
        ({"hull": 4, "targeting": 1}, 5),
        ({"hull": 1, "targeting": 3}, 8),
        ({"weapons": [GUN | {"size": 3}]}, 5),
    ],
)
def test_big_hulls_and_weapons_lose_dice_against_infantry_only(ana, dice):
    play = duel(ana, None, foe("Cy", **MECHA))
    assert play.do("act attack Bo").prompt.hint == f"{dice} dice, Ease 6"
    assert play.answer(0).do("act attack Cy").prompt.hint == "8 dice, Ease 5"


def test_only_infantry_fits_into_cover():
    assert blocked(duel(MECHA))["cover"] == "too big for cover"


def test_the_gm_hurts_the_shell_or_any_part():
    play = duel(None, MECHA).do("hurt Bo 3", "call part").answer("Bo", "Arms", "Damage", 2)
    assert play["Bo"].sheet.parts == PARTS | {"torso": 5, "arms": 2}
    assert play.do("heal Bo 4")["Bo"].sheet.parts == PARTS | {"arms": 3}
    assert play.do("call part").answer("Bo", "Arms", "Repair", 9)["Bo"].sheet.parts == PARTS


def test_hit_effects_come_from_hits_on_a_disabled_part():
    play = shot("Arms", 4, hit_effects=True, effects={"mecha arms": ["sparking"]})
    assert play.tags("Bo") == []
    assert play.do("act attack Bo").answer(4, 3, 1).tags("Bo") == ["sparking"]


@pytest.mark.parametrize("way_out", ["act eject", "set Bo auto_eject true"])
def test_an_ejected_pilot_fights_on_from_the_next_round(way_out):
    play = (
        shot("Torso", 8, {"pilot": "Cy", "pilot_hp": 6}).answer("Yes").do("next", way_out, "next")
    )
    pilot = play["Cy"]
    assert (pilot.side, pilot.sheet.hp, pilot.sheet.agility) == ("npc", 6, 5)
    assert (pilot.sheet.parts, pilot.sheet.weapons, pilot.tags) == ({}, [], [])
    assert play.turns(3) == ["Ana", "Cy", "Ana"]
