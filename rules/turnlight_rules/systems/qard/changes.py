"""Changing a declared action."""

from turnlight_rules.prompts import Option
from turnlight_rules.state import Until
from turnlight_rules.systems.qard.actions import CHALLENGING, OFF_BALANCE, Action, attempt
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.tags import tag


def change_option(table: Table, who: Combatant) -> Option:
    plan = table.state.plan(who)
    used = plan.spent or plan.guard is not None
    blocked = "the action is already used" if used else ""
    return Option("change", "Change", "a challenging Agility action", blocked)


async def change(table: Table, who: Combatant) -> bool:
    """On a success they choose afresh, a level harder. On a failure they lose the exchange."""
    action = Action("change", "tries to change action", "agility", CHALLENGING)
    passed, _, why = await attempt(table, who, action)
    plan = table.state.own_plan(who)
    plan.declared, plan.guard, plan.ward = "", None, None
    plan.changed, plan.lost, plan.spent = passed, not passed, not passed
    if passed:
        table.say(f"{who} changes action, a level harder{why}")
        return True
    table.say(f"{who} drops the ball: no action{why}")
    hint = "One level harder"
    text = f"A penalty for {who} next exchange?"
    if await table.confirm(None, text, "Off balance", "None", hint, id="off_balance", about=who):
        tag(who, OFF_BALANCE, Until(count=2))
    return False
