"""The doom bank: cards that the Narrator may add to an NPC's action or opposition."""

from turnlight_rules.prompts import CANCEL, DONE, Option
from turnlight_rules.systems.qard import piles
from turnlight_rules.systems.qard.deck import Card
from turnlight_rules.systems.qard.real_cards import read_card, taps
from turnlight_rules.systems.qard.state import Face, Table
from turnlight_rules.text import secret

_DEPOSIT = "deposit"


async def offer(table: Table, short: int, banked: int, outcome: str) -> int:
    """What the Narrator spends of the first `banked` cards. Asked only if they can make `short`."""
    if table.house.doom != "offer" or short <= 0:
        return 0
    cards, spent = piles.faces(table.fight, table.state.bank[:banked]), 0
    while spent < short <= spent + sum(card.value for card in cards):
        hint = outcome + secret(f": {short - spent} would turn it")
        text, done = "Spend doom", Option(DONE, "Keep it")
        key = await table.pick(None, text, _options(cards), done=done, hint=hint, id="spend_doom")
        if key == DONE:
            break
        spent += _spend(table, cards.pop(_keys(cards).index(key)))
    return spent


async def visit(table: Table) -> None:
    """Spend a card ahead of an action, or bank a real one that was played unseen."""
    state = table.state
    cards = piles.faces(table.fight, state.bank)
    options = _options(cards)
    if state.real:
        options.append(Option(_DEPOSIT, "Bank a card"))
        options += [tap for tap in taps(table.fight, "doom") if tap.key not in state.bank]
    hint = "A card adds to the next NPC action or opposition" if cards else "The bank is empty"
    text, done = "Doom bank", Option(CANCEL, "Close")
    key = await table.pick(None, text, options, done=done, hint=hint, id="doom_bank")
    if key in _keys(cards):
        state.boost += _spend(table, cards[_keys(cards).index(key)])
        return
    card: Face | str
    if key == _DEPOSIT:
        hint = "Tap it, or dial it"
        card = await read_card(table, None, "The doom card", hint, "doom_card", only="doom")
    else:
        card = piles.faces(table.fight, [key])[0]
    if not isinstance(card, str):
        piles.move(table, card, state.pile, state.bank)
        table.say(f"The {card.name} goes to the bank")


def _spend(table: Table, card: Face) -> int:
    piles.move(table, card, table.state.bank, table.state.discards)
    table.say(f"The Narrator spends {card.value} doom")
    return card.value


def _keys(cards: list[Face]) -> list[str]:
    return [card.id if isinstance(card, Card) else f"dialled {n}" for n, card in enumerate(cards)]


def _options(cards: list[Face]) -> list[Option]:
    return [
        Option(key, card.name, card=key if isinstance(card, Card) else "")
        for key, card in zip(_keys(cards), cards, strict=True)
    ]
