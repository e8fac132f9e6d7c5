from collections import Counter

import pytest

from tests.rules.playing import demo, npc, pc
from tests.rules.random_player import play_at_random
from turnlight_rules.autoplay import play_out
from turnlight_rules.encounter import set_up
from turnlight_rules.frame import freeze
from turnlight_rules.systems.qard.deck import deck_of
from turnlight_rules.view import View

BARE = {"system": "qard", "combatant": [pc("Ann"), pc("Bo"), npc("Imp", count=2), npc("Ogre")]}


def cards_add_up(moment):
    fight, state = moment.fight, moment.fight.state
    deck = Counter(card.id for card in deck_of(fight))
    cards = [one for pile in state.piles() for one in pile]
    named = Counter(one for one in cards if isinstance(one, str) and one)
    assert len(cards) == len(deck)
    assert named <= deck if state.real else named == deck
    table = View(moment)
    shown = {
        option.card for prompt in moment.frame.prompts for option in table.prompt(prompt).options
    }
    for who in fight.combatants:
        sheet, hand = who.sheet, state.hands.get(who.id, [])
        if who.pc and sheet.hand is not None:
            assert 0 <= sheet.hand <= sheet.max_hand
            assert len(hand) == sheet.hand or state.played
        elif not who.pc and sheet.health is not None:
            assert 0 <= sheet.health <= sheet.max_health
        assert state.real or len(shown) > len(deck) or not shown.intersection(hand)


def encounter(sheets, level, dice):
    fields = (demo("qard") if sheets == "demo" else BARE) | {"level": level}
    return fields | {"combatant": [one | {"dice": dice} for one in fields["combatant"]]}


@pytest.mark.parametrize("level", ["turns", "books", "full"])
@pytest.mark.parametrize("dice", ["device", "real"])
@pytest.mark.parametrize(("sheets", "overrule"), [("demo", True), ("bare", False)])
def test_no_card_is_lost_doubled_or_shown(sheets, overrule, level, dice):
    play_at_random(encounter(sheets, level, dice), 1, 150, cards_add_up, overrule=overrule)


@pytest.mark.parametrize("seed", range(2))
def test_random_fights_with_named_targets(seed):
    fields = encounter("demo", "full", "device") | {"house": {"name_targets": True}}
    play_at_random(fields, seed, 150, cards_add_up, overrule=seed % 2)


@pytest.mark.parametrize("sheets", ["demo", "bare"])
def test_the_tactic_finishes_fights_and_either_side_can_win(sheets):
    table = set_up(encounter(sheets, "full", "real"))
    opening = freeze(table.fight)
    winners = {play_out(table.system, opening, seed).winner for seed in range(30)}
    assert "draw" not in winners
    assert sheets == "bare" or winners == {"pc", "npc"}
