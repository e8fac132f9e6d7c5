"""Surprise, initiative and lagging."""

from turnlight_rules.limits import POOL_DICE
from turnlight_rules.prompts import DONE, Option, Prompt
from turnlight_rules.state import SURPRISED
from turnlight_rules.surprise import SURPRISE, unwary
from turnlight_rules.systems.dicepool.pools import lags, successes, tally
from turnlight_rules.systems.dicepool.sheet import SIDES
from turnlight_rules.systems.dicepool.state import Combatant, Fight, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag

EASE = 6


def surprise_round(fight: Fight) -> bool:
    return fight.state.round <= 1 and any(who.has(SURPRISED) for who in fight.combatants)


def lag_counts(fight: Fight) -> bool:
    """It does until the first full round is over."""
    return fight.state.round <= 1 + fight.state.ambush


async def call_surprise(table: Table) -> None:
    """The chapter has no roll for it, so the GM says."""
    options = [Option("npc", "The foes"), Option("pc", "The PCs"), Option("some", "Choose")]
    nobody = Option(DONE, "Nobody")
    group = await table.choose(None, "Who is surprised?", options, done=nobody, id=SURPRISE)
    for who in await unwary(table, group, if_none=BACK_OUT):
        tag(who, SURPRISED)
        table.say(f"{who} is surprised", detail=True)
    if surprise_round(table.fight):
        table.say("A surprise round: no double actions")


async def roll_initiative(table: Table, who: Combatant) -> None:
    state, sheet = table.state, who.sheet
    known = sheet.agility is not None and sheet.perception is not None
    dialled = who.dice == "real" or (not known and state.unrated == "dial")
    if not (known or dialled or state.unrated or who.hidden):
        options = [
            Option("usual", "Roll for all", f"{table.house.usual_dice} dice each"),
            Option("dial", "Dial them", "Successes on real dice"),
            Option("ask", "Give scores", "Agility and Perception"),
        ]
        text = "How is initiative rolled?"
        state.unrated = await table.choose(None, text, options, id="initiative_method")
        dialled = state.unrated == "dial"
    said = await _dial(table, who) if dialled and not who.hidden else None
    count, lagged = said or await _roll(table, who)
    lagged = lagged and table.house.lag and lag_counts(table.fight)
    for member in table.fight.sharing(who.turn):
        member.sheet.initiative, member.sheet.lagged = count, lagged
    if lagged:
        table.say(f"{who.turn_name} lags, and goes last in the first round", detail=True)


async def _dial(table: Table, who: Combatant) -> tuple[int, bool] | None:
    """Their successes and whether they lagged, or None if the device is to roll."""
    hint, low = "Agility + Perception dice", 0
    options = [Option("device", "Roll for me")]
    if table.house.lag:
        # The dial's only spare button is taken, so −1 stands for a lag.
        hint, low = f"{hint} · −1 if more 10s than successes", -1
        options.append(Option("lagged", "Lagged", unlisted=True))
    text, id = f"Initiative: count d10s of {EASE} or less", "initiative_roll"
    prompt = Prompt("number", who.id, text, hint, options, None, 3, low, POOL_DICE, id=id)
    said = await table.ask(prompt)
    if said in ("lagged", -1):
        text = "Lagged, with successes"
        return await table.number(who, text, 0, POOL_DICE, 1, id="lagged_roll"), True
    return (said, False) if isinstance(said, int) else None


async def _roll(table: Table, who: Combatant) -> tuple[int, bool]:
    agility, perception = who.sheet.agility, who.sheet.perception
    if table.state.unrated == "ask" and not who.hidden:
        agility = await table.stat(who, "agility", 3, high=POOL_DICE - (perception or 0))
        perception = await table.stat(who, "perception", 3, high=POOL_DICE - agility)
    if agility is None or perception is None:
        dice, why = table.house.usual_dice, "the house's usual"
    else:
        dice, why = agility + perception, f"Agility {agility} + Perception {perception}"
    faces = sorted(table.dice(dice, SIDES))
    count = successes(faces, EASE)
    terms = f"{dice} dice ({why}) at Ease {EASE}: {' '.join(map(str, faces))}, {tally(count)}"
    table.say(who.private(f"{who.turn_name} rolls initiative: {terms}"), detail=True)
    return count, lags(faces, EASE)
