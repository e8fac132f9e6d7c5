"""Running and sprinting, in spaces on a map or from zone to zone without one."""

from turnlight_rules import limits
from turnlight_rules.prompts import Option
from turnlight_rules.systems.timebar import ranges, situation
from turnlight_rules.systems.timebar.acting import commit, may_act, spend
from turnlight_rules.systems.timebar.bars import exact, in_seconds
from turnlight_rules.systems.timebar.costs import told_seconds
from turnlight_rules.systems.timebar.dice import check, roll
from turnlight_rules.systems.timebar.house import look_up
from turnlight_rules.systems.timebar.state import (
    COWERING,
    ENTANGLED,
    GRAPPLED,
    Combatant,
    Fight,
    Table,
    track,
)
from turnlight_rules.systems.timebar.waves import spend_endurance
from turnlight_rules.table import BACK_OUT
from turnlight_rules.text import counted

RUN, FREE_MOVEMENT, YARDS = 2, 1, 2  # Spaces, spaces, and yards to a space.
_LEGS = {"within": ("In the zone", 1), "cross": ("Next zone", 2), "beyond": ("Into it", 3)}


def cannot_move(who: Combatant) -> str:
    return (
        "grappled: break free first"
        if who.has(GRAPPLED)
        else "cowering"
        if who.has(COWERING)
        else ""
    )


def cannot_sprint(fight: Fight, who: Combatant) -> str:
    own = track(fight, who)
    if not own.running:
        return "run first"
    return "winded" if who.sheet.winded and not own.sprint else ""


def no_free_step(fight: Fight, who: Combatant) -> str:
    """Why they can't step and turn as part of this action, if they can't."""
    for name in (GRAPPLED, COWERING, ENTANGLED):
        if who.has(name):
            return name
    if other := ranges.nearest(fight, who):
        return f"{ranges.between(fight, who, other)} range"
    own = track(fight, who)
    return "spent on a block" if own.rooted else "already taken" if own.stepped else ""


def after_a_step(fight: Fight, who: Combatant) -> str:
    """Why most fast actions are closed to them: of those, only a delay and an aim allow a step."""
    return "not after a free step" if track(fight, who).stepped else ""


async def free_step(table: Table, who: Combatant) -> None:
    track(table, who).stepped = True
    situation.moved(table, who, far=False)
    table.say(f"{who} steps and turns")


def _travel(table: Table, who: Combatant, verb: str, spaces: int) -> None:
    if who.sheet.maneuver_penalties:
        who.sheet.maneuver_penalties -= 1
        spaces -= 1
        table.say(f"{who} covers a space less, and sheds a maneuver penalty", detail=True)
    ranges.leave(table, who)
    situation.moved(table, who, far=True)
    table.say(f"{who} {verb} {counted(spaces, 'space')} ({spaces * YARDS} yd)")


async def run(table: Table, who: Combatant) -> None:
    if await commit(table, who, "run"):
        _travel(table, who, "runs", RUN)


async def sprint(table: Table, who: Combatant) -> None:
    own = track(table, who)
    if not await commit(table, who, "sprint"):
        return None
    if not own.sprint and await spend_endurance(table, who):
        own.sprint = await _roll_sprint_dice(table, who)
    if not own.sprint:
        return _travel(table, who, "finds no speed, and runs", RUN)
    ways = _ways(own.sprint)
    options = [
        Option(key, key, counted(die + sixes * FREE_MOVEMENT, "space"))
        for key, (die, sixes) in ways.items()
    ]
    key = options[0].key
    if len(options) > 1:
        hint = f"Sprint dice: {' '.join(map(str, own.sprint))}. Two 6s cost all lower dice"
        key = await table.pick(who, "Which sprint die?", options, hint=hint, id="sprint_die")
    die, sixes = ways[key]
    for spent in (die, *[6] * sixes):
        own.sprint.remove(spent)
    if sixes + (die == 6) >= 2:
        own.sprint = [left for left in own.sprint if left == 6]
    return _travel(table, who, "sprints", die + sixes * FREE_MOVEMENT)


def _ways(dice: list[int]) -> dict[str, tuple[int, int]]:
    """Each way to spend the pool: a die, and the 6s that add free movement to it."""
    return {
        f"{die}{' + 6' * sixes}": (die, sixes)
        for sixes in range(3)
        for die in sorted(set(dice), reverse=True)
        if sixes + (die == 6) <= dice.count(6)
    }


async def _roll_sprint_dice(table: Table, who: Combatant) -> list[int]:
    switches, adrenaline = table.state.situation, who.sheet.adrenaline
    sway = situation.degree(switches, "advantage") - situation.degree(switches, "disadvantage")
    left, faces = max(1, table.house.sprint_dice + adrenaline + sway), list[int]()
    while left and len(faces) < limits.POOL_DICE:
        faces.append(
            await table.roll(who, f"{who}'s sprint die {len(faces) + 1}", "1d6", id="sprint_roll")
        )
        left -= 0 if adrenaline and faces[-1] == 6 else 1
    table.say(f"{who}'s sprint dice: {' '.join(map(str, faces))}; 1s go", detail=True)
    return sorted((face for face in faces if face > 1), reverse=True)


async def cross_zones(table: Table, who: Combatant) -> None:
    """Each leg is a Speed check, which says how long it takes."""
    options = [Option(key, label, counted(n, "Speed check")) for key, (label, n) in _LEGS.items()]
    text = "Run how far?"
    legs = _LEGS[await table.choose(who, text, options, done=BACK_OUT, id="zone_distance")][1]
    own, pace = track(table, who), "run"
    if not own.dashing:
        sprinting = Option("sprint", "Sprint", "1 Endurance", "winded" if who.sheet.winded else "")
        pace = await table.choose(
            who, "How fast?", [Option("run", "Run"), sprinting], done=BACK_OUT, id="zone_pace"
        )
    if not await may_act(table, who):
        return
    if pace == "sprint":
        own.dashing = await spend_endurance(table, who)
    pool = (await check(table, who, "speed")).advantage(own.dashing, "sprint")
    pool.advantage(who.sheet.adrenaline if own.dashing else 0, "adrenaline")
    hint = pool.reminder(table, who, counted(legs, "check"))
    text, why = f"How long does {who}'s run take?", ""
    taken = await told_seconds(table, who, text, 2 * legs, "zone_time", hint)
    if taken is None:
        rolls = [await roll(table, who, "rolls Speed", pool, "speed_roll") for _ in range(legs)]
        totals = [one.total for one in rolls]
        why = who.private(f" (rolled {', '.join(map(str, totals))})")
        taken = exact(sum(look_up(table.house.zone_time, total) for total in totals))
    await spend(table, who, "zone", taken)
    ranges.leave(table, who)
    situation.moved(table, who, far=True)
    table.say(f"{who} {'sprints' if own.dashing else 'runs'} for {in_seconds(taken)}{why}")
