"""A tie that Reflexes and Wits don't break is the GM's to settle, when it first comes up."""

from turnlight_rules.order import Place
from turnlight_rules.prompts import CANCEL, DONE, Option, option_for
from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.openrpg.sheet import Combatant, Table

TIE = "tie"  # An errand, so that `next` and `act` can pass it by.


def notice(table: Table) -> None:
    """As a turn begins. Among NPCs alone, the order of the listing is the GM's word already."""
    state, tied = table.state, _tied(table)
    unsettled = [who.turn for _, who in tied if who.turn not in state.settled]
    if unsettled and any(who.pc for _, who in tied):
        state.settled += unsettled
        table.send(TIE)


async def settle(table: Table) -> None:
    state, tied = table.state, _tied(table)
    left, order = {str(who.id): (place, who) for place, who in tied}, list[Place]()
    while len(left) > 1:
        options = [option_for(who, who.turn_name) for _, who in left.values()]
        text, done = ("Who goes next?", DONE) if order else ("A tie: who goes first?", CANCEL)
        id = "tie_next" if order else "tie_first"
        key = await table.pick(None, text, options, done=Option(done, "As listed"), id=id)
        if key == DONE:
            break
        order.append(left.pop(key)[0])
    if not order:
        return
    order += [place for place, _ in left.values()]
    slots = [(state.places.index(place), place.rank) for place, _ in tied]
    for place, (at, rank) in zip(order, slots, strict=True):
        state.places[at], place.moved = place, rank
    if (first := tied[0][0]) is not order[0]:
        first.acted, first.resumed, state.active = False, True, None
    table.say("The GM settles the tie")


def _tied(table: Table) -> list[tuple[Place, Combatant]]:
    """The turn that has just begun and those that tie with it, or nothing.

    The hidden keep their place, and so do those at initiative 0, which means "as listed".
    """
    state, tied = table.state, []
    first = state.place(state.active)
    if first is None or not first.rated[0]:
        return []
    for place in state.places[state.places.index(first) :]:
        if place.rank[:-1] != first.rated[:-1]:
            break
        if not place.moved and (place is first or not place.acted):
            able = (who for who in table.fight.sharing(place.turn) if _in_play(table, who))
            if who := next(able, None):
                tied.append((place, who))
    return tied if len(tied) > 1 and tied[0][0] is first else []


def _in_play(table: Table, who: Combatant) -> bool:
    return not (who.hidden or who.has(SURPRISED) or table.system.is_out(who))
