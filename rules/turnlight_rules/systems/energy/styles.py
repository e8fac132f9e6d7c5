"""The two table styles: intense and strategic. The device runs their timers."""

from turnlight_rules.prompts import DONE, Option, Prompt
from turnlight_rules.systems.energy.conditions import RUNNING, SPRINTING
from turnlight_rules.systems.energy.effort import Cost, learn, left, spend
from turnlight_rules.systems.energy.sheet import Combatant, Table

ROUND_SECONDS = 6
LATE = Option("late", "Too slow", unlisted=True)


def time_turn(table: Table, prompt: Prompt) -> None:
    """Only the start of a turn is timed."""
    house = table.house
    if house.style == "off" or table.state.taken:
        return
    intense = house.style == "intense"
    prompt.seconds = house.begin_seconds if intense else ROUND_SECONDS
    if intense or house.strategic_skips:
        prompt.options.append(LATE)
        prompt.late = LATE.key


def talk_is_due(table: Table) -> bool:
    state = table.state
    return (
        table.house.style == "intense"
        and state.active is None
        and state.talked < state.round
        and all(place.acted for place in state.places)
    )


async def talk(table: Table) -> None:
    """A `turn` prompt, so that DONE and `next` cut it short."""
    mute = [str(who) for who in table.standing() if _breathless(who) and not who.hidden]
    hint = f"Out of breath: {', '.join(mute)}" if mute else "Then three words a round at most"
    done = Option(DONE, "Next round")
    text = "Talk freely: six seconds"
    await table.ask(
        Prompt("turn", None, text, hint, [], done, seconds=ROUND_SECONDS, late=DONE, id="talk")
    )
    table.state.talked = table.state.round


def _breathless(who: Combatant) -> bool:
    return who.has(RUNNING) or who.has(SPRINTING)


async def call_chatter(table: Table) -> None:
    """Talking out of turn costs time."""
    who = await table.someone(None, "Who talked too much?", table.standing(), id="chatter_who")
    assert who is not None
    text = "Time lost"
    time = await table.number(None, text, 1, 100, 1, cancel="Cancel", id="chatter_time", about=who)
    await learn(table, who, Cost(time=time))
    spend(table, who, Cost(time=min(time, left(who).time or 0)), "talk")
    table.say(f"{who} loses {time} time talking")
