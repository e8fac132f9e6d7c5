"""A blow that has landed: location, severity, weapon damage, sundering, consequences."""

from collections.abc import Sequence
from typing import TypeVar

from turnlight_rules.fields import field_key
from turnlight_rules.hitpoints import reconcile, wound
from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.systems.openrpg.armour import armour_at, as_written, sunder, sunder_by_hand
from turnlight_rules.systems.openrpg.checks import Result
from turnlight_rules.systems.openrpg.consequences import assess
from turnlight_rules.systems.openrpg.ledger import IN_THE_BOOK, roll_on
from turnlight_rules.systems.openrpg.sheet import Combatant, Table, Weapon
from turnlight_rules.systems.openrpg.tables import LedgerEntry, Location, Severity
from turnlight_rules.systems.openrpg.weapons import damage_dice
from turnlight_rules.text import Sum

TableRow = TypeVar("TableRow", Location, Severity)


async def resolve_hit(
    table: Table,
    attacker: Combatant,
    target: Combatant,
    weapon: Weapon,
    roll: Result,
    entry: LedgerEntry | None,
) -> None:
    location, severity = await _place(table, attacker, target, roll.margin, entry)
    dice = await damage_dice(table, attacker, weapon)
    text, hint = f"Damage to {target}", f"A hit: {severity.name}, {location.name}{roll.score}"
    rolled = await table.roll(
        attacker, text, dice, hint, id="damage_roll", about=target, extra=True, private=True
    )
    if target.sheet.hp is None:
        await table.stat(target, "max_hp", 10, 1, 9999)
        reconcile(table, target, "max_hp")
    blow = Sum(rolled, f"on {dice}").add(severity.damage, severity.name)
    armour = armour_at(target.sheet, location.name)
    damage = max(0, blow.total - armour)
    sundering = severity.sunder + weapon.sunder if armour else 0
    how = f"{severity.name}, {location.name}{', sunders' if sundering else ''}"
    table.say(f"{attacker} hits {target} for {damage}: {how}{roll.score}")
    working = attacker.private(f": {blow}") + target.private(
        f", −{armour} armour" if armour else ""
    )
    table.say(f"Damage {damage}{working}", detail=True)
    sunder(table, target, location.name, sundering)
    wound(table, target, damage)
    await assess(table, target, damage, location.consequence, entry)


async def record_hit(
    table: Table, attacker: Combatant, target: Combatant, weapon: Weapon, entry: LedgerEntry | None
) -> None:
    """The table has worked the blow out, and says what got through."""
    hint = attacker.private(weapon.damage or "Weapon", "Weapon") + " and severity, less armour"
    hint += target.private(as_written(target.sheet))
    hint += attacker.private(f"; sunders {weapon.sunder}" if weapon.sunder else "")
    if entry and (where := ", ".join(filter(None, [entry.severity, entry.location]))):
        hint = f"Red Ledger: {where} · {hint}"
    options = [Option("sunder", "Sundered", "The armour loses a point")]
    prompt = Prompt(
        "number", attacker.id, f"Damage to {target}", hint, options, None, 4, 0, 9999, id="damage"
    )
    while isinstance(damage := await table.ask(prompt, about=target), str):
        await sunder_by_hand(table, target)
    table.say(f"{attacker} hits {target} for {damage}")
    wound(table, target, damage)
    await assess(table, target, damage, "", entry)


async def _place(
    table: Table, attacker: Combatant, target: Combatant, margin: int, entry: LedgerEntry | None
) -> tuple[Location, Severity]:
    """The ledger's word, else a roll for location, and severity by the attack's margin."""
    locations, severities = table.house.locations, table.house.severities
    if entry is IN_THE_BOOK:
        location = await _look_up(table, "location", locations)
        return location, await _look_up(table, "severity", severities)
    ladder = sorted(severities, key=lambda row: row.margin)
    by_margin = next((row for row in reversed(ladder) if margin >= row.margin), ladder[0])
    fixed = _named(locations, entry.location) if entry else None
    return (
        fixed
        or await roll_on(table, attacker, f"Where {target} is hit", locations, "hit_location"),
        (_named(severities, entry.severity) if entry else None) or by_margin,
    )


def _named(rows: Sequence[TableRow], name: str) -> TableRow | None:
    return next((row for row in rows if field_key(row.name) == field_key(name)), None)


async def _look_up(table: Table, what: str, rows: Sequence[TableRow]) -> TableRow:
    options = [Option(str(n), row.name.capitalize()) for n, row in enumerate(rows)]
    return rows[int(await table.pick(None, f"The ledger's {what}", options, id=f"ledger_{what}"))]
