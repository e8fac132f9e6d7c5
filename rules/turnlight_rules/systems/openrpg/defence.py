"""Step 6: the defender picks a defence, and rolls against their own target."""

from math import inf
from typing import NamedTuple

from turnlight_rules.prompts import DONE, Option, Prompt, Value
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
        needs = likely - sum(term.amount for term in terms) if skill in who.sheet.skills else inf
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
    choices = guards(table.fight, who, weapon, tier)
    return await (_rolled if table.scene.level == "full" else _told)(
        table, attacker, who, choices, tier
    )


async def _rolled(
    table: Table, attacker: Combatant, who: Combatant, choices: list[Guard], tier: str
) -> Result | None:
    text = f"Defend against {attacker}"
    hint = checks.warning(who, "", tier, modifiers(table.fight, who, DEFENCE))
    options, usual = [guard.option for guard in choices], best(choices).option.key
    prompt = Prompt("choice", who.id, text, hint, options, _NO_DEFENCE, usual, id="defence")
    guard = _named(choices, await table.ask(prompt, about=attacker))
    if guard is None:
        return None
    name = guard.option.label
    ask = Ask(DEFENCE, f"{who.private(name, 'Defence')} against {attacker}", attacker)
    result = await checks.roll(table, who, ask, guard.skill, tier, guard.terms)
    return result._replace(score=f"{who.private(name.lower(), 'defence')} {result.score}")


async def _told(
    table: Table, attacker: Combatant, who: Combatant, choices: list[Guard], tier: str
) -> Result | None:
    """The question has the sum for their usual defence. Naming another puts it again for that."""
    last = _named(choices, table.state.guards.get(who.id, ""))
    guard = last if last and not last.option.blocked else best(choices)
    options = [*checks.OUTCOMES, *(one.option for one in choices)]
    while True:
        text = f"{who.private(guard.option.label, 'Defend')} against {attacker}"
        hint = reminder(who, guard.skill, tier, guard.terms)
        key = await table.choose(
            who, text, options, done=_NO_DEFENCE, hint=hint, id="defence_outcome", about=attacker
        )
        if (other := _named(choices, key)) is None:
            return checks.as_told(key)
        guard, table.state.guards[who.id] = other, key


def _named(choices: list[Guard], key: Value) -> Guard | None:
    return next((guard for guard in choices if guard.option.key == key), None)
