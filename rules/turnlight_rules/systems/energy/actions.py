"""Plays the action that was chosen, on a turn or as a reaction."""

from functools import partial

from turnlight_rules.mobs import AGAIN, NEXT_ONE
from turnlight_rules.prompts import DONE, Option, Prompt, option_for
from turnlight_rules.roster import reveal
from turnlight_rules.systems.energy import (
    arms,
    attack,
    engagement,
    movement,
    ranged,
    shock,
    size,
    teamwork,
)
from turnlight_rules.systems.energy.blow import Blow, out_of_reach
from turnlight_rules.systems.energy.conditions import helpless
from turnlight_rules.systems.energy.effort import Cost, do_something_else, pay
from turnlight_rules.systems.energy.exchange import exchange
from turnlight_rules.systems.energy.gear import Kind
from turnlight_rules.systems.energy.menu import actions
from turnlight_rules.systems.energy.sheet import Combatant, EngagementKind, Table
from turnlight_rules.systems.energy.situation import set_situation
from turnlight_rules.table import BACK_OUT

ENGAGING = ("engage", "grapple")
ATTACKS = ("attack", AGAIN, "feint", "light", "throw", "stab")
_USES: dict[str, Kind] = {"throw": "thrown", "stab": "melee"}
_NO_ACTION = ("situation", "combine", NEXT_ONE, "joint")
_NO_PART = ("situation", "combine", "together")


async def play(table: Table, who: Combatant, option: Option) -> None:
    key, warned = option.key, bool(option.blocked)
    if key not in (*ATTACKS, *_NO_ACTION, "together", "exchange"):
        aim = who.sheet.tally.aim
        do_something_else(who)
        who.sheet.tally.aim = aim if key == "aim" else 0
    match key:
        case "feint" if engagement.contested(table.fight, who) and not warned:
            foe = await table.target(who, "Feint at whom?", engagement.opponents(table.fight, who))
            await exchange(table, who, await attack.feint(table, who, foe))
        case _ if key in ATTACKS:
            await attack.resolve(table, await _declare(table, who, option))
        case "joint":
            await _act_as_team(table, who)
        case "together":
            await teamwork.attack_together(table, who, warned)
        case "engage" | "grapple" | "alone":
            await engagement.engage(table, who, _engagement_kind(table, who, key), key == "alone")
        case "exchange":
            await exchange(table, who)
        case "disengage":
            engagement.leave(who)
            table.say(f"{who} disengages")
        case "ready":
            await ranged.ready(table, who, warned)
        case "aim":
            await _mark(table, who)
            await ranged.aim(table, who, warned)
        case "walk":
            await movement.walk(table, who, warned)
        case "run" | "sprint":
            await movement.run(table, who, warned, sprint=key == "sprint")
        case "duck":
            await movement.duck(table, who, warned)
        case "weapon":
            await arms.switch(table, who)
        case "contest":
            other = await table.target(who, "Overpower whom?", id="overpower_target")
            reveal(table, who)
            await size.contest(table, who, other)
        case "steady":
            await shock.concentrate(table, who)
        case "physical" | "mental" | "time":
            await _spend(table, who, key, warned)
        case "situation":
            await set_situation(table, who)
        case "combine":
            await teamwork.combine(table, who)
    if key not in _NO_ACTION:
        teamwork.count_action(who)


async def react(table: Table, who: Combatant) -> None:
    """A raised hand: any action, paid for out of the same round's energy."""
    if table.scene.level == "turns":
        return table.say(f"{who} reacts")
    done, tally = BACK_OUT, who.sheet.tally
    while True:
        options = actions(table, who)
        key = await table.choose(who, "Your reaction", options, done=done, id="reaction")
        if key == DONE:
            tally.combination = None
            return None
        await play(table, who, next(option for option in options if option.key == key))
        if key not in _NO_ACTION:
            done = Option(DONE, "Done")  # Dice have been seen, so there is no backing out.
            if not tally.combination:
                return None


def _engagement_kind(table: Table, who: Combatant, key: str) -> EngagementKind:
    if key == "grapple":
        return "grapple"
    return "shootout" if arms.wielded(table.house, who).ranged else "melee"


async def _act_as_team(table: Table, leader: Combatant) -> None:
    """Simultaneous actions of any kind. All are chosen before the foes can respond to one."""
    parts = []
    for who in await teamwork.gather(table, leader, "Go", helpless):
        options = {one.key: one for one in actions(table, who) if one.key not in _NO_PART}
        text, done = "Your part", Option(DONE, "None")
        key = await table.choose(who, text, [*options.values()], done=done, id="team_part")
        if key != DONE:
            parts.append((who, options[key]))
    foes = [one for one in table.standing() if one.side != leader.side and not one.hidden]
    at_once = len(parts) > 1 and not await teamwork.reads_signal(table, foes)
    if at_once:
        table.say("They act as one: meeting more than one takes a combined action")
    blows = []
    for who, option in parts:
        if option.key not in ATTACKS:
            await play(table, who, option)
        else:
            blows += await _declare(table, who, option)
    await attack.resolve(table, blows, at_once=at_once)
    for who in {blow.attacker.id: blow.attacker for blow in blows}.values():
        teamwork.count_action(who)


async def _target(table: Table, who: Combatant) -> Combatant:
    barred = partial(out_of_reach, table.fight, who)
    last = None if table.watched else table.fight.get(who.target)
    if last and not (table.system.is_out(last) or barred(last)):
        return last  # As the tactic would say.
    return await table.target(who, "Attack whom?", blocked=barred)


async def _mark(table: Table, who: Combatant) -> None:
    """Whom they aim at. The hidden aren't asked: the list would show that somebody is there."""
    foes = [one for one in table.standing() if one.side != who.side]
    options = [option_for(one, blocked=out_of_reach(table.fight, who, one)) for one in foes]
    prompt = Prompt("pick", who.id, "Aim at whom?", "", options, BACK_OUT, str(who.target))
    prompt.id = "aim_target"
    if foes and not who.hidden:
        who.target = int(await table.ask_if_brisk(prompt, 0)) or who.target


async def _declare(table: Table, who: Combatant, option: Option) -> list[Blow]:
    target = table.fight.get(option.who) or await _target(table, who)
    who.target = table.scene.struck = target.id
    power = None
    if option.key == "light":
        most = max(1, (await arms.known_weapon(table, who)).power or 0)
        hint = "Each point costs 1 physical energy"
        high = most if who.pc else 100
        text = "The blow's power"
        power = min(
            most, await table.number(who, text, 1, high, 1, hint=hint, id="power", about=target)
        )
    warned = bool(option.blocked)
    use = _USES.get(option.key)
    blows = await attack.declare(table, who, target, warned=warned, use=use, power=power)
    if blows and option.key == "feint":
        blows[0].modifiers.append(await attack.feint(table, who, blows[0].target))
    return blows


async def _spend(table: Table, who: Combatant, pool: str, warned: bool) -> None:
    """The cost of anything that the chapter leaves to the GM, such as a spell or a climb."""
    what = "time" if pool == "time" else f"{pool} energy"
    text = f"Spend {what}"
    amount = await table.number(who, text, 1, 1000, 1, cancel="Cancel", id=f"spend.{pool}")
    if await pay(table, who, Cost(**{pool: amount}), "act", warned=warned):
        table.say(f"{who} spends {amount} {what}")
