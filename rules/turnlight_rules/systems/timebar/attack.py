"""An attack: the offense roll, the defence against it, and what comes of the two."""

from turnlight_rules.prompts import Option
from turnlight_rules.roster import reveal
from turnlight_rules.systems.timebar import awareness, defence, ranges, shields, shooting
from turnlight_rules.systems.timebar.acting import commit
from turnlight_rules.systems.timebar.bars import time_of
from turnlight_rules.systems.timebar.costs import priced
from turnlight_rules.systems.timebar.defence import TAKE_IT, Blow
from turnlight_rules.systems.timebar.dice import Pool, add_attribute, roll, skill, sway
from turnlight_rules.systems.timebar.initiative import at_once
from turnlight_rules.systems.timebar.outcome import settle
from turnlight_rules.systems.timebar.situation import degree
from turnlight_rules.systems.timebar.state import (
    COWERING,
    FURIOUS,
    SHIELDED,
    Combatant,
    Fight,
    Repeat,
    Table,
)

ATTACKS = ("attack", "power", "wild", "guarded", "double_tap", "burst")


def options(fight: Fight, who: Combatant) -> list[Option]:
    """The attacks that the weapon in hand allows, the plain one first."""
    sheet, weapon = who.sheet, who.sheet.weapon
    missile, kneeling = weapon.missile, "cowering" if who.has(COWERING) else ""

    def option(key: str, label: str, does: str = "", blocked: str = "") -> Option:
        empty = shooting.cannot_fire(fight, who, key) if missile else ""
        return priced(fight, who, key, label, does, kneeling or blocked or empty)

    found = [option("attack", "Attack", "lowers the shield" if who.has(SHIELDED) else "")]
    if missile:
        if weapon.semi_automatic:
            found.append(option("double_tap", "Double tap", "2 rounds, +1 die"))
        if weapon.burst:
            found.append(option("burst", "Burst", "3 rounds, +2 dice"))
    else:
        feeble = "winded" if sheet.winded else "Body capacity 1" if sheet.dice("body") == 1 else ""
        found.append(option("power", "Power", "adds Body", feeble))
        found.append(option("wild", "Wild swing", "+1 and −1 die"))
    if who.has(SHIELDED):
        found.append(option("guarded", "Guarded attack", "keeps the shield up"))
    return found


async def attack(table: Table, who: Combatant, action: str, target: Combatant | None) -> None:
    state = table.state
    target = target or await table.target(who, "Attack whom?")
    who.target = table.scene.struck = target.id
    switches, state.situation = state.situation, []
    state.again = Repeat(action, target.id) if who.mob else None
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
    attacks, hint = options(table.fight, who), "If you do, you both can only evade"
    key = await table.choose(
        who, text, attacks, done=other, hint=hint, id="attack_back", about=attacker
    )
    return key if key != other.key and await commit(table, who, key) else ""


async def _swing(
    table: Table, who: Combatant, target: Combatant, action: str, switches: list[str]
) -> Blow:
    unseen, weapon = who.hidden, who.sheet.weapon
    reveal(table, who)
    blow = Blow(who, target, weapon, switches, time_of(who))
    blow.unaware = awareness.defenceless(target) or bool(degree(switches, "unaware"))
    if unseen and not blow.unaware:
        blow.unaware = not await awareness.notices(table, target)
    if within := degree(switches, "within"):
        ranges.put(table, who, target, ranges.RANGES[within])
    pool = await _pool(table, blow, action)
    who.sheet.maneuver_penalties = 0
    if table.scene.level == "full":
        blow.offense, blow.fumbled = await roll(
            table, who, f"attacks {target}", pool, "attack_roll", about=target
        )
        if not (blow.unaware or blow.fumbled):
            table.say(f"{who} attacks {target} and rolls {blow.offense}")
    else:
        table.say(f"{who} attacks {target}")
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
    if weapon.missile:
        await shooting.fire(table, who, blow.target, action, switches, pool)
    pool.disadvantage(*ranges.awkwardness(table, who, blow.target))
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
