"""The bar graph: where each bar ends, and the order that follows from it."""

from math import inf

from turnlight_rules.systems.timebar.state import OUT, READY, Claim, Combatant, Fight, Table

ROLLED = 10_000_000  # Added to an initiative roll, so that any roll beats a conceded place.
_UNSEEN = 2 * ROLLED
_IDLE = {*OUT, READY}


def exact(seconds: float) -> float:
    """Quarters add up exactly as they are; this keeps 1.1 + 2.2 tied with 3.3 too."""
    return round(seconds, 6)


def in_seconds(seconds: float) -> str:
    return f"{seconds:.3f}".rstrip("0").rstrip(".") + " s"


def time_of(who: Combatant) -> float:
    return who.sheet.time or 0.0


def mark(table: Table, who: Combatant, seconds: float, why: str) -> None:
    start = time_of(who)
    who.sheet.time = exact(start + seconds)
    working = f"{in_seconds(start)} + {in_seconds(seconds)} {why} = {in_seconds(time_of(who))}"
    table.say(who.private(f"{who}'s bar: {working}"), detail=True)


def catch_up(table: Table, who: Combatant) -> None:
    """Time that passed while they were out of it is not theirs to spend."""
    who.sheet.time = max(time_of(who), table.state.now)


def contends(who: Combatant) -> bool:
    return not any(worn.name in _IDLE for worn in who.tags)


def bars(fight: Fight, *, seen: bool = False) -> dict[int, float]:
    """Each turn that waits for an offense, and its time. A mob's is its shortest."""
    times: dict[int, float] = {}
    for who in fight.combatants:
        if contends(who) and not (seen and who.hidden):
            times[who.turn] = min(time_of(who), times.get(who.turn, inf))
    return times


def due(fight: Fight, turn: int | None) -> list[Combatant]:
    """The owners of a turn whose bars end now."""
    now = fight.state.now
    return [who for who in fight.sharing(turn) if time_of(who) == now and contends(who)]


def claim_at(fight: Fight, turn: int, time: float) -> Claim | None:
    held = fight.state.places.get(turn)
    return held if held and held.time == time else None


def order(fight: Fight) -> list[int]:
    """By time. Among the tied: who has begun, the unseen, the best roll, the first listed."""
    times = bars(fight)
    seen = {who.turn for who in fight.combatants if not who.hidden}
    idle = {who.turn: time_of(who) for who in fight.combatants if who.turn not in times}

    def claim(turn: int) -> tuple[float, bool, bool, int, int]:
        time = times[turn] if turn in times else idle[turn]
        held = claim_at(fight, turn, time)
        score = held.score if held else 0 if turn in seen else _UNSEEN
        return time, turn != fight.state.active, turn in idle, -score, turn

    return sorted([*times, *idle], key=claim)


def concede(fight: Fight, turn: int, time: float) -> None:
    """Go last among those at this time, without a roll."""
    scores = [held.score for held in fight.state.places.values() if held.time == time]
    fight.state.places[turn] = Claim(time, min([0, *scores]) - 1)


def move(fight: Fight, who: Combatant, after: Combatant | None) -> None:
    """The bar ends where the other's does, and the GM's word settles that whole tie."""
    times = bars(fight)
    time = times.get(after.turn, max(time_of(after), fight.state.now)) if after else fight.state.now
    tied = [turn for turn in order(fight) if turn != who.turn and times.get(turn) == time]
    ahead = tied.index(after.turn) + 1 if after and after.turn in tied else 0
    tied.insert(len(tied) if after and not ahead else ahead, who.turn)
    for member in fight.sharing(who.turn):
        member.sheet.time = time
    for position, turn in enumerate(tied, 1):
        fight.state.places[turn] = Claim(time, -position)
