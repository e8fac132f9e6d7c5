"""An exchange: steps 3 to 9 of the chapter's sequence."""

from turnlight_rules.roster import reveal
from turnlight_rules.systems.openrpg import checks, ledger, situation
from turnlight_rules.systems.openrpg.checks import (
    Ask,
    Term,
    Terms,
    because,
    current_tier,
    modifiers,
)
from turnlight_rules.systems.openrpg.consequences import ATTACK, DEFENCE
from turnlight_rules.systems.openrpg.damage import record_hit, resolve_hit
from turnlight_rules.systems.openrpg.defence import defend
from turnlight_rules.systems.openrpg.fatigue import spend
from turnlight_rules.systems.openrpg.sheet import Combatant, Fight, Table, Weapon
from turnlight_rules.systems.openrpg.weapons import (
    choose_weapon,
    effort,
    in_hand,
    skill_for,
)


def attack_terms(fight: Fight, who: Combatant, weapon: Weapon, target: Combatant | None) -> Terms:
    return [
        *modifiers(fight, who, ATTACK, skill_for(who.sheet, weapon)),
        Term(weapon.modifier, weapon.name, own=True),
        *situation.on_attack(fight, who, weapon, target),
    ]


async def attack(table: Table, attacker: Combatant, target: Combatant) -> None:
    resolving = table.scene.level == "full"
    weapon = in_hand(attacker.sheet)
    if weapon is None:
        weapon = await choose_weapon(table, attacker) if resolving else Weapon(ATTACK)
    reveal(table, attacker)
    if weapon.ammo:
        weapon.ammo -= 1
    skill, tier = skill_for(attacker.sheet, weapon), current_tier(table.fight, attacker, target)
    terms = attack_terms(table.fight, attacker, weapon, target)
    situation.remember(table, attacker, target)
    ask = Ask(ATTACK, f"{attacker} attacks {target}", target)
    blow = await checks.check(table, attacker, ask, skill, tier, terms)
    attack_entry = await ledger.consult(table, attacker, ATTACK, blow)

    guard = await defend(table, attacker, target, weapon, tier) if blow.succeeded else None
    defence_entry = await ledger.consult(table, target, DEFENCE, guard) if guard else None

    if not blow.succeeded:
        table.say(f"{attacker} misses {target}{because(blow.score)}")
    elif guard and guard.succeeded:
        table.say(f"{target} stops {attacker}'s attack{because(guard.score)}")
    elif resolving:
        scored = blow._replace(score=because(blow.score, guard.score if guard else ""))
        await resolve_hit(table, attacker, target, weapon, scored, attack_entry or defence_entry)
    else:
        await record_hit(table, attacker, target, weapon, attack_entry or defence_entry)

    ledger.inflict(table, target if blow.succeeded else attacker, attack_entry)
    spend(table, attacker, effort(table.house, weapon))
    if guard:
        ledger.inflict(table, attacker if guard.succeeded else target, defence_entry)
        spend(table, target, table.house.costs.defend)
