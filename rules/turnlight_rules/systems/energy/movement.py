"""Walking, running and sprinting, and attacks on one who runs past."""

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.state import Until
from turnlight_rules.systems.energy import arms, attack
from turnlight_rules.systems.energy.bearings import has_moved
from turnlight_rules.systems.energy.blow import Blow
from turnlight_rules.systems.energy.checks import check, dice_for
from turnlight_rules.systems.energy.conditions import DUCKED, RUNNING, SPRINTING, helpless
from turnlight_rules.systems.energy.defence import LIKELY_WALK, no_step, walk_left
from turnlight_rules.systems.energy.effort import Cost, lacks, pay
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.tags import tag, untag

_GO = Option(DONE, "Go")


def pace_cost(who: Combatant, sprint: bool) -> Cost:
    """An odd half is charged as a whole point, and the next run takes the rest of it."""
    encumbrance = who.sheet.encumbrance or 0
    return Cost(encumbrance if sprint else (encumbrance + (not who.sheet.tally.spare_half)) // 2)


async def walk(table: Table, who: Combatant, warned: bool) -> None:
    await table.stat(who, "walk", LIKELY_WALK, 1)
    hint = "Count 1 m for each turn of up to 90°"
    most = 100 if warned or not who.pc else walk_left(who) or 0
    text = f"Metres that {who} walks"
    metres = await table.number(who, text, 0, most, 1, hint=hint, cancel="Cancel", id="distance")
    if not warned and metres > (spare := walk_left(who) or 0):
        anyway = [Option("anyway", "Anyway", blocked=f"{spare} m of walking left")]
        text = "That is too far"
        if await table.choose(who, text, anyway, done=Option(DONE, "Stay"), id="too_far") == DONE:
            return
    who.sheet.tally.walked += metres
    if metres:
        has_moved(table.fight, who)
    table.say(f"{who} walks {metres} m")


async def duck(table: Table, who: Combatant, warned: bool) -> None:
    await table.stat(who, "walk", LIKELY_WALK, 1)
    if warned or not no_step(who):
        who.sheet.tally.walked += 1
        tag(who, DUCKED)
        table.say(f"{who} ducks behind cover")


async def run(table: Table, who: Combatant, warned: bool, *, sprint: bool = False) -> None:
    verb = "sprint" if sprint else "run"
    speed = await table.stat(who, "walk", LIKELY_WALK, 1)
    await table.stat(who, "encumbrance", 2)
    if not await pay(table, who, pace_cost(who, sprint), verb, warned=warned):
        return
    if not sprint and (who.sheet.encumbrance or 0) % 2:
        who.sheet.tally.spare_half = not who.sheet.tally.spare_half
    has_moved(table.fight, who)
    burst, why = await _burst(table, who) if sprint else (0, "")
    metres = 2 * speed + burst if sprint else speed
    # A sprinter turns once in each stretch of their walking speed; a runner at will.
    turns_left = metres // speed if sprint and speed else metres
    untag(who, RUNNING if sprint else SPRINTING)
    tag(who, SPRINTING if sprint else RUNNING, Until(who.turn))
    waiting: list[Blow] = []

    def told() -> str:
        return f"{who} {verb}s" + who.private(f" {metres} m") + why

    while True:
        straight = "" if turns_left > 0 and metres > 0 else "no more turns at this pace"
        options = [
            Option("turn", "Turn 45°", "costs 1 m", straight),
            Option("intercept", "Intercept", "a foe strikes as they pass"),
        ]
        key = await table.choose(who, told(), options, done=_GO, id="run")
        if key == DONE:
            break
        if key == "intercept":
            blow = await _lie_in_wait(table, who)
            if blow is None:
                continue
            if not await _swerves(table, blow, straight):
                waiting.append(blow)
                continue
        metres, turns_left = max(0, metres - 1), turns_left - 1
    table.say(told())
    for blow in waiting:
        await attack.resolve(table, [blow])
        has_moved(table.fight, who)  # They have gone on past.


async def _burst(table: Table, who: Combatant) -> tuple[int, str]:
    """A fifth of an athletics check, and why."""
    if table.scene.level == "full":
        score = await check(table, who, "athletics", "sprints", id="sprint_roll")
        return max(0, score.total) // 5, f" (athletics {score})"
    hint = "A fifth of it is added; 0 for no check"
    text = f"{who} sprints: {dice_for(table, who)} + athletics"
    return await table.number(who, text, 0, 200, 0, hint=hint, id="sprint_outcome") // 5, ""


async def _lie_in_wait(table: Table, runner: Combatant) -> Blow | None:
    """The attack is declared, and paid for, before the runner moves."""

    def hindrance(foe: Combatant) -> str:
        weapon = arms.wielded(table.house, foe)
        reason = "no melee weapon in hand" if weapon.ranged else lacks(foe, Cost(weapon.power or 0))
        return helpless(foe) or (reason and foe.private(reason, "against the rules"))

    foes = [one for one in table.standing() if one.side != runner.side]
    nobody = Option(DONE, "Nobody")
    text = f"Who strikes at {runner} in passing?"
    foe = await table.someone(
        None, text, foes, done=nobody, blocked=hindrance, id="interceptor", about=runner
    )
    if foe is None:
        return None
    blows = await attack.declare(table, foe, runner, warned=bool(hindrance(foe)), use="melee")
    return blows[0] if blows else None


async def _swerves(table: Table, blow: Blow, straight: str) -> bool:
    """One who sees it coming, and can turn, spoils the attack. Its effort is still spent."""
    runner, foe = blow.target, blow.attacker
    if blow.unseen:
        return False
    swerve = [Option("swerve", "Swerve", "costs 1 m", straight)]
    text = f"{foe} lies in wait for {runner}"
    if await table.choose(runner, text, swerve, done=_GO, id="swerve", about=foe) == DONE:
        return False
    table.say(f"{runner} swerves past {foe}")
    hint = "A generous GM lets part of the effort cost only time"
    text = f"Energy given back to {foe}"
    spared = await table.number(None, text, 0, 100, 0, hint=hint, id="refund", about=foe)
    foe.sheet.tally.physical -= min(spared, blow.power)
    return True
