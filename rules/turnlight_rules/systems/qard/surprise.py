"""Surprise: an easy Intellect action against the opposition's lowest Agility."""

from turnlight_rules.prompts import Option
from turnlight_rules.state import SURPRISED, Until
from turnlight_rules.surprise import SURPRISE, unwary
from turnlight_rules.systems.qard.actions import Action, attempt
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag

_WHO = [Option("pc", "PCs"), Option("npc", "NPCs"), Option("one", "Just one")]


async def check_surprise(table: Table) -> None:
    group = await table.choose(None, "Who might be surprised?", _WHO, done=BACK_OUT, id=SURPRISE)
    standing = table.standing()
    checked: dict[int, bool] = {}  # A mob checks once.
    for who in await unwary(table, group):
        if who.turn not in checked:
            foe = _slowest([one for one in standing if one.side != who.side])
            action = Action(
                "notice",
                "tries to notice the danger",
                "intellect",
                skills=("observation",),
                foe=foe,
            )
            alert, _, why = await attempt(table, who, action)
            checked[who.turn] = not alert
            table.say(f"{who.turn_name} is {'alert' if alert else 'surprised'}{why}")
        if checked[who.turn]:
            tag(who, SURPRISED, Until())


def _slowest(foes: list[Combatant]) -> Combatant | None:
    return min(
        foes, key=lambda who: (who.sheet.agility is None, who.sheet.agility or 0), default=None
    )
