"""A PC's hand: its size, and choosing from it in a peek."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.qard import piles
from turnlight_rules.systems.qard.deck import Ability, Card
from turnlight_rules.systems.qard.sheet import House, Sheet
from turnlight_rules.systems.qard.state import Combatant, Face, Fight, Table, holds_cards


def is_dealt(fight: Fight, who: Combatant) -> bool:
    """Whether the device holds their cards, and so can play them."""
    return holds_cards(who) and not fight.state.real


def size_hand(sheet: Sheet, house: House, edited: str = "") -> None:
    """Make Edge, the hand and the full hand agree, on a new sheet or after a change."""
    full = None if sheet.edge is None else sheet.edge + house.hand_over_edge
    if sheet.max_hand is None:
        sheet.max_hand = sheet.hand or full
    if sheet.hand is None or (edited == "max_hand" and sheet.hand > (sheet.max_hand or 0)):
        sheet.hand = sheet.max_hand
    if sheet.hand is not None:
        sheet.max_hand = max(sheet.hand, sheet.max_hand or 0)


async def learn_edge(table: Table, who: Combatant) -> int:
    """Their Edge, asked for if need be. With it they have a hand."""
    sheet = who.sheet
    if sheet.edge is None:
        likely = sheet.max_hand - table.house.hand_over_edge if sheet.max_hand else 2
        await table.stat(who, "edge", likely, high=10)
        table.system.edited(table, who, "edge")
    return sheet.edge or 0


async def from_hand(
    table: Table,
    who: Combatant,
    text: str,
    hint: str,
    id: str,
    done: Option,
    others: Sequence[Option] = (),
    trump: Ability | None = None,
) -> Face | str:
    """A card of a hand that the device dealt, or the key of another option."""
    hand = piles.faces(table.fight, piles.hand_of(table, who))
    cards = {card.id: card for card in hand if isinstance(card, Card)}
    options = [
        Option(card.id, card.name, _use(who, card, trump), card=card.id)
        for card in sorted(cards.values(), key=lambda card: -card.value)
    ]
    key = await table.pick(
        who, text, [*options, *others], done=done, hint=hint, private=True, id=id
    )
    return cards.get(key, key)


async def look(table: Table, who: Combatant) -> None:
    await learn_edge(table, who)
    await from_hand(table, who, "Your hand", "", "hand", Option(DONE, "Close"))


def _use(who: Combatant, card: Card, trump: Ability | None) -> str:
    if trump is None:
        return ""
    under_edge = card.value <= (who.sheet.edge or 0)
    uses = {"trump": card.suit == trump, "edge": under_edge, "to the bank": card.suit == "doom"}
    return ", ".join(use for use, applies in uses.items() if applies)
