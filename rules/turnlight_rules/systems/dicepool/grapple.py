"""Grappling: two wins in a row restrain, and one win back loosens the hold."""

from turnlight_rules.roster import reveal
from turnlight_rules.systems.dicepool.attack import HANDS, begin, offence
from turnlight_rules.systems.dicepool.defence import PASSIVE, defence
from turnlight_rules.systems.dicepool.pools import Check, Roll, score, versus
from turnlight_rules.systems.dicepool.state import Combatant, Hold, Table
from turnlight_rules.systems.dicepool.statuses import GRAPPLED, RESTRAINED, inert
from turnlight_rules.systems.dicepool.wounds import wake
from turnlight_rules.tags import tag, untag


def is_held(who: Combatant) -> bool:
    return who.has(GRAPPLED) or who.has(RESTRAINED)


async def grapple(table: Table, who: Combatant, target: Combatant) -> None:
    reveal(table, who)
    [attempt] = begin(table, who, HANDS, [target], "grapple", ranged=False)
    guard = await defence(table, target, who, ranged=False)
    won, why = await _contest(
        attempt.text("grapples"), "grapple", attempt.roll, target, guard, PASSIVE
    )
    holds = table.state.holds
    hold = next((one for one in holds if (one.holder, one.held) == (who.id, target.id)), None)
    if not won:
        if hold:
            hold.streak = 0
        table.say(f"{who} fails to grapple {target}{why}")
        return
    wake(table, target)
    if hold is None:
        holds.append(hold := Hold(who.id, target.id))
    hold.streak += 1
    if hold.streak < 2 and not target.has(RESTRAINED):
        tag(target, GRAPPLED)
        table.say(f"{who} grapples {target}{why}")
        return
    untag(target, GRAPPLED)
    tag(target, RESTRAINED)
    table.say(f"{who} restrains {target}{why}")


async def break_free(table: Table, who: Combatant) -> None:
    holds = [hold for hold in table.state.holds if hold.held == who.id]
    holder = table.fight.get(holds[0].holder) if holds else None
    roll = offence(table, who, HANDS, ranged=False, own_turn=False)
    guard = offence(table, holder, HANDS, ranged=False, own_turn=False) if holder else None
    text = f"{who} struggles against {holder or 'the bonds'}"
    won, why = await _contest(text, "escape", roll, holder, guard, 1 if holder else PASSIVE)
    if not won:
        table.say(f"{who} fails to break free{why}")
        return
    for hold in holds:
        hold.streak = 0
    if untag(who, RESTRAINED) and holder:
        tag(who, GRAPPLED)
        table.say(f"{who} breaks the hold, but is still grappling{why}")
        return
    untag(who, GRAPPLED)
    table.say(f"{who} breaks free{why}")


def loosen_holds(table: Table, leaving: Combatant | None = None) -> None:
    """A hold ends when its holder moves off, leaves or can't act, or when its tag has gone."""
    for hold in list(table.state.holds):
        holder, held = table.fight.get(hold.holder), table.fight.get(hold.held)
        gripping = holder and holder is not leaving and not inert(holder, table.house)
        if held and gripping and is_held(held):
            continue
        table.state.holds.remove(hold)
        if held and is_held(held) and all(one.held != held.id for one in table.state.holds):
            untag(held, GRAPPLED)
            untag(held, RESTRAINED)
            table.say(f"{held} is let go")


async def _contest(
    text: str, name: str, roll: Roll, foe: Combatant | None, guard: Roll | None, least: int
) -> Check:
    table = roll.table
    if table.scene.level != "full":
        hint, id = f"{roll.brief()} · {versus(guard, least)}", f"{name}_outcome"
        return Check(await table.confirm(roll.who, text, "Won", "Lost", hint, id=id, about=foe))
    count = await roll.make(text, f"{name}_roll", foe)
    if guard:
        least = max(least, await guard.oppose(roll.who, needless=count < least))
    return Check(count > least or (count == least and table.house.ties_hit), score(count, least))
