"""How everyone plays in a simulation."""

from statistics import fmean

from turnlight_rules.dice import read_dice
from turnlight_rules.mobs import still_a_target
from turnlight_rules.prompts import DONE, Prompt, Value
from turnlight_rules.surprise import SURPRISE
from turnlight_rules.systems.openrpg import checks, defence
from turnlight_rules.systems.openrpg.armour import armour_at
from turnlight_rules.systems.openrpg.attack import attack_terms
from turnlight_rules.systems.openrpg.consequences import ATTACK
from turnlight_rules.systems.openrpg.routine import pressing
from turnlight_rules.systems.openrpg.sheet import EVERYWHERE, Combatant, Table, Weapon
from turnlight_rules.systems.openrpg.weapons import empty, in_hand, next_weapon, skill_for

TACTICS = (
    "Everyone attacks their last target, else a foe at random, with the weapon that does most to "
    "it. They make their best defence unless it is all but hopeless, and stand up if prone. Ties "
    "go by lot, and consequences by their threshold. An ambush falls on the party, unless a PC is "
    "hidden."
)
_HOPELESS = 85  # A defence that must beat this is not worth its stamina and the risk of a fumble.


def answer(table: Table, prompt: Prompt) -> Value | None:
    """None leaves it to the usual tactic."""
    who = table.fight.get(prompt.who)
    if prompt.id == SURPRISE:
        return "npc" if any(one.pc and one.hidden for one in table.standing()) else "pc"
    if prompt.id in ("tie_first", "tie_next"):
        return prompt.options[table.die(len(prompt.options)) - 1].key
    if who is None or table.system.is_out(who):
        return None
    if prompt.id == "defence":
        return DONE if _is_hopeless(table, who, table.fight.get(prompt.about)) else None
    if prompt.id == "weapon" and who.sheet.weapons:
        best = _best_weapon(table, who)
        return next_weapon(who.sheet) if best is None else str(who.sheet.weapons.index(best))
    if prompt.kind == "turn" and who.id not in table.state.finished:
        wish = "weapon" if _would_swap(table, who) else pressing(who)
        return next(
            (one.key for one in prompt.options if one.key == wish and not one.blocked), None
        )
    return None


def _is_hopeless(table: Table, who: Combatant, attacker: Combatant | None) -> bool:
    assert attacker is not None
    tier, weapon = checks.current_tier(table.fight, attacker, who), in_hand(attacker.sheet)
    guard = defence.best(defence.guards(table.fight, who, weapon or Weapon(ATTACK), tier))
    return bool(guard.option.blocked) or (
        guard.skill in who.sheet.skills and guard.needs >= _HOPELESS
    )


def _would_swap(table: Table, who: Combatant) -> bool:
    return len(who.sheet.weapons) > 1 and _best_weapon(table, who) not in (None, in_hand(who.sheet))


def _best_weapon(table: Table, who: Combatant) -> Weapon | None:
    """One whose figures are all on the sheet comes before any that would need guesses."""
    foes = (one for one in table.standing() if one.side != who.side)
    target = still_a_target(table, who, who.target) or next(foes, None)
    tier = checks.current_tier(table.fight, who, target)
    armour = armour_at(target.sheet, EVERYWHERE) if target else 0

    def worth(weapon: Weapon) -> tuple[bool, float]:
        skill, terms = skill_for(who.sheet, weapon), attack_terms(table.fight, who, weapon, target)
        needs = checks.likely_target(table.house, who, skill, tier)
        needs -= sum(term.amount for term in terms)
        chance = 100 - max(checks.FUMBLE_UP_TO, min(checks.CRITICAL_FROM - 1, needs))
        dice = read_dice(weapon.damage or "1")
        middle = (dice.low + dice.high) / 2
        through = [max(0, rolled - armour) for rolled in (dice.low, middle, middle, dice.high)]
        known = bool(weapon.damage and who.sheet.skill(skill))
        return known, chance * (fmean(through) + weapon.sunder)

    by_name = {weapon.name.casefold(): weapon for weapon in reversed(who.sheet.weapons)}
    return max(
        (one for one in reversed(by_name.values()) if not empty(one)), key=worth, default=None
    )
