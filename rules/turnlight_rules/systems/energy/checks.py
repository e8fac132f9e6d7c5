"""Skill checks, with the penalties that follow a combatant everywhere."""

from collections.abc import Iterable
from typing import NamedTuple

from turnlight_rules.dice import read_dice
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.terms import Score, Term, added, against, listed
from turnlight_rules.text import secret

EXTRA_ACTION = -5
LIKELY_SKILL = 3
_PLAIN = ("melee", "thrown", "ranged")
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
            who, f"{who}'s {skill} skill?", -20, 100, LIKELY_SKILL, id=f"stat.skills.{skill}"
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


def burden_terms(who: Combatant) -> list[Term]:
    return [Term(amount, why, who.pc) for amount, why in burdens(who)]


def dice_for(table: Table, who: Combatant, fewer: int = 0, burdened: bool = True) -> str:
    combination = who.sheet.tally.combination
    if burdened and combination and combination.hard:
        fewer += combination.actions - 1
    if not fewer:
        return table.house.check_dice
    pool = read_dice(table.house.check_dice)
    return f"{max(0, pool.number - fewer)}d{pool.sides}" + (f"{pool.bonus:+}" if pool.bonus else "")


def skill_name(who: Combatant, skill: str) -> str:
    """One that is named after a foe's weapon would tell what is on their sheet."""
    return skill if skill in _PLAIN or skill in _STAND_INS else who.private(skill, "skill")


class Roll(NamedTuple):
    """The dice of a check, with all that goes into it whoever it is against."""

    shown: int
    dice: str
    skill: Term
    burdens: list[Term]


async def roll(
    table: Table,
    who: Combatant,
    skill: str,
    doing: str,
    *,
    id: str,
    about: Combatant | None = None,
    fewer_dice: int = 0,
    burdened: bool = True,
) -> Roll:
    """`doing` follows their name: "blocks Orc"."""
    bonus = Term(await rating(table, who, skill), skill)
    dice = dice_for(table, who, fewer_dice, burdened)
    shown = await table.roll(who, f"{who} {doing}", dice, "The dice alone", id=id, about=about)
    return Roll(shown, dice, bonus, burden_terms(who) if burdened else [])


def scored(table: Table, who: Combatant, rolled: Roll, doing: str, terms: Iterable[Term]) -> Score:
    """Add it up, and log the arithmetic."""
    whole, seen = added([rolled.skill, *terms, *rolled.burdens], rolled.shown, f"on {rolled.dice}")
    if table.watched:
        public = f"{seen.total} ({seen})" if who.pc else f"{rolled.shown} on {rolled.dice}"
        table.say(f"{who} {doing}: {secret(f'{whole.total} ({whole})', public)}", detail=True)
    return Score(whole.total, seen.total if who.pc else rolled.shown, not who.pc)


async def check(
    table: Table,
    who: Combatant,
    skill: str,
    doing: str,
    terms: Iterable[Term] = (),
    *,
    id: str,
    about: Combatant | None = None,
    fewer_dice: int = 0,
    burdened: bool = True,
) -> Score:
    rolled = await roll(
        table, who, skill, doing, id=id, about=about, fewer_dice=fewer_dice, burdened=burdened
    )
    return scored(table, who, rolled, doing, terms)


async def passes(
    table: Table,
    who: Combatant,
    skill: str,
    number: int,
    *,
    to: str,
    name: str,
    burdened: bool = True,
) -> tuple[bool, str]:
    """Whether they reach a number, and why. Below the full level the table says."""
    if table.scene.level != "full":
        needs = who.private(f" to reach {number}")
        hint = f"{dice_for(table, who, 0, burdened)} + {skill}{needs}"
        hint += listed(burden_terms(who) if burdened else ())
        return await table.confirm(who, f"Does {who} {to}?", hint=hint, id=f"{name}_outcome"), ""
    score = await check(table, who, skill, f"tries to {to}", burdened=burdened, id=f"{name}_roll")
    return score.total >= number, who.private(against(score, number), f" ({score.seen}+?)")
