"""Pain and fear: a concentration check as they strike, and a penalty until they pass."""

from turnlight_rules.prompts import CANCEL, Option
from turnlight_rules.systems.energy.checks import passes
from turnlight_rules.systems.energy.conditions import IMMOBILISED
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.tags import tag, untag

FEELINGS = ("pain", "fear")
SHOCK = "shock"  # The errand that follows a `set`.


def worst(who: Combatant) -> int:
    return max(who.sheet.pain, who.sheet.fear)


async def call_feeling(table: Table, feeling: str) -> None:
    """The GM inflicts pain or fear, or lets it pass."""
    text = f"Whose {feeling} changes?"
    who = await table.someone(
        None, text, table.standing(), start=table.scene.struck, id=f"{feeling}_who"
    )
    assert who is not None
    hint = "The penalty to checks. 0: it has passed"
    level = await table.number(
        None, f"{who}'s {feeling}", 0, 30, 2, hint=hint, cancel="Cancel", id=feeling, about=who
    )
    if level:
        table.say(f"{who} feels {feeling} {level}")
        return await feel(table, who, feeling, level)
    setattr(who.sheet, feeling, 0)
    table.say(f"{who}'s {feeling} passes")
    return ease(table, who)


async def feel(table: Table, who: Combatant, feeling: str, level: int) -> None:
    """Nothing stacks: a lesser pain or fear is lost in the greater."""
    setattr(who.sheet, feeling, max(level, getattr(who.sheet, feeling)))
    if worst(who) > who.sheet.tally.braved:
        await concentrate(table, who)


async def face_written(table: Table, who: Combatant) -> None:
    """The GM has raised a figure on the sheet, which may be no more than a correction."""
    if worst(who) > who.sheet.tally.braved:
        roll = [Option("check", "Check")]
        text = f"{who} must concentrate"
        await table.choose(who, text, roll, done=Option(CANCEL, "Skip"), id="concentrate")
        await concentrate(table, who)


async def concentrate(table: Table, who: Combatant) -> None:
    tally = who.sheet.tally
    tally.braved = worst(who)
    feeling = "pain" if who.sheet.pain >= who.sheet.fear else "fear"
    number = table.house.concentration + worst(who)
    to = f"master the {feeling}"
    passed, why = await passes(
        table, who, "concentration", number, to=to, name="concentration", burdened=False
    )
    if passed:
        table.say(f"{who} masters the {feeling}{why}", detail=not tally.shaken)
        _steady(who)
    else:
        tally.shaken, tally.aim = True, 0
        tag(who, IMMOBILISED)
        table.say(f"{who} is immobilised by {feeling}{why}")


def ease(table: Table, who: Combatant) -> None:
    """Call this when pain or fear may have lessened, or the GM has changed the tags."""
    tally = who.sheet.tally
    tally.braved = min(tally.braved, worst(who))
    tally.shaken = tally.shaken and who.has(IMMOBILISED)
    if tally.shaken and not worst(who):
        _steady(who)
        table.say(f"{who} can act again")


def _steady(who: Combatant) -> None:
    if who.sheet.tally.shaken:
        who.sheet.tally.shaken = False
        untag(who, IMMOBILISED)
