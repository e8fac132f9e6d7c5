"""Wounds: an NPC loses Health, and a PC discards cards worth at least as much."""

from collections.abc import Sequence

from turnlight_rules.prompts import CANCEL, Option
from turnlight_rules.state import Errand, Wound
from turnlight_rules.systems.qard import piles
from turnlight_rules.systems.qard.hands import from_hand, size_hand
from turnlight_rules.systems.qard.real_cards import read_card, unseen
from turnlight_rules.systems.qard.sheet import Sheet
from turnlight_rules.systems.qard.state import Combatant, Face, Paid, Table, holds_cards
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import counted

UNCONSCIOUS = "unconscious"
DISCARD, ASK_HEALTH = "discard", "health"  # Errands
COUNTS = ("one", "two", "three", "four", "five")  # The keys for a discard that is only counted.


def reserves(who: Combatant) -> tuple[int, int] | None:
    """A PC's cards or an NPC's Health, and the most that they can have."""
    sheet = who.sheet
    left, most = (
        (sheet.hand, sheet.max_hand) if holds_cards(who) else (sheet.health, sheet.max_health)
    )
    return None if left is None else (left, max(left, most or 0))


def size_health(sheet: Sheet, edited: str = "") -> None:
    if edited == "health" and sheet.health is not None:
        sheet.max_health, sheet.wounds = sheet.max_health or sheet.health + sheet.wounds, 0
    if sheet.health is None or (edited == "max_health" and sheet.health > (sheet.max_health or 0)):
        sheet.health = sheet.max_health
    if sheet.health is not None:
        sheet.max_health = max(sheet.health, sheet.max_health or 0)


def wound(table: Table, who: Combatant, amount: int) -> None:
    first = amount and not who.sheet.wounds
    with table.wounding(who, amount):
        who.sheet.wounds += amount
        if holds_cards(who) and amount and table.watched:
            table.state.paid[table.scene.wounds] = Paid(who.id)
        if reserves(who):
            take_stock(table, who)
        elif first and table.scene.level != "turns":
            table.send(ASK_HEALTH, who)


def amend(table: Table, who: Combatant, wound: Wound, was: int) -> bool:
    """A PC takes back what they discarded for it, and owes the new amount afresh."""
    paid, sheet = table.state.paid.get(wound.id), who.sheet
    if paid is None or not holds_cards(who):
        return False
    owed = sheet.wounds + paid.worth - was + wound.amount
    sheet.wounds = max(0, owed)
    if regained := recover(table, who, paid.cards):
        table.say(f"{who} takes back {counted(regained, 'card')}")
    if owed < 0:
        table.say(f"Not given back: what {who} discarded for this and a later wound together")
    paid.cards = paid.worth = 0
    take_stock(table, who)
    return True


def take_stock(table: Table, who: Combatant) -> None:
    """Pay the wounds that need no choice, and ask about the rest."""
    sheet = who.sheet
    if not holds_cards(who) and sheet.health is not None:
        size_health(sheet)
        sheet.health, sheet.wounds = max(0, sheet.health - sheet.wounds), 0
    elif holds_cards(who) and sheet.hand is not None and sheet.wounds:
        piles.deal(table)
        piles.fit_hands(table)
        if _takes_every_card(table, who):
            _give_up(table, who, sheet.hand, sheet.wounds)
        elif table.scene.level != "turns":
            table.send(DISCARD, who)
    _faint(table, who)


async def discard(table: Table, who: Combatant) -> None:
    """One card towards their wounds. It is an errand of its own, so that it can be put off."""
    owed = who.sheet.wounds
    if not (owed and holds_cards(who) and who.sheet.hand):
        return
    text = f"{who} must discard {owed} or more"
    if table.state.real:
        options = [Option(CANCEL, "Later"), *_counts(table, who)]
        hint = "In face value; a tap pays too"
        card = await read_card(table, who, text, hint, "discard", options=options, start=owed)
    else:
        card = await from_hand(
            table, who, text, "In face value; not redrawn", "discard", Option(CANCEL, "Fewest")
        )
    if not isinstance(card, str):
        _pay(table, who, card)
    elif card in COUNTS:
        cards = COUNTS.index(card) + 1
        table.say(f"{who} discards {counted(cards, 'card')}")
        _give_up(table, who, cards, owed)
    take_stock(table, who)


def _counts(table: Table, who: Combatant) -> list[Option]:
    """Only how many real cards go matters. These are the numbers that could be enough."""
    return [
        Option(key, counted(cards, "card"), unlisted=True)
        for cards, key in enumerate(COUNTS[: who.sheet.hand], 1)
        if _most(table, who, cards) >= who.sheet.wounds or cards == who.sheet.hand
    ]


def discard_unasked(table: Table) -> bool:
    """The device discards for one who has left it the choice. True if there was one."""
    if table.state.real:
        return False
    for who in table.fight.combatants:
        owes = who.sheet.wounds and holds_cards(who) and who.sheet.hand
        if owes and Errand(DISCARD, who.id) not in table.scene.errands:
            while who.sheet.wounds and (hand := piles.hand_of(table, who)):
                _pay(table, who, cheapest(piles.faces(table.fight, hand), who.sheet.wounds))
            who.sheet.wounds = 0
            return True
    return False


def cheapest(hand: Sequence[Face], owed: int) -> Face:
    """The least card that is enough, else the greatest: that loses the fewest."""
    ranked = sorted(hand, key=lambda card: card.value)
    return next((card for card in ranked if card.value >= owed), ranked[-1])


def lose_cards(table: Table, who: Combatant, cards: int) -> None:
    who.sheet.hand = max(0, (who.sheet.hand or 0) - cards)
    _faint(table, who)


async def ask_health(table: Table, who: Combatant) -> None:
    """Asked once, at the first wound. Skipping it leaves the tally."""
    if reserves(who):
        return
    sheet, hint = who.sheet, "Skip to just count the wounds"
    if holds_cards(who):
        sheet.edge = await table.number(
            who, f"{who}'s edge?", 0, 10, 2, hint=hint, cancel="Skip", id="stat.edge"
        )
        size_hand(sheet, table.house)
    else:
        text = f"{who}'s full health?"
        sheet.max_health = await table.number(
            None, text, 1, 9999, 15, hint=hint, cancel="Skip", id="stat.max_health", about=who
        )
        size_health(sheet)
    piles.fit_hands(table)
    take_stock(table, who)


def recover(table: Table, who: Combatant, amount: int) -> int:
    """Give back cards or Health, up to the maximum; how many came back."""
    left, most = reserves(who) or (0, 0)
    gained = min(amount, most - left)
    if gained:
        setattr(who.sheet, "hand" if holds_cards(who) else "health", left + gained)
        piles.fit_hands(table)
        wake(table, who)
    return gained


def heal(table: Table, who: Combatant, amount: int) -> None:
    """Wounds not yet paid for go first."""
    forgiven = min(amount, who.sheet.wounds)
    with table.wounding(who, amount, healing=True):
        who.sheet.wounds -= forgiven
        gained = recover(table, who, amount - forgiven)
    drawn = holds_cards(who) and gained
    table.say(f"{who} draws {counted(gained, 'card')}" if drawn else f"{who} heals {amount}")


def wake(table: Table, who: Combatant) -> None:
    if (reserves(who) or (0, 0))[0] and untag(who, UNCONSCIOUS):
        table.say(f"{who} comes round")


def _pay(table: Table, who: Combatant, card: Face) -> None:
    piles.move(table, card, piles.hand_of(table, who), table.state.discards)
    table.say(f"{who} discards the {card.name}")
    _give_up(table, who, 1, min(card.value, who.sheet.wounds))


def _give_up(table: Table, who: Combatant, cards: int, worth: int) -> None:
    theirs = (paid for _, paid in sorted(table.state.paid.items(), reverse=True))
    if latest := next((paid for paid in theirs if paid.who == who.id), None):
        latest.cards, latest.worth = latest.cards + cards, latest.worth + worth
    who.sheet.wounds -= worth
    lose_cards(table, who, cards)
    piles.fit_hands(table)


def _takes_every_card(table: Table, who: Combatant) -> bool:
    """Whether they couldn't keep a card, even with the best hand that they might hold."""
    return _most(table, who, max(0, (who.sheet.hand or 0) - 1)) < who.sheet.wounds


def _most(table: Table, who: Combatant, cards: int) -> int:
    """The most that so many of their cards can be worth."""
    fight = table.fight
    held = unseen(fight) if table.state.real else piles.faces(fight, piles.hand_of(table, who))
    return sum(sorted((card.value for card in held), reverse=True)[:cards])


def _faint(table: Table, who: Combatant) -> None:
    if (reserves(who) or (1, 1))[0] == 0 and not table.system.is_out(who):
        tag(who, UNCONSCIOUS)
        table.say(f"{who} is unconscious")
