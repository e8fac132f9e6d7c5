"""What stands between declaring an action and doing it."""

from turnlight_rules.relations import presumed_target
from turnlight_rules.systems.timebar import initiative, offense, saves, situation
from turnlight_rules.systems.timebar.costs import pay
from turnlight_rules.systems.timebar.state import Combatant, Table, track


async def may_act(table: Table, who: Combatant) -> bool:
    """A readied foe may get in first, and then come the saves."""
    if who.turn == table.state.active and await initiative.forestalled(table, who):
        offense.end(table)
        return False
    return await saves.steady(table, who)


async def spend(table: Table, who: Combatant, action: str, cost: float | None = None) -> None:
    """Use the offense up."""
    await pay(table, who, action, cost)
    track(table, who).rooted = False
    if who.turn == table.state.active:
        table.state.acted.append(who.id)
        if table.state.situation and (target := presumed_target(table, who)):
            situation.remember(table, who, target, table.state.situation)


async def commit(table: Table, who: Combatant, action: str, cost: float | None = None) -> bool:
    """True if the action goes ahead; its time is then marked off."""
    if not await may_act(table, who):
        return False
    await spend(table, who, action, cost)
    return True
