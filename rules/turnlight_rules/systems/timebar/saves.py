"""The rolls that come before an action: combat training, Body at 0 hit points, and morale."""

from turnlight_rules.prompts import Option, option_for
from turnlight_rules.systems.timebar.costs import ask_seconds, lose_time, told_seconds
from turnlight_rules.systems.timebar.dice import Pool, against, check, roll
from turnlight_rules.systems.timebar.house import look_up
from turnlight_rules.systems.timebar.state import (
    CRITICAL,
    DEAD,
    DOWN,
    FLED,
    Combatant,
    Fight,
    Table,
    is_out,
    track,
)
from turnlight_rules.table import BACK_OUT
from turnlight_rules.tags import tag

_SAVES = {
    "training_save": "makes a combat training save",
    "body_save": "makes a Body save",
    "morale": "checks morale",
}


def owed(fight: Fight, who: Combatant) -> str:
    """The save that they must make to act, if any."""
    wounded = track(fight, who).wounded
    if fight.scene.level == "turns":
        return ""
    if who.has(CRITICAL):
        return "Body save" if wounded or fight.house.save_each_action else ""
    waived = wounded == "minor" and who.sheet.training_dice >= 2
    return "Training save" if wounded and not waived else ""


async def steady(table: Table, who: Combatant) -> bool:
    """Make whatever saves are due; true if they may go on to act."""
    if _shaken(table, who) and not await morale(table, who):
        return False
    own, save = track(table, who), owed(table.fight, who)
    wounded, own.wounded = own.wounded, None
    if save and who.has(CRITICAL):
        return await _body_save(table, who)
    if not (save and wounded):
        return True
    target, why = table.house.wound(wounded).save, ""
    text = f"{who} saves against a {wounded} wound: time lost?"
    hint = f"Combat training, to reach {target}"
    lost = await told_seconds(table, who, text, 0, "training_save_time", hint)
    if lost is None:
        short, why = await _shortfall(table, who, "training_save", _training(who), target)
        lost = look_up(table.house.save_time, short) if short else 0.0
        why = who.private(why, " (a failed save)")
    lose_time(table, who, lost, "pain", why)
    return not lost


def _training(who: Combatant) -> Pool:
    return Pool(who.sheet.training_dice, who.sheet.training_level)


async def _shortfall(
    table: Table, who: Combatant, save: str, pool: Pool, target: int
) -> tuple[int, str]:
    """By how much they fail, and the roll for the news."""
    total = (await roll(table, who, _SAVES[save], pool, f"{save}_roll")).total
    short = max(0, target - total)
    table.say(f"{who} {'fails' if short else 'passes'}{against(who, total, target)}", detail=True)
    return short, against(who, total, target)


async def _body_save(table: Table, who: Combatant) -> bool:
    house, sheet = table.house, who.sheet
    fate, lost, why = "", 0.0, ""
    target = house.body_save - min(0, sheet.hp or 0)
    if table.scene.level == "full":
        pool = await check(table, who, "body")
        short, why = await _shortfall(table, who, "body_save", pool, target)
        mortal = (sheet.hp or 0) + sheet.non_lethal <= 0
        if short >= house.down_by:
            fate = DEAD if mortal and short >= house.dead_by else DOWN
        elif short:
            lost = look_up(house.save_time, short)
    else:
        options = [Option("pass", "Passed"), Option(DOWN, "Down")]
        options += [Option("slowed", "Loses time"), Option(DEAD, "Dead")]
        text = f"{who} makes a Body save to keep fighting"
        hint = f"To reach {who.private(target, f'{house.body_save}, +1 a point below 0')}"
        key = await table.choose(who, text, options, hint=hint, id="body_save_outcome")
        if key == "slowed":
            lost = await ask_seconds(table, who, "Time lost?", 1, "body_save_time")
        elif key != "pass":
            fate = key
    if fate:
        tag(who, fate)
        table.say(f"{who} fails the Body save and is {fate}{why}")
    lose_time(table, who, lost, "pain", why)
    return not (fate or lost)


def _odds(fight: Fight, who: Combatant) -> tuple[int, int, int]:
    """Their side's standing and fallen, and the foes standing, of those in sight."""
    seen = [one for one in fight.combatants if not one.hidden]
    standing = [one.side for one in seen if not is_out(one)]
    friends = standing.count(who.side)
    return friends, sum(one.side == who.side for one in seen) - friends, len(standing) - friends


def _shaken(table: Table, who: Combatant) -> bool:
    """An NPC checks morale when one more ally has fallen and its side is outnumbered."""
    if who.pc or who.hidden or not table.house.morale or table.scene.level == "turns":
        return False
    friends, fallen, foes = _odds(table.fight, who)
    return fallen > track(table, who).mourned and foes > friends


async def morale(table: Table, who: Combatant) -> bool:
    """True if they stand their ground."""
    friends, fallen, foes = _odds(table.fight, who)
    pool = _training(who).advantage(max(0, friends // max(1, foes) - 1), "numbers")
    pool.disadvantage(max(0, foes // max(1, friends) - 1), "outnumbered")
    if table.scene.level == "full":
        short, why = await _shortfall(table, who, "morale", pool, table.house.morale or 4)
        holds = not short
    else:
        options = [Option("holds", "Holds"), Option("flees", "Flees")]
        hint = pool.reminder(table, who, f"Combat training, to reach {table.house.morale or 4}")
        text, why = f"{who}'s morale, at {friends} against {foes}", ""
        holds = await table.choose(who, text, options, hint=hint, id="morale_outcome") == "holds"
    track(table, who).mourned = fallen
    table.say(
        f"{who} stands firm" if holds else f"{who} flees from odds of {friends} to {foes}{why}",
        detail=holds,
    )
    if not holds:
        tag(who, FLED)
    return holds


async def call_morale(table: Table) -> None:
    foes = [who for who in table.standing() if not who.pc]
    options = [option_for(who) for who in foes]
    key = await table.pick(
        None, "Whose morale?", [Option("all", "All"), *options], done=BACK_OUT, id="morale_who"
    )
    for who in foes:
        if key == str(who.id) or (key == "all" and not who.hidden):
            await morale(table, who)
    table.say("Morale has been checked")
