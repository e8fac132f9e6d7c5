"""A PC's card play: a card, more under Edge, a push, and trump."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.qard import piles, wounds
from turnlight_rules.systems.qard.deck import Ability
from turnlight_rules.systems.qard.hands import from_hand, learn_edge
from turnlight_rules.systems.qard.real_cards import read_card
from turnlight_rules.systems.qard.state import Combatant, Face, Table
from turnlight_rules.text import Sum

PUSH, BEST = "push", "best"
Lead = Face | str | None  # What starts a play unasked: a card that is already tapped, or BEST.
_TRUMP_WORTH, _DOOM_COST = 5, 3  # How `best_play` weighs a suit.


async def play_cards(
    table: Table, who: Combatant, suit: Ability, name: str, text: str, hint: str, first: Lead = None
) -> Sum:
    """What their cards add. The first is asked for as NAME_card."""
    edge = await learn_edge(table, who)
    total, left = Sum(), who.sheet.hand or 0
    last: Face | None = None
    pushes = 0
    waiting: list[Face | str] = [first] if first else []
    while left and (last is None or last.value <= edge):
        asked, id = ("Edge allows another", "edge_card") if last else (text, f"{name}_card")
        so_far = f"{total.total} in cards so far" if total.terms else hint
        push = _push_option(table, who, pushes)
        if waiting:
            card = waiting.pop(0)
        else:
            card = await _ask(table, who, suit, asked, so_far, push, last, id)
        if card == BEST:
            hand = piles.faces(table.fight, piles.hand_of(table, who))
            waiting = [*best_play(hand, suit, edge), DONE]
        elif card == PUSH:
            if pushed := await push_card(table, who, suit):
                total.add(pushed.value, "push")
                left, pushes = left - 1, pushes + 1
        elif isinstance(card, str):
            break
        else:
            piles.move(table, card, piles.hand_of(table, who), table.state.played)
            total.add(card.value, _suit(card))
            left, last = left - 1, card
    while last and last.suit == suit and (last := await _trump(table, who, suit)):
        total.add(last.value, "trump")
    table.say(f"{who} plays {total if total.terms else 'no card'}", detail=True)
    piles.clear_play(table)
    if table.state.real and (drawn := (who.sheet.hand or 0) - left):
        table.say(f"{who}: redraw {drawn}")
    return total


async def push_card(table: Table, who: Combatant, suit: Ability) -> Face | None:
    """One more card, which is not redrawn. It brings neither trump nor another card."""
    text, hint = "Push with a card", "It is not redrawn"
    if table.state.real:
        card = await read_card(table, who, text, hint, "push_card", trump=suit, optional=True)
    else:
        card = await from_hand(table, who, text, hint, "push_card", Option(DONE, "No push"))
    if isinstance(card, str):
        return None
    piles.move(table, card, piles.hand_of(table, who), table.state.played)
    wounds.lose_cards(table, who, 1)
    return card


def push_limit(who: Combatant) -> str:
    return "the last card can't be pushed" if who.sheet.hand in (0, 1) else ""


def best_play(hand: Sequence[Face], suit: Ability, edge: int) -> list[Face]:
    """Every card under Edge, then the best of the rest. It knows nothing of the foe."""

    def worth(card: Face) -> int:
        return card.value + {suit: _TRUMP_WORTH, "doom": -_DOOM_COST}.get(card.suit or "", 0)

    ranked = sorted(hand, key=worth)
    return [card for card in ranked if card.value <= edge] + [
        card for card in ranked if card.value > edge
    ][-1:]


async def _ask(
    table: Table,
    who: Combatant,
    suit: Ability,
    text: str,
    hint: str,
    push: Option,
    last: Face | None,
    id: str,
) -> Face | str:
    if table.state.real:
        text = f"{text}: which card? (0 for none)"
        start = 0 if last else 5
        return await read_card(
            table, who, text, hint, id, options=[push], trump=suit, optional=True, start=start
        )
    if last:
        return await from_hand(table, who, text, hint, id, Option(DONE, "Enough"), [push], suit)
    others = [push, Option("none", "No card")]
    return await from_hand(table, who, text, hint, id, Option(BEST, "Best play"), others, suit)


def _push_option(table: Table, who: Combatant, pushes: int) -> Option:
    limit = "no more pushes" if pushes >= table.house.pushes else push_limit(who)
    return Option(PUSH, "Push", "one more card, not redrawn", limit)


async def _trump(table: Table, who: Combatant, suit: Ability) -> Face | None:
    state = table.state
    if not piles.restock(table):
        return None
    if state.real:
        text, hint = f"Trump: {who} turns the top card", "Tap it, or dial it"
        card = await read_card(table, who, text, hint, "trump_card", trump=suit, optional=True)
    else:
        card = piles.faces(table.fight, state.pile[-1:])[0]
    if isinstance(card, str):
        return None
    piles.move(table, card, state.pile, state.played)
    return card


def _suit(card: Face) -> str:
    return f"of {card.suit}" if card.suit else "card"
