"""Who has the offense: the clock runs to the shortest bar, and its owner acts."""

from turnlight_rules.rounds import nobody_left
from turnlight_rules.state import ROUND, SURPRISED, Until
from turnlight_rules.systems.timebar import initiative, waves
from turnlight_rules.systems.timebar.bars import bars, catch_up, contends, due, order, time_of
from turnlight_rules.systems.timebar.costs import lose_time
from turnlight_rules.systems.timebar.state import READY, Combatant, Fight, Table, is_out, track
from turnlight_rules.tags import (
    awaited_turns,
    clock_reaches,
    find_tag,
    turn_ends,
    turn_starts,
    untag,
)


def actor(fight: Fight) -> Combatant | None:
    """Whoever has begun keeps the offense until their bar moves, or another is shorter."""
    members = due(fight, fight.state.active)
    now = fight.state.now
    if members and not any(time_of(who) < now and contends(who) for who in fight.combatants):
        return min(members, key=lambda who: who.hidden)
    return None


async def pass_on(table: Table) -> None:
    """The bookkeeping between two offenses. Whatever may ask is left to a step of its own."""
    fight, state = table.fight, table.state
    before = state.active, state.now
    end(table)
    while (times := bars(fight)) and min(times.values()) != state.now:
        _run_clock(table, min(times.values()))
    may_ask = before == (None, state.now)
    if not times:
        return await _nobody_contends(table) if may_ask else None
    up = [who for who in fight.combatants if time_of(who) == state.now and contends(who)]
    if _surprise(table, up):
        return None
    if rollers := initiative.owed(fight, up):
        return await initiative.contest(table, rollers) if may_ask else None
    tied = {who.turn for who in up}
    return _begin(table, next(turn for turn in order(fight) if turn in tied))


def _begin(table: Table, turn: int) -> None:
    _pass_absent_turns(table)
    table.state.active = turn
    turn_starts(table, turn)
    for who in due(table.fight, turn):
        waves.begin_first(table, who)


def hold_back(table: Table) -> list[Combatant]:
    """The members who are still due go along with the quickest of those who have acted."""
    state = table.state
    acted = [time_of(who) for who in table.fight.combatants if who.id in state.acted]
    held = due(table.fight, state.active) if acted else []
    for who in held:
        who.sheet.time = min(acted)
    return held


def end(table: Table) -> None:
    state = table.state
    if state.active is None:
        return
    members = table.fight.sharing(state.active)
    for who in members:
        track(table, who).stepped = False
    turn_ends(table, state.active)
    state.active, state.acted, state.again, state.situation = None, [], None, []


def _run_clock(table: Table, now: float) -> None:
    state = table.state
    state.now = now
    state.places = {turn: held for turn, held in state.places.items() if held.time >= now}
    for who in table.fight.combatants:
        if who.has(READY):
            catch_up(table, who)
    clock_reaches(table, now)


def _surprise(table: Table, up: list[Combatant]) -> bool:
    """The surprised lose time where they would have acted, and recover when they do act."""
    caught = False
    for who in up:
        if (worn := find_tag(who, SURPRISED)) and worn.until is None:
            worn.until, caught = Until(who.turn), True
            lose_time(table, who, table.house.surprise_time, "surprise")
    return caught


def _pass_absent_turns(table: Table) -> None:
    """Tags that wait for the fallen or the departed end where that turn would have come."""
    fight, state = table.fight, table.state
    for turn in sorted(awaited_turns(fight) - {ROUND}):
        members = fight.sharing(turn)
        time = min(map(time_of, members), default=state.gone.get(turn, 0.0))
        if time <= state.now and all(map(is_out, members)):
            turn_starts(table, turn)
            turn_ends(table, turn)
    state.gone = {turn: time for turn, time in state.gone.items() if time > state.now}


async def _nobody_contends(table: Table) -> None:
    if not table.standing():
        return await nobody_left(table)
    table.say("Nothing happens to set off a readied action")
    for who in table.standing():
        untag(who, READY)
    return None
