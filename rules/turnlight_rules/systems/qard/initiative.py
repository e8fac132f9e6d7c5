"""Step 3: the order. By Intellect, as a team, or round the table."""

from turnlight_rules.order import Rank
from turnlight_rules.prompts import Option
from turnlight_rules.systems.qard.actions import ability
from turnlight_rules.systems.qard.sheet import Order
from turnlight_rules.systems.qard.state import Combatant, Fight, Table, holds_cards
from turnlight_rules.table import BACK_OUT

_ORDERS: dict[Order, str] = {
    "intellect": "By Intellect",
    "team": "PCs as a team",
    "pcs_first": "Round the table, NPCs after",
    "npcs_first": "Round the table, NPCs before",
}
_UNSEATED = 99
_FAR = 10**6  # Past any turn's id.


def wits(who: Combatant) -> Rank:
    """Intellect, then Agility. A sheet that has neither goes last, so nobody need be asked."""
    return [-1 if score is None else score for score in (who.sheet.intellect, who.sheet.agility)]


def rank(fight: Fight, who: Combatant, team: Rank) -> Rank:
    order = fight.house.order
    if order == "team":
        return [*(team if who.pc else wits(who)), int(who.pc), *wits(who), -who.turn]
    if order == "intellect":
        lead = (_FAR if fight.state.allies_first else -_FAR) if _is_tied_ally(fight, who) else 0
        return [*wits(who), lead - who.turn]
    leads = who.pc == (order == "pcs_first")
    return [int(who.sheet.early), int(leads), -(who.seat or _UNSEATED), -who.turn]


def _is_tied_ally(fight: Fight, who: Combatant) -> bool:
    ally = who.pc and not holds_cards(who)
    return ally and any(not one.pc and wits(one) == wits(who) for one in fight.combatants)


def toss(table: Table) -> None:
    """Two NPCs add the same card, so of equals the one listed first would always win."""
    if any(_is_tied_ally(table.fight, who) for who in table.standing()):
        table.state.allies_first = table.die(2) == 1


def team_rank(table: Table) -> Rank:
    """That of the PC with the lowest Intellect."""
    known = [who for who in table.standing() if who.pc and who.sheet.intellect is not None]
    return min(map(wits, known), default=[-1, -1])


def reorder(table: Table) -> None:
    """A place that the GM has moved stays put until its own rank changes."""
    team = team_rank(table)
    turns = table.fight.by_turn()
    for place in list(table.state.places):
        if members := turns.get(place.turn):
            table.state.rerate(place, rank(table.fight, members[0], team))


async def choose_order(table: Table) -> None:
    options = [Option(key, label) for key, label in _ORDERS.items()]
    key = await table.pick(
        None, "Initiative", options, start=table.house.order, done=BACK_OUT, id="initiative_method"
    )
    table.house.order = order = next(order for order in _ORDERS if order == key)
    if order in ("intellect", "team"):
        for who in table.standing():
            await ability(table, who, "intellect")
    table.say(f"Initiative: {_ORDERS[order]}")
    reorder(table)
    state = table.state
    if state.phase in ("draw", "intend", "declare") and (place := state.place(state.active)):
        # Nobody has acted yet, so the new order has the whole exchange.
        place.acted, place.resumed, state.active = False, True, None
