"""Choosing whom an action is for."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.switches import choose_several
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import DEAD, EJECTED, FLED
from turnlight_rules.table import BACK_OUT

ALL = "all"
_GONE = (DEAD, EJECTED, FLED)


def in_reach(table: Table, who: Combatant) -> list[Combatant]:
    """Standing foes first. The dropped can still be attacked."""
    present = (one for one in table.fight.combatants if not any(map(one.has, _GONE)))
    others = [one for one in present if one is not who]
    return sorted(others, key=lambda one: (one.side == who.side, table.system.is_out(one)))


async def choose(
    table: Table,
    who: Combatant,
    text: str,
    among: list[Combatant] | None = None,
    id: str = "target",
) -> Combatant:
    last = table.fight.get(who.target)
    if last and table.system.is_out(last):
        who.target = None
    elif last and among is None and not table.watched:
        return last  # As the tactic would say.
    return await table.target(who, text, in_reach(table, who) if among is None else among, id=id)


async def area(table: Table, who: Combatant, text: str, id: str) -> list[Combatant]:
    among = in_reach(table, who)
    foes = [one for one in among if one.side != who.side and not table.system.is_out(one)]
    return await several(table, who, text, among, ("All foes", foes), "Fire", id)


async def several(
    table: Table,
    who: Combatant | None,
    text: str,
    among: Sequence[Combatant],
    usual: tuple[str, Sequence[Combatant]],
    done: str,
    id: str,
) -> list[Combatant]:
    """Tick any number, or take a named `usual` group with one press."""
    label, group = usual[0], [one for one in usual[1] if not one.hidden]
    options = [Option(ALL, label)] if group else []
    options += [option_for(one) for one in among]
    ticked, key = await choose_several(
        table, who, text, options, id=id, done=Option(DONE, done), if_none=BACK_OUT
    )
    return [one for one in among if str(one.id) in ticked or (key == ALL and one in group)]
