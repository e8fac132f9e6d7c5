"""The order's rows: a mob's members, who is next, badges, and folding."""

import random

import pytest

from tests.rules.playing import Play, npc, pc
from turnlight_rules.folding import fold
from turnlight_rules.summary import Row, badge
from turnlight_rules.systems import SYSTEMS
from turnlight_rules.view import View


def rows(play, **options):
    return View(play.moment).rows(play.moment.frame.prompts[0], **options)[0]


def camp():
    gnolls = npc("Gnoll", count=3, mob=True, initiative=9, hp=20)
    return Play(pc("Sela", initiative=19, seat=1), gnolls, pc("Brann", initiative=3, seat=2))


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_members_tag_is_not_the_mobs(system):
    play = Play(pc("Sela"), npc("Gnoll", count=3, mob=True), system=system)
    mob = next(row for row in rows(play.do("tag Gnoll wet", "tag 'Gnoll 3' blue")) if row.members)
    assert mob.tags == ("wet",)
    assert [(one.name, one.tags) for one in mob.members] == [
        ("Gnoll 1", ()),
        ("Gnoll 2", ()),
        ("Gnoll 3", ("blue",)),
    ]


def test_members_show_their_health_and_who_is_up():
    play = camp().do("hurt 'Gnoll 1' 20", "hurt 'Gnoll 3' 16", "next")
    members = rows(play)[0].members
    assert [(one.short, one.health, one.mark, one.fill) for one in members] == [
        ("1", "down", "", None),
        ("2", "fresh", "active", None),
        ("3", "failing", "", None),
    ]


def test_a_member_stays_up_while_its_target_defends():
    orcs = npc(
        "Orc",
        count=2,
        mob=True,
        initiative=9,
        dice="real",
        weapons=[{"name": "axe", "type": "one-handed", "damage": "1d6"}],
    )
    play = Play(orcs, pc("Ann", initiative=1), system="openrpg", level="full").do("act attack Ann")
    while play.prompt.kind == "number":
        play.answer(90 if "roll" in play.prompt.id else 30)
    assert play.prompt.who == play["Ann"].id
    assert [one.mark for one in rows(play)[0].members] == ["active", ""]


def test_from_the_top_only_the_marks_move():
    play, marks = camp(), []
    for _ in range(3):
        shown = rows(play, from_top=True)
        assert [row.name for row in shown] == ["Sela", "Gnoll ×3", "Brann"]
        marks.append("".join("A" if row.mark else "N" if row.next else "." for row in shown))
        play.do("next")
    assert marks == ["AN.", ".AN", "N.A"]


@pytest.mark.parametrize(
    ("name", "number", "shown"),
    [("Chief", 5, "5"), ("Gnoll 2", 7, "G"), ("Gnoll 2", 2, "2"), ("ogre ×3", None, "O")],
)
def test_nobody_has_two_numbers(name, number, shown):
    assert badge(name, number) == shown


def line_up(text):
    """A capital is a player, and a small letter a foe of that kind. The first has the turn."""
    return [
        Row(
            f"{kind} {at}",
            pc=kind.isupper(),
            seat=1 if kind.isupper() else None,
            kin=kind,
            mark="" if at else "active",
            next=at == 1,
        )
        for at, kind in enumerate(text)
    ]


@pytest.mark.parametrize(
    ("order", "most", "shown", "more"),
    [
        ("AggB", 4, ["A 0", "g 1", "g 2", "B 3"], 0),
        ("AgggBww", 5, ["A 0", "g ×3", "B 4", "w 5", "w 6"], 0),
        ("AgwoxB", 5, ["A 0", "g 1", "w 2", "2 foes", "B 5"], 0),
        ("AgBwCoD", 6, ["A 0", "g 1", "B 2", "C 4", "D 6"], 2),
    ],
)
def test_alike_foes_fold_first_then_any_and_players_go_last(order, most, shown, more):
    folded, left_out = fold(line_up(order), 0, most)
    assert ([row.name for row in folded], left_out) == (shown, more)


def test_a_fallen_foe_makes_room_without_being_counted():
    assert fold([*line_up("Ag"), Row("dead", out=True)], 0, 2) == (line_up("Ag"), 0)


def test_any_order_keeps_its_players_in_order_and_accounts_for_every_turn():
    for seed in range(300):
        rng = random.Random(seed)
        kinds = [*"ABCDEFGH"[: rng.randint(0, 8)], *rng.choices("gggwo", k=rng.randint(2, 60))]
        rng.shuffle(kinds)
        whole = line_up(kinds)
        folded, more = fold(*fold(whole, 0, 24), 12)
        assert len(folded) + bool(more) <= 12
        assert sum(row.turns for row in folded) + more == len(whole)
        assert [row for row in folded if row.pc] == [row for row in whole if row.pc]
        assert any(row.mark == "active" for row in folded) and any(row.next for row in folded)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_player_who_peeks_finds_their_own_row(system):
    moment = Play(pc("Sela"), npc("Gnoll"), system=system).do("hide Sela").moment
    sela = next(who for who in moment.fight.combatants if who.pc)
    assert "Sela" in [row.name for row in View(moment, peeker=sela.id).rows()[0]]


def test_an_event_is_not_counted_among_folded_foes():
    foes = [npc(name, initiative=9 - at) for at, name in enumerate(("Imp", "Orc", "Rat", "Bat"))]
    play = Play(pc("Sela", initiative=19), *foes, npc("Flood", event=True, initiative=1))
    assert [row.name for row in rows(play, most=4)] == ["Sela", "Imp", "3 foes", "Flood"]


def test_a_fallen_boss_loses_its_further_turn():
    play = Play(pc("Sela", initiative=19), npc("Ogre", initiative=9, hp=5, also_at=[3]))
    assert [row.out for row in rows(play)] == [False, False, False]
    assert [row.out for row in rows(play.do("hurt Ogre 5"))] == [False, True, True]


def test_a_member_who_changes_sides_shows_no_figures_but_their_own():
    play = camp().do("set 'Gnoll 1' side pc")
    mob = next(row for row in rows(play) if row.members)
    assert [(one.health, one.fill) for one in mob.members] == [
        ("20/20", 1.0),
        ("fresh", None),
        ("fresh", None),
    ]
