"""Rolling initiative, and stepping out of the order and back in."""

from turnlight_rules.dice import read_dice
from turnlight_rules.prompts import Option
from turnlight_rules.state import Side, Until
from turnlight_rules.systems.classic.sheet import Combatant, Table
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import Sum

DELAYING = "delaying"
READY = "ready"
_DIALLED: dict[str, list[Side]] = {"roll": [], "pcs": ["pc"], "all": ["pc", "npc"]}


async def roll_initiative(table: Table, who: Combatant) -> None:
    # A question on behalf of someone hidden would tell the table that they are there.
    if table.state.dial is None and table.state.round == 0 and not who.hidden:
        options = [
            Option("roll", "Roll for all"),
            Option("pcs", "Dial PCs"),
            Option("all", "Dial all"),
        ]
        key = await table.choose(None, "Who rolls initiative?", options, id="initiative_method")
        table.state.dial = _DIALLED[key]
        return
    dice, bonus = read_dice(table.house.initiative_dice), who.sheet.initiative_bonus
    if not who.hidden and (who.dice == "real" or who.side in (table.state.dial or [])):
        likely = (dice.low + dice.high) // 2 + (bonus if who.pc else 0)  # All can see the dial.
        text = "Initiative, bonus included"
        total = Sum(await table.number(who, text, -99, 999, likely, id="initiative_roll"))
    else:
        total = Sum(sum(table.dice(dice.number, dice.sides)) + dice.bonus).add(bonus, "bonus")
    for member in table.fight.sharing(who.turn):
        member.sheet.initiative = total.total
    told = total.total if str(total) == str(total.total) else f"{total.total}: {total}"
    table.say(who.private(f"{who.turn_name}'s initiative is {told}"), detail=True)


def delay(table: Table, who: Combatant) -> None:
    """The turn is put off, not ended: tags that end with it wait until it is taken."""
    for member in table.fight.sharing(who.turn):
        tag(member, DELAYING, Until(who.turn))
    table.state.active = None
    table.say(f"{who.turn_name} delays")


def step_in(table: Table, who: Combatant) -> None:
    """One who delayed takes the next turn, and keeps that place from now on."""
    rounds = table.state
    place = rounds.place(who.turn)
    assert place is not None
    rounds.move(place, rounds.place(rounds.active))
    place.resumed, place.acted = place.acted, False
    for member in table.fight.sharing(who.turn):
        untag(member, DELAYING)
    table.say(f"{who.turn_name} steps in next")


def ready(table: Table, who: Combatant) -> None:
    for member in table.fight.sharing(who.turn):
        tag(member, READY, Until(who.turn))
    table.say(f"{who.turn_name} readies an action")
