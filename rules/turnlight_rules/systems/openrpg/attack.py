"""An exchange: steps 3 to 9 of the chapter's sequence."""

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.roster import reveal
from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.openrpg import checks, ledger
from turnlight_rules.systems.openrpg.checks import (
    Ask,
    Result,
    Terms,
    current_tier,
    modifiers,
    reminder,
)
from turnlight_rules.systems.openrpg.consequences import ATTACK, DEFENCE
from turnlight_rules.systems.openrpg.damage import record_hit, resolve_hit
from turnlight_rules.systems.openrpg.fatigue import spend
from turnlight_rules.systems.openrpg.sheet import Combatant, Fight, Table, Weapon
from turnlight_rules.systems.openrpg.weapons import (
    choose_weapon,
    effort,
    in_hand,
    skill_for,
    type_of,
)

_NO_DEFENCE = Option(DONE, "Take it")


def attack_terms(fight: Fight, who: Combatant, weapon: Weapon) -> Terms:
    advantages = [(fight.house.advantages.get(name, 0), name) for name in fight.state.advantages]
    own = modifiers(fight, who, ATTACK, skill_for(who.sheet, weapon))
    return [*own, (weapon.modifier, weapon.name), *advantages]


async def attack(table: Table, attacker: Combatant, target: Combatant) -> None:
    resolving = table.scene.level == "full"
    weapon = in_hand(attacker.sheet)
    if weapon is None:
        weapon = await choose_weapon(table, attacker) if resolving else Weapon(ATTACK)
    reveal(table, attacker)
    if weapon.ammo:
        weapon.ammo -= 1
    skill, terms = skill_for(attacker.sheet, weapon), attack_terms(table.fight, attacker, weapon)
    tier = current_tier(table.fight)
    ask = Ask(ATTACK, f"Attack {target}", target)
    blow = await checks.check(table, attacker, ask, skill, tier, terms)
    attack_entry = await ledger.consult(table, attacker, ATTACK, blow)

    guard = await _defend(table, attacker, target, weapon, blow) if blow.succeeded else None
    defence_entry = await ledger.consult(table, target, DEFENCE, guard) if guard else None

    if not blow.succeeded:
        table.say(f"{attacker} misses {target}")
    elif guard and guard.succeeded:
        table.say(f"{target} stops {attacker}'s attack")
    elif resolving:
        entry = attack_entry or defence_entry
        await resolve_hit(table, attacker, target, weapon, blow.margin, entry)
    else:
        await record_hit(table, attacker, target, attack_entry or defence_entry)

    ledger.inflict(table, target if blow.succeeded else attacker, attack_entry)
    spend(table, attacker, effort(table.house, weapon))
    if guard:
        ledger.inflict(table, attacker if guard.succeeded else target, defence_entry)
        spend(table, target, table.house.costs.defend)


async def _defend(
    table: Table, attacker: Combatant, who: Combatant, weapon: Weapon, blow: Result
) -> Result | None:
    """Their roll against their own target; None if they make no defence."""
    if who.has(SURPRISED) or table.system.is_out(who):
        table.say(f"{who} can't defend", detail=not who.has(SURPRISED))
        return None
    fight, tier, kind = table.fight, current_tier(table.fight), type_of(weapon)
    text = f"Defend against {attacker}"
    if table.scene.level != "full":
        hint = reminder(who, "", tier, modifiers(fight, who, DEFENCE))
        return await checks.told(table, who, Ask(DEFENCE, text, attacker), hint, _NO_DEFENCE)
    options, skills = [], {}
    for n, defence in enumerate(table.house.defences):
        skills[str(n)] = skill = who.sheet.skill(defence.name, *defence.skills) or defence.name
        target = checks.written_target(who, skill, tier)
        hint = "" if target is None else who.private(f"beat {target}")
        blocked = f"not against a {kind} attack" if kind in defence.not_against else ""
        options.append(Option(str(n), defence.name.capitalize(), hint, blocked))
    options.sort(key=lambda option: skills[option.key] not in who.sheet.skills)
    if blow.outcome != "critical":
        table.say(f"{attacker}'s attack is on target")
    hint = checks.warning(who, "", tier, modifiers(fight, who, DEFENCE))
    key = await table.choose(
        who, text, options, done=_NO_DEFENCE, hint=hint, id="defence", about=attacker
    )
    if key == DONE:
        return None
    skill = skills[key]
    terms = modifiers(fight, who, DEFENCE, skill)
    ask = Ask(DEFENCE, skill.capitalize(), attacker)
    return await checks.roll(table, who, ask, skill, tier, terms)
