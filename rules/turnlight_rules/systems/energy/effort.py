"""Physical energy, mental energy and time: spending them, and the refill that ends a turn."""

from typing import NamedTuple

from turnlight_rules.prompts import Option
from turnlight_rules.systems.energy.conditions import DUCKED, SHIELD_UP, unaware
from turnlight_rules.systems.energy.sheet import Combatant, Sheet, Table
from turnlight_rules.systems.energy.wounds import FATIGUE, LIKELY_ABILITY, suffer
from turnlight_rules.tags import untag

POOLS = ("physical_energy", "mental_energy", "time")


class Cost(NamedTuple):
    physical: int = 0
    mental: int = 0
    time: int = 0  # Plain time; below zero, a time bonus.

    @property
    def total(self) -> int:
        return sum(self)

    def plus(self, other: "Cost") -> "Cost":
        return Cost(
            self.physical + other.physical, self.mental + other.mental, self.time + other.time
        )

    def __str__(self) -> str:
        parts = zip(self, self._fields, strict=True)
        return ", ".join(f"{amount} {name}" for amount, name in parts if amount > 0) or "free"


class Supply(NamedTuple):
    """Each is None while the sheet doesn't say."""

    physical: int | None
    mental: int | None
    time: int | None


def supply(sheet: Sheet) -> Supply:
    """A whole round's worth."""
    physical, mental = sheet.ability("strength"), sheet.ability("focus")
    if physical is None and mental is None:
        return Supply(None, None, None)
    return Supply(physical, mental, max(physical or 0, mental or 0))


def left(who: Combatant) -> Supply:
    """What can still be spent: energy takes time too, so neither outlasts it."""
    physical, mental, time = whole = supply(who.sheet)
    if time is None:
        return whole
    tally = who.sheet.tally
    time = 0 if unaware(who) else max(0, time - tally.time)
    return Supply(
        None if physical is None else max(0, min(time, physical - tally.physical)),
        None if mental is None else max(0, min(time, mental - tally.mental)),
        time,
    )


def lacks(who: Combatant, cost: Cost) -> str:
    """Why they can't pay, if they can't."""
    tally = who.sheet.tally
    strength, focus, time = supply(who.sheet)
    if cost.physical and strength is not None and cost.physical > strength - tally.physical:
        return f"needs {cost.physical} physical energy; {max(0, strength - tally.physical)} left"
    if cost.mental and focus is not None and cost.mental > focus - tally.mental:
        return f"needs {cost.mental} mental energy; {max(0, focus - tally.mental)} left"
    if time is not None and (needed := _time_taken(who, cost)) and needed > time - tally.time:
        return f"needs {needed} time; {max(0, time - tally.time)} left"
    return ""


def _time_taken(who: Combatant, cost: Cost) -> int:
    combination = who.sheet.tally.combination
    return max(0, cost.total - combination.longest) if combination else cost.total


async def learn(table: Table, who: Combatant, cost: Cost) -> None:
    """Ask for the abilities that this cost draws on."""
    sheet = who.sheet
    if cost.physical or (cost.time and sheet.focus is None):
        await table.stat(who, "strength", LIKELY_ABILITY, 1)
    if cost.mental:
        await table.stat(who, "focus", LIKELY_ABILITY, 1)
    take_written(sheet)


async def pay(table: Table, who: Combatant, cost: Cost, what: str, *, warned: bool) -> bool:
    """Spend it, or return False. `warned` is whether the option was blocked, and so overruled."""
    await learn(table, who, cost)
    if not warned and (reason := lacks(who, cost)):
        anyway = [Option("anyway", "Anyway", blocked=reason)]
        text = f"{who} is too spent to {what}"
        if (
            await table.choose(who, text, anyway, done=Option("stop", "Leave it"), id="overspend")
            == "stop"
        ):
            return False
    spend(table, who, cost, what)
    return True


def spend(table: Table, who: Combatant, cost: Cost, what: str) -> None:
    tally = who.sheet.tally
    time = _time_taken(who, cost)
    tally.physical += cost.physical
    tally.mental += cost.mental
    tally.time += time
    if tally.combination:
        tally.combination.longest = max(tally.combination.longest, cost.total)
    if table.watched and cost.total:
        bonus = cost.total - time - min(0, cost.time)
        told = f"{who} spends {cost} to {what}" + (f" (time bonus {bonus})" if bonus else "")
        table.say(who.private(told), detail=True)


def do_something_else(who: Combatant) -> None:
    """A raised shield, a place behind cover and an aim all last until another action."""
    who.sheet.tally.aim = 0
    untag(who, SHIELD_UP)
    untag(who, DUCKED)


def tiring(who: Combatant) -> list[str]:
    """The energies of which more than half is spent."""
    whole, tally = supply(who.sheet), who.sheet.tally
    physical = tally.physical - (0.5 if tally.spare_half else 0)
    pools = (("physical", physical, whole.physical), ("mental", tally.mental, whole.mental))
    return [aspect for aspect, spent, of in pools if of is not None and spent * 2 > of]


def would_tire(who: Combatant, cost: Cost) -> bool:
    """Whether it would take them past half of their physical energy."""
    whole, spent = supply(who.sheet).physical, who.sheet.tally.physical
    return whole is not None and 2 * spent <= whole < 2 * (spent + cost.physical)


def refill(table: Table, who: Combatant) -> None:
    sheet, tally = who.sheet, who.sheet.tally
    if table.scene.level != "turns":
        for aspect in tiring(who):
            spent = f"{getattr(tally, aspect)} of {getattr(supply(sheet), aspect)} spent"
            table.say(who.private(f"{who} takes 1 {aspect} fatigue ({spent})"))
            suffer(table, who, FATIGUE[aspect], 1)
    tally.physical = tally.mental = tally.time = tally.walked = 0
    tally.combination, tally.spare_half = None, False
    sheet.physical_energy = sheet.mental_energy = sheet.time = None


def take_written(sheet: Sheet) -> None:
    """Count a figure written as "what is left" as so much spent, once the whole is known."""
    whole, tally = supply(sheet), sheet.tally
    if whole.time is None:
        return
    for aspect, of in (("physical", whole.physical), ("mental", whole.mental)):
        written = getattr(sheet, f"{aspect}_energy")
        if written is not None and of is not None:
            more = of - written - getattr(tally, aspect)
            setattr(tally, aspect, of - written)
            tally.time = min(max(0, tally.time + more), whole.time - written)
            setattr(sheet, f"{aspect}_energy", None)
    if sheet.time is not None:
        tally.time, sheet.time = whole.time - sheet.time, None
