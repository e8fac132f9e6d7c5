"""One prompt of a turn. A mob goes member by member, and each can copy the one before."""

from turnlight_rules.mobs import AGAIN, NEXT_ONE, same_again, still_a_target
from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.dicepool import situation
from turnlight_rules.systems.dicepool.actions import perform
from turnlight_rules.systems.dicepool.menu import Menu
from turnlight_rules.systems.dicepool.state import Combatant, Deed, Table
from turnlight_rules.systems.dicepool.statuses import actions_left, reminders


async def take_action(table: Table, who: Combatant) -> bool:
    """False once they are done."""
    bare = table.scene.level == "turns"
    options = [] if bare else Menu(table.fight, who, whole=table.watched).options
    hint = " · ".join(filter(None, (reminders(who, table.house), situation.between(table, who))))
    if options and who.mob:
        _offer_mob(table, who, options)
    key = await table.turn(who, options, hint)
    if key == DONE:
        situation.turn_is_over(table, who)
        return False
    if key == AGAIN:
        await _repeat(table, who)
    elif key != NEXT_ONE:
        await _do(table, who, key)
    if who.mob and (key in (AGAIN, NEXT_ONE) or not actions_left(who, table.house)):
        _finish(table, who)
    return True


def _offer_mob(table: Table, who: Combatant, options: list[Option]) -> None:
    state = table.state
    waiting = [
        one for one in table.standing() if one.turn == who.turn and one.id not in state.finished
    ]
    if any(one is not who and not one.hidden for one in waiting):
        options.insert(2, Option(NEXT_ONE, "Next one", f"{who} is done", rare=True))
    if state.routine and not state.deeds and who.id not in state.finished:
        options[1].rare = True
        options.insert(1, same_again(who, None))


async def _do(table: Table, who: Combatant, action: str, at: Combatant | None = None) -> None:
    await perform(table, who, action, at)
    if who.mob:
        table.state.deeds.append(Deed(action, who.target))


async def _repeat(table: Table, who: Combatant) -> None:
    """As much of the last member's turn as this one is allowed. A fallen target is asked anew."""
    chosen = None
    for deed in table.state.routine:
        allowed = (option.key for option in Menu(table.fight, who).options if not option.blocked)
        if deed.action in allowed:
            at = still_a_target(table, who, deed.target) or still_a_target(table, who, chosen)
            before = who.target
            await _do(table, who, deed.action, at)
            if who.target != before:
                chosen = who.target


def _finish(table: Table, who: Combatant) -> None:
    state = table.state
    state.finish(who.id)
    state.routine, state.deeds = state.deeds or state.routine, []
