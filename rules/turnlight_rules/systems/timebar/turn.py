"""One offense: a single action, after any number of things that cost no time."""

from collections.abc import Awaitable, Callable

from turnlight_rules.mobs import AGAIN
from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.timebar import (
    attack,
    initiative,
    menu,
    movement,
    offense,
    ranges,
    shields,
    shooting,
    situation,
    waves,
)
from turnlight_rules.systems.timebar.acting import commit, spend
from turnlight_rules.systems.timebar.bars import concede, due, exact, in_seconds, time_of
from turnlight_rules.systems.timebar.costs import ask_seconds, next_bar, pay, priced, waiting_time
from turnlight_rules.systems.timebar.dice import against, check, roll
from turnlight_rules.systems.timebar.state import FURIOUS, READY, Combatant, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag


async def take(table: Table, who: Combatant) -> None:
    fight = table.fight
    hint = menu.reminders(fight, who) if table.watched else ""
    key = await table.turn(who, menu.options(table, who), hint)
    if key == DONE:
        await _wait(table, who)
    elif key == "ready":
        initiative.ready(table, who)
    elif key in menu.PLAIN or (key == "power" and table.scene.level == "turns"):
        await _plain(table, who, key)
    elif key in attack.ATTACKS:
        await attack.attack(table, who, key, None)
    elif key == AGAIN and (last := table.state.again):
        table.state.situation = situation.repeated(last.switches, table.state.situation)
        await attack.attack(table, who, last.action, fight.get(last.target))
    else:
        await _do(table, who, key)


async def _do(table: Table, who: Combatant, key: str) -> None:
    if key in _ACTIONS:
        await _ACTIONS[key](table, who)
    elif key.startswith(ranges.WON_STEP):
        if winner := table.fight.get(int(key.partition(".")[2])):
            ranges.take_won_step(table, winner)
    elif loser := ranges.beaten(table.fight, who):
        ranges.take_step(table, who, loser, key)


async def _plain(table: Table, who: Combatant, key: str) -> None:
    """An action of which the device keeps only the time. At `turns`, a mob takes it together."""
    together = table.scene.level == "turns"
    cost, start = None, time_of(who)
    if key == "other":
        cost = await ask_seconds(
            table, who, "How long does it take?", 2, "other_time", done=BACK_OUT
        )
    if await commit(table, who, key, cost):
        table.say(
            f"{who.turn_name if together else who} acts for {in_seconds(time_of(who) - start)}"
        )
        if key in ("weapon", "power"):
            who.sheet.maneuver_penalties = 0
        if together:
            offense.hold_back(table)
            offense.end(table)


async def _other(table: Table, who: Combatant) -> None:
    await _plain(table, who, "other")


async def _delay(table: Table, who: Combatant) -> None:
    """Doing nothing takes no save."""
    await spend(table, who, "delay")
    who.sheet.maneuver_penalties = 0
    table.say(f"{who} delays")


async def _wait(table: Table, who: Combatant) -> None:
    """DONE: delay until somebody else has the shortest bar, conceding a tie with them."""
    fight = table.fight
    if not table.state.acted:
        cost, following = waiting_time(fight, who), next_bar(fight, who)
        if exact(time_of(who) + cost) == following:
            concede(fight, who.turn, following)
        for member in due(fight, who.turn):
            await spend(table, member, "delay", cost)
            member.sheet.maneuver_penalties = 0
        table.say(f"{who.turn_name} waits {in_seconds(cost)}")
    else:
        for member in offense.hold_back(table):
            table.say(f"{member} holds back until {in_seconds(time_of(member))}")
    offense.end(table)


async def _fury(table: Table, who: Combatant) -> None:
    if not await commit(table, who, "fury"):
        return
    if table.scene.level == "full":
        pool = await check(table, who, "mind")
        total = (await roll(table, who, "rolls Mind for fury", pool, "fury_roll")).total
        turned, why = total >= table.house.fury, against(who, total, table.house.fury)
    else:
        text, hint = (
            f"Does {who}'s fear turn to fury?",
            f"A Mind check, to reach {table.house.fury}",
        )
        turned, why = await table.confirm(who, text, hint=hint, id="fury_outcome"), ""
    if turned:
        tag(who, FURIOUS)
    table.say(f"{who} is furious{why}" if turned else f"{who} can't turn fear to fury{why}")


async def react(table: Table, who: Combatant) -> None:
    """A raised hand: the readied action, something free, or a defence that the table settled."""
    fight = table.fight
    if who.has(READY):
        if await initiative.trigger(table, who, offense.actor(fight)):
            offense.end(table)
        return
    options = [] if table.scene.level == "turns" else menu.free_actions(fight, who)
    options += [priced(fight, who, key, key.title()) for key in ("block", "dodge")]
    options.append(Option("parry", "Parry or evade", "a maneuver penalty"))
    key = await table.choose(who, "Your reaction", options, done=BACK_OUT, id="reaction")
    if key not in ("block", "dodge", "parry"):
        await _do(table, who, key)
        return
    if key != "parry":
        await pay(table, who, key)
    if key == "block":
        shields.hold_up(who)
    who.sheet.maneuver_penalties += 1
    table.say(f"{who} defends" if key == "parry" else f"{who} {key}s")


_ACTIONS: dict[str, Callable[[Table, Combatant], Awaitable[None]]] = {
    "situation": situation.choose,
    "passion": waves.use_passion,
    "wave": waves.restart,
    "wave_tag": waves.last_a_wave,
    "feint": attack.feint,
    "aim": shooting.aim,
    "reload": shooting.reload,
    "swap": shooting.swap,
    "retrieve": shooting.retrieve,
    "free_step": movement.free_step,
    "run": movement.run,
    "sprint": movement.sprint,
    "zone": movement.cross_zones,
    "step": ranges.step,
    "escape": ranges.escape,
    "cower": shields.cower,
    "stand": shields.stand,
    "delay": _delay,
    "fury": _fury,
    "other": _other,
}
