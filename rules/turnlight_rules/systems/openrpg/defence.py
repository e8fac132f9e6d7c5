"""Step 6: the defender picks a defence, and rolls against their own target."""

from math import inf
from typing import NamedTuple

from turnlight_rules.prompts import DONE, Option, Prompt
from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.openrpg import checks
from turnlight_rules.systems.openrpg.checks import Ask, Result, Terms, modifiers, reminder
from turnlight_rules.systems.openrpg.consequences import DEFENCE
from turnlight_rules.systems.openrpg.sheet import Combatant, Fight, Table, Weapon
from turnlight_rules.systems.openrpg.weapons import type_of

_NO_DEFENCE = Option(DONE, "Take it")


class Guard(NamedTuple):
    """One defence, as it stands for one defender against one attack."""

    option: Option
    skill: str
    terms: Terms
    needs: float  # What the natural roll must beat; infinite where the sheet doesn't say.


def guards(fight: Fight, who: Combatant, weapon: Weapon, tier: str) -> list[Guard]:
    """Those that the sheet has come first."""
    found, kind = [], type_of(weapon)
    for n, defence in enumerate(fight.house.defences):
        skill = who.sheet.skill(defence.name, *defence.skills) or defence.name
        target = checks.written_target(who, skill, tier)
        hint = "" if target is None else who.private(f"beat {target}")
        blocked = f"not against a {kind} attack" if kind in defence.not_against else ""
        terms = modifiers(fight, who, DEFENCE, skill)
        likely = checks.likely_target(fight.house, who, skill, tier)
        needs = likely - sum(amount for amount, _ in terms) if skill in who.sheet.skills else inf
        found.append(
            Guard(Option(str(n), defence.name.capitalize(), hint, blocked), skill, terms, needs)
        )
    return sorted(found, key=lambda guard: guard.needs == inf)


def best(choices: list[Guard]) -> Guard:
    return min(choices, key=lambda guard: (bool(guard.option.blocked), guard.needs))


async def defend(
    table: Table, attacker: Combatant, who: Combatant, weapon: Weapon, tier: str
) -> Result | None:
    """Their roll; None if they make no defence."""
    if who.has(SURPRISED) or table.system.is_out(who):
        table.say(f"{who} can't defend", detail=not who.has(SURPRISED))
        return None
    fight, text = table.fight, f"Defend against {attacker}"
    if table.scene.level != "full":
        hint = reminder(who, "", tier, modifiers(fight, who, DEFENCE))
        return await checks.told(table, who, Ask(DEFENCE, text, attacker), hint, _NO_DEFENCE)
    choices = guards(fight, who, weapon, tier)
    hint = checks.warning(who, "", tier, modifiers(fight, who, DEFENCE))
    options, usual = [guard.option for guard in choices], best(choices).option.key
    prompt = Prompt("choice", who.id, text, hint, options, _NO_DEFENCE, usual, id="defence")
    key = await table.ask(prompt, about=attacker)
    guard = next((guard for guard in choices if guard.option.key == key), None)
    if guard is None:
        return None
    name = guard.option.label
    ask = Ask(DEFENCE, f"{who.private(name, 'Defence')} against {attacker}", attacker)
    result = await checks.roll(table, who, ask, guard.skill, tier, guard.terms)
    return result._replace(score=f"{who.private(name.lower(), 'defence')} {result.score}")
