from collections import Counter
from zlib import crc32

import pytest

from tests.rules.playing import Play
from tests.rules.qard.tables import hand, hero, thug
from turnlight_rules.cards import DeckCard
from turnlight_rules.errors import BadFile
from turnlight_rules.systems.qard.deck import ABILITIES, DECK

OWN = [{"suit": "agility", "value": 1 + n % 6} for n in range(30)]


def faces(suit):
    return " ".join(card.face for card in DECK if card.suit == suit)


def test_the_deck_has_the_96_cards():
    assert len({card.id for card in DECK}) == len(DECK) == 96
    for suit in ABILITIES:
        assert faces(suit) == "1 2+ 3− 3 4+ 4− 4 4+ 5− 5 5+ 5− 6− 6 6+ 6− 7− 7 8+ 9−"
    assert faces("doom") == "1 2+ 3− 3 4+ 4− 5− 5 6− 6 7− 7 8+ 8+ 9− 10−"


def test_printed_cards_keep_their_ids():
    assert [card.id for card in DECK[2:5]] == ["strength-3", "strength-3b", "strength-4"]
    assert crc32(" ".join(f"{card.id} {card.face}" for card in DECK).encode()) == 1105655190


def test_the_system_declares_the_fights_deck_or_else_the_standard_one():
    play = Play(hero(), system="qard", house={"deck": OWN})
    system = play.moment.system
    assert [card.id for card in system.deck()] == [card.id for card in DECK]
    assert system.deck()[1] == DeckCard(
        "strength-2", "2+ Strength", "2+", "strength", 2, "positive", "Daredevil", "A handy lever"
    )
    assert [card.value for card in system.deck(play.fight)] == [card["value"] for card in OWN]
    assert [option.key for option in system.stances] == ["attack", "dodge", "block", "other"]


def test_every_card_is_drawn_about_as_often():
    deals = (Play(hero(), system="qard", level="turns", seed=seed) for seed in range(480))
    draws = Counter(card for play in deals for card in hand(play))
    chi_square = sum((draws[card.id] - 20) ** 2 / 20 for card in DECK)
    assert 53 < chi_square < 149  # 95 degrees of freedom, from 0.01% to 99.97%


def test_a_gm_can_load_another_deck():
    play = Play(hero(), thug(), system="qard", house={"deck": OWN})
    assert sum(map(len, play.fight.state.piles())) == 30
    assert all(card.startswith("agility-") for card in hand(play))
    play.do("house deck []")
    assert sum(map(len, play.fight.state.piles())) == 96
    assert len(hand(play)) == 4


@pytest.mark.parametrize(
    ("house", "message"),
    [
        ({"deck": OWN[:5]}, "deck has 5 cards"),
        ({"deck": [card | {"id": "x1"} for card in OWN]}, "two cards with the id 'x1'"),
        ({"deck": [*OWN, {"suit": "doom", "value": 2, "id": "done"}]}, "needs a digit"),
        ({"deck": [*OWN, {"suit": "dom", "value": 2}]}, "did you mean 'doom'"),
        ({"ordre": "team"}, "did you mean 'order'"),
    ],
)
def test_broken_house_rules_are_refused_by_name(house, message):
    with pytest.raises(BadFile, match=message):
        Play(hero(), system="qard", house=house)


def test_the_discards_are_shuffled_only_when_the_pile_runs_out():
    play = Play(thug(), system="qard")
    drawn = []
    for _ in range(96):
        drawn += play.fight.state.narrator
        assert "shuffled" not in play.log()
        play.do("next")
    assert sorted(drawn) == sorted(card.id for card in DECK)
    assert "The discards are shuffled" in play.log()


def test_more_hands_than_one_deck_holds_take_real_cards():
    play = Play(hero(count=30), thug(), system="qard")
    assert play.fight.state.real
    assert play.turns(3) == ["Ann 1", "Ann 2", "Ann 3"]
