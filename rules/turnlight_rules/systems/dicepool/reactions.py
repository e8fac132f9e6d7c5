"""The one reaction: a counter-attack, a shot from overwatch, or whatever the GM allows."""

from turnlight_rules.prompts import Option
from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.dicepool import targets, weapons
from turnlight_rules.systems.dicepool.attack import REACTION, attack
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import AFRAID, BLIND, OVERWATCH, RESTRAINED, inert
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import untag


def cannot_react(who: Combatant, house: House) -> str:
    if not who.sheet.reaction:
        return "the reaction is used"
    return inert(who, house) or next((name for name in (AFRAID, SURPRISED) if who.has(name)), "")


def cannot_strike(who: Combatant, house: House) -> str:
    empty = weapons.cannot_fire(who.sheet.weapon, house, "attack")
    return cannot_react(who, house) or (RESTRAINED if who.has(RESTRAINED) else empty)


def _is_watching(who: Combatant) -> bool:
    return who.has(OVERWATCH) and not who.has(BLIND)


async def raised_hand(table: Table, who: Combatant) -> None:
    house, watching = table.house, _is_watching(who)
    if table.scene.level == "turns":
        table.say(f"{who} reacts")
        return
    untrained = "" if watching or who.sheet.counter else "needs a skill that allows it"
    label = "Fire" if watching else "Counter"
    options = [
        Option("attack", label, blocked=cannot_strike(who, house) or untrained),
        Option("other", "Other", blocked=cannot_react(who, house)),
    ]
    if await table.choose(who, "Your reaction", options, done=BACK_OUT, id="reaction") == "attack":
        await _strike(table, who, await targets.choose(table, who, "Attack whom?"))
        return
    who.sheet.reaction = False
    table.say(f"{who} reacts")


async def counter(table: Table, who: Combatant, attacker: Combatant) -> None:
    """Offered to one with the skill, after a melee attack on them."""
    if who.sheet.counter and not cannot_strike(who, table.house):
        text = f"Counter-attack {attacker}?"
        if await table.confirm(
            who, text, "Counter", "Not now", "Uses your reaction", id="counter", about=attacker
        ):
            await _strike(table, who, attacker)


async def overwatch(table: Table, mover: Combatant) -> None:
    """Offered to each foe on overwatch when somebody moves in sight."""
    for who in table.standing():
        if who.side == mover.side or not _is_watching(who) or cannot_strike(who, table.house):
            continue
        if mover.hidden or table.system.is_out(mover):
            return
        if who.hidden:
            # Asking would tell the table that somebody is there.
            table.say(f"{who} is on overwatch, and could react")
        elif await table.confirm(
            who, f"Overwatch: fire at {mover}?", "Fire", "Hold", id="overwatch", about=mover
        ):
            await _strike(table, who, mover)


async def _strike(table: Table, who: Combatant, target: Combatant) -> None:
    who.sheet.reaction = False
    untag(who, OVERWATCH)
    await attack(table, who, [target], REACTION)
