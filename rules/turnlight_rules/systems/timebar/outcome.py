"""Offense minus defense: a hit, a miss, or on a tie a bind."""

from typing import get_args

from turnlight_rules.prompts import Option
from turnlight_rules.systems.timebar import ranges, shields, waves
from turnlight_rules.systems.timebar.costs import lose_time, told_seconds
from turnlight_rules.systems.timebar.defence import TAKE_IT, VERBS, Blow
from turnlight_rules.systems.timebar.initiative import reaction_pool, reaction_time
from turnlight_rules.systems.timebar.sheet import Size
from turnlight_rules.systems.timebar.situation import degree
from turnlight_rules.systems.timebar.state import COWERING, Combatant, Table, track
from turnlight_rules.systems.timebar.wounds import NON_LETHAL, through, wound
from turnlight_rules.text import Sum

_SIZES = get_args(Size)


async def settle(table: Table, blow: Blow) -> None:
    who, target = blow.attacker, blow.target
    defended, winner = blow.defence != TAKE_IT.key, None
    binds = not blow.missile or table.house.ranged_binds
    base, score = await _margin(table, blow, defended, binds)
    if base.total > 0:
        winner = who
        _hit(table, blow, base, score)
    elif blow.fumbled:
        table.say(f"{who} fumbles against {target} (a critical failure)")
    elif not defended:
        table.say(f"{who} misses {target}{score}")
    elif base.total == 0 and binds:
        table.say(f"{who} and {target} bind{score}")
        await _bind(table, blow)
    else:
        winner = target
        table.say(f"{target} {VERBS[blow.defence]} {who}{score}")
    if not blow.missile:
        for one, other in ((who, target), (target, who)):
            track(table, one).beat = other.id if one is winner else None
        if winner and ranges.won_step(table.fight, winner):
            table.send(ranges.WON_STEP, winner)


async def _margin(table: Table, blow: Blow, defended: bool, binds: bool) -> tuple[Sum, str]:
    """Offense minus defense, and the two for the news. With no defence, cover stands in."""
    who, target = blow.attacker, blow.target
    shield, other = blow.cover()
    points = other if degree(blow.switches, "area") else shield + other  # A shield counts later.
    cover = 0 if defended else points * table.house.cover_defence
    if blow.offense is not None:
        base = Sum(blow.offense, "offense").add(-blow.defended, blow.defence).add(-cover, "cover")
        against = blow.defended if defended else f"cover {cover}" if cover else "no defence"
        return base, f" ({blow.offense} against {against})"
    if defended:
        attack = "Attack" if blow.reminders else f"{who}'s attack"  # They need the room.
        text = f"{attack} minus {target}'s {blow.defence}"
        hint = "0 is a bind, less is a miss" if binds else "0 or less is a miss"
    else:
        text = f"{who}'s attack on {target}" + (f", minus {cover} for cover" if cover else "")
        hint = "No defence"
    hint = " · ".join(blow.reminders) or hint
    hint += f" ({', '.join(blow.reasons)})" if blow.reasons else ""
    margin = await table.number(who, text, -99, 999, 1, hint=hint, id="damage", about=target)
    return Sum(margin, "margin"), f" (by {margin})" if margin > 0 else ""


def _hit(table: Table, blow: Blow, damage: Sum, score: str) -> None:
    who, target, weapon = blow.attacker, blow.target, blow.weapon
    damage.add(weapon.damage_bonus, "D")
    if degree(blow.switches, "area") and target.has(COWERING):
        damage.add(-min(damage.total, shields.rating(target) * table.house.area_cover), "shield")
    piercing = weapon.penetration
    armour = max(0, target.sheet.armour - piercing)
    softened = 0 if weapon.non_lethal else min(armour, damage.total)
    table.say(f"Damage {damage.total}{who.private(f': {damage}')}", detail=True)
    if softened:
        split = f"{damage.total - softened} lethal, {softened} non-lethal"
        pierced = who.private(f" less penetration {piercing}") if piercing else ""
        table.say(target.private(f"Armour {target.sheet.armour}{pierced}: {split}"), detail=True)
    news = f"{who} hits {target}{' unawares' if blow.unaware else ''} for {damage.total}{score}"
    wound(table, target, damage.total, NON_LETHAL if weapon.non_lethal else through(armour), news)


async def _bind(table: Table, blow: Blow) -> None:
    for who, other in ((blow.attacker, blow.target), (blow.target, blow.attacker)):
        smaller = _SIZES.index(who.sheet.weapon.size) < _SIZES.index(other.sheet.weapon.size)
        blocked = who is blow.target and blow.defence in ("block", "cower")
        if table.scene.level == "full":
            await table.stat(who, "reflex", 1, -10, 20)
        dice = table.house.block_bind if blocked else 0
        pool = await reaction_pool(table, who, smaller=smaller, blocked=dice)
        text, why = f"{who} binds with {other}: time lost?", ""
        hint = pool.reminder(table, who, "Reaction time")
        lost = await told_seconds(table, who, text, 0, "bind_time", hint)
        if lost is None:
            lost, why = await reaction_time(table, who, pool)
        waves.count_initiative(table, who)
        lose_time(table, who, lost, "the bind", why)
        await _half_step(table, who, other)


async def _half_step(table: Table, who: Combatant, other: Combatant) -> None:
    if passion := waves.find(table.fight, who, "half step"):
        options, stay = ranges.steps(table.fight, who, other), Option("stay", "Stay")
        text = "Half Step in the bind?"
        key = await table.choose(who, text, options, done=stay, id="half_step", about=other)
        if key != stay.key:
            waves.tick(table, who, passion)
            ranges.take_step(table, who, other, key)
