from itertools import permutations

import pytest

from tests.rules.qard.tables import blocked, dealt, hand, hero, real, thug
from turnlight_rules.engine import Blocked
from turnlight_rules.view import View

ATTACK = "act attack Thug"
HAND = ("agility-6", "strength-7", "intellect-2", "doom-8")


def test_the_worked_example():
    sword = [{"name": "Sword", "bonus": 2}]
    play = real(hero(weapons=sword), thug(armor=1)).do(ATTACK).answer("agility-6")
    assert play["Thug"].sheet.health == 30 - 8
    assert (
        "scores 13 (7 strength, +6 cards) against 13 (4 easy, +5 Narrator, +4 agility)"
        in play.log()
    )
    assert "Ann hits Thug for 8 (13 against 9 + Agility)" in play.log(gm=False)
    assert play["Ann"].sheet.hand == 4


def test_one_short_is_a_miss():
    assert "Ann misses Thug" in real(hero(), thug()).do(ATTACK).answer("agility-5").log()


def test_a_skill_makes_it_a_level_easier():
    play = real(hero(skills=["Brawling"], edge=1), thug()).do(ATTACK).answer("agility-2")
    assert play["Thug"].sheet.health == 30 - (9 - 6)


def test_a_card_at_or_under_edge_allows_another():
    play = real(hero(), thug()).do(ATTACK).answer("agility-2", "intellect-1", "agility-3")
    assert "scores 13" in play.log()
    assert play.gm["active"] == "Thug"


def test_only_the_last_card_brings_trump():
    play = real(hero(), thug()).do(ATTACK).answer("strength-2", "agility-4")
    assert "scores 13" in play.log()


def test_trump_goes_on_while_the_suit_matches():
    play = dealt(hero(), thug(), hand=HAND, top=("strength-3", "agility-4", "agility-9"))
    play.do(ATTACK).answer("strength-7")
    assert "scores 21" in play.log()
    assert sorted(hand(play)) == ["agility-6", "agility-9", "doom-8", "intellect-2"]
    assert play.fight.state.discards == ["strength-7", "strength-3", "agility-4"]


def test_real_cards_are_dialled_when_there_is_no_reader():
    play = real(hero(), thug()).do(ATTACK).answer(6, "Strength", 3, "Doom")
    assert "scores 16" in play.log()
    assert [card.name for card in play.fight.state.bank] == ["3 Doom"]


def test_a_push_is_not_redrawn_and_brings_no_trump():
    play = dealt(hero(), thug(), hand=HAND).do(ATTACK).answer("Push", "strength-7")
    assert blocked(play, "push") == "no more pushes"
    play.answer("agility-6")
    assert "scores 20" in play.log()
    assert play["Ann"].sheet.hand == len(hand(play)) == 3


def test_the_last_card_is_not_pushed():
    assert blocked(real(hero(hand=1), thug()).do(ATTACK), "push")


def test_best_play_chains_edge_into_trump():
    play = dealt(hero(), thug(), hand=HAND, top=("agility-4",)).do(ATTACK).answer("Best play")
    assert "Ann plays +2 of intellect, +7 of strength, +4 trump" in play.log()


def test_hands_are_kept_from_the_table():
    play = dealt(hero(), thug(), hand=HAND).do("answer Skip", ATTACK)
    assert play.table["prompt"]["options"] == ["Best play"]
    assert "8+ Doom" in play.gm["prompt"]["options"]
    assert "doom-8" not in repr(play.table)
    assert {option.card for option in play.prompt.options} == {*HAND, ""}


def test_a_card_that_cannot_be_there_is_caught():
    play = real(hero(), thug()).do(ATTACK).answer("doom-10").do("next").answer("agility-1")
    play.do(ATTACK)
    assert blocked(play, "doom-10") == "that card is in the doom bank"
    assert blocked(play, "agility-1") == "that is the Narrator's card"
    assert blocked(play, "willpower-5b") == "that card is in the discards"
    with pytest.raises(Blocked, match="no 10 is left"):
        play.answer(10, "Other")
    play.answer("Dial again", "agility-2")
    assert blocked(play, "agility-2") == "that card is already played"


def test_overruling_a_discard_means_the_table_has_shuffled():
    play = real(hero(), thug()).do(ATTACK).answer("agility-6").do("next", "answer agility-1")
    play.do(ATTACK, "overrule answer agility-6")
    assert play.fight.state.discards == ["agility-6"]
    assert sum(map(len, play.fight.state.piles())) == 96


def test_a_tap_on_ones_turn_attacks_the_last_target():
    play = real(hero(), thug()).do(ATTACK).answer("agility-6").do("next")
    play.answer("agility-1", "Skip", "agility-9")
    assert play["Thug"].sheet.health == 30 - 7 - 10


def banked():
    """Thug's turn, with a doom 3 in the bank, against a Narrator's 5."""
    return real(hero(agility=10), thug()).do(ATTACK).answer("doom-3")


def test_doom_is_offered_when_it_would_turn_a_miss():
    play = banked().do("act attack Ann")
    assert "doom 3" in View(play.moment).headline(None).facts
    play.answer("doom-3")
    assert "Thug hits Ann for 7" in play.log()
    assert not play.fight.state.bank


def test_doom_is_not_offered_when_it_could_not_help():
    assert "Thug misses Ann" in banked().do("set Ann agility 11", "act attack Ann").log()


def test_doom_can_spoil_a_pcs_action():
    play = banked().do("next", "answer agility-1", ATTACK).answer("agility-4", "doom-3")
    assert play.log().count("Ann misses Thug") == 2


def test_doom_can_be_spent_ahead_and_banked_by_hand():
    play = banked().do("act doom", "answer doom-3", "call doom", "answer doom-9", "act attack Ann")
    assert "Thug hits Ann for 7" in play.log()
    assert play.fight.state.bank == ["doom-9"]


def test_a_feat_against_the_ladder():
    play = real(hero(), thug()).do("act feat").answer("Willpower", "Challenging", "Nobody")
    assert "Ann succeeds" in play.answer("agility-6").log()
    play.do("react Ann").answer("Feat", "Willpower", "Challenging", "Nobody", "agility-5")
    assert "Ann fails" in play.log()


def test_at_books_the_table_says_what_happened():
    play = real(hero(), thug(), level="books").do("act push", "answer agility-6", ATTACK)
    assert "Strength + cards against 9 + Agility" in play.prompt.hint
    play.answer(8)
    assert (play["Thug"].sheet.health, play["Ann"].sheet.hand) == (22, 3)


def test_at_books_the_device_still_plays_the_hands_that_it_dealt():
    play = dealt(hero(), thug(), hand=HAND, level="books").do(ATTACK).answer("agility-6")
    assert "Strength + 6" in play.prompt.hint


def test_a_first_tap_turns_the_table_to_real_cards_and_menu_turns_it_back():
    play = dealt(hero(), thug()).answer("doom-7")
    assert play.fight.state.real and play.fight.state.narrator == ["doom-7"]
    play.do(ATTACK, "answer 3", "answer Doom", "call cards", "answer 'Device deals'")
    state = play.fight.state
    assert (state.narrator, state.bank, len(hand(play))) == (["doom-7"], ["doom-3"], 4)
    assert len({card for pile in state.piles() for card in pile}) == 96


@pytest.mark.parametrize("lead", ["strength-7", "agility-6"])
def test_every_order_of_the_top_cards_gives_the_trump_chain_worked_out_by_hand(lead):
    values = {"strength-1": 1, "strength-2": 2, "strength-4": 4, "willpower-8": 8, "doom-9": 9}
    for top in permutations(values, 4):
        first_off_suit = [card.startswith("strength") for card in top].index(False)
        chain = top[: first_off_suit + 1] if lead == "strength-7" else ()
        play = dealt(hero(), thug(), hand=HAND, top=top, house={"doom": "menu"})
        score = 7 + int(lead[-1]) + sum(values[card] for card in chain)
        assert f"Ann scores {score} (" in play.do(ATTACK).answer(lead).log()
        assert play.fight.state.bank == ["doom-9"] * ("doom-9" in chain)
