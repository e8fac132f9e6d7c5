"""Spending and refilling limited uses."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.classic.sheet import Combatant, Counter, Table
from turnlight_rules.table import BACK_OUT

REACTION = "reaction"  # A counter of this name is spent by reacting.


def lacks(who: Combatant, name: str, cost: int = 1) -> str:
    counter = who.sheet.counter(name)
    return f"no {counter.name} left" if counter and (counter.left or 0) < cost else ""


def spend(table: Table, who: Combatant, name: str, cost: int = 1) -> None:
    if counter := who.sheet.counter(name):
        counter.left = max(0, (counter.left or 0) - cost)
        table.say(who.private(f"{who}'s {counter.name}: {counter.left} left"), detail=True)


def refill(table: Table, who: Combatant, *moments: str) -> None:
    for counter in who.sheet.counters:
        if counter.refill in moments and counter.left != counter.max:
            if counter.refill != "recharge":
                counter.left = counter.max
            elif (rolled := table.die(6)) >= counter.on:
                counter.left = counter.max
                table.say(who.private(f"{who}'s {counter.name} recharges, on a {rolled}"))


def settle(who: Combatant) -> None:
    for counter in who.sheet.counters:
        counter.left = counter.max if counter.left is None else min(counter.left, counter.max)


async def use(table: Table, who: Combatant, among: list[Counter]) -> Counter:
    """Spend one for something that the table plays out itself, such as a spell."""
    options = [
        Option(
            f"use {n}", one.name.capitalize(), who.private(f"{one.left} left"), lacks(who, one.name)
        )
        for n, one in enumerate(among)
    ]
    key = await table.pick(
        who, "Use what?", options, done=BACK_OUT, private=not who.pc, id="counter"
    )
    counter = among[int(key.removeprefix("use "))]
    spend(table, who, counter.name)
    table.say(f"{who} uses {who.private(counter.name, 'a power')}")
    return counter


def off_turn(who: Combatant) -> list[Counter]:
    return [counter for counter in who.sheet.counters if counter.off_turn]
