"""Armour: one figure for the whole body or one for each location, worn down by sundering."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.openrpg.sheet import EVERYWHERE, Combatant, Sheet, Table, spelled


def armour_at(sheet: Sheet, location: str) -> int:
    if isinstance(sheet.armour, int):
        return sheet.armour
    return sheet.armour.get(spelled(location, sheet.armour) or EVERYWHERE, 0)


def as_written(sheet: Sheet) -> str:
    """To follow the word "armour"."""
    if isinstance(sheet.armour, int):
        return f" {sheet.armour}" if sheet.armour else ""
    return f" ({', '.join(f'{where} {amount}' for where, amount in sheet.armour.items())})"


def sunder(table: Table, who: Combatant, location: str, amount: int) -> None:
    sheet = who.sheet
    before = armour_at(sheet, location)
    if not (before and amount):
        return
    left = max(0, before - amount)
    if isinstance(sheet.armour, int):
        sheet.armour = left
    else:
        sheet.armour[spelled(location, sheet.armour) or location.casefold()] = left
    table.say(who.private(f"{who}'s armour falls from {before} to {left}"), detail=True)


async def sunder_by_hand(table: Table, who: Combatant) -> None:
    """One point, on the table's word."""
    location = ""
    if isinstance(who.sheet.armour, dict):
        options = [Option(row.name, row.name.capitalize()) for row in table.house.locations]
        text = f"Where is {who}'s armour sundered?"
        location = await table.pick(None, text, options, id="sunder_location", about=who)
    worn = armour_at(who.sheet, location)
    told = f"{who}'s armour is sundered"
    table.say(told if worn else who.private(f"{who} has no armour to sunder", told))
    sunder(table, who, location, 1)


async def call_sunder(table: Table) -> None:
    everyone, start = table.fight.combatants, table.scene.struck
    text = "Whose armour is sundered?"
    if who := await table.someone(None, text, everyone, start=start, id="sunder_who"):
        await sunder_by_hand(table, who)
