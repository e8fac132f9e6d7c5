"""Melee, close and grappling range, and getting from one to another."""

from turnlight_rules.prompts import CANCEL, Option, Prompt
from turnlight_rules.systems.timebar import situation
from turnlight_rules.systems.timebar.acting import commit
from turnlight_rules.systems.timebar.dice import Pool, roll, skill
from turnlight_rules.systems.timebar.house import RANGE_DICE
from turnlight_rules.systems.timebar.state import (
    GRAPPLED,
    Combatant,
    Fight,
    Range,
    Table,
    is_out,
    track,
)
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import untag

RANGES: tuple[Range, ...] = ("melee", "close", "grappling")
WON_STEP = "won_step"  # The errand that offers an exchange's winner their step, and its question.
_STEPS = {"step_in": 1, "step_out": -1}


def between(fight: Fight, who: Combatant, other: Combatant) -> Range:
    return track(fight, who).ranges.get(other.id, "melee")


def nearest(fight: Fight, who: Combatant) -> Combatant | None:
    """Whoever is closer than melee range, the closest first."""
    near = (fight.get(other) for other in track(fight, who).ranges)
    standing = [other for other in near if other and not (is_out(other) or other.hidden)]
    return max(standing, key=lambda other: RANGES.index(between(fight, who, other)), default=None)


def put(table: Table, who: Combatant, other: Combatant, range_: Range) -> None:
    for one, two in ((who, other), (other, who)):
        track(table, one).ranges.pop(two.id, None)
        if range_ != "melee":
            track(table, one).ranges[two.id] = range_


def leave(table: Table, who: Combatant) -> None:
    for other in list(track(table, who).ranges):
        del track(table, who).ranges[other]
        table.state.tracks[other].ranges.pop(who.id, None)


def _range_dice(fight: Fight, who: Combatant) -> list[int]:
    weapon = who.sheet.weapon
    return weapon.range_dice or fight.house.range_dice.get(weapon.size) or RANGE_DICE[weapon.size]


def awkwardness(fight: Fight, who: Combatant, other: Combatant) -> tuple[int, str]:
    """The disadvantage dice of their weapon at this range, and why."""
    range_ = between(fight, who, other)
    return _range_dice(fight, who)[RANGES.index(range_)], f"{range_} range"


def good_step(fight: Fight, who: Combatant, other: Combatant) -> Option | None:
    """A step that costs `other` more dice than it costs them, or spares them more."""
    at = RANGES.index(between(fight, who, other))
    own, theirs = _range_dice(fight, who), _range_dice(fight, other)
    for option in steps(fight, who, other):
        to = at + _STEPS[option.key]
        if own[to] - own[at] < theirs[to] - theirs[at] and not option.blocked:
            return option
    return None


def won_step(fight: Fight, who: Combatant) -> Option | None:
    """The free step of an exchange's winner, if it is worth taking. Any other takes a hand."""
    loser = beaten(fight, who)
    return good_step(fight, who, loser) if loser and not (is_out(who) or who.hidden) else None


def take_won_step(table: Table, who: Combatant) -> None:
    if (option := won_step(table.fight, who)) and (loser := beaten(table.fight, who)):
        take_step(table, who, loser, option.key)


async def offer_step(table: Table, who: Combatant) -> None:
    """If it is not taken now, it stays last among the next offense's options."""
    if option := won_step(table.fight, who):
        loser, stay = track(table, who).beat, Option(CANCEL, "Stay")
        text = f"{who} won the exchange with {table.fight.get(loser)}"
        prompt = Prompt("choice", who.id, text, "", [option], stay, id=WON_STEP, about=loser)
        if await table.ask_if_brisk(prompt, CANCEL) == option.key:
            take_won_step(table, who)


def others_steps(fight: Fight, who: Combatant) -> list[Option]:
    """The steps that have been won from `who`, who is about to act."""
    winners = (one for one in fight.combatants if track(fight, one).beat == who.id)
    return [
        Option(
            f"{WON_STEP}.{one.id}", f"{one} {step.label.lower().replace('step', 'steps')}", "free"
        )
        for one in winners
        if (step := won_step(fight, one))
    ]


def steps(fight: Fight, who: Combatant, other: Combatant, hint: str = "") -> list[Option]:
    """One step in or out, but never out of melee."""
    at = RANGES.index(between(fight, who, other))
    held = "grappled: break free first" if who.has(GRAPPLED) else ""
    options = []
    if at < 2:
        options.append(Option("step_in", "Step in", f"{hint}to {RANGES[at + 1]} range"))
    if at > 0:
        options.append(Option("step_out", "Step out", f"{hint}to {RANGES[at - 1]} range", held))
    return options


def take_step(table: Table, who: Combatant, other: Combatant, key: str) -> None:
    at = RANGES.index(between(table.fight, who, other)) + _STEPS[key]
    range_ = RANGES[max(0, min(2, at))]
    put(table, who, other, range_)
    track(table, who).beat = None
    table.say(f"{who} is at {range_} range of {other}")


def beaten(fight: Fight, who: Combatant) -> Combatant | None:
    """The loser of the exchange that lets them change range for free."""
    loser = fight.get(track(fight, who).beat)
    return loser if loser and not (is_out(loser) or loser.hidden) else None


async def step(table: Table, who: Combatant) -> None:
    """The reflex action that buys a step where none is free."""
    other, key = nearest(table.fight, who), "around"
    if other:
        options = [*steps(table.fight, who, other), Option(key, "Step around", "same range")]
        key = await table.choose(who, "Step where?", options, done=BACK_OUT, id="step", about=other)
    if not await commit(table, who, "step"):
        return
    if other and key != "around":
        take_step(table, who, other, key)
    else:
        situation.moved(table, who, far=False)
        table.say(f"{who} steps and turns")


async def escape(table: Table, who: Combatant) -> None:
    holder = nearest(table.fight, who) or await table.target(who, "Who holds you?", id="holder")
    if not await commit(table, who, "escape"):
        return
    if table.scene.level == "full":
        own, theirs = await _wrestle(table, who, holder), await _wrestle(table, holder, who)
        free = own > theirs
        why = f" ({who.private(own, 'a roll')} against {holder.private(theirs, 'their roll')})"
    else:
        text, why = f"Does {who} beat {holder} at Wrestling?", ""
        free = await table.confirm(who, text, id="escape_outcome", about=holder)
    if free:
        untag(who, GRAPPLED)
    table.say(f"{who} breaks free{why}" if free else f"{who} is still held{why}")


async def _wrestle(table: Table, who: Combatant, other: Combatant) -> int:
    wrestling = await skill(table, who, "wrestling")
    pool = Pool(wrestling.dice, wrestling.level)
    return (await roll(table, who, f"wrestles {other}", pool, "wrestling_roll")).total
