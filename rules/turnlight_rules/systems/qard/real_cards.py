"""Learning which real card is meant, by a tap or from the knob, and catching an impossible one."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option, Prompt
from turnlight_rules.systems.qard.deck import Aura, Card, Suit, by_id
from turnlight_rules.systems.qard.state import Combatant, Dialled, Face, Fight, Table

_AGAIN = Option("again", "Dial again")
_AURAS: dict[str, Aura] = {"positive": "positive", "negative": "negative", DONE: "neutral"}


def taps(fight: Fight, only: Suit | None = None) -> list[Option]:
    """An unlisted option for each card, blocked if the card is known to be elsewhere."""
    seen = _seen(fight)
    return [
        Option(card.id, card.name, blocked=seen.get(card.id, ""), card=card.id, unlisted=True)
        for card in by_id(fight.house.deck).values()
        if only in (None, card.suit)
    ]


def unseen(fight: Fight) -> list[Card]:
    """The cards that may be in a hand or in the pile."""
    seen = _seen(fight)
    return [card for card in by_id(fight.house.deck).values() if card.id not in seen]


async def read_card(
    table: Table,
    who: Combatant | None,
    text: str,
    hint: str,
    id: str,
    *,
    options: Sequence[Option] = (),
    trump: Suit | None = None,
    only: Suit | None = None,
    aura: bool = False,
    optional: bool = False,
    start: int = 5,
) -> Face | str:
    """The card, the key of one of `options`, or DONE for a 0 if it is `optional`."""
    deck = by_id(table.house.deck)
    high = max(card.value for card in deck.values())
    low, asked = int(not optional), who.id if who else None
    while True:
        offered = [*options, *taps(table.fight, only)]
        value = await table.ask(
            Prompt("number", asked, text, hint, offered, None, min(start, high), low, high, id=id)
        )
        if isinstance(value, str):
            return deck.get(value, value)
        if value == 0:
            return DONE
        card = Dialled(value, only)
        if trump:
            if await _ask_suit(table, who, card, trump):
                return card
        elif await _vouched(table, who, card):
            if aura:
                await _ask_aura(table, card)
            return card


async def _ask_suit(table: Table, who: Combatant | None, card: Dialled, trump: Suit) -> bool:
    """Only trump and doom matter. False if the value is to be dialled again."""
    suits: dict[str, Suit] = {"trump": trump, "doom": "doom"}
    options = [
        Option(key, suit.capitalize(), blocked=_missing(table.fight, card.value, suit))
        for key, suit in suits.items()
    ]
    other = Option(DONE, "Other", blocked=_missing(table.fight, card.value, None))
    text = f"Suit of the {card.value}"
    key = await table.choose(who, text, [*options, _AGAIN], done=other, id="card_suit")
    card.suit = suits.get(key)
    return key != _AGAIN.key


async def _ask_aura(table: Table, card: Dialled) -> None:
    options = [Option("positive", "Positive"), Option("negative", "Negative")]
    text = "Its aura"
    key = await table.choose(None, text, options, done=Option(DONE, "Neutral"), id="card_aura")
    card.aura = _AURAS[key]


async def _vouched(table: Table, who: Combatant | None, card: Dialled) -> bool:
    if not (missing := _missing(table.fight, card.value, card.suit)):
        return True
    options = [_AGAIN, Option("keep", "Keep it", blocked=missing)]
    text = "That card can't be there"
    return await table.choose(who, text, options, hint=missing, id="impossible_card") == "keep"


def _missing(fight: Fight, value: int, suit: Suit | None) -> str:
    """Why no such card can be played, if none can."""

    def alike(cards: Sequence[Face]) -> int:
        return len([card for card in cards if card.value == value and suit in (None, card.suit)])

    dialled = [one for pile in fight.state.piles() for one in pile if isinstance(one, Dialled)]
    if alike(unseen(fight)) > alike(dialled):
        return ""
    return f"no {Dialled(value, suit).name} is left to play"


def _seen(fight: Fight) -> dict[str, str]:
    state = fight.state
    places = (
        (state.discards, "that card is in the discards"),
        (state.bank, "that card is in the doom bank"),
        (state.narrator, "that is the Narrator's card"),
        (state.played, "that card is already played"),
    )
    return {one: where for pile, where in places for one in pile if isinstance(one, str)}
