"""The Red Ledger: what a critical or a fumble does, on either side of an exchange or on a check."""

from collections.abc import Sequence
from typing import TypeVar

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.openrpg.checks import Result
from turnlight_rules.systems.openrpg.consequences import CHECK, suffer
from turnlight_rules.systems.openrpg.fatigue import spend
from turnlight_rules.systems.openrpg.sheet import Combatant, Table
from turnlight_rules.systems.openrpg.tables import LedgerEntry, Location

TableRow = TypeVar("TableRow", Location, LedgerEntry)
IN_THE_BOOK = LedgerEntry(1, "see the Red Ledger")


async def roll_on(
    table: Table, who: Combatant, text: str, rows: Sequence[TableRow], id: str
) -> TableRow:
    """The last row's `upto` is the size of the die."""
    rolled = await table.roll(who, text, f"1d{rows[-1].upto}", id=id)
    table.say(f"{text}: {rolled} on 1d{rows[-1].upto}", detail=True)
    return next(row for row in rows if rolled <= row.upto)


async def consult(table: Table, who: Combatant, role: str, result: Result) -> LedgerEntry | None:
    """The entry for an attack, a defence or another check, if it was a critical or a fumble."""
    if not result.extreme:
        return None
    if table.house.printed_ledger:
        text = f"Red Ledger: {who}'s {role} is a {result.outcome}"
        done, hint = Option(DONE, "Go on"), "Look it up"
        await table.choose(None, text, [], done=done, hint=hint, id="ledger_look_up", about=who)
        entry = IN_THE_BOOK
    else:
        rows: list[LedgerEntry] = getattr(table.house.ledger, f"{role}_{result.outcome}")
        entry = await roll_on(
            table, who, f"Red Ledger, for {who}'s {result.outcome}", rows, "ledger_roll"
        )
    table.say(f"{who}'s {result.outcome}: {entry.text}")
    return entry


async def after_check(table: Table, who: Combatant, result: Result) -> None:
    """Nobody opposes a plain check, so its entry falls on the one who rolled."""
    inflict(table, who, await consult(table, who, CHECK, result))


def inflict(table: Table, loser: Combatant, entry: LedgerEntry | None) -> None:
    """An entry's further effects, on whoever came off worse in that roll."""
    if entry and not table.system.is_out(loser):
        if entry.effect:
            suffer(table, loser, entry.effect)
        spend(table, loser, entry.stamina)
