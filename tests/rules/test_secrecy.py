"""The table's view is the same whether or not a secret is there to be kept."""

import random

import pytest
from msgspec.structs import replace

from tests.rules.playing import Play, npc, pc
from turnlight_rules.errors import Refused
from turnlight_rules.text import for_gm, for_table, mention, secret
from turnlight_rules.view import View

both = pytest.mark.parametrize("system", ["classic", "openrpg"])
ADA, ORC = pc("Ada", initiative=20, hp=12), npc("Orc", initiative=10, hp=900)
LURKER = npc("Lurker", initiative=15, hp=7, hidden=True)


def without_ids(rows):
    return [replace(row, who=0, members=without_ids(row.members)) for row in rows]


def seen(play):
    """All that reaches the table, less the ids, which are never drawn."""
    view, prompt = View(play.moment), play.moment.frame.prompts[0]
    rows, more = view.rows(prompt)
    shown = view.prompt(prompt)
    return [
        play.table,
        without_ids(rows),
        more,
        view.headline(prompt),
        view.next_up(),
        view.next_seats(),
        view.news(),
        [(option.label, option.hint, option.blocked) for option in shown.choices],
        play.log(gm=False),
    ]


@both
def test_the_hidden_leave_no_row_gap_count_or_option(system):
    haunted, plain = Play(ADA, LURKER, ORC, system=system), Play(ADA, ORC, system=system)
    assert seen(haunted) == seen(plain)
    assert seen(haunted.do("act attack")) == seen(plain.do("act attack"))
    assert haunted.gm["order"] == ["Ada", "Lurker", "Orc"]


@both
def test_the_hidden_do_not_count_among_those_who_do_not_fit(system):
    crowd = npc("Rat", count=30, initiative=1)
    assert seen(Play(ADA, LURKER, crowd, system=system)) == seen(Play(ADA, crowd, system=system))


@both
@pytest.mark.parametrize(
    "command",
    [
        "hurt Lurker 3",
        "hurt Lurker 7",
        "heal Lurker 1",
        "tag Lurker prone for 1",
        "set Lurker hp 2",
        "set Lurker name Creeper",
        "set Lurker initiative 99",
        "move Lurker after Orc",
        "remove Lurker",
        "add Ghost hidden=true count=3 initiative=4",
    ],
)
def test_correcting_the_hidden_shows_nothing_not_even_to_undo(system, command):
    play = Play(ADA, LURKER, ORC, system=system)
    before = seen(play)
    assert seen(play.do(command)) == before
    assert View(play.moment).lines([play.moment.frame.did]) == []
    assert View(play.moment, gm=True).lines([play.moment.frame.did]) != []


@both
def test_while_the_hidden_act_the_table_sees_the_gm(system):
    play = Play(ADA, LURKER, ORC, system=system).do("next")
    prompt = play.table["prompt"]
    assert (play.table["active"], prompt["who"], prompt["options"]) == (None, "GM", ["Done"])
    assert play.gm["active"] == "Lurker"
    assert "Lurker" not in repr(seen(play)) + repr(seen(play.do("act attack")))


@both
def test_attacking_reveals_and_gives_out_the_next_number(system):
    play = Play(ADA, LURKER, ORC, system=system).do("next", "act attack Ada")
    numbers = {one["name"]: one["number"] for one in play.table["combatants"]}
    assert numbers == {"Ada": 1, "Orc": 2, "Lurker": 3}


@both
def test_what_was_done_in_hiding_stays_secret_after_the_reveal(system):
    play = Play(ADA, LURKER, ORC, system=system).do("hurt Lurker 1", "reveal Lurker")
    assert play.log(gm=False).splitlines() == ["Round 1", "Lurker appears"]


@both
def test_hiding_someone_takes_them_out_of_the_news(system):
    play = Play(ADA, ORC, system=system).do("hurt Orc 1", "hide Orc")
    assert "Orc" not in repr(seen(play))


@both
def test_a_mistyped_name_is_never_answered_with_a_hidden_one(system):
    play = Play(ADA, LURKER, ORC, system=system)
    for commands in (["hurt Lurkr 1"], ["act attack", "answer Lurkr"]):
        with pytest.raises(Refused) as refusal:
            play.do(*commands)
        assert "Lurker" not in for_table(str(refusal.value), play.fight.hidden())


@both
def test_an_npcs_health_is_a_word(system):
    play, words = Play(ADA, npc("Orc", initiative=1, hp=20), system=system), []
    for damage in (0, 1, 14, 5):
        orc = play.do(f"hurt Orc {damage}").table["combatants"][1]
        assert orc["stats"] == {}
        words.append(orc["health"])
    assert words == ["fresh", "hurt", "failing", "down"]
    assert play.table["combatants"][0]["stats"]["hp"] == 12


@pytest.mark.parametrize("level", ["books", "full"])
@pytest.mark.parametrize(
    ("system", "ada", "orc"),
    [
        ("classic", {"ac": 10, "attack_bonus": 1, "damage": "1d4"}, {"ac": 777, "damage": "1d2"}),
        (
            "openrpg",
            {"stamina": 99, "weapons": [{"name": "axe", "damage": "1d4"}]},
            {"stamina": 777, "move": 777, "armour": 777, "skills": {"dodge": 777, "claw": 777}},
        ),
    ],
)
def test_an_npcs_figures_never_reach_the_table(system, ada, orc, level):
    rng = random.Random(1)
    play = Play(ADA | ada | {"hp": 500}, ORC | orc, system=system, level=level)
    play.do("set Orc hp 777")
    for _ in range(120):
        prompt = play.prompt
        keys = [one.key for one in prompt.choices if not (one.blocked or one.key == "flee")]
        choice = rng.choice([keys[0], rng.choice(keys)]) if keys else ""
        play.answer(prompt.start if prompt.kind == "number" else choice)
        assert "777" not in repr(seen(play))
    assert "777" in play.log()


def test_marked_text_reads_differently_for_the_gm_and_the_table():
    text = f"{mention(1, 'Ada')} sees {mention(2, 'Lurker')}{secret(f' at {secret(3)} hp', '!')}"
    assert for_gm(text) == "Ada sees Lurker at 3 hp"
    assert for_table(text, {2}) == "Ada sees someone!"


def test_names_leave_no_gap_where_the_hidden_are_listed_first():
    hidden, seen = (npc("Raider", count=2, initiative=1, hidden=it) for it in (True, False))
    assert Play(hidden, seen).table["order"] == ["Raider 1", "Raider 2"]


def test_a_number_that_was_given_out_in_mid_action_stays():
    play = Play(npc("Lurker", initiative=9, hidden=True), pc("Ann", initiative=1))
    play.do("act attack Ann", "add Wolf initiative=0")
    assert (play["Lurker"].number, play["Wolf"].number) == (2, 3)


def test_the_dial_for_a_foes_initiative_leaves_out_its_bonus():
    play = Play(npc("Ogre", initiative_bonus=7)).answer("Dial all")
    assert play.table["prompt"]["start"] == 10


def names(play):
    return [one["name"] for one in play.table["combatants"] if one["side"] == "npc"]


def ambush():
    return Play(ADA, npc("Raider", count=3, initiative=1, hp=9, hidden=True))


def test_one_who_appears_before_lower_numbers_gets_a_letter_and_keeps_the_old_name_too():
    play = ambush().do("reveal 'Raider 3'", "hurt 'Raider 3' 2", "hurt 'Raider A' 1")
    assert names(play) == ["Raider A"] and "Raider 3" not in repr(seen(play))
    assert [who.sheet.hp for who in play.fight.combatants[1:]] == [9, 9, 6]
    assert names(play.do("reveal 'Raider 1'", "act attack 'Raider 1'")) == ["Raider B", "Raider A"]


@pytest.mark.parametrize("who", [["'Raider 1'", "'Raider 2'", "'Raider 3'"], ["Raider"]])
def test_those_who_appear_in_turn_keep_their_numbers(who):
    play = ambush().do(*(f"reveal {name}" for name in who))
    assert names(play) == ["Raider 1", "Raider 2", "Raider 3"]


def test_a_late_arrival_and_a_namesake_skip_no_hidden_number():
    assert names(ambush().do("add Raider initiative=2")) == ["Raider A"]
    assert names(Play(LURKER, npc("Lurker", initiative=1))) == ["Lurker A"]
    assert (
        ambush().do("reveal 'Raider 3'", "add Raider initiative=2")["Raider 4"].name == "Raider B"
    )


def test_nobody_is_shown_going_for_the_hidden():
    play = Play(ADA, ORC).do("act attack Orc").answer(1)
    assert View(play.moment).rows()[0][0].against == "Orc"
    assert "Orc" not in repr(seen(play.do("hide Orc")))
