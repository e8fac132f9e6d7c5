"""Extreme heat and cold: a check each hour, each harder than the last."""

from turnlight_rules.prompts import CANCEL, Option
from turnlight_rules.systems.dicepool.pools import Roll
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import EXPOSED, follow_through
from turnlight_rules.systems.dicepool.targets import several
from turnlight_rules.systems.dicepool.wounds import wound
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import counted

EXPOSURE = "exposure"
_ROUNDS_A_MINUTE = 6


def watch_the_clock(table: Table) -> None:
    """Where checks come often enough, one falls due in mid-fight."""
    past = table.state.round - 1
    due = past and past % (table.house.exposure_minutes * _ROUNDS_A_MINUTE) == 0
    if due and table.scene.level != "turns" and any(who.has(EXPOSED) for who in table.standing()):
        table.send(EXPOSURE)


async def call_exposure(table: Table) -> None:
    everyone = table.standing()
    exposed = [who for who in everyone if who.has(EXPOSED)]
    key = "choose"
    if any(not who.hidden for who in exposed):
        options = [Option("roll", "Roll"), Option("choose", "Choose"), Option("shelter", "Shelter")]
        text = f"Exposed for {counted(table.house.exposure_minutes, 'more minute')}"
        key = await table.choose(None, text, options, done=Option(CANCEL, "Skip"), id="exposure")
    if key == "shelter":
        for who in exposed:
            untag(who, EXPOSED)
            who.sheet.exposure = 0
        table.say("Everyone is in shelter")
        return
    if key == "choose":
        party = ("All PCs", [who for who in everyone if who.pc])
        exposed = await several(table, None, "Who is exposed?", everyone, party, "Roll", "exposed")
    for who in exposed:
        await _endure(table, who)


async def _endure(table: Table, who: Combatant) -> None:
    house, sheet = table.house, who.sheet
    better = sorted(("grit", "survival"), key=lambda skill: -sheet.skills.get(skill, 0))
    roll = Roll(table, who, *better)
    roll.ease.add(-sheet.exposure * house.exposure_ease, "exposure so far")
    passed, score = await roll.passes(
        "Grit or Survival against exposure", house.exposure_needs, "exposure"
    )
    tag(who, EXPOSED)
    sheet.exposure += 1
    if passed:
        table.say(f"{who} endures{score}")
        return
    suffers = [f"takes {house.exposure_damage}"] if house.exposure_damage else []
    if house.exposure_tag:
        tag(who, house.exposure_tag.casefold())
        follow_through(who)
        suffers.append(f"is {house.exposure_tag}")
    table.say(f"{who} {' and '.join(suffers) or 'fails the check'}{score}")
    wound(table, who, house.exposure_damage)
