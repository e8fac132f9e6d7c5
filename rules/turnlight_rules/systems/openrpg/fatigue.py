"""Actions cost stamina, and the less is left the worse every roll gets."""

from turnlight_rules.systems.openrpg.house import House
from turnlight_rules.systems.openrpg.sheet import Combatant, Sheet, Table
from turnlight_rules.systems.openrpg.tables import Tiredness

ASK_STAMINA = "stamina"


def tiredness(house: House, sheet: Sheet) -> Tiredness | None:
    """The worst stage that they have reached."""
    if sheet.stamina is None or sheet.max_stamina is None:
        return None
    reached = (row for row in house.fatigue if sheet.stamina * 100 <= row.left * sheet.max_stamina)
    return min(reached, key=lambda row: row.left, default=None)


def spend(table: Table, who: Combatant, cost: int) -> None:
    sheet = who.sheet
    if not cost or table.scene.level == "turns":
        return
    if sheet.stamina is None:
        # Where the table does the rolling, a nameless foe's stamina isn't worth a question.
        if not sheet.stamina_spent and (who.pc or table.scene.level == "full"):
            table.send(ASK_STAMINA, who)
        sheet.stamina_spent += cost
        return
    before = tiredness(table.house, sheet)
    sheet.stamina = max(0, sheet.stamina - cost)
    table.say(who.private(f"{who} spends {cost} stamina: {sheet.stamina} left"), detail=True)
    if (now := tiredness(table.house, sheet)) and now != before:
        table.say(who.private(f"{who} is {now.name}"))


def recover(sheet: Sheet, amount: int) -> None:
    if sheet.stamina is None or sheet.max_stamina is None:
        sheet.stamina_spent = max(0, sheet.stamina_spent - amount)
    else:
        sheet.stamina = min(sheet.max_stamina, sheet.stamina + amount)


def settle_stamina(sheet: Sheet, edited: str = "") -> None:
    """Make the three figures agree, on a new sheet or after the GM has set one."""
    if sheet.stamina is None and sheet.max_stamina is not None:
        sheet.stamina = max(0, sheet.max_stamina - sheet.stamina_spent)
    if sheet.stamina is None:
        return
    if sheet.max_stamina is None:
        sheet.max_stamina = sheet.stamina + sheet.stamina_spent
    elif edited == "max_stamina":
        sheet.stamina = min(sheet.stamina, sheet.max_stamina)
    sheet.max_stamina, sheet.stamina_spent = max(sheet.stamina, sheet.max_stamina), 0


async def ask_stamina(table: Table, who: Combatant) -> None:
    """Asked once, after the first effort. Skipping it leaves the tally, and no penalty."""
    if who.sheet.stamina is None:
        text, hint = f"{who}'s full stamina?", "Skip to play without fatigue"
        who.sheet.max_stamina = await table.number(
            who, text, 1, 999, 10, hint=hint, cancel="Skip", id="stat.max_stamina"
        )
        settle_stamina(who.sheet)
