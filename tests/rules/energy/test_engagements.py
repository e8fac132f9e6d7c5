"""Engagements. In an exchange Ana is asked before Orc, and skills are 0."""

import pytest

from tests.rules.energy.fighters import BOW, blocked, duel, fighter, stats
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
