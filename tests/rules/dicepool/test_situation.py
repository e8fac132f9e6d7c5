"""The situation lasts until it changes, and every way of attacking takes it in."""

import random

import pytest

from tests.rules.dicepool.duel import BLADE, GUN, SHEET, SKILLS, blocked, duel, fight, foe
from tests.rules.playing import npc

WRECK = {"parts": {"head": 7, "arms": 5, "torso": 0, "legs": 5}, "hp": None}


def say(play, *switches):
    return play.do("act situation").answer(*switches, "Done")


def miss(play, target="Bo"):
    """What they are told to roll."""
    hint = play.do(f"act attack {target}").prompt.hint
    play.answer(0)
    return hint


def test_cover_lasts_until_they_move():
    assert miss(duel().do("act cover", "next"), "Ana") == "6 dice, Ease 6"
    play = say(duel({}, {}, foe("Cy")), "cover")
    assert [miss(play, name) for name in ("Bo", "Cy")] == ["6 dice, Ease 6", "8 dice, Ease 5"]
    assert miss(play.do(*["next"] * 3)) == "6 dice, Ease 6"
    assert miss(play.do("next", "act move", "next", "next")) == "8 dice, Ease 6"


def test_range_holds_both_ways_concealment_one_way_and_a_bonus_once():
    play = say(duel(), "total", "dice", -3)
    assert miss(play) == "5 dice, Ease 4"
    assert play.prompt.hint == "Bo: range −3 dice, total concealment"
    assert [miss(say(play, "dice", 2)), miss(play)] == ["7 dice, Ease 3", "5 dice, Ease 2"]
    assert (
        play.do("next", "act attack Ana")
        .table["prompt"]["text"]
        .startswith("Bo attacks Ana (range)")
    )
    assert play.prompt.hint == "5 dice, Ease 6"
    assert miss(play.answer(0).do("act move", "next")) == "8 dice, Ease 6"


def test_saying_it_again_counts_once_and_its_own_entries_end_it():
    play = say(duel(), "cover", "partial", "dice", -1).do("next", "next")
    assert miss(say(play, "cover", "partial", "dice", -1)) == "5 dice, Ease 5"
    say(play, "No more cover", "No more concealment", "No more range")
    assert (miss(play), play.tags("Bo")) == ("8 dice, Ease 5", [])


def test_a_blade_closes_the_range():
    play = say(duel({}, {"weapons": [BLADE]}), "dice", -3)
    miss(play)
    assert (miss(play.do("next"), "Ana"), miss(play.do("next"))) == ("8 dice, Ease 6",) * 2


def test_at_books_the_weapons_damage_is_added_to_the_margin():
    rifle = GUN | {"damage": 2, "pierce": 1}
    play = duel({"weapons": [rifle]}, {"armor": 2, "field": 1}, level="books").do("act attack Bo")
    assert "+2 is added" in play.prompt.hint
    assert play.answer(4)["Bo"].sheet.hp == 20 - (4 + 2 - 1 - 1)


def test_the_holder_rolls_with_their_own_statuses():
    play = duel().do("act grapple Bo", "answer 4", "act grapple Bo", "answer 4")
    play.do("tag Ana blind", "tag Ana exhausted", "next", "act escape", "answer 2")
    assert play.prompt.hint == "1 die, Ease 6"  # 6 − 4 − 1


def test_each_of_a_mob_repeats_each_action_at_its_own_target():
    play = duel({}, {"count": 3, "mob": True}, foe("Di", 4, side="pc")).do("next", "next")
    play.do("act attack Ana", "answer 0", "act grapple Di", "answer 0", "act member")
    play.do("act again").answer(0, 0).do("act again").answer(0, 0)
    for n in (2, 3):
        assert f"Bo {n} misses Ana" in play.log() and f"Bo {n} fails to grapple Di" in play.log()


def test_a_knife_has_no_fire_modes_and_rolls_melee():
    play = duel({"weapons": ["Knife"], "skills": {"firearms": 9, "melee": 6}})
    assert blocked(play).keys() == {"reload", "burst", "auto", "suppress", "panic", "overwatch"}
    assert miss(play) == "6 dice, Ease 6"


@pytest.mark.parametrize(
    ("kind", "actions", "next_"), [("Melee", 3, "turn"), ("Ranged", 1, "cone")]
)
def test_a_weapon_that_could_be_either_is_asked_about_first(kind, actions, next_):
    play = duel({"weapons": ["Zapper"], "skills": {"melee": 6}}).do("act auto").answer(kind)
    assert (play["Ana"].sheet.actions, play.prompt.id) == (actions, next_)


@pytest.mark.parametrize(("name", "skill"), [("Heavy pistol", "melee"), ("Zapper", "firearms")])
def test_what_is_plainly_a_gun_is_not_asked_about(name, skill):
    assert duel({"weapons": [name], "skills": {skill: 6}}).do("act auto").prompt.id == "cone"


def test_a_mecha_with_no_engine_neither_stands_nor_dodges():
    play = duel({}, WRECK | {"tags": ["prone"]}).do("next")
    assert {"stand", "dodge", "move"} <= blocked(play).keys()
    play.do("act defend", "next", "act attack Bo", "answer 4")
    assert play.prompt.text.startswith("Block")


@pytest.mark.parametrize(
    ("sheet", "barred"),
    [
        ({"parts": {"torso": 9, "legs": 0}, "hp": None, "tags": ["prone"]}, {"stand"}),
        ({"tags": ["prone", "restrained"]}, {"stand", "move"}),
        ({"tags": ["blind"]}, {"aim", "called", "overwatch"}),
        ({"tags": ["unconscious"]}, {"attack", "dodge", "stand"}),
    ],
)
def test_what_needs_legs_sight_or_wits(sheet, barred):
    assert barred <= blocked(duel(sheet, hit_effects=True)).keys()
    assert not barred & blocked(duel({"tags": ["prone"]}, hit_effects=True)).keys()


def test_the_unconscious_fall_and_make_no_defence():
    play = duel().do("act dodge", "tag Ana unconscious", "next", "act attack Ana", "answer 5")
    assert (play["Ana"].sheet.hp, play.tags("Ana")) == (18, ["unconscious", "prone"])


def test_a_crawl_is_half_a_move():
    assert "Ana crawls, up to 4 m" in duel().do("act prone", "act move").log()


@pytest.mark.parametrize(
    ("location", "face", "effect"), [(1, 5, "unconscious"), (3, 6, "weak arm"), (9, 5, "lamed")]
)
def test_our_hit_effect_tables(location, face, effect):
    play = duel({}, {"hp": -1}, hit_effects=True).do("act attack Bo")
    assert play.answer(3, location, "Roll for it", face).tags("Bo")[0] == effect


# From the manual: dice and Ease on an attack, by the attacker's tags and then by the target's.
OWN = {"rattled": -1, "ensnared": -4, "aiming": 2, "suppressed": -2}
THEIRS = {"in cover": (-2, 0), "concealed": (0, -1), "prone": (0, 0)}
PATHS = {
    "player": ({"side": "pc"}, ["act attack B"]),
    "foe": ({}, ["act attack B"]),
    "mob": ({"count": 2, "mob": True}, ["act attack B", "answer 0", "act member", "act again"]),
    "cone": ({}, ["act auto", "answer 'All foes'"]),
    "reaction": ({"counter": True}, ["react A", "answer attack", "answer B"]),
}


@pytest.mark.parametrize("seed", range(20))
def test_every_path_rolls_the_same_dice_and_does_the_same_damage(seed):
    rng = random.Random(seed)
    own, theirs = rng.sample([*OWN], 2), rng.sample([*THEIRS], 2)
    gun = GUN | {"damage": rng.randint(0, 3), "pierce": rng.randint(0, 2), "dice": 12}
    hull, armor, field, margin = (rng.randint(0, 3) for _ in range(4))
    dice = 12 - hull + sum(OWN[name] for name in own) + sum(THEIRS[name][0] for name in theirs)
    expected = f"{dice} dice, Ease {6 + sum(THEIRS[name][1] for name in theirs)}"
    past_field = max(0, max(1, margin) + gun["damage"] - field)
    damage = past_field and max(1, past_field - max(0, armor - gun["pierce"]))

    def begin(level, sheet, lines):
        target = SHEET | {"initiative": 1, "armor": armor, "field": field, "tags": theirs}
        target["side"] = "npc" if sheet.get("side") else "pc"
        sheet = SHEET | {"initiative": 5, "weapons": [gun], "hull": hull, "tags": own} | sheet
        return fight(npc("A", **sheet), npc("B", **target), level=level).do(*lines)

    for name, path in PATHS.items():
        for level, answer in (("full", 3 + margin), ("books", max(1, margin))):
            play = begin(level, *path)
            assert play.prompt.hint.startswith(expected), (name, level)
            assert play.answer(answer)["B"].sheet.hp == 20 - damage, (name, level)
    grappler = {"skills": SKILLS | {"grapple": 12}}
    assert begin("full", grappler, ["act grapple B"]).prompt.hint == expected
