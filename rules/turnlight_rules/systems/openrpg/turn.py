"""A turn: one main action, with movement on either side of it."""

from turnlight_rules.mobs import AGAIN, mobs_target, same_again
from turnlight_rules.prompts import DONE, Option
from turnlight_rules.relations import presumed_target
from turnlight_rules.systems.openrpg import movement
from turnlight_rules.systems.openrpg.attack import attack, attack_terms
from turnlight_rules.systems.openrpg.checks import current_tier, warning
from turnlight_rules.systems.openrpg.consequences import ATTACK
from turnlight_rules.systems.openrpg.fatigue import recover
from turnlight_rules.systems.openrpg.sheet import PRONE, Combatant, Table, Weapon
from turnlight_rules.systems.openrpg.situation import terrain
from turnlight_rules.systems.openrpg.situation_list import set_situation
from turnlight_rules.systems.openrpg.skills import use_skill
from turnlight_rules.systems.openrpg.weapons import choose_weapon, effort, empty, in_hand, skill_for

SPENT = "the main action is spent"


async def take_turn(table: Table, who: Combatant) -> bool:
    """Play one choice; true if it ends the turn."""
    key = await table.turn(who, _options(table, who), _before_attacking(table, who))
    if key == "move":
        await movement.move(table, who)
    elif key == "move_last" and (last := _went_before(table, who)):
        await movement.move(table, last)
    elif key == "stand":
        movement.stand(table, who)
    elif key == "weapon":
        table.say(f"{who} switches to {(await choose_weapon(table, who)).name}")
    elif key == "situation":
        await set_situation(table, who)
    elif key != DONE:
        await _main_action(table, who, key)
        table.state.finish(who.id)
    return key == DONE or (key == "flee" and not who.mob)


async def _main_action(table: Table, who: Combatant, key: str) -> None:
    if key == "sprint":
        await movement.sprint(table, who)
    elif key == "flee":
        await movement.flee(table, who)
    elif key == "skill":
        await use_skill(table, who)
    elif key == "breathe":
        recover(who.sheet, table.house.breather)
        table.say(f"{who} takes a breather")
    else:
        again = mobs_target(table, who) if key == AGAIN else None
        target = again or await table.target(who, "Attack whom?")
        who.target = table.state.struck = table.scene.struck = target.id
        await attack(table, who, target)


def _options(table: Table, who: Combatant) -> list[Option]:
    state, house, weapon = table.state, table.house, in_hand(who.sheet)
    spent = SPENT if who.id in state.finished else ""
    started = spent or ("fleeing takes the whole round" if who.id in state.moved else "")
    flee = Option("flee", "Flee", "The whole round", started, rare=True)
    if table.scene.level == "turns":
        return [flee]
    left = movement.hexes_left(table.fight, who)
    cost = who.private(f"{effort(house, weapon)} stamina")
    hexes = who.private(f"{left} left") if left else ""
    ground = ", ".join(terrain(table.fight))
    options = [
        Option("attack", "Attack", cost, spent or empty(weapon)),
        Option("move", "Move", hexes, "no movement is left" if left == 0 else ""),
        Option("situation", "Situation", ground or "Difficulty, cover, terrain", rare=True),
        Option("weapon", "Weapon", "Or another attack type", rare=True),
        Option("skill", "Use a skill", "The main action", spent, rare=True),
        Option("sprint", "Sprint", "Double movement, for the action", spent, rare=True),
        Option("breathe", "Breather", f"+{house.breather} stamina", spent, rare=True),
        flee,
    ]
    if who.has(PRONE):
        cost, stuck = f"{house.prone.stand} movement", movement.cannot_stand(table.fight, who)
        options.append(Option("stand", "Stand up", cost, stuck, rare=True))
    if last := mobs_target(table, who):
        options.insert(1, same_again(who, last, empty(weapon)))
    if before := _went_before(table, who):
        stuck = "no movement is left" if movement.hexes_left(table.fight, before) == 0 else ""
        options.insert(2, Option("move_last", f"Move {before}", "After acting", stuck, rare=True))
    return options


def _went_before(table: Table, who: Combatant) -> Combatant | None:
    """The member of their mob who has just acted, and may still use up its movement."""
    others = [one for one in table.state.finished if one != who.id]
    last = table.fight.get(others[-1]) if others else None
    gone = last is None or table.system.is_out(last) or (last.hidden and not who.hidden)
    return None if gone else last


def _before_attacking(table: Table, who: Combatant) -> str:
    """Steps 3 and 4: fatigue and active consequences come up before the attack."""
    if table.scene.level == "turns" or not table.watched or who.id in table.state.finished:
        return ""
    weapon, target = in_hand(who.sheet) or Weapon(ATTACK), presumed_target(table, who)
    terms, tier = (
        attack_terms(table.fight, who, weapon, target),
        current_tier(table.fight, who, target),
    )
    return warning(who, skill_for(who.sheet, weapon), tier, terms)
