"""Choosing whom an action is for, and saying how things stand on the table."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.switches import choose_several, situation_flips
from turnlight_rules.systems.dicepool.state import Combatant, Situation, Table
from turnlight_rules.systems.dicepool.statuses import DEAD, EJECTED, FLED, PARTIAL, TOTAL
from turnlight_rules.table import BACK_OUT
from turnlight_rules.text import signed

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


async def pick_situation(table: Table, who: Combatant) -> None:
    """It holds for the next attack only; a tag on the target holds for all."""
    now = table.state.situation or Situation()

    def options() -> list[Option]:
        return [
            Option("cover", "Target in cover", "−2 dice", checked=now.cover),
            Option("partial", "Partly concealed", "Ease −1", checked=now.concealment == PARTIAL),
            Option("total", "Totally concealed", "Ease −2", checked=now.concealment == TOTAL),
            Option("dice", "Range or other", f"{signed(now.dice)} dice", checked=bool(now.dice)),
        ]

    async for key in situation_flips(table, who, "For the next attack", options):
        if key == "cover":
            now.cover = not now.cover
        elif key == "dice":
            text, hint = "Dice that the GM adds", "Below 0 takes dice away"
            now.dice = await table.number(
                who, text, -20, 20, now.dice, hint=hint, id="situation.dice"
            )
        else:
            degree = PARTIAL if key == "partial" else TOTAL
            now.concealment = 0 if now.concealment == degree else degree
    table.state.situation = now
