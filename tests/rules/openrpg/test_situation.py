"""The situation lasts until it changes, and every way of attacking takes it in."""

import random

import pytest

from tests.rules.openrpg.duel import SWORD, TORSO, duel
from tests.rules.playing import Play, npc, pc

REAL = {"dice": "real"}
BOW = {"name": "bow", "type": "ranged", "damage": "1d6", "skill": "sword"}
TIERED = REAL | {"skills": {"sword": {"moderate": 60, "hard": 80}}}


def say(play, *switches):
    return play.do("act situation").answer(*switches, "Done")


def miss(play, target):
    """The reminder for the roll."""
    hint = play.do(f"act attack '{target}'").table["prompt"]["hint"]
    play.answer(10)
    return hint


def test_cover_stays_with_the_one_attacked_until_they_move():
    play = say(duel(REAL, REAL, [npc("Rat", initiative=1)]), "Target in cover")
    assert miss(play, "Orc") == "Moderate: beat 60, −20 target in cover"
    assert (play.tags("Orc"), play.tags("Rat")) == (["in cover"], [])
    assert miss(play.do(*["next"] * 3), "Orc") == "Moderate: beat 60, −20 target in cover"
    play.do("next", "act move", "answer 1", "next", "next")
    assert miss(play, "Orc") == "Moderate: beat 60"


def test_cover_that_is_said_twice_counts_once_and_terrain_stays_with_the_scene():
    play = say(duel(REAL).do("tag Orc 'in cover'"), "Target in cover", "Obstacles")
    assert play.do("next", "act move").prompt.hint == "Each hex costs 2"
    play.answer("Stay").do("next", "act move", "answer 1")
    assert play.prompt.option("move").hint == "2 left"
    assert "Ada misses Orc (41 against 60)" in play.do("act attack Orc").answer(61).log()


def test_a_player_in_cover_is_harder_for_a_foe_to_hit():
    play = say(duel(REAL, REAL), "Ada in cover").do("next")
    assert miss(play, "Ada") == "Moderate: −20 target in cover"


def test_saying_the_terrain_again_keeps_it_and_its_own_entry_ends_it():
    play = say(say(duel(), "Obstacles").do("next", "next"), "Obstacles")
    assert play.prompt.option("move").hint == "3 left"
    assert say(play, "No more obstacles").do("next", "next").prompt.option("move").hint == "6 left"


def test_a_flank_is_one_sided_a_tier_is_shared_and_a_set_up_is_spent():
    play = say(duel(TIERED, TIERED, [npc("Rat", initiative=1)]), "Flanking", "Set up", "Hard")
    miss(play, "Orc")
    assert miss(play.do("next"), "Ada") == "Hard"
    assert play.do("next", "next").prompt.hint == "Hard: beat 80, +10 flanking"
    assert miss(play, "Rat") == "Moderate: beat 60"


@pytest.mark.parametrize(
    "change",
    [
        "next; act move; answer 1; next",
        "next; next; act move; answer 1",
        "next; next; act situation; answer 'No more flanking'; answer Moderate; answer Done",
    ],
)
def test_a_move_by_either_ends_what_was_between_them(change):
    play = say(duel(TIERED), "Flanking", "Hard")
    miss(play, "Orc")
    assert miss(play.do(*change.split("; ")), "Orc") == "Moderate: beat 60"


def test_a_tier_for_a_skill_lasts_the_turn_and_the_scenes_stays():
    play = say(duel(level="books").do("call difficulty").answer("Easy"), "Hard")
    assert play.do("act skill").answer("Climb").prompt.hint == "Hard"
    assert play.answer("Success").do("next", "next").prompt.hint == "Easy"


def test_one_members_word_on_cover_is_not_about_the_next_ones_target():
    mob = REAL | {"count": 2, "mob": True, "initiative": 99}
    play = say(duel({}, mob, [pc("Bo", initiative=1)]), "Target in cover")
    assert (miss(play, "Ada"), miss(play, "Bo")) == ("Moderate: −20 target in cover", "Moderate")


def test_the_prone_crawl_and_stand_for_two_hexes():
    play = duel({"tags": ["prone"]}).do("act move", "answer 1", "act stand")
    assert (play.tags("Ada"), play.prompt.option("move").hint) == ([], "2 left")
    play = duel({"tags": ["prone"]}).do("act move", "answer 3")
    assert play.prompt.option("stand").blocked


def test_at_books_the_defender_sees_their_sum_and_may_name_another_defence():
    ada = {"skills": {"dodge": 65, "parry": 50, "block": 70}, "tags": ["dodge -20"]}
    play = duel(ada, {"weapons": [BOW]}, level="books").do("next", "act attack Ada")
    asked = play.answer("Success").table["prompt"]
    assert (asked["text"], asked["hint"]) == ("Block against Orc", "Moderate: beat 70")
    assert list(asked["blocked"]) == ["Parry"]
    assert play.answer("Dodge").prompt.hint == "Moderate: beat 65, −20 dodge"
    play.answer("Success").do("next", "next", "act attack Ada", "answer Success")
    assert play.prompt.text == "Dodge against Orc"


def test_at_books_the_damage_question_has_the_weapon_and_the_armour():
    maul = {"weapons": [SWORD | {"sunder": 1}]}
    play = duel(maul, {"armour": {"all": 3, "head": 1}}, level="books").do("act attack Orc")
    play.answer("Success", "Take it")
    assert play.prompt.hint == "1d8 and severity, less armour (all 3, head 1); sunders 1"
    assert play.table["prompt"]["hint"] == "1d8 and severity, less armour; sunders 1"


# From the manual's tables: what each tag adds to its wearer's attack, and to their defence.
TAGS = {"dazed": (-10, -10), "numb arm": (-10, 0), "winded": (0, -10), "inspired": (5, 5)}


@pytest.mark.parametrize("seed", range(25))
def test_every_path_gives_the_same_blow_and_books_has_the_same_sums(seed):
    rng = random.Random(seed)
    weapon = rng.choice([SWORD, BOW]) | {"modifier": rng.choice([0, 5]), "damage": "1d8"}
    own = rng.sample([*TAGS, "prone"], 2)
    theirs = rng.sample([*TAGS, "prone", "in cover"], 3)
    stamina, armour, rolled = rng.choice([20, 10, 5]), rng.randint(0, 3), rng.randint(1, 8)
    bow = weapon["name"] == "bow"
    bonus = weapon["modifier"] + {20: 0, 10: -5, 5: -15}[stamina] - 20 * ("in cover" in theirs)
    bonus += sum(TAGS[name][0] for name in own if name in TAGS) - 10 * ("prone" in own and not bow)
    bonus += (-10 if bow else 10) * ("prone" in theirs)
    guard = sum(TAGS[name][1] for name in theirs if name in TAGS) - 10 * ("prone" in theirs)
    margin = 90 + bonus - 10
    severity = 4 if margin >= 60 else 2 if margin >= 35 else 0 if margin >= 10 else -1

    def begin(level, side, **mob):
        sheet = {"side": side, "initiative": 9, "stamina": stamina, "max_stamina": 20}
        sheet |= {"weapons": [weapon], "tags": own, "skills": {"sword": 10}} | REAL | mob
        target = {"side": "npc" if side == "pc" else "pc", "initiative": 1, "hp": 99, "stamina": 99}
        target |= {"armour": armour, "tags": theirs, "skills": {"dodge": 50}} | REAL
        play = Play(npc("A", **sheet), npc("B", **target), system="openrpg", level=level)
        if mob:
            return play.do("act attack B", "answer 6", "act again")
        return play.do("act attack B")

    told = begin("books", "pc")
    reminders = told.prompt.hint, told.answer("Success").prompt.hint
    # A roll of 6 must miss for the first of the mob, so its bonus can't be over 4.
    paths = [("pc", {}), ("npc", {})] + [("npc", {"count": 2, "mob": True})] * (bonus <= 4)
    for side, mob in paths:
        play = begin("full", side, **mob)
        assert (play.prompt.hint, play.answer(90, "Dodge").prompt.hint) == reminders
        play.answer(6, TORSO, rolled)
        why = f"({90 + bonus} against 10, dodge {6 + guard} against 50)"
        assert why.replace("-", "−") in play.log()
        assert play["B"].sheet.hp == 99 - max(0, rolled + severity - armour)
