"""Engagements. In an exchange Ana is asked before Orc, and skills are 0."""

import pytest

from tests.rules.energy.fighters import BOW, blocked, duel, fighter, situate, stats
from turnlight_rules.engine import Blocked
from turnlight_rules.view import View

DAGGER = {"name": "dagger", "power": 2, "reach": 0}


def exchange(play, stances=("Neutral", "Neutral"), actions=("Attack", "Attack")):
    return play.do("act exchange").answer(*stances, *actions)


def engaged(*sheets, **house):
    return duel(*sheets, **house).do("act engage Orc")


def damage(play):
    return stats(play, "Ana", "physical_damage"), stats(play, "Orc", "physical_damage")


@pytest.mark.parametrize("level", ["turns", "books", "full"])
def test_engaging_ends_the_turn_and_moves_it_after_the_target(level):
    play = engaged(None, None, fighter("Bo", "pc", 7), fighter("Cy", "pc", 1), level=level)
    assert play.gm["order"] == ["Bo", "Orc", "Ana", "Cy"]
    assert [row.bracket for row in View(play.moment).rows()[0]] == [None, 1, 1, None]
    assert play.turns(5) == ["Bo", "Orc", "Ana", "Cy", "Bo"]


def test_a_table_may_deny_the_engager_a_second_turn_in_the_round():
    assert engaged(follow_at_once=False).turns(3) == ["Orc", "Orc", "Ana"]


def test_engaging_one_who_has_acted_waits_for_the_next_round():
    play = duel(None, None, fighter("Bo", "pc", 7)).do("next", "next", "act engage Ana")
    assert (play.gm["round"], play.turns(3)) == (2, ["Ana", "Orc", "Bo"])


def test_the_helpless_are_attacked_not_engaged():
    with pytest.raises(Blocked, match="just attack"):
        engaged(None, {"tags": ["immobilised"]})
    play = engaged().do("tag Ana immobilised", "act attack Ana", "answer 3")
    assert damage(play) == (3, 0)


@pytest.mark.parametrize(
    ("stances", "rolls", "taken"),
    [
        (("Neutral", "Neutral"), (15, 5), (0, 0)),  # Ahead by 10 doesn't exceed 10.
        (("Neutral", "Neutral"), (16, 5), (0, 3)),
        (("Aggressive", "Neutral"), (11, 5), (0, 3)),  # 16 against 5.
        (("Aggressive", "Neutral"), (5, 11), (3, 0)),  # 10 against 11, with a defence of 0.
        (("Aggressive", "Aggressive"), (9, 9), (0, 0)),
        (("Neutral", "Defensive"), (18, 3), (0, 0)),  # 18 against −2, with a defence of 20.
        (("Aggressive", "Defensive"), (14, 3), (0, 3)),  # 19 against −2.
    ],
)
def test_a_margin_over_the_defence_lands_a_blow(stances, rolls, taken):
    play = exchange(engaged(), stances).answer("Roll", *rolls)
    assert damage(play) == taken
    assert play["Ana"].sheet.tally.physical == play["Orc"].sheet.tally.physical == 3


def test_stances_have_fixed_keys_and_cards():
    options = engaged().do("act exchange").prompt.options
    keys = ["aggressive", "neutral", "defensive"]
    assert [(one.key, one.card) for one in options] == [(key, f"stance:{key}") for key in keys]


def test_nothing_shows_of_a_sealed_choice_until_all_are_in():
    def seen(stance, action):
        play = engaged().do("act exchange").answer(stance, "Neutral", action)
        view = View(play.moment)
        return play.table, play.gm, view.rows(), play.log()

    assert seen("Aggressive", "Attack") == seen("Defensive", "Withdraw")


def test_the_gms_modifier_is_hinted_at_and_revealed_after_the_roll():
    play = exchange(engaged()).answer("Defence ±", "Orc", "−7", "Roll", 9)
    assert "Orc's defence has a penalty" in play.log(gm=False)
    assert "−7" not in play.log(gm=False)
    assert damage(play.answer(5)) == (0, 3)
    assert "−7" in play.log(gm=False)


def test_only_the_winners_action_succeeds():
    play = exchange(engaged(), actions=("Withdraw", "Attack")).answer("Roll", 9, 10)
    assert play.tags("Ana") == ["engaged"] and "Exchange" in blocked(play)
    exchange(play.do("next"), actions=("Withdraw", "Attack")).answer("Roll", 11, 10)
    assert play.tags("Ana") == play.tags("Orc") == []


@pytest.mark.parametrize("strikes", [True, False])
def test_any_winning_action_can_land_a_blow(strikes):
    play = exchange(engaged(any_action_strikes=strikes), actions=("Press", "Shift"))
    assert damage(play.answer("Roll", 18, 3)) == (0, 3 * strikes)


def test_a_table_may_have_one_exchange_a_round():
    play = exchange(engaged(exchange_each="round")).answer("Roll", 9, 9).do("next")
    assert blocked(play)["Exchange"] == "one exchange a round"


def test_a_dagger_must_first_close_the_gap():
    play = exchange(engaged({"weapons": [DAGGER]})).answer("Roll", 18, 3)
    assert (damage(play), play.tags("Ana")) == ((0, 0), ["engaged", "closed in"])
    assert damage(exchange(play.do("next")).answer("Roll", 18, 3)) == (0, 2)


def test_one_short_of_energy_strikes_with_what_is_left():
    play = exchange(engaged().do("set Ana physical_energy 1")).answer("Roll", 18, 3)
    assert damage(play) == (0, 1)


def test_a_shootout_spends_ammunition():
    bow = {"weapons": [BOW | {"ammo": 5}]}
    play = exchange(engaged(bow, bow), actions=("Attack", "Cover fire")).answer("Roll", 18, 3)
    assert damage(play) == (0, 4)
    assert [play[name].sheet.weapons[0].ammo for name in ("Ana", "Orc")] == [4, 4]


def test_a_grapple_is_a_contest_of_strength_fought_bare_handed():
    play = exchange(duel({"size": 2}).do("act grapple Orc")).answer("Roll", 15, 5)
    assert damage(play) == (0, 4)  # 27 against 11, −5 for size; power 2, doubled.


def test_a_third_joins_and_the_engagement_outlives_a_member():
    play = engaged(None, None, fighter("Bo", "pc", 7)).do("act engage Orc")
    assert play.gm["order"] == ["Orc", "Bo", "Ana"]
    exchange(play, ["Neutral"] * 3, ["Attack"] * 3).answer("Roll", 3, 14, 15)
    assert damage(play) == (3, 0) and "Bo has the upper hand" in play.log()
    assert play.do("remove Ana").tags("Bo") == ["engaged"]
    assert play.do("hurt Orc 20").tags("Bo") == []


def test_a_mob_engages_and_declares_as_one():
    play = duel(None, None, fighter("Rat", "npc", 20, count=3, mob=True)).do("act engage Ana")
    assert play.tags("Rat 3") == ["engaged"]
    assert len(play.do("act exchange").moment.frame.prompts) == 2


def test_at_books_the_table_says_who_won():
    play = exchange(engaged(level="books"), ("Neutral", "Defensive")).answer("Ana")
    assert "margin over 20" in play.prompt.hint
    assert damage(play.answer(2)) == (0, 2)


def test_each_of_a_mob_has_an_exchange_and_may_engage_alone():
    rats = fighter("Rat", "npc", 20, count=3, mob=True)
    play = duel(None, None, rats).do("act alone Ana", "act alone Ana", "next", "next", "next")
    assert [play.tags(f"Rat {n}") for n in (1, 2, 3)] == [["engaged"], ["engaged"], []]
    exchange(play).answer("Roll", 9, 9, 9)
    assert "Exchange" in blocked(play) and "Exchange" not in blocked(play.do("act member"))


@pytest.mark.parametrize(("insight", "taken"), [(9, (3, 0)), (10, (0, 0))])
def test_an_engaged_fighter_feints_into_the_exchange(insight, taken):
    play = engaged().do("act feint Ana").answer(10, insight, "Neutral", "Neutral")
    assert damage(play.answer("Attack", "Attack", "Roll", 5, 11)) == taken  # 11 + 5 against 5.
    assert {"Feint", "Exchange"} <= blocked(play).keys()


RIFLE = {"name": "rifle", "power": 4, "range": 60, "shots": 6, "ammo": 12}
BOLD = ("Aggressive", "Aggressive")


def shootout(*situation, rifle=RIFLE, level="full", **orc):
    play = duel({"weapons": [rifle]}, {"weapons": [RIFLE]} | orc, level=level)
    return situate(play, *situation).do("act engage Orc")


@pytest.mark.parametrize(("action", "taken"), [("Attack", (0, 4)), ("Press", (4, 0))])
def test_an_aim_counts_in_a_shootout_for_one_who_shoots(action, taken):
    play = shootout().do("next", "act aim", "answer 4")
    assert damage(exchange(play, BOLD, (action, "Attack")).answer("Roll", 9, 10)) == taken


@pytest.mark.parametrize(
    ("rolls", "taken"), [((15, 5), (0, 0)), ((16, 5), (0, 4)), ((5, 15), (0, 0)), ((5, 16), (4, 0))]
)
def test_range_counts_for_both_on_either_turn(rolls, taken):
    assert damage(exchange(shootout("Distance", 50), BOLD).answer("Roll", *rolls)) == taken


@pytest.mark.parametrize(
    ("situation", "orc"), [([], {"tags": ["full cover"]}), (["Distance", 61], {})]
)
def test_no_exchange_reaches_full_cover_or_past_the_range(situation, orc):
    play = exchange(shootout(*situation, **orc), BOLD).answer("Roll", 18, 3)
    assert (damage(play), play["Ana"].sheet.weapons[0].ammo) == ((0, 0), 12)


@pytest.mark.parametrize(("spot", "taken"), [(11, 0), (12, 4)])
def test_a_scope_must_find_its_target_in_a_shootout_too(spot, taken):
    play = exchange(shootout("Distance", 20, rifle=RIFLE | {"scope": 30}), BOLD)
    assert damage(play.answer(spot, "Roll", 10, 9)) == (0, taken)


def test_a_shot_beyond_control_may_go_wide_in_a_shootout_too():
    play = exchange(shootout("Distance", 9, rifle=RIFLE | {"control": 5}), BOLD)
    assert damage(play.answer("Roll", 18, 3, "Nobody")) == (0, 0)


def test_cover_fire_pins_until_the_end_of_the_foes_next_turn():
    play = shootout(tags=["full cover"])
    exchange(play, actions=("Cover fire", "Attack")).answer("Roll", 10, 9).do("next")
    assert "pinned" in play.tags("Orc")
    exchange(play).answer("Roll", 9, 12)
    assert "Ana has the upper hand (9 against 7" in play.log()
    assert "pinned" in play.do("next").tags("Orc") and "pinned" not in play.do("next").tags("Orc")


def test_a_sword_lays_no_cover_fire():
    play = exchange(engaged(), actions=("Cover fire", "Attack")).answer("Roll", 10, 9)
    assert play.tags("Orc") == ["engaged"] and "pins" not in play.log()


def test_at_books_an_exchange_reminds_of_size_pain_and_armour():
    orc = {"size": 2, "armour": {"hardness": 1, "padding": 5}}
    play = exchange(engaged({"pain": 2}, orc, level="books"))
    assert "Ana −2 pain" in play.prompt.hint
    hint = play.answer("Ana").prompt.hint
    assert all(term in hint for term in ("+5 size", "−2 pain", "÷2 size", "a hit does 0"))
    assert "does no harm" in play.answer("Hit").log()
