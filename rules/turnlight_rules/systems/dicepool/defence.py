"""Block and Dodge: bought on one's own turn, then rolled against each attack."""

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.state import Until
from turnlight_rules.systems.dicepool import mecha
from turnlight_rules.systems.dicepool.pools import Roll, following
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import (
    BLOCKING,
    DODGING,
    ENTRANCED,
    FULL_DEFENCE,
    PRONE,
    helpless,
)
from turnlight_rules.tags import tag, untag

PASSIVE = 3  # What an attack must reach, however bad the defence.
STANCE = {"dodge": DODGING, "block": BLOCKING}


def take_stance(table: Table, who: Combatant, stance: str) -> None:
    tag(who, stance, Until(who.turn))
    told = f"{who} is in {stance}" if stance == FULL_DEFENCE else f"{who} is {stance}"
    table.say(told, detail=who.mob and who.sheet.attacks > 0)  # A mob's results fill the news.


def ready_with(who: Combatant) -> list[str]:
    """The defences that they have bought."""
    return [skill for skill, stance in STANCE.items() if who.has(stance) or who.has(FULL_DEFENCE)]


async def nerve_check(table: Table, who: Combatant) -> bool:
    """For the entranced, on being threatened or moved. True if they snap out of it."""
    roll = Roll(table, who, "nerve")
    check = await roll.passes("Nerve against the trance", table.house.nerve_needs, "nerve")
    if check.passed:
        untag(who, ENTRANCED)
    outcome = "snaps out of the trance" if check.passed else "stays entranced"
    table.say(f"{who} {outcome}{check.score}")
    return check.passed


async def defence(
    table: Table, who: Combatant, attacker: Combatant, *, ranged: bool, full_auto: bool = False
) -> Roll | None:
    """The roll that they get against one attack, if any. It counts as a defence made."""
    if helpless(who, table.house):
        return None
    skills, startled = ready_with(who), who.has(ENTRANCED)
    if startled:
        if not await nerve_check(table, who):
            return None
        skills = skills or ["dodge"]
    if mecha.stalled(who):
        skills = [skill for skill in skills if skill != "dodge"]
    if not skills:
        return None
    rolls = {skill: guard_roll(table, who, skill, ranged) for skill in skills}
    for roll in rolls.values():
        roll.dice.add(-1 if full_auto else 0, "full auto")
        roll.dice.add(-2 if startled else 0, "out of a trance")
    skill = skills[0]
    if len(skills) > 1:
        options = [Option(key, key.capitalize(), roll.brief()) for key, roll in rolls.items()]
        best = max(rolls, key=lambda key: rolls[key].number * rolls[key].target)
        text = f"Defend against {attacker}"
        prompt = Prompt("choice", who.id, text, "", options, None, best, id="defence")
        skill = str(await table.ask(prompt, about=attacker))
    who.sheet.defences += 1
    return rolls[skill]


def guard_roll(table: Table, who: Combatant, skill: str, ranged: bool) -> Roll:
    house, roll = table.house, Roll(table, who, skill)
    roll.dice.add(-who.sheet.defences, following(who.sheet.defences, "defence"))
    roll.add_statuses("defence")
    if who.has(FULL_DEFENCE):
        roll.dice.add(house.full_defence_dice, FULL_DEFENCE)
    if who.has(PRONE):
        if not ranged:
            roll.dice.add(-2, "prone in melee")
        if skill == "dodge" and (ranged or house.prone_dodges_melee):
            roll.dice.add(1, PRONE)
    return roll
