"""Entering the order: the first to act leads, and the rest follow as they become aware."""

from itertools import groupby

from turnlight_rules.dice import read_dice
from turnlight_rules.order import Rank
from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.surprise import SURPRISE, unwary
from turnlight_rules.switches import choose_several
from turnlight_rules.systems.energy.checks import check
from turnlight_rules.systems.energy.conditions import UNAWARE
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag, untag

_BEYOND = 1e9  # Further out than any written initiative.
_STANDOFF = Option("standoff", "A standoff", "all were aware: dexterity checks")
_ROLL = Option(DONE, "Roll", "perception checks for all")


def rank(who: Combatant) -> Rank | None:
    entered = who.sheet.tally.entered
    if who.sheet.initiative is not None:
        return [who.sheet.initiative]
    if entered is None:
        return None
    return [-_BEYOND - entered] if entered else [_BEYOND]


async def rate(table: Table, who: Combatant) -> None:
    """Place everyone who is entering the fight at this moment."""
    leaders = [members[0] for members in table.fight.by_turn().values()]
    entering = [one for one in leaders if rank(one) is None and not table.state.place(one.turn)]
    aware = [one for one in entering if not one.has(UNAWARE)]
    key = DONE
    if table.state.round == 0 and not table.state.opened and aware and len(leaders) > 1:
        options = [option_for(one, one.turn_name) for one in aware]
        text = "Who acts first?"
        key = await table.pick(None, text, [*options, _STANDOFF], done=_ROLL, id="first_to_act")
    table.state.opened = True
    for first in [one for one in aware if str(one.id) == key]:
        aware.remove(first)
        _seat(table, first, 0)
    skill = "dexterity" if key == _STANDOFF.key else "perception"
    for one in [*await opposed(table, aware, skill), *entering, who]:
        if rank(one) is None:
            _seat_last(table, one)


async def opposed(table: Table, rivals: list[Combatant], skill: str) -> list[Combatant]:
    """Highest first. A tie goes to dexterity, rolled again for as long as it lasts."""
    if len(rivals) < 2:
        return rivals
    id = f"initiative_roll.{skill}"
    doing = f"checks {skill} for the order"
    totals = {
        one.id: (await check(table, one, skill, doing, burdened=False, id=id)).total
        for one in rivals
    }
    dice = read_dice(table.house.check_dice)
    hopeless = skill == "dexterity" and dice.low == dice.high
    ordered: list[Combatant] = []
    rivals = sorted(rivals, key=lambda one: -totals[one.id])
    for _, group in groupby(rivals, lambda one: totals[one.id]):
        tied = list(group)
        ordered += tied if hopeless else await opposed(table, tied, "dexterity")
    return ordered


def _seat(table: Table, who: Combatant, place: int) -> None:
    for member in table.fight.sharing(who.turn):
        member.sheet.tally.entered = place


def _seat_last(table: Table, who: Combatant) -> None:
    table.state.entered += 1
    _seat(table, who, table.state.entered)


def wake(table: Table, who: Combatant) -> None:
    """Follow the `unaware` tag: one who loses it enters at the foot of the order."""
    state, tally = table.state, who.sheet.tally
    was, tally.unaware = tally.unaware, who.has(UNAWARE)
    place = state.place(who.turn)
    if not was or tally.unaware or not place or who.turn == state.active:
        return
    mates = [one for one in table.fight.sharing(who.turn) if one is not who]
    if who.sheet.initiative is None and all(one.sheet.tally.unaware for one in mates):
        _seat_last(table, who)
        state.rerate(place, [*(rank(who) or []), -who.turn])
        place.acted = any(one.sheet.tally.last_turn == state.round for one in (who, *mates))


def alert(table: Table, who: Combatant) -> None:
    if untag(who, UNAWARE):
        table.say(f"{who} is now aware", detail=True)
        wake(table, who)


async def call_surprise(table: Table) -> None:
    options = [Option("pc", "The party"), Option("npc", "The foes")]
    text = "Who is unaware of the fight?"
    side = await table.choose(None, text, options, done=BACK_OUT, id=SURPRISE)
    for who in await unwary(table, side):
        tag(who, UNAWARE)
        wake(table, who)
    table.say("The party is unaware" if side == "pc" else "The foes are unaware")


async def call_notice(table: Table) -> None:
    """The GM names those who enter the fight together."""
    leaders = {who.turn: who for who in table.standing() if who.has(UNAWARE)}
    sleepers = {str(who.id): who for who in leaders.values()}
    options = [option_for(who, who.turn_name) for who in sleepers.values()]
    options += [Option("all", "All of them"), Option("standoff", "By dexterity")]
    text = "Who enters the fight?"
    ticked, key = await choose_several(
        table, None, text, options, id="notice", done=_ROLL, rewind=True
    )
    chosen = [sleepers[one] for one in (sleepers if key == "all" else ticked)]
    for who in await opposed(table, chosen, "dexterity" if key == "standoff" else "perception"):
        table.say(f"{who.turn_name} enters the fight")
        for member in table.fight.sharing(who.turn):
            alert(table, member)
