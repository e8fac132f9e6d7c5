"""Losing hit points, dropping, dying and getting better."""

from turnlight_rules.hitpoints import lose
from turnlight_rules.prompts import Option
from turnlight_rules.systems.dicepool import mecha
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import (
    DEAD,
    DROPPED,
    ENTRANCED,
    EXHAUSTED,
    EXPOSED,
    PRONE,
    follow_through,
)
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag, untag

ASK_STAMINA = "stamina"


def fate(who: Combatant, house: House) -> str:
    """The tag that their hit points call for, if any."""
    sheet = who.sheet
    if sheet.parts:
        return DEAD if mecha.disabled(who, mecha.cockpit(who)) else ""
    if sheet.hp is None or sheet.hp > 0:
        return ""
    if sheet.stamina is not None and sheet.hp <= -2 * sheet.stamina:
        return DEAD
    return "" if house.hit_effects else DROPPED


def wound(table: Table, who: Combatant, amount: int, part: str = "") -> None:
    """Final damage. On a mecha it goes to `part`, or else to the shell."""
    if not amount:
        return
    with table.wounding(who, amount, part):
        wake(table, who)
        if who.sheet.parts:
            mecha.damage_part(table, who, mecha.passed_on(who, part), amount)
        else:
            lose(table, who, amount)
        take_stock(table, who)


def wake(table: Table, who: Combatant) -> None:
    if untag(who, ENTRANCED):
        table.say(f"The blow ends {who}'s trance")


def take_stock(table: Table, who: Combatant) -> None:
    sheet, due = who.sheet, fate(who, table.house)
    if due and not (who.has(due) or who.has(DEAD)):
        tag(who, due)
        follow_through(who)
        table.say(f"{who} is {due}")
    # Above −2, no Stamina is low enough to kill.
    if (sheet.hp or 0) <= -2 and sheet.stamina is None and table.scene.level != "turns":
        table.send(ASK_STAMINA, who)


def reconsider(table: Table, who: Combatant) -> None:
    """The GM has set a figure. Unlike healing, a correction can take back a death."""
    due = fate(who, table.house)
    for lifted in (DEAD, DROPPED):
        if who.sheet.health() and due != lifted and untag(who, lifted):
            table.say(f"{who} is no longer {lifted}")
    mecha.steady(who)
    take_stock(table, who)


async def ask_stamina(table: Table, who: Combatant) -> None:
    if who.sheet.stamina is None and not who.has(DEAD):
        text, hint = f"{who}'s Stamina?", "Death comes at −2 × Stamina"
        who.sheet.stamina = await table.number(
            None, text, 0, 100, 3, hint=hint, cancel="Skip", id="stat.stamina", about=who
        )
        take_stock(table, who)


def heal(table: Table, who: Combatant, amount: int, part: str = "") -> None:
    if who.has(DEAD):
        table.say(f"{who} is dead, and beyond healing")
        return
    table.say(f"{who} heals {amount}")
    _mend(table, who, amount, part)


def _mend(table: Table, who: Combatant, amount: int, part: str) -> None:
    with table.wounding(who, amount, part, healing=True):
        if who.sheet.parts:
            mecha.repair(who, amount, part)
        else:
            who.sheet.regain(amount)
        if (who.sheet.hp or 0) > 0 and untag(who, DROPPED):
            table.say(f"{who} comes round")


def rest(table: Table, who: Combatant, minutes: int) -> None:
    sheet = who.sheet
    if who.has(DEAD) or not minutes:
        return
    if sheet.field < sheet.max_field:
        sheet.field = sheet.max_field
        table.say(f"{who}'s field recharges")
    if who.has(EXPOSED):
        table.say(f"{who} can't rest while exposed")
        return
    sheet.exposure = 0
    if nights := minutes // (table.house.rest_hours * 60):
        untag(who, EXHAUSTED)
        if not sheet.parts:
            heal(table, who, nights * (sheet.stamina or 1))
    if not who.has(DROPPED):
        untag(who, PRONE)


async def set_part(table: Table) -> None:
    """From MENU: damage or repair one part of a mecha."""
    machines = [who for who in table.fight.combatants if who.sheet.parts]
    text = "Which mecha?" if any(not who.hidden for who in machines) else "No mecha is in sight"
    who = await table.someone(None, text, machines, start=table.scene.struck, id="part_who")
    assert who is not None
    part = await mecha.pick_part(table, None, who)
    options = [Option("damage", "Damage"), Option("repair", "Repair")]
    text = f"{who}'s {part}"
    harm = (
        await table.choose(None, text, options, done=BACK_OUT, id="part_change", about=who)
        == "damage"
    )
    text = "Hit points"
    amount = await table.number(None, text, 1, 999, 1, cancel="Cancel", id="part_amount", about=who)
    table.say(f"{who}'s {part}: {amount} {'damage' if harm else 'repaired'}")
    (wound if harm else _mend)(table, who, amount, part)
