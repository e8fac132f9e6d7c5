"""A hit lands: force field first, then armour, then hit points."""

from typing import NamedTuple

from turnlight_rules.systems.dicepool import effects, mecha, wounds
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.text import Sum


class Blow(NamedTuple):
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    part: str = ""  # Where a called shot was aimed.
    score: str = ""  # " (5 against 3)"
    crowded: bool = False  # It shares the screen with the rest of a cone or blast.

    def tell(self, table: Table, whole: str, short: str) -> None:
        table.say(whole + self.score, detail=self.crowded)
        if self.crowded:
            table.say(short + self.score)


async def miss(table: Table, blow: Blow) -> None:
    if blow.weapon.splash:
        splash = Sum(blow.weapon.splash, "splash")
        await _land(table, blow._replace(part="", score=f" by splash{blow.score}"), splash)
    else:
        blow.tell(table, f"{blow.attacker} misses {blow.target}", f"{blow.target} is missed")


async def strike(table: Table, blow: Blow, margin: int) -> None:
    damage, weapon = Sum(max(1, margin), "margin" if margin else "at least"), blow.weapon
    await _land(table, blow, damage.add(max(weapon.damage, 1 - damage.total), weapon.name))


async def _land(table: Table, blow: Blow, damage: Sum) -> None:
    attacker, target, weapon = blow.attacker, blow.target, blow.weapon
    amount = _get_through(table, blow, damage)
    if not amount:
        blow.tell(table, f"{target}'s field stops {attacker}'s hit", f"{target}'s field holds")
        wounds.wake(table, target)
        return
    location, part, where = blow.part, "", str(target)
    past_zero = (target.sheet.hp or 0) < 0
    if target.sheet.parts:
        location = location or await mecha.locate(table, attacker, target)
        part, past_zero = mecha.passed_on(target, location), mecha.disabled(target, location)
        where = f"{target}'s {part}"
    blow.tell(table, f"{attacker} hits {where} for {amount}", f"{target} takes {amount}")
    wounds.wound(table, target, amount, part)
    if past_zero:
        await effects.suffer(table, attacker, target, weapon, location)


def _get_through(table: Table, blow: Blow, damage: Sum) -> int:
    target, sheet, weapon = blow.target, blow.target.sheet, blow.weapon
    absorbed = max(0, min(sheet.field - weapon.disrupt, damage.total))
    if not table.house.field_stops_all:
        absorbed = min(absorbed, damage.total - 1)
    sheet.field -= absorbed
    damage.add(-absorbed, "field")
    armor = max(0, sheet.armor - weapon.pierce)
    if armor and damage.total:
        damage.add(-armor, "armour").add(max(0, 1 - damage.total), "so that 1 gets through")
    # What the field and armour took off would tell what a foe's weapon ignores.
    working = blow.attacker.private(f"Damage to {target} is {damage.total}: {damage}")
    table.say(target.private(working), detail=True)
    return damage.total
