"""The optional hit-effects rule: below zero you fight on, and each hit does something."""

from collections.abc import Sequence

from turnlight_rules.prompts import CANCEL, DONE, Option
from turnlight_rules.systems.dicepool import mecha, statuses
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import (
    AFRAID,
    BLIND,
    DEAD,
    DROPPED,
    EXHAUSTED,
    LAMED,
    PARALYZED,
    PRONE,
    RATTLED,
    UNCONSCIOUS,
    WEAK_ARM,
)
from turnlight_rules.tags import tag

HIT_EFFECT = "hit effect"
NO_EFFECT, ROLL = "none", "roll"
_CHOICES = (
    *(PRONE, "staggered", "stunned", "sickened", BLIND, EXHAUSTED),
    *(AFRAID, PARALYZED, UNCONSCIOUS, DROPPED, DEAD),
)
# A d6 each. The chapter's tables are empty, so these are our own.
_TABLES = {
    "infantry": {
        "head": (NO_EFFECT, RATTLED, RATTLED, BLIND, UNCONSCIOUS, DROPPED),
        "arms": (NO_EFFECT, NO_EFFECT, RATTLED, WEAK_ARM, WEAK_ARM, WEAK_ARM),
        "torso": (NO_EFFECT, PRONE, RATTLED, EXHAUSTED, EXHAUSTED, DROPPED),
        "legs": (NO_EFFECT, NO_EFFECT, PRONE, PRONE, LAMED, LAMED),
    },
    "mecha": {
        "head": (NO_EFFECT, NO_EFFECT, RATTLED, RATTLED, BLIND, BLIND),
        "arms": (NO_EFFECT, NO_EFFECT, NO_EFFECT, RATTLED, WEAK_ARM, WEAK_ARM),
        "torso": (NO_EFFECT, NO_EFFECT, RATTLED, EXHAUSTED, EXHAUSTED, PARALYZED),
        "legs": (NO_EFFECT, NO_EFFECT, NO_EFFECT, PRONE, PRONE, LAMED),
    },
}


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
    """From the house's closest table. With none, the GM picks, or has one of ours rolled."""
    body = "mecha" if who.sheet.parts else "infantry"
    unit = who.sheet.unit.casefold() or body
    names = (f"{unit} {location} {kind}", f"{unit} {location}", f"{location} {kind}", location)
    for name in (*names, unit):
        if entries := table.house.effects.get(name):
            return await _roll(table, roller, who, location, name, entries)
    options = [*(Option(name, name) for name in _CHOICES), Option(ROLL, "Roll for it")]
    text = f"Effect of the {roller.private(kind or 'hit', 'hit')} on {who}'s {location}"
    key = await table.pick(
        None, text, options, done=Option(DONE, "No effect"), id="effect", about=who
    )
    if key == ROLL:
        row = location if location in _TABLES[body] else "torso"
        return await _roll(table, roller, who, location, f"{body} {row}", _TABLES[body][row])
    return NO_EFFECT if key == DONE else key


async def _roll(
    table: Table,
    roller: Combatant,
    who: Combatant,
    location: str,
    name: str,
    entries: Sequence[str],
) -> str:
    text, die = f"Effect on {who}'s {location}", f"1d{len(entries)}"
    face = await table.roll(roller, text, die, id="effect_roll", about=who)
    table.say(
        f"Hit effect on {who}: {face} on the {who.private(name, location)} table", detail=True
    )
    return entries[face - 1].casefold()
