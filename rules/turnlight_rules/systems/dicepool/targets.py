"""Choosing whom an action is for, and saying how things stand on the table."""

from collections.abc import Sequence

from turnlight_rules.prompts import DONE, Option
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


async def one(
    table: Table, who: Combatant, text: str, among: Sequence[Combatant] | None = None
) -> Combatant:
    last = table.fight.get(who.target)
    if last and table.system.is_out(last):
        who.target = None
    elif last and among is None and not table.watched:
        return last  # As the tactic would say.
    return await table.target(who, text, in_reach(table, who) if among is None else among)


async def area(table: Table, who: Combatant, text: str) -> list[Combatant]:
    among = in_reach(table, who)
    foes = [one for one in among if one.side != who.side and not table.system.is_out(one)]
    return await several(table, who, text, among, ("All foes", foes), "Fire")


async def several(
    table: Table,
    who: Combatant | None,
    text: str,
    among: Sequence[Combatant],
    usual: tuple[str, Sequence[Combatant]] = ("", ()),
    done: str = "Done",
) -> list[Combatant]:
    """Tick any number, or take a named `usual` group with one press."""
    label, group = usual[0], [one for one in usual[1] if not one.hidden]
    ticked: set[str] = set()
    key = ""
    while True:
        options = [Option(ALL, label)] if group else []
        for one in among:
            options.append(Option(str(one.id), str(one), who=one.id, checked=str(one.id) in ticked))
        finish = Option(DONE, done) if ticked else BACK_OUT
        key = await table.pick(who, text, options, start=key, done=finish)
        if key == ALL:
            ticked |= {str(one.id) for one in group}
        if key in (ALL, DONE):
            return [one for one in among if str(one.id) in ticked]
        ticked ^= {key}


async def pick_situation(table: Table, who: Combatant) -> None:
    """It holds for the next attack only; a tag on the target holds for all."""
    now = table.state.situation or Situation()
    key = ""
    while key != DONE:
        options = [
            Option("cover", "Target in cover", "−2 dice", checked=now.cover),
            Option("partial", "Partly concealed", "Ease −1", checked=now.concealment == PARTIAL),
            Option("total", "Totally concealed", "Ease −2", checked=now.concealment == TOTAL),
            Option("dice", "Range or other", f"{signed(now.dice)} dice", checked=bool(now.dice)),
        ]
        done = Option(DONE, "Done")
        key = await table.pick(who, "For the next attack", options, start=key, done=done)
        if key == "cover":
            now.cover = not now.cover
        elif key == "dice":
            text, hint = "Dice that the GM adds", "Below 0 takes dice away"
            now.dice = await table.number(who, text, -20, 20, now.dice, hint=hint)
        elif key != DONE:
            degree = PARTIAL if key == "partial" else TOTAL
            now.concealment = 0 if now.concealment == degree else degree
    table.state.situation = now
