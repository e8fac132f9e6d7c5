"""The optional hit-effects rule: below zero you fight on, and each hit does something."""

from turnlight_rules.prompts import CANCEL, DONE, Option
from turnlight_rules.systems.dicepool import mecha, statuses
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.tags import tag

HIT_EFFECT = "hit effect"
NO_EFFECT = "none"
_CHOICES = (
    *(statuses.PRONE, "staggered", "stunned", "sickened", statuses.BLIND, statuses.EXHAUSTED),
    *(statuses.AFRAID, statuses.PARALYZED, "unconscious", statuses.DROPPED, statuses.DEAD),
)


async def offer(table: Table, who: Combatant) -> None:
    """After damage from the GM, which may or may not have been a hit."""
    if not table.system.is_out(who):
        text, skip = f"Was that a hit on {who}?", Option(CANCEL, "No")
        await table.choose(
            None, text, [Option("yes", "Roll effect")], done=skip, id="was_a_hit", about=who
        )
        await suffer(table, who, who, Weapon(""))


async def suffer(
    table: Table, roller: Combatant, who: Combatant, weapon: Weapon, part: str = ""
) -> None:
    sheet = who.sheet
    for _ in range(weapon.effect_rolls if table.house.hit_effects else 0):
        if table.system.is_out(who):
            return
        location = part or await mecha.locate(table, roller, who)
        if _armoured(who, location):
            sheet.broken.append(location)
            table.say(f"{who}'s {location} armour breaks, and stops the effect")
            continue
        effect = await _effect(table, roller, who, location, weapon.type.casefold())
        if effect == NO_EFFECT:
            table.say(f"{who}'s {location}: no effect")
        else:
            tag(who, effect)
            statuses.follow_through(who)
            table.say(f"{who}'s {location}: {effect}")


def _armoured(who: Combatant, location: str) -> bool:
    sheet = who.sheet
    covered = location in map(str.casefold, sheet.armored) if sheet.armored else sheet.armor > 0
    return covered and location not in map(str.casefold, sheet.broken)


async def _effect(table: Table, roller: Combatant, who: Combatant, location: str, kind: str) -> str:
    """From the house's closest table. The chapter's own are empty, so with none the GM says."""
    unit = who.sheet.unit.casefold() or ("mecha" if who.sheet.parts else "infantry")
    names = (f"{unit} {location} {kind}", f"{unit} {location}", f"{location} {kind}", location)
    for name in (*names, unit):
        if entries := table.house.effects.get(name):
            text, die = f"Effect on {who}'s {location}", f"1d{len(entries)}"
            face = await table.roll(roller, text, die, id="effect_roll", about=who)
            table.say(f"Hit effect on {who}: {face} on the {name} table", detail=True)
            return entries[face - 1].casefold()
    options = [Option(name, name) for name in _CHOICES]
    text = f"Effect of the {roller.private(kind or 'hit', 'hit')} on {who}'s {location}"
    key = await table.pick(
        None, text, options, done=Option(DONE, "No effect"), id="effect", about=who
    )
    return NO_EFFECT if key == DONE else key
