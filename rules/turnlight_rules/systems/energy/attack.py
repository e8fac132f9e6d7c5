"""An attack outside an engagement: declare, react, roll, resolve reactions, deal damage."""

from dataclasses import replace

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.roster import reveal
from turnlight_rules.systems.energy import arms, ranged
from turnlight_rules.systems.energy.blow import Blow, ask_damage, edge, face, land, terms_of
from turnlight_rules.systems.energy.checks import (
    EXTRA_ACTION,
    Roll,
    burden_terms,
    check,
    dice_for,
    roll,
    scored,
    skill_name,
)
from turnlight_rules.systems.energy.defence import declare_reaction, evades
from turnlight_rules.systems.energy.effort import Cost, do_something_else, pay
from turnlight_rules.systems.energy.gear import Kind, Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.initiative import alert
from turnlight_rules.systems.energy.odds import number_to_reach
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.situation import situation_of, unreachable
from turnlight_rules.systems.energy.terms import Term, against, listed
from turnlight_rules.text import signed

PER_FEINT_SUCCESS = 5


def attack_cost(house: House, weapon: Weapon) -> Cost:
    return ranged.shot_cost(house, weapon) if weapon.ranged else Cost(weapon.power or 0)


async def declare(
    table: Table,
    attacker: Combatant,
    target: Combatant,
    *,
    warned: bool,
    use: Kind | None = None,
    power: int | None = None,
) -> list[Blow]:
    """Pay for an attack. It is a blow for each whom it threatens, who may be nobody."""
    weapon = await arms.known_weapon(table, attacker)
    use = use or weapon.use
    measured = await face(table, attacker, target, weapon, use)
    situation = situation_of(table.fight, attacker, target)
    full = weapon.power or 0
    blow = Blow(attacker, target, weapon, use, full if power is None else power, situation)
    if measured and not warned and not await _within_range(table, blow):
        return []
    if not await ranged.sighted(table, blow):
        await pay(table, attacker, Cost(time=table.house.fire_time), "look", warned=warned)
        return []
    cost = attack_cost(table.house, weapon) if power is None else Cost(power)
    if not await pay(table, attacker, cost, "attack", warned=warned):
        return []
    aim = attacker.sheet.tally.aim if use == "ranged" else 0
    blow.unseen, blow.aimed = attacker.hidden or "unseen" in situation.switches, bool(aim)
    do_something_else(attacker)
    reveal(table, attacker)
    ranged.let_fly(table, blow)
    return [
        replace(one, modifiers=[*edge(table, attacker, aim), *await terms_of(table, one)])
        for one in await ranged.scatter(table, blow)
    ]


async def _within_range(table: Table, blow: Blow) -> bool:
    if not (reason := unreachable(blow.weapon, blow.situation)):
        return True
    anyway, stop = [Option("anyway", "Anyway", blocked=reason)], Option(DONE, "Leave it")
    text = f"{blow.target} is out of {blow.attacker}'s range"
    return await table.choose(blow.attacker, text, anyway, done=stop, id="out_of_range") != DONE


async def feint(table: Table, attacker: Combatant, target: Combatant) -> Term:
    if table.scene.level == "full":
        doing, reading = f"feints at {target}", f"tries to see through {attacker}"
        trick = await check(table, attacker, "deception", doing, id="feint_roll", about=target)
        read = await check(table, target, "insight", reading, id="read_feint_roll", about=attacker)
        margin, why = trick.total - read.total, against(trick, read)
        degrees = 1 + abs(margin) // table.house.feint_step if margin else 0
        successes = degrees if margin > 0 else -degrees
    else:
        hint = f"{table.house.check_dice} + deception against insight; failures count below 0"
        text, why = f"Successes of {attacker}'s feint at {target}", ""
        successes = await table.number(
            attacker, text, -9, 9, 1, hint=hint, id="feint_outcome", about=target
        )
    bonus = PER_FEINT_SUCCESS * successes
    table.say(f"{attacker} feints: {signed(bonus)}{why}")
    return Term(bonus, "feint")


async def resolve(table: Table, blows: list[Blow], *, at_once: bool = False) -> None:
    """`at_once`: the blows fall together, so one who meets several must combine reactions."""
    for blow in blows:
        await declare_reaction(table, blow)
    extras = _combined_reactions(blows) if at_once else {}
    rolls: dict[int, Roll] = {}  # By attacker: a cone is one roll, held against each who is in it.
    for blow in blows:
        extra = extras.get(blow.block.by.id, 0) if blow.block else 0
        if await evades(table, blow):
            continue
        if table.scene.level == "full":
            await _roll(table, blow, extra, rolls)
        else:
            await _hear(table, blow, extra)
    for blow in blows:
        alert(table, blow.target)


def _combined_reactions(blows: list[Blow]) -> dict[int, int]:
    """How many extra reactions each blocker is making. They get the time bonus too."""
    extra = {}
    blocks = [blow.block for blow in blows if blow.block]
    for who in {block.by.id: block.by for block in blocks}.values():
        costs = [block.cost for block in blocks if block.by is who]
        evasions = sum(1 for blow in blows if blow.evasion and blow.target is who)
        extra[who.id] = len(costs) + evasions - 1
        who.sheet.tally.time -= sum(costs) - max(costs)
    return extra


async def _roll(table: Table, blow: Blow, extra: int, rolls: dict[int, Roll]) -> None:
    attacker, target, block = blow.attacker, blow.target, blow.block
    skill, doing = arms.skill_with(attacker, blow.weapon, blow.use), f"attacks {target}{blow.far}"
    if attacker.id not in rolls:
        rolls[attacker.id] = await roll(
            table, attacker, skill, doing, id="attack_roll", about=target
        )
    score = scored(table, attacker, rolls[attacker.id], doing, blow.modifiers)
    number = number_to_reach(table.house, target, blow.situation)
    why = against(score, number, blow.far)
    if score.total < number:
        return table.say(f"{attacker} misses {target}{why}")
    if block:
        by, doing, id = block.by, f"blocks {attacker}", "defence_roll"
        terms = [block.bonus, Term(EXTRA_ACTION * extra, "combined")]
        parried = await check(
            table, by, block.skill, doing, terms, fewer_dice=extra, id=id, about=attacker
        )
        if parried.total > score.total:
            for_whom = "" if by is target else f" for {target}"
            return table.say(f"{by} blocks {attacker}{for_whom}{against(parried, score)}")
        why = against(score, parried, blow.far)
    return await land(table, blow, why)


async def _hear(table: Table, blow: Blow, extra: int) -> None:
    """The table rolls; the device reminds it of the figures and is told the damage."""
    attacker, target, block = blow.attacker, blow.target, blow.block
    skill = skill_name(attacker, arms.skill_with(attacker, blow.weapon, blow.use))
    terms = listed([*blow.modifiers, *burden_terms(attacker)])
    number = number_to_reach(table.house, target, blow.situation)
    hint = f"{dice_for(table, attacker)} + {skill}{terms} to reach {number}"
    hint += "" if attacker.pc else blow.far  # A player reads it in their range term.
    if block:
        combined = Term(EXTRA_ACTION * extra, "and a die fewer each")
        hint += "; a block" if block.by is target else f"; {block.by}'s block"
        hint += f"{listed([block.bonus, combined, *burden_terms(block.by)])} must beat it"
        hint += " if the aim is read" if blow.if_read else ""
    if (damage := await ask_damage(table, blow, hint)) == 0:
        table.say(f"{attacker} doesn't harm {target}")
    else:
        await land(table, blow, damage=damage)
