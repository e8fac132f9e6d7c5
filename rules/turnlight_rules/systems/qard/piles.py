"""Where each card is. Cards only ever move from pile to pile, so none is lost or doubled.

Real cards go through the same piles, face down until they are tapped or dialled.
"""

from zlib import crc32

from turnlight_rules.systems.qard.deck import DECK, Card, by_id
from turnlight_rules.systems.qard.state import (
    FACE_DOWN,
    Combatant,
    Face,
    Fight,
    Held,
    Table,
    holds_cards,
)


def faces(fight: Fight, pile: list[Held]) -> list[Face]:
    """The cards of a pile that are known."""
    deck = by_id(fight.house.deck)
    return [deck[one] if isinstance(one, str) else one for one in pile if one != FACE_DOWN]


def held(card: Face) -> Held:
    return card.id if isinstance(card, Card) else card


def hand_of(table: Table, who: Combatant) -> list[Held]:
    return table.state.hands.get(who.id, [])


def is_stale(fight: Fight) -> bool:
    """Whether the cards are yet to be dealt, or the deck or the way of playing has changed."""
    return fight.state.dealt != _checksum(fight) or fight.state.real != _needs_real(fight)


def deal(table: Table) -> None:
    """Gather and deal again if need be. The bank and the Narrator's card stay where they can."""
    fight, state = table.fight, table.state
    if not is_stale(fight):
        return
    real, left = _needs_real(fight), dict(by_id(fight.house.deck))
    if real != state.real:
        table.say("Play with real cards" if real else "The device deals", detail=not state.round)
        if state.phase == "draw":
            _unread_aura(table)
    state.dealt, state.real = _checksum(fight), real
    state.bank, state.narrator = _carried(state.bank, left), _carried(state.narrator, left)
    state.hands, state.played, state.discards = {}, [], []
    state.pile = [FACE_DOWN] * len(left) if real else table.shuffled(list[Held](left))
    fit_hands(table)


def _unread_aura(table: Table) -> None:
    """The draw is made again from the other deck, so what its aura gave goes back."""
    state = table.state
    for who in table.fight.combatants:
        if who.id in state.regained:
            gained, tallied = state.regained[who.id]
            field = "hand" if holds_cards(who) else "health"
            if left := getattr(who.sheet, field):
                setattr(who.sheet, field, max(1, left - gained))  # It knocks nobody out.
            who.sheet.wounds += tallied
            table.say(f"{who} gives back what the first draw gave", detail=True)
    state.narrator, state.regained = [], {}


def fit_hands(table: Table) -> None:
    """Draw or discard until each hand is the size on its sheet."""
    state = table.state
    if is_stale(table.fight):
        return
    sizes = {who.id: who.sheet.hand or 0 for who in table.fight.combatants if holds_cards(who)}
    for owner, hand in list(state.hands.items()):
        while len(hand) > sizes.get(owner, 0):
            state.discards.append(hand.pop())
        if owner not in sizes:
            del state.hands[owner]
    for owner, size in sizes.items():
        hand = state.hands.setdefault(owner, [])
        while len(hand) < size and restock(table):
            hand.append(state.pile.pop())


def restock(table: Table) -> bool:
    """Whether there is a card to draw. The discards are shuffled only when the pile runs out."""
    if not table.state.pile and table.state.discards:
        shuffle(table)
    return bool(table.state.pile)


def shuffle(table: Table) -> None:
    state = table.state
    cards = state.pile + state.discards
    state.pile[:] = [FACE_DOWN] * len(cards) if state.real else table.shuffled(cards)
    state.discards.clear()
    told = "Shuffle the discards" if state.real else "The discards are shuffled"
    table.say(told, detail=not state.real)


def move(table: Table, card: Face, source: list[Held], to: list[Held]) -> None:
    """Move a card from `source`, or from wherever it is if the GM has said otherwise."""
    state, one = table.state, held(card)
    if not (state.real or isinstance(card, Card)):
        return  # It was dialled just as the device took over the deck.
    if isinstance(card, Card) and state.real and one in state.discards:
        shuffle(table)  # It has come round again, so the table must have shuffled.
    piles = [source, *state.piles()]
    known = piles if isinstance(card, Card) else [source] if source is state.bank else []
    if (pile := next((pile for pile in known if one in pile), None)) is not None:
        pile.remove(one)
        if pile is not source and FACE_DOWN in source:
            source.remove(FACE_DOWN)
            state.pile.append(FACE_DOWN)
    elif (pile := next((pile for pile in piles if FACE_DOWN in pile), None)) is not None:
        pile.remove(FACE_DOWN)
    to.append(one)


def clear_play(table: Table) -> None:
    """Played doom goes to the bank and the rest to the discards; then hands are made up."""
    state = table.state
    for card in faces(table.fight, state.played):
        banked = card.suit == "doom" and table.house.doom != "off"
        (state.bank if banked else state.discards).append(held(card))
        if banked:
            table.say(f"The {card.name} goes to the Narrator", detail=not state.real)
    state.played.clear()
    fit_hands(table)


def _needs_real(fight: Fight) -> bool:
    """One deck can't be half real. Nor can the device deal more hands than it has cards for."""
    if any(who.dice == "real" for who in fight.combatants):
        return True
    dealt = sum(who.sheet.max_hand or 0 for who in fight.combatants if holds_cards(who))
    return dealt >= sum(card.suit != "doom" for card in fight.house.deck or DECK)  # Doom is banked.


def _checksum(fight: Fight) -> int:
    return crc32(" ".join(by_id(fight.house.deck)).encode()) if fight.house.deck else 0


def _carried(pile: list[Held], left: dict[str, Card]) -> list[Held]:
    """The same cards, or ones like them, taken out of `left`."""
    kept: list[Held] = []
    for one in pile:
        for card in left.values():
            if isinstance(one, str):
                alike = card.id == one
            else:
                alike = card.value == one.value and one.suit in (None, card.suit)
            if alike:
                kept.append(left.pop(card.id).id)
                break
    return kept
