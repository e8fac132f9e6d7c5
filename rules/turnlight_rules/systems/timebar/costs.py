"""What each action costs in time, and what else goes when time is spent."""

from math import ceil

from turnlight_rules.mobs import AGAIN
from turnlight_rules.prompts import DEVICE, Option
from turnlight_rules.systems.timebar.bars import bars, exact, in_seconds, mark, time_of
from turnlight_rules.systems.timebar.house import Times
from turnlight_rules.systems.timebar.sheet import Sheet
from turnlight_rules.systems.timebar.state import READY, Combatant, Fight, Table, track
from turnlight_rules.tags import untag

_FAST = ("feint", "aim", "delay", "run", "step", "fast")
_WEAPON = ("attack", "wild", "guarded", "double_tap", "burst", "throw", "block", "weapon")
_COSTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_FAST, ("fast",)),
    **dict.fromkeys(_WEAPON, ("weapon",)),
    **dict.fromkeys(("dodge", "combat"), ("combat",)),
    **dict.fromkeys(("cower", "non_combat"), ("non_combat",)),
    "power": ("weapon", "fast"),
    "sprint": ("sprint",),
}
TIMED = frozenset((*_COSTS, *Times.__struct_fields__))  # The actions that lengthen a bar.
_KEEP_AIM = ("delay", "aim", "attack", "power", "guarded", "double_tap", "burst", "throw")
_LIKELY = {"weapon": 2.5, "combat": 2.5, "non_combat": 3.0}  # Where the question starts.
_TIMES = [quarters / 4 for quarters in range(21)] + [5.5, 6, 7, 8, 9, 10, 12, 15, 20, 30, 60]


def _kinds(fight: Fight, action: str) -> tuple[str, ...]:
    """The kinds of action time that it takes: the chapter's word, else the house's."""
    if action in _COSTS:
        return _COSTS[action]
    return (getattr(fight.house.times, action),) if action in TIMED else ()


def _known(sheet: Sheet, kind: str) -> float | None:
    if kind == "weapon":
        return sheet.weapon.seconds or sheet.weapon_action
    if kind == "combat":
        return sheet.combat_action or (sheet.non_combat_action if sheet.training_dice < 2 else None)
    if kind == "non_combat":
        return sheet.non_combat_action
    return (kind == "sprint" and sheet.sprint_action) or sheet.fast_action


def seconds(fight: Fight, who: Combatant, action: str) -> float:
    """What an action costs, or is likely to; 0 if it is free."""
    if action == AGAIN and fight.state.again:
        action = fight.state.again.action
    return sum(_known(who.sheet, kind) or _LIKELY[kind] for kind in _kinds(fight, action))


def price(fight: Fight, who: Combatant, action: str) -> str:
    """An NPC's is no secret: the bar graph shows it to everyone."""
    cost = in_seconds(seconds(fight, who, action))
    guessed = any(_known(who.sheet, kind) is None for kind in _kinds(fight, action))
    return f"about {cost}" if guessed else cost


def priced(
    fight: Fight, who: Combatant, key: str, label: str, does: str = "", blocked: str = ""
) -> Option:
    cost = price(fight, who, key)
    return Option(key, label, f"{cost}, {does}" if does else cost, blocked)


def next_bar(fight: Fight, who: Combatant) -> float | None:
    """The shortest other bar that they know of."""
    others = bars(fight, seen=not who.hidden)
    return min((time for turn, time in others.items() if turn != who.turn), default=None)


def waiting_time(fight: Fight, who: Combatant) -> float:
    """As many delays as it takes for someone else to act."""
    gap, delay = (next_bar(fight, who) or 0) - time_of(who), who.sheet.fast_action
    return exact(delay * max(1, ceil(exact(gap / delay))))


async def ask_seconds(
    table: Table,
    who: Combatant,
    text: str,
    likely: float,
    id: str,
    *,
    hint: str = "",
    done: Option | None = None,
) -> float:
    options = _times(likely)
    key = await table.pick(who, text, options, start=f"{likely:g}", hint=hint, done=done, id=id)
    return float(key)


async def told_seconds(
    table: Table, who: Combatant, text: str, likely: float, id: str, hint: str
) -> float | None:
    """The time that a roll costs, where the table makes it. None if it is left to the device."""
    if table.scene.level == "full":
        return None
    options = _times(likely)
    if None not in (who.sheet.reflex, who.sheet.speed):  # A bare sheet gives it nothing to add.
        options.append(Option(DEVICE, "Roll for me", unlisted=True))
    key = await table.pick(who, text, options, start=f"{likely:g}", hint=hint, id=id)
    return None if key == DEVICE else float(key)


def _times(likely: float) -> list[Option]:
    """No time at all is an answer only where it is the likely one."""
    return [Option(f"{time:g}", in_seconds(time)) for time in (_TIMES[1:] if likely else _TIMES)]


async def pay(table: Table, who: Combatant, action: str, cost: float | None = None) -> None:
    """Mark an action's time off. A missing action time is asked for once."""
    for kind in _kinds(table.fight, action):
        if _known(who.sheet, kind) is None:
            text = f"How long is {who}'s {kind.replace('_', '-')} action?"
            time = await ask_seconds(table, who, text, _LIKELY[kind], f"stat.{kind}_action")
            setattr(who.sheet, f"{kind}_action", time)
    cost = seconds(table.fight, who, action) if cost is None else cost
    mark(table, who, cost, action.replace("_", " "))
    own = track(table, who)
    own.may_restart, own.beat = False, None
    own.running = action in ("run", "sprint")
    own.dashing = own.dashing and action in ("zone", "run", "sprint")
    untag(who, READY)
    if action not in _KEEP_AIM:
        lose_aim(table, who, "spent time on something else")


def lose_aim(table: Table, who: Combatant, why: str) -> None:
    if who.sheet.aim_dice:
        table.say(f"{who} gives back the aim dice: {why}", detail=True)
    who.sheet.aim_dice, track(table, who).aimed_at = 0, None


def lose_time(table: Table, who: Combatant, cost: float, cause: str, why: str = "") -> None:
    if cost:
        table.say(f"{who} loses {in_seconds(cost)} to {cause}{why}")
        mark(table, who, cost, f"to {cause}")
