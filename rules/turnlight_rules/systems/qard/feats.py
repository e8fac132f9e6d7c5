"""Card play for anything that isn't an attack or a defence."""

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.qard import piles
from turnlight_rules.systems.qard.actions import Action, attempt, level_name
from turnlight_rules.systems.qard.cardplay import push_card
from turnlight_rules.systems.qard.deck import ABILITIES, Ability
from turnlight_rules.systems.qard.hands import learn_edge
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.table import BACK_OUT

_LEVELS = 10


async def feat(table: Table, who: Combatant) -> None:
    house = table.house
    action = Action(
        "feat", "tries a feat", await _which(table, who, "With which ability?", "feat_ability")
    )
    levels = [
        Option(f"level {n + 1}", level_name(n).capitalize(), str(house.easy + n * house.level))
        for n in range(_LEVELS)
    ]
    key = await table.pick(None, "How hard?", levels, done=BACK_OUT, id="feat_level", about=who)
    action.level = [option.key for option in levels].index(key)
    others = [one for one in table.standing() if one is not who]
    action.foe = await table.someone(
        None, "Opposed by whom?", others, done=Option(DONE, "Nobody"), id="feat_foe", about=who
    )
    if action.foe:
        text = "With which of theirs?"
        action.opposed_by = await _which(table, None, text, "feat_foe_ability", action.suit)
    text = "Does a skill help?"
    if who.sheet.skills and await table.confirm(None, text, id="feat_skill", about=who):
        action.skills = tuple(who.sheet.skills)
    passed, _, why = await attempt(table, who, action)
    table.say(f"{who} {'succeeds' if passed else 'fails'}{why}")


async def note_push(table: Table, who: Combatant) -> None:
    """For a table that does its own card play: the hand is a card smaller."""
    await learn_edge(table, who)
    if card := await push_card(table, who, "strength"):
        table.say(f"{who} pushes with the {card.name}")
        piles.clear_play(table)


async def _which(
    table: Table, who: Combatant | None, text: str, id: str, start: str = ""
) -> Ability:
    options = [Option(name, name.capitalize()) for name in ABILITIES]
    key = await table.pick(who, text, options, start=start, done=BACK_OUT, id=id)
    return next(name for name in ABILITIES if name == key)
