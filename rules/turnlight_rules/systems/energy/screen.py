"""Energy as pips, engagements as brackets, and the reminders beside a name."""

from typing import Any

from msgspec.structs import replace

from turnlight_rules.prompts import Prompt
from turnlight_rules.summary import Headline, Pips, Row
from turnlight_rules.systems.energy.arms import wielded
from turnlight_rules.systems.energy.checks import burdens
from turnlight_rules.systems.energy.conditions import ENGAGED
from turnlight_rules.systems.energy.defence import walk_left
from turnlight_rules.systems.energy.effort import POOLS, left, supply, tiring
from turnlight_rules.systems.energy.engagement import opponents
from turnlight_rules.systems.energy.sheet import ABILITIES, Combatant, Fight, Table
from turnlight_rules.systems.energy.wounds import FATIGUE
from turnlight_rules.text import signed


def pips(who: Combatant) -> tuple[Pips, ...]:
    pools = zip(left(who), supply(who.sheet), ("body", "mind"), strict=False)
    return tuple(
        Pips(spare, max(spare, whole), label)
        for spare, whole, label in pools
        if spare is not None and whole is not None
    )


def headline(
    fight: Fight, who: Combatant | None, prompt: Prompt | None, plain: Headline
) -> Headline:
    if prompt and prompt.id == "defence" and plain.status:
        plain = replace(plain, status="Defend!")
    if who is None or fight.scene.level == "turns" or (prompt and prompt.kind == "sealed"):
        return plain
    return replace(plain, pips=pips(who), facts=(*plain.facts, *_facts(fight, who)))


def _facts(fight: Fight, who: Combatant) -> list[str]:
    sheet = who.sheet
    facts = [f"{why} {signed(amount)}" for amount, why in burdens(who)]
    if sheet.tally.aim:
        facts.append(f"aim +{sheet.tally.aim}")
    if sheet.tally.time != sheet.tally.physical + sheet.tally.mental:
        facts.append(f"time {left(who).time}")
    for aspect, track in FATIGUE.items():
        if (fatigue := getattr(sheet, track.field)) and not who.has(track.tag):
            limit = sheet.ability(track.limit)
            name = "fatigue" if aspect == "physical" else "mental fatigue"
            facts.append(f"{name} {fatigue}" + (f"/{limit}" if limit else ""))
    if sheet.mental_damage:
        facts.append(f"mental damage {sheet.mental_damage}")
    weapon = wielded(fight.house, who)
    if weapon.ranged and weapon.ammo is not None:
        facts.append(f"ammo {weapon.ammo}")
    if sheet.tally.walked and sheet.walk is not None:
        facts.append(f"walk {walk_left(who)} m")
    return facts


def turn_hint(table: Table, who: Combatant) -> str:
    if table.scene.level == "turns":
        return ""
    if who.sheet.tally.shaken:
        return "Immobilised until a concentration check succeeds"
    foes = [str(foe) for foe in opponents(table.fight, who) if not foe.hidden]
    hint = f"In a {who.sheet.tally.engaged_in} with {', '.join(foes)}" if foes else ""
    if aspects := tiring(who):
        return who.private(f"Over half spent: 1 {' and 1 '.join(aspects)} fatigue at Done", hint)
    return hint


def rows(fight: Fight, rows: list[Row], prompt: Prompt | None, focus: str, gm: bool) -> list[Row]:
    shown = [fight.get(row.who) for row in rows]
    numbers = [who and _engagement(fight, who, gm) for who in shown]
    drawn = []
    for at, (row, who) in enumerate(zip(rows, shown, strict=True)):
        if (number := numbers[at]) and numbers[max(0, at - 1) : at + 2].count(number) > 1:
            row = replace(row, bracket=number, tags=tuple(t for t in row.tags if t != ENGAGED))
        if who and number:
            seen = (one for one in fight.sharing(who.turn) if gm or not one.hidden)
            foes = (
                foe.name for one in seen for foe in opponents(fight, one) if gm or not foe.hidden
            )
            row = replace(row, against=", ".join(dict.fromkeys(foes)))
        if who and (gm or who.pc) and not (who.mob or row.out or fight.scene.level == "turns"):
            row = replace(row, pips=pips(who))
        drawn.append(row)
    return drawn


def _engagement(fight: Fight, who: Combatant, gm: bool) -> int | None:
    """A mob's row is bracketed if any of it that can be seen is engaged."""
    seen = (one for one in fight.sharing(who.turn) if gm or not one.hidden)
    return next(filter(None, (one.sheet.tally.engagement for one in seen)), None)


def stats(who: Combatant, sheet: dict[str, Any]) -> dict[str, Any]:
    current = {name: who.sheet.ability(name) for name in ABILITIES}
    current |= dict(zip(POOLS, left(who), strict=True)) | {"walk_left": walk_left(who)}
    known = {name: value for name, value in current.items() if value is not None}
    return {name: value for name, value in sheet.items() if name != "tally"} | known
