"""The target of a declared attack: naming it, holding to it, and losing it."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option, Prompt, option_for
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.table import BACK_OUT


async def ask_each(table: Table, everyone: Sequence[Combatant]) -> None:
    """An NPC is asked in a peek, and whatever its plan, so that the question tells nothing."""
    if not table.house.name_targets:
        return
    for who in everyone:
        if not (foes := foes_of(table, who)):
            continue
        options = [option_for(one) for one in foes]
        text, leave, last = "Against whom?", Option(DONE, "Leave open"), str(who.target)
        key = await table.pick(
            who, text, options, start=last, done=leave, private=not who.pc, id="named_target"
        )
        for member in [who] if who.pc else table.fight.sharing(who.turn):
            table.state.own_plan(member).target = None if key == DONE else int(key)


async def take_standing(table: Table, attackers: Sequence[Combatant]) -> None:
    """The standing target is the declared one. A PC who has none names one."""
    for who in () if table.house.name_targets else attackers:
        options = [option_for(one) for one in foes_of(table, who)]
        standing = any(one.who == who.target for one in options)
        if standing or (options and who.pc and not who.hidden):
            text, leave = f"Whom will {who} attack?", Option(DONE, "Leave open")
            prompt = Prompt("pick", who.id, text, "", options, leave, str(who.target))
            prompt.id = "declared_target"
            if (key := await table.ask_if_brisk(prompt, DONE)) != DONE:
                who.target = table.state.own_plan(who).target = int(key)


def foes_of(table: Table, who: Combatant) -> list[Combatant]:
    return [one for one in table.standing() if one.side != who.side and not one.hidden]


def all_fallen(table: Table, who: Combatant) -> bool:
    """Whether they declared an attack, and every foe in sight is down."""
    seen = any(one.side != who.side and not one.hidden for one in table.fight.combatants)
    return table.state.plan(who).declared == "attack" and seen and not foes_of(table, who)


def named(table: Table, who: Combatant) -> int | None:
    """The target that their declared attack is bound to."""
    plan = table.state.plan(who)
    return plan.target if plan.declared == "attack" and table.state.phase == "primary" else None


def is_moot(table: Table, who: Combatant) -> bool:
    if (bound := named(table, who)) is None:
        return False
    target = table.fight.get(bound)
    return target is None or table.system.is_out(target)


async def choose(table: Table, who: Combatant, last: Combatant | None = None) -> Combatant:
    """Anyone; but where the house has targets named, another takes the GM's leave.

    Best play goes for `last` at a steady pace. At a brisk one, another target is a press away.
    """
    bound = table.fight.get(named(table, who))
    if bound and (bound.hidden or table.system.is_out(bound) or not table.house.name_targets):
        bound = None
    who.target = bound.id if bound else who.target
    others = sorted(table.standing(), key=lambda one: one.side == who.side)
    options = [
        option_for(one, blocked=f"{bound} was named" if bound and one is not bound else "")
        for one in others
        if one is not who
    ]
    prompt = Prompt("pick", who.id, "Attack whom?", "", options, BACK_OUT, str(who.target))
    prompt.id = "target"
    key = await (table.ask_if_brisk(prompt, str(last.id)) if last else table.ask(prompt))
    who.target = table.scene.struck = int(key)
    return next(one for one in others if one.id == who.target)
