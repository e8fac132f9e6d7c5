"""Enemies tied for time roll initiative. A readied action makes such a tie on purpose."""

from itertools import groupby

from turnlight_rules.systems.timebar import waves
from turnlight_rules.systems.timebar.bars import ROLLED, catch_up, claim_at, due, time_of
from turnlight_rules.systems.timebar.costs import lose_time
from turnlight_rules.systems.timebar.dice import Pool, roll, sway
from turnlight_rules.systems.timebar.house import look_up
from turnlight_rules.systems.timebar.state import READY, Claim, Combatant, Fight, Table
from turnlight_rules.tags import tag, untag


def owed(fight: Fight, tied: list[Combatant]) -> list[Combatant]:
    """Who has yet to roll for this tie, one for each turn. A roll would give the hidden away."""
    sides, unrolled = set(), []
    leaders: dict[int, Combatant] = {}
    for who in tied:
        if not who.hidden:
            leaders.setdefault(who.turn, who)
    for turn, who in leaders.items():
        held = claim_at(fight, turn, fight.state.now)
        if held is None or held.rolled:
            sides.add(who.side)
            unrolled += [] if held else [who]
    return unrolled if len(sides) == 2 else []


async def contest(table: Table, rollers: list[Combatant], readied: Combatant | None = None) -> None:
    fight = table.fight
    rolls = [(who, await _roll(table, who, who is readied)) for who in rollers]
    if table.house.reroll_tie:
        rolled = {(who.pc, total) for who, total in rolls if total}
        rolls = [
            (who, await _roll(table, who, False) if (not who.pc, total) in rolled else total)
            for who, total in rolls
        ]
    for who, total in rolls:
        fight.state.places[who.turn] = Claim(fight.state.now, ROLLED + total, rolled=True)
    rolls = sorted((one for one in rolls if due(fight, one[0].turn)), key=lambda one: -one[1])
    if rolls:
        told = (who.turn_name + who.private(f" ({total})") for who, total in rolls)
        table.say(f"Initiative: {', '.join(told)}")
    for total, group in groupby(rolls, key=lambda one: one[1]):
        *others, last = together = [who for who, _ in group]
        if len({who.side for who in together}) == 2:
            names = ", ".join(who.turn_name for who in others)
            table.say(f"{names} and {last.turn_name} act at once, on {total}")


async def _roll(table: Table, who: Combatant, readied: bool) -> int:
    sheet = who.sheet
    fewer, more = sorted((sheet.dice("reflex"), sheet.training_dice))
    pool = Pool(fewer, sheet.weapon.initiative, "weapon")
    pool.advantage(more - fewer, "spare").advantage(readied, "readied")
    pool.spare = more - fewer
    await _harry(table, who, pool)
    result = await roll(table, who, "rolls initiative", pool, "initiative_roll")
    members = due(table.fight, who.turn)
    lost = 0.0
    if result.failed:
        lost, _ = await reaction_time(table, who, await reaction_pool(table, who), can_fail=True)
    for member in members:
        waves.count_initiative(table, member)
        lose_time(table, member, lost, "confusion", " (a critical failure of initiative)")
    return result.total


async def _harry(table: Table, who: Combatant, pool: Pool) -> None:
    await waves.offer(table, who, "initiative")
    sway(table, who, pool.disadvantage(who.sheet.maneuver_penalties, "maneuver"), "initiative")


async def reaction_pool(
    table: Table, who: Combatant, *, smaller: bool = False, blocked: int = 0
) -> Pool:
    pool = Pool(who.sheet.dice("reflex"), who.sheet.reflex or 0, "Reflex")
    pool.advantage(smaller, "smaller weapon").disadvantage(blocked, "block")
    await _harry(table, who, pool)
    return pool


async def reaction_time(
    table: Table, who: Combatant, pool: Pool, *, can_fail: bool = False
) -> tuple[float, str]:
    """The seconds lost on a Reflex and reaction time roll, and the roll for the news."""
    doing = "rolls reaction time"
    total, _ = await roll(table, who, doing, pool, "reaction_time_roll", can_fail=can_fail)
    return look_up(table.house.reaction_time, total), who.private(f" (rolled {total})")


def at_once(fight: Fight, who: Combatant, other: Combatant) -> bool:
    """Whether `other` has tied them on initiative too, and has yet to act."""
    mine, theirs = (claim_at(fight, one.turn, fight.state.now) for one in (who, other))
    if mine is None or not mine.rolled or mine != theirs or who.side == other.side:
        return False
    return any(one is other for one in due(fight, other.turn))


def ready(table: Table, who: Combatant) -> None:
    """The bar follows the clock until the trigger comes."""
    for member in due(table.fight, who.turn):
        tag(member, READY)
    table.say(f"{who.turn_name} readies an action")


async def trigger(table: Table, who: Combatant, against: Combatant | None) -> bool:
    """Jump to the start of the triggering action; true if the readied one acts before it."""
    fight = table.fight
    for member in fight.sharing(who.turn):
        if untag(member, READY):
            catch_up(table, member)
    table.say(f"{who.turn_name} takes the readied action")
    if against is None or time_of(who) > fight.state.now:
        return False
    if who.hidden:
        fight.state.places.pop(who.turn, None)
    if who.hidden or against.hidden or against.side == who.side:
        return who.hidden
    await contest(table, [who, against], readied=who)
    if time_of(against) > fight.state.now:
        return True
    mine, theirs = (fight.state.places[one.turn].score for one in (who, against))
    return time_of(who) == fight.state.now and mine > theirs


async def forestalled(table: Table, who: Combatant) -> bool:
    """Each foe with a readied action is asked whether this is the trigger."""
    waiting = (one for one in table.fight.combatants if one.has(READY) and not one.hidden)
    foes = {one.turn: one for one in waiting if one.side != who.side}
    for foe in () if who.hidden else foes.values():
        if table.system.is_out(foe) or time_of(foe) > table.state.now:
            continue
        text = f"{who} starts to act. Is this your trigger?"
        acts = await table.confirm(foe, text, "Act now", "Hold", id="trigger", about=who)
        if acts and await trigger(table, foe, who):
            return True
    return False
