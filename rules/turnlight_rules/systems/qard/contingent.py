"""Step 5: passes of contingent actions, in the same order, until none is left."""

from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.qard.defences import DOING
from turnlight_rules.systems.qard.state import Combatant, Contingent, Table


def begin_pass(table: Table) -> bool:
    """False when nobody has an action left."""
    state = table.state
    able = [who for who in table.standing() if not who.has(SURPRISED)]
    for who in able:
        plan = state.plan(who)
        extra = who.sheet.contingent_actions
        if extra and state.phase == "primary" and not (plan.lost or plan.declared in DOING):
            state.own_plan(who).contingents += [Contingent() for _ in range(extra)]
        while plan.contingents and is_moot(table, who, plan.contingents[0]):
            del plan.contingents[0]
    turns = {who.turn for who in able if state.plan(who).contingents}
    places = [place for place in state.places if place.turn in turns]
    for place in places:
        place.acted, place.resumed = False, True  # The same turn goes on, so no tag runs down.
    if places:
        state.phase, state.passes = "contingent", state.passes + 1
    return bool(places)


def due(table: Table, who: Combatant) -> Contingent | None:
    """What they have in this pass."""
    waiting = table.state.plan(who).contingents
    return waiting[0] if waiting and table.state.phase == "contingent" else None


def is_moot(table: Table, who: Combatant, action: Contingent) -> bool:
    """Whether its target has fallen or left; if so, the log says that it is dropped."""
    target = table.fight.get(action.target)
    if action.target is None or (target and not table.system.is_out(target)):
        return False
    table.say(f"{who}'s {action.kind} has lost its target")
    return True
