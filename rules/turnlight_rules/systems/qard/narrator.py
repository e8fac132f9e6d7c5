"""Step 1: the Narrator's draw, and the aura that is read from it."""

from turnlight_rules.systems.qard import piles, wounds
from turnlight_rules.systems.qard.deck import Card
from turnlight_rules.systems.qard.real_cards import read_card
from turnlight_rules.systems.qard.state import Combatant, Face, Fight, Table, holds_cards


def card_of(fight: Fight) -> Face | None:
    """This exchange's draw, once it is made."""
    return next(iter(piles.faces(fight, fight.state.narrator)), None)


async def value(table: Table) -> int:
    """What NPCs add. A draw that was skipped is made when it is first needed."""
    if not table.state.narrator:
        await draw(table)
    card = card_of(table.fight)
    return card.value if card else 0


async def draw(table: Table) -> None:
    if not table.state.real:
        return draw_from_pile(table)
    piles.restock(table)
    text, hint = "The Narrator's card", "Its value, then its aura"
    card = await read_card(table, None, text, hint, "narrator_card", aura=True)
    return None if isinstance(card, str) else turn_up(table, card)


def draw_from_pile(table: Table) -> None:
    if not table.state.narrator and piles.restock(table):
        turn_up(table, piles.faces(table.fight, table.state.pile[-1:])[0])


def turn_up(table: Table, card: Face) -> None:
    put_away(table)
    piles.move(table, card, table.state.pile, table.state.narrator)
    table.say(f"The Narrator draws the {card.name}", detail=not table.state.real)
    if isinstance(card, Card) and card.event:
        table.say(f"Its event: {card.event} ({card.calling or 'any calling'})", detail=True)
    _read_aura(table, card)


def put_away(table: Table) -> None:
    table.state.discards += table.state.narrator
    table.state.narrator.clear()


def _read_aura(table: Table, card: Face) -> None:
    house, positive = table.house, card.aura == "positive"
    npcs_heal = house.npc_healing == "always" or (positive and house.npc_healing == "positive")
    drawing = []
    for who in table.fight.combatants:
        left, most = wounds.reserves(who) or (0, 0)
        if not _can_recover(table, who):
            continue
        if holds_cards(who) and positive and left < most:
            with table.wounding(who, 1, healing=True):
                table.state.regained[who.id] = wounds.recover(table, who, 1), 0
            drawing += [] if who.hidden else [str(who)]
        elif not holds_cards(who) and npcs_heal and (left < most or who.sheet.wounds):
            with table.wounding(who, card.value, healing=True):
                tallied = min(card.value, who.sheet.wounds)
                who.sheet.wounds -= tallied
                table.state.regained[who.id] = wounds.recover(table, who, card.value), tallied
            gained = sum(table.state.regained[who.id])
            table.say(f"{who} regains {who.private(gained, 'some')} Health", detail=True)
    if drawing:
        table.say(f"Positive aura: a card for {', '.join(drawing)}")


def _can_recover(table: Table, who: Combatant) -> bool:
    if table.house.aura_wakes and who.has(wounds.UNCONSCIOUS):
        return not (who.has("dead") or who.has("fled"))
    return not table.system.is_out(who)
