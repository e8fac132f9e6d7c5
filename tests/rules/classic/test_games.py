"""Games as data, named attacks, counters, events and orders. Figures are from each game's rules."""

import tomllib

import pytest

from tests.rules.playing import Play, load_dice, npc, pc
from tests.rules.random_player import play_at_random
from turnlight_rules.autoplay import play_out
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile
from turnlight_rules.frame import freeze
from turnlight_rules.systems.classic.game import game_text

DRAGON = npc(
    "Dragon",
    initiative=15,
    hp=200,
    ac=19,
    immune=["fire"],
    counters=[
        {"name": "legendary", "max": 3, "refill": "turn", "off_turn": True},
        {"name": "breath", "refill": "recharge"},
    ],
    attacks=[
        {
            "name": "bite",
            "bonus": 14,
            "damage": "2d10+8",
            "extra": "2d6",
            "extra_type": "fire",
            "times": 1,
        },
        {"name": "claw", "bonus": 14, "damage": "2d6+8", "times": 2},
        {
            "name": "fire breath",
            "damage": "18d6",
            "type": "fire",
            "save": "DC 21 Dex",
            "uses": "breath",
        },
        {"name": "tail", "bonus": 14, "damage": "2d8+8", "uses": "legendary"},
    ],
)


def table(game, *others, **house):
    sela = pc("Sela", initiative=18, hp=30, ac=12, resists=["cold"], vulnerable=["acid 5"])
    return Play(sela, *(others or [npc("Orc", initiative=9, hp=30)]), house={"game": game, **house})


def tags(play, name):
    return next(who["tags"] for who in play.gm["combatants"] if who["name"] == name)


def test_without_a_game_nothing_new_is_asked():
    play = table("none").do("tag Sela concentrating", "tag Orc burning 5", "hurt Sela 24", "next")
    assert play.prompt.kind == "turn" and play["Orc"].sheet.hp == 30
    assert play.do("hurt Sela 6", "next").gm["prompt"]["options"] == ["Delay", "Done"]


@pytest.mark.parametrize(("damage", "dc"), [(5, 10), (21, 10), (24, 12)])
def test_concentration_is_checked_at_half_the_damage_or_ten(damage, dc):
    play = table("5e").do("tag Orc stunned while Sela concentrating", f"hurt Sela {damage}")
    assert play.prompt.text == f"Still concentrating? DC {dc}"
    assert play.answer("Lost").tags("Sela") == play.tags("Orc") == []


def test_each_blow_is_a_check_and_dropping_needs_none():
    play = (
        table("5e")
        .do("tag Sela concentrating", "area 2 Sela", "hurt Sela 2")
        .answer("Kept", "Kept")
    )
    assert play.prompt.kind == "turn"
    assert play.do("hurt Sela 26").tags("Sela") == ["down"] and play.prompt.id == "dying"


def test_burning_burns():
    assert table("5e").do("tag Orc burning 5", "next")["Orc"].sheet.hp == 25


@pytest.mark.parametrize(
    ("saves", "outcome"),
    [
        (["Success", "Failure", "Success", "Success"], ["down", "stable"]),
        (["Failure", "Fumble"], ["down", "dead"]),
        (["Failure", "Success"], ["down", "failures 1", "successes 1"]),
    ],
)
def test_death_saves(saves, outcome):
    play = table("5e").do("next", "hurt Sela 30")
    for save in saves:
        play.do("next").answer(save)
    assert tags(play, "Sela") == outcome


def test_a_twenty_wakes_them_healing_clears_the_count_and_damage_adds_to_it():
    play = table("5e").do("hurt Sela 30", "hurt Sela 1")
    assert tags(play, "Sela") == ["down", "failures 1"]
    play.answer("Critical")
    assert (play["Sela"].sheet.hp, play.tags("Sela"), play.gm["active"]) == (1, [], "Sela")
    assert "dead" in play.do("hurt Sela 31").tags("Sela")


def test_dying_in_pathfinder(monkeypatch):
    play = table("pf2e").do("level full", "next", "hurt Sela 30")
    assert tags(play, "Sela") == ["down", "dying 1"]
    load_dice(monkeypatch, play, 10, 12, 11)  # Against 11, 12 and 11.
    assert tags(play.do("next"), "Sela") == ["down", "dying 2"]
    assert tags(play.do("next", "next"), "Sela") == ["down", "wounded 1", "stable"]
    assert tags(play.do("heal Sela 5", "hurt Sela 5"), "Sela") == ["wounded 1", "down", "dying 2"]
    assert "dead" in play.do("hurt Sela 1", "hurt Sela 1").tags("Sela")


def test_persistent_damage_comes_as_the_turn_ends_then_its_check():
    play = table("pf2e").do("tag Sela bleeding 4", "tag Sela frightened 1", "next")
    assert (play["Sela"].sheet.hp, play.prompt.text) == (26, "End bleeding 4? Flat check, DC 15")
    assert play.answer("Saved").tags("Sela") == []


@pytest.mark.parametrize(("kind", "taken"), [("cold", 4), ("acid", 14), ("fire", 9), ("", 9)])
def test_resistances(kind, taken):
    assert table("5e").do(f"hurt Sela 9 {kind}")["Sela"].sheet.hp == 30 - taken


def test_a_copied_game_plays_as_the_original():
    copied = tomllib.loads(game_text("5e").replace("holds = 10", "holds = 15"))["house"]
    play = table("none", **copied).do("tag Sela concentrating", "hurt Sela 2")
    assert play.prompt.text.endswith("DC 15")


def test_a_player_heals_from_their_seat():
    play = table("5e", pc("Bo", initiative=1, hp=9)).do("hurt Bo 9", "act heal Bo").answer(6)
    assert (play["Bo"].sheet.hp, play.tags("Bo")) == (6, [])


def test_a_named_attack_adds_its_extra_dice(monkeypatch):
    play = table("5e", DRAGON).do("level full", "next", "set Sela resists fire")
    load_dice(monkeypatch, play, 5, 1, 2, 3, 4)
    assert play.do("act bite Sela")["Sela"].sheet.hp == 30 - (1 + 2 + 8) - (3 + 4) // 2


def test_a_breath_is_spent_and_recharges_on_a_five(monkeypatch):
    play = table("5e", DRAGON, pc("Bo", initiative=1, hp=50)).do("next", "act 'fire breath'")
    play.answer("Sela", "Bo", "Done", "Bo", "Done", 25)
    assert (play["Sela"].sheet.hp, play["Bo"].sheet.hp) == (5, 38)
    load_dice(monkeypatch, play, 4, 5)
    play.turns(3)
    assert "Fire breath" in play.gm["prompt"]["blocked"]
    play.turns(3)
    assert "Fire breath" in play.gm["prompt"]["options"]


def test_legendary_actions_are_one_a_turn_and_come_back_on_its_own():
    play = table("5e", DRAGON)
    poised = lambda: [who.name for who in play.moment.system.poised(play.fight)]  # noqa: E731
    assert poised() == ["Dragon"]
    play.do("react Dragon").answer("Tail", "Sela", 9)
    assert (play["Dragon"].sheet.counters[0].left, poised(), play.gm["active"]) == (2, [], "Sela")
    assert play.do("next")["Dragon"].sheet.counters[0].left == 3 and poised() == []


def test_an_attack_must_name_a_counter_that_is_there():
    with pytest.raises(BadFile, match="not a counter"):
        Play(npc("Imp", attacks=[{"name": "sting", "uses": "venom"}]))


def test_events_come_up_and_are_nobody():
    lair, bomb = npc("Lair", event=True), npc("Bomb", event=True, initiative=1, rounds=2)
    play = table("none", npc("Orc", initiative=20, hp=5), lair, bomb)
    assert play.turns(10) == [
        "Orc",
        "Lair",
        "Sela",
        "Orc",
        "Lair",
        "Sela",
        "Bomb",
        "Orc",
        "Lair",
        "Sela",
    ]
    assert play.do("act attack").gm["prompt"]["options"] == ["Sela", "Cancel"]
    assert play.do("answer cancel", "hurt Orc 5").moment.system.is_out(play["Lair"])
    with pytest.raises(BadFile, match="no events"):
        Play(lair, system="energy")


def test_a_boss_with_two_turns_burns_once_a_round():
    play = table("5e", npc("Ogre", initiative=20, hp=50, also_at=[5])).do("tag Ogre burning 5")
    asked = [play.do("next").gm["prompt"]["who"] for _ in range(5)]
    assert asked == ["Sela", "Ogre", "Ogre", "Sela", "Ogre"] and play["Ogre"].sheet.hp == 45
    assert play.do("remove Ogre").gm["order"] == ["Sela"]


def test_an_order_rerolled_each_round(monkeypatch):
    play = table("none", order="reroll").do("tag Sela prone until end Orc")
    load_dice(monkeypatch, play, 3, 17, 12, 4)
    assert play.turns(5) == ["Sela", "Orc", "Orc", "Sela", "Sela"] and play.tags("Sela") == []


def test_an_order_by_sides():
    play = table(
        "none",
        npc("Orc", initiative=9),
        pc("Bo", initiative=2),
        npc("Imp", initiative=1),
        order="sides",
    )
    assert play.turns(5) == ["Sela", "Bo", "Orc", "Imp", "Sela"]


def test_popcorn():
    play = table("none", npc("Orc", initiative=9), pc("Bo", initiative=2), order="popcorn").do(
        "next"
    )
    assert (play.gm["prompt"]["who"], play.gm["prompt"]["options"]) == ("Sela", ["Orc", "Bo"])
    assert play.answer("Bo").turns(2) == ["Bo", "Orc"]
    assert (play.gm["round"], play.gm["prompt"]["who"]) == (2, "Orc")
    assert play.answer("Orc").gm["active"] == "Orc"


def night(game, order):
    everyone = [
        pc("Sela", hp=30, tags=["concentrating"]),
        pc("Bo", hp=20),
        DRAGON | {"also_at": [3]},
    ]
    everyone += [
        npc("Lair", event=True),
        npc("Imp", count=2, mob=True, hp=5, owner="Dragon", lasts=3),
    ]
    return {"house": {"game": game, "order": order}, "combatant": everyone}


@pytest.mark.parametrize("order", ["fixed", "reroll", "sides", "popcorn"])
@pytest.mark.parametrize(("game", "pace"), [("5e", "brisk"), ("pf2e", "steady")])
def test_random_nights(game, pace, order):
    assert play_at_random(night(game, order), len(order), 150, pace=pace).fight.state.round
    table = set_up(night(game, order))
    assert play_out(table.system, freeze(table.fight), 1).winner == "npc"


def test_hit_points_are_rolled_for_unwounded_foes_only_when_the_house_says():
    dice = {"hp": 9, "hit_dice": "2d6+2", "initiative": 1}
    everyone = npc("Rat", count=30, **dice), pc("Kit", **dice), npc("Cur", max_hp=12, **dice)
    assert {who.sheet.hp for who in Play(*everyone).fight.combatants} == {9}
    play = Play(*everyone, house={"roll_hp": True}).do("add Bat count=30 hp=9 hit_dice=2d6+2")
    for kin in ("Rat", "Bat"):
        rolled = [who.sheet.health() for who in play.fight.combatants if who.kin == kin]
        assert len(set(rolled)) > 4 and all(4 <= hp == most <= 14 for hp, most in rolled)
    assert (play["Kit"].sheet.hp, play["Cur"].sheet.hp) == (9, 9)


def test_a_blast_of_two_types_and_what_follows_it():
    burst = {"name": "burst", "save": "DC 12 Dex", "damage": "8", "type": "cold"}
    burst |= {"extra": "3", "extra_type": "acid", "then": "prone"}
    play = table("5e", npc("Orc", initiative=20, hp=30, attacks=[burst])).do("level full")
    play.do("act burst", "answer Sela", "answer Done", "answer Nobody")
    assert play["Sela"].sheet.hp == 30 - 8 // 2 - (3 + 5)
    assert play.gm["log"][-1] == "Sela: prone"
