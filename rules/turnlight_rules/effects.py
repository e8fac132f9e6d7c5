"""Tags that act: what they do at the edges of their wearer's turn."""

from turnlight_rules.dice import read_dice
from turnlight_rules.errors import Refused
from turnlight_rules.state import SUMMONED, AnyCombatant, AnyFight, Condition, Edge, Tag
from turnlight_rules.system import AnySystem
from turnlight_rules.table import AnyTable
from turnlight_rules.text import secret

BY_VALUE = "value"  # In place of an amount.
CONCENTRATING = "concentrating"
SAVE = "save against"  # An errand, followed by the tag's name.


def conditions(system: AnySystem, fight: AnyFight) -> dict[str, Condition]:
    """By name in lower case. The GM's own win over the game's."""
    return {
        one.name.casefold(): one for one in (*system.conditions(fight), *fight.scene.conditions)
    }


def known_tags(system: AnySystem, fight: AnyFight, *, secrets: bool = False) -> list[str]:
    """What TAG offers, and what has a card: the conditions, then the system's own."""
    named = [one.name for one in conditions(system, fight).values() if secrets or not one.hidden]
    return list(dict.fromkeys((*named, *system.tags)))


def check_condition(condition: Condition) -> None:
    if not condition.name:
        raise Refused("a condition needs a name")
    for amount in (condition.hurts, condition.heals):
        if amount not in ("", BY_VALUE):
            read_dice(amount)


def told(worn: Tag, text: str) -> str:
    """A line about a tag, kept from the table if the tag is."""
    return secret(text) if worn.hidden else text


def act(table: AnyTable, turn: int, edge: Edge) -> None:
    """Once a round, however often a system comes back to the same turn."""
    number = table.system.round(table.fight)
    for who in table.system.taking(table.fight, turn):
        for worn in [worn for worn in who.tags if worn.effect]:
            if number is None or worn.acted_in != number:
                worn.acted, worn.acted_in = [], number
            if edge not in worn.acted and table.system.takes_turns(who):
                worn.acted = [*worn.acted, edge]
                _act(table, who, worn, edge)


def _act(table: AnyTable, who: AnyCombatant, worn: Tag, edge: Edge) -> None:
    effect, system = worn.effect, table.system
    assert effect is not None
    if edge == "start" and effect.text:
        table.say(told(worn, f"{who} is {worn.label}: {effect.text}"))
    for written, healing in ((effect.hurts, False), (effect.heals, True)):
        if written and edge == effect.when:
            if edge != "start" or not effect.text:
                table.say(told(worn, f"{who} is {worn.label}"))
            amount = _rolled(table, written, worn)
            kinds = system.kinds(table.fight)
            kind = effect.kind if effect.kind in kinds else next(iter(kinds), "")
            table.wound(who, amount, kind, healing=healing)
    if edge == "end" and effect.fades and worn.value:
        worn.value -= 1
        if not worn.value:
            end(table, who, worn)
    if edge == "end" and effect.save and worn in who.tags:
        table.send(f"{SAVE} {worn.name}", who)


def _rolled(table: AnyTable, written: str, worn: Tag) -> int:
    if written == BY_VALUE:
        return worn.value or 0
    dice = read_dice(written)
    return max(0, sum(table.dice(dice.number, dice.sides)) + dice.bonus)


def end(table: AnyTable, who: AnyCombatant, worn: Tag) -> None:
    """It has run its course."""
    who.tags.remove(worn)
    if worn.hidden:
        table.say(secret(f"{who}: {worn.name} ends"))
    elif worn.name == SUMMONED and worn.needs:
        table.dismiss(who)
    else:
        table.system.tag_ended(table, who, worn.name)
