"""Skill checks, with the penalties that follow a combatant everywhere."""

from collections.abc import Iterable

from turnlight_rules.dice import read_dice
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.text import Sum

Modifiers = Iterable[tuple[int, str]]
EXTRA_ACTION = -5
# The rules call for these checks by themselves, so they never stop play to ask for the skill.
_STAND_INS = {
    "perception": "awareness",
    "insight": "awareness",
    "concentration": "willpower",
    "dexterity": "dexterity",
    "strength": "strength",
}


def known_rating(who: Combatant, skill: str) -> int:
    """Of a skill that is on the sheet, or has a stand-in."""
    skills = who.sheet.skills
    return skills[skill] if skill in skills else who.sheet.ability(_STAND_INS[skill]) or 0


async def rating(table: Table, who: Combatant, skill: str) -> int:
    if skill not in who.sheet.skills and skill not in _STAND_INS:
        who.sheet.skills[skill] = await table.number(
            who, f"{who}'s {skill} skill?", -20, 100, 3, id=f"stat.skills.{skill}"
        )
    return known_rating(who, skill)


def burdens(who: Combatant) -> list[tuple[int, str]]:
    """Only the greatest pain or fear counts."""
    sheet, found = who.sheet, []
    if sheet.pain or sheet.fear:
        found.append((-sheet.pain, "pain") if sheet.pain >= sheet.fear else (-sheet.fear, "fear"))
    if combination := sheet.tally.combination:
        found.append((EXTRA_ACTION * (combination.actions - 1), "combined"))
    return found


async def check(
    table: Table,
    who: Combatant,
    skill: str,
    modifiers: Modifiers = (),
    *,
    id: str,
    about: Combatant | None = None,
    fewer_dice: int = 0,
    burdened: bool = True,
    against: str = "",
) -> int:
    """Roll, and log the arithmetic."""
    bonus = await rating(table, who, skill)
    dice = table.house.check_dice
    combination = who.sheet.tally.combination
    if burdened and combination and combination.hard:
        fewer_dice += combination.actions - 1
    if fewer_dice:
        pool = read_dice(dice)
        dice = f"{max(0, pool.number - fewer_dice)}d{pool.sides}"
        dice += f"{pool.bonus:+}" if pool.bonus else ""
    text = f"{skill.capitalize()} check"
    rolled = await table.roll(who, text, dice, "The dice alone", id=id, about=about)
    total = Sum(rolled, f"on {dice}").add(bonus, skill)
    for amount, why in (*modifiers, *(burdens(who) if burdened else ())):
        total.add(amount, why)
    if table.watched:
        figures = who.private(f": {total.total} ({total})")
        table.say(f"{who} checks {skill}{against}{figures}", detail=True)
    return total.total


async def passes(
    table: Table,
    who: Combatant,
    skill: str,
    number: int,
    question: str,
    *,
    name: str,
    burdened: bool = True,
) -> bool:
    """Reach a number: rolled at the full level, else the table says."""
    needs = who.private(f" against {number}")
    if table.scene.level != "full":
        hint = f"{skill.capitalize()} check{needs}"
        return await table.confirm(who, question, hint=hint, id=f"{name}_outcome")
    total = await check(table, who, skill, burdened=burdened, against=needs, id=f"{name}_roll")
    return total >= number


def listed(modifiers: Modifiers) -> str:
    """For a table that rolls by itself: "−4 range, −5 kneeling"."""
    total = Sum()
    for amount, why in modifiers:
        total.add(amount, why)
    return str(total)
