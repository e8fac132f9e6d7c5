"""An attack: the offense roll, the defence against it, and what comes of the two."""

from functools import partial

from turnlight_rules.prompts import Option
from turnlight_rules.roster import reveal
from turnlight_rules.systems.timebar import awareness, defence, ranges, shields, shooting, situation
from turnlight_rules.systems.timebar.acting import commit
from turnlight_rules.systems.timebar.bars import time_of
from turnlight_rules.systems.timebar.costs import lose_aim, priced
from turnlight_rules.systems.timebar.defence import TAKE_IT, Blow
from turnlight_rules.systems.timebar.dice import Pool, add_attribute, roll, skill, sway
from turnlight_rules.systems.timebar.initiative import at_once
from turnlight_rules.systems.timebar.outcome import settle
from turnlight_rules.systems.timebar.situation import degree
from turnlight_rules.systems.timebar.state import (
    COWERING,
    FURIOUS,
    SHIELDED,
    UNAWARE,
    Combatant,
    Fight,
    Repeat,
    Table,
)
from turnlight_rules.tags import untag

ATTACKS = ("attack", "power", "wild", "guarded", "double_tap", "burst", "throw")


def options(fight: Fight, who: Combatant) -> list[Option]:
    """The attacks that the weapon in hand allows, the plain one first."""
    weapon, option = who.sheet.weapon, partial(_option, fight, who)
    found = [option("attack", "Attack", "lowers the shield" if who.has(SHIELDED) else "")]
    if weapon.missile:
        if weapon.semi_automatic:
            found.append(option("double_tap", "Double tap", "2 rounds, +1 die"))
        if weapon.burst:
            found.append(option("burst", "Burst", "3 rounds, +2 dice"))
    else:
        found.append(_power(fight, who))
        found.append(option("wild", "Wild swing", "+1 and −1 die"))
    if who.has(SHIELDED):
        found.append(option("guarded", "Guarded attack", "keeps the shield up"))
    return found


def throws(fight: Fight, who: Combatant) -> list[Option]:
    """The attacks that are listed last: a melee weapon's throw, or a missile's power attack."""
    weapon = who.sheet.weapon
    if weapon.missile:
        return [_power(fight, who)] if weapon.throwable or fight.house.power_shots else []
    return [_option(fight, who, "throw", "Throw", "it leaves the hand")] if weapon.throwable else []


def _option(
    fight: Fight, who: Combatant, key: str, label: str, does: str = "", blocked: str = ""
) -> Option:
    kneeling = "cowering" if who.has(COWERING) else ""
    empty = shooting.cannot_fire(fight, who, key) if who.sheet.weapon.missile else ""
    return priced(fight, who, key, label, does, kneeling or blocked or empty)


def _power(fight: Fight, who: Combatant) -> Option:
    sheet = who.sheet
    feeble = "winded" if sheet.winded else "Body capacity 1" if sheet.dice("body") == 1 else ""
    return _option(fight, who, "power", "Power", "adds Body", feeble)


async def attack(table: Table, who: Combatant, action: str, target: Combatant | None) -> None:
    """Every attack goes this way: a plain one, a mob's repeat and a reply, at every level."""
    state = table.state
    target = target or await table.target(who, "Attack whom?")
    who.target = table.scene.struck = target.id
    switches, state.situation = state.situation, []
    situation.remember(table, who, target, switches)
    state.again = Repeat(action, target.id, switches) if who.mob else None
    if not await commit(table, who, action):
        return
    reply = await _reply(table, target, who)
    blows = [await _swing(table, who, target, action, switches)]
    if reply:
        blows.append(await _swing(table, target, who, reply, []))
    for blow in blows:
        await _defend(table, blow, at_once=bool(reply))
    for blow in blows:
        await settle(table, blow)


async def _reply(table: Table, who: Combatant, attacker: Combatant) -> str:
    """The attack that one who acts at the same moment makes in return, if any."""
    if attacker.hidden or not at_once(table.fight, attacker, who):
        return ""
    text, other = f"You act at once with {attacker}. Attack back?", Option("no", "No")
    attacks = options(table.fight, who) + throws(table.fight, who)
    hint = "If you do, you both can only evade"
    key = await table.choose(
        who, text, attacks, done=other, hint=hint, id="attack_back", about=attacker
    )
    return key if key != other.key and await commit(table, who, key) else ""


async def _swing(
    table: Table, who: Combatant, target: Combatant, action: str, switches: list[str]
) -> Blow:
    unseen, weapon = who.hidden, who.sheet.weapon
    reveal(table, who)
    missile = weapon.missile or action == "throw"
    switches = await situation.for_attack(table, who, target, switches, missile=missile)
    blow = Blow(who, target, weapon, missile, switches, time_of(who))
    blow.unaware = awareness.defenceless(target) or bool(degree(switches, "unaware"))
    if unseen and not blow.unaware:
        blow.unaware = not await awareness.notices(table, target)
    untag(target, UNAWARE)  # The attacker is known from now on.
    if within := degree(switches, "within"):
        ranges.put(table, who, target, ranges.RANGES[within])
    pool = await _pool(table, blow, action)
    who.sheet.maneuver_penalties = 0
    if table.scene.level == "full":
        blow.offense, blow.fumbled = await roll(
            table, who, f"attacks {target}", pool, "attack_roll", about=target
        )
        table.say(f"{who} attacks {target}: {blow.offense}", detail=True)
    else:
        table.say(f"{who} attacks {target}", detail=True)
        blow.remind(table, who, pool)
    return blow


async def _pool(table: Table, blow: Blow, action: str) -> Pool:
    who, weapon, switches = blow.attacker, blow.weapon, blow.switches
    used = await skill(table, who, weapon.skill or weapon.name)
    pool = Pool(used.dice, used.level).add(weapon.strike, "strike")
    if action == "power":
        await add_attribute(table, who, pool, "body", capacity=True)
    if action == "wild":
        pool.advantage(1, "wild").disadvantage(1, "wild")
    awkward = ranges.awkwardness(table.fight, who, blow.target)  # While it is still in hand.
    if blow.missile:
        await shooting.fire(table, who, blow.target, action, switches, pool)
    else:
        lose_aim(table, who, "a melee attack")
    pool.disadvantage(*awkward)
    pool.disadvantage(shields.hindrance(table, who, keep=action == "guarded"), "own shield")
    pool.disadvantage(degree(switches, "range"), "range")
    pool.disadvantage(degree(switches, "flanked"), "position")
    pool.disadvantage(degree(switches, "disadvantage"), "situation")
    pool.advantage(degree(switches, "advantage"), "situation")
    pool.advantage(who.sheet.adrenaline if who.has(FURIOUS) else 0, "adrenaline")
    return sway(table, who, pool, "attack")


async def _defend(table: Table, blow: Blow, *, at_once: bool) -> None:
    if blow.unaware or blow.fumbled:
        return
    blow.defence = await defence.choose(table, blow, at_once=at_once)
    if blow.defence == TAKE_IT.key:
        return
    pool = await defence.make(table, blow)
    if blow.offense is not None:
        doing = f"{defence.VERBS[blow.defence]} {blow.attacker}"
        rolled = await roll(table, blow.target, doing, pool, "defence_roll", about=blow.attacker)
        blow.defended = rolled.total
    else:
        blow.remind(table, blow.target, pool)


async def feint(table: Table, who: Combatant) -> None:
    target = await table.target(who, "Feint at whom?", id="feint_target")
    if await commit(table, who, "feint"):
        reveal(table, who)
        target.sheet.maneuver_penalties += table.house.feint
        table.say(f"{who} feints: {target} is off balance")
