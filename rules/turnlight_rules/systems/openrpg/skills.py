"""Skill use in combat."""

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.openrpg import ledger
from turnlight_rules.systems.openrpg.checks import Ask, because, check, current_tier, modifiers
from turnlight_rules.systems.openrpg.consequences import CHECK
from turnlight_rules.systems.openrpg.fatigue import spend
from turnlight_rules.systems.openrpg.sheet import Combatant, Table
from turnlight_rules.table import BACK_OUT

_USUAL_SKILLS = ("climb", "command", "force")


async def use_skill(table: Table, who: Combatant) -> None:
    """A main action that is no attack: climbing, shouting orders, forcing a door."""
    skills = [*who.sheet.skills, *(name for name in _USUAL_SKILLS if not who.sheet.skill(name))]
    options = [Option(f"use {skill}", skill.capitalize()) for skill in skills]
    options.append(Option("other", "Something else", "Spends the action, with no roll"))
    key = await table.pick(who, "Which skill?", options, done=BACK_OUT, id="skill")
    if key in ("other", DONE):
        table.say(f"{who} acts")
    else:
        skill, tier = key.removeprefix("use "), current_tier(table.fight, who)
        terms = modifiers(table.fight, who, CHECK, skill)
        result = await check(table, who, Ask("skill", f"{who} tries {skill}"), skill, tier, terms)
        table.say(f"{who} tries {skill}: {result.outcome}{because(result.score)}")
        await ledger.after_check(table, who, result)
    spend(table, who, table.house.costs.skill)
