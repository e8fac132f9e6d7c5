"""Procedures outside the order: those on MENU, and those that a rule sends."""

from turnlight_rules.surprise import SURPRISE
from turnlight_rules.system import REACT
from turnlight_rules.systems.qard import declare, doom, events, initiative, piles, turn, wounds
from turnlight_rules.systems.qard.state import Combatant, Table
from turnlight_rules.systems.qard.surprise import check_surprise

MENU = {
    SURPRISE: "Surprise",
    "doom": "Doom bank",
    "event": "The card's event",
    "timed": "Set a timed event",
    "initiative": "Initiative",
    "cards": "Real cards or the device's",
    "shuffle": "Shuffle the discards",
}
_GENERAL = {
    declare.OPEN: declare.open_exchange,
    SURPRISE: check_surprise,
    "doom": doom.visit,
    "event": events.invoke,
    "timed": events.set_timer,
    "initiative": initiative.choose_order,
    "cards": declare.choose_cards,
}
_PERSONAL = {
    REACT: turn.react,
    wounds.DISCARD: wounds.discard,
    wounds.ASK_HEALTH: wounds.ask_health,
}


async def run(table: Table, name: str, who: Combatant | None) -> None:
    piles.deal(table)  # An errand can come before the fight's first step.
    if name in _GENERAL:
        await _GENERAL[name](table)
    elif who and name in _PERSONAL:
        await _PERSONAL[name](table, who)
    elif name == "shuffle":
        piles.shuffle(table)
