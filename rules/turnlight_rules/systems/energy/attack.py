"""An attack outside an engagement: declare, react, roll, resolve reactions, deal damage."""

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.roster import reveal
from turnlight_rules.systems.energy import arms, ranged
from turnlight_rules.systems.energy.blow import Blow
from turnlight_rules.systems.energy.checks import (
    EXTRA_ACTION,
    burden_terms,
    check,
    dice_for,
    skill_name,
)
from turnlight_rules.systems.energy.conditions import DUCKED, FULL_COVER, SHIELD_UP
from turnlight_rules.systems.energy.defence import declare_reaction, evades
from turnlight_rules.systems.energy.effort import Cost, do_something_else, pay
from turnlight_rules.systems.energy.gear import Kind, Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.initiative import alert
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.situation import larger, number_to_reach, situation_of, to_hit
from turnlight_rules.systems.energy.terms import Term, against, between, listed
from turnlight_rules.text import signed

PER_FEINT_SUCCESS = 5
MISS = Option("miss", "Miss")
HIT = Option("hit", "Hit", "damage by the sheets", unlisted=True)


def attack_cost(house: House, weapon: Weapon) -> Cost:
    return ranged.shot_cost(house, weapon) if weapon.ranged else Cost(weapon.power or 0)


def covered(target: Combatant) -> str:
    return "behind full cover" if target.has(DUCKED) or target.has(FULL_COVER) else ""


async def declare(
    table: Table,
    attacker: Combatant,
    target: Combatant,
    *,
    warned: bool,
    use: Kind | None = None,
    power: int | None = None,
) -> Blow | None:
    """Pay for an attack. None if it comes to nothing before anyone has to react."""
    weapon = await arms.known_weapon(table, attacker)
    situation = situation_of(table.fight, attacker)
    use = use or weapon.use
    if use == "ranged" and not await ranged.sighted(table, attacker, target, weapon, situation):
        await pay(table, attacker, Cost(time=table.house.fire_time), "look", warned=warned)
        return None
    cost = attack_cost(table.house, weapon) if power is None else Cost(power)
    if not await pay(table, attacker, cost, "attack", warned=warned):
        return None
    power = (weapon.power or 0) if power is None else power
    blow = Blow(attacker, target, weapon, use, power, situation)
    blow.unseen = attacker.hidden or "unseen" in situation.switches
    aim = attacker.sheet.tally.aim
    do_something_else(attacker)
    reveal(table, attacker)
    if use == "thrown":
        weapon.thrown_away += 1
        table.say(f"{attacker}'s {arms.named(attacker, weapon)} leaves the hand", detail=True)
    elif use == "ranged":
        ranged.loose(weapon)
        blow.aimed, blow.modifiers = bool(aim), [Term(aim, "aim", attacker.pc)]
        threatened = await ranged.scatter(table, attacker, target, weapon, situation)
        if threatened is None:
            table.say(f"{attacker}'s shot goes wide")
            return None
        blow.target = target = threatened
    blow.modifiers += to_hit(attacker, target, weapon, situation)
    if target.has(SHIELD_UP) and "flank" not in situation.switches:
        cover = await arms.shield_cover(table, target)
        blow.modifiers.append(Term(-cover, "shield", target.pc))
    return blow


async def feint(table: Table, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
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
    blow.modifiers.append(Term(bonus, "feint"))
    table.say(f"{attacker} feints: {signed(bonus)}{why}")


async def resolve(table: Table, blows: list[Blow], *, at_once: bool = False) -> None:
    """`at_once`: the blows fall together, so one who meets several must combine reactions."""
    for blow in blows:
        await declare_reaction(table, blow)
    extra = _combined_reactions(blows) if at_once else {}
    for blow in blows:
        if not await evades(table, blow):
            fight_it = _roll if table.scene.level == "full" else _hear
            await fight_it(table, blow, extra.get(blow.block.by.id, 0) if blow.block else 0)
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


async def _roll(table: Table, blow: Blow, extra: int) -> None:
    attacker, target, block = blow.attacker, blow.target, blow.block
    number = number_to_reach(table.house, target, blow.situation)
    skill = arms.skill_with(attacker, blow.weapon, blow.use)
    doing = f"attacks {target}"
    score = await check(
        table, attacker, skill, doing, blow.modifiers, id="attack_roll", about=target
    )
    why = against(score, number)
    if score.total < number:
        return table.say(f"{attacker} misses {target}{why}")
    if block:
        terms, doing = [block.bonus, Term(EXTRA_ACTION * extra, "combined")], f"blocks {attacker}"
        parried = await check(
            table,
            block.by,
            block.skill,
            doing,
            terms,
            fewer_dice=extra,
            id="defence_roll",
            about=attacker,
        )
        if parried.total > score.total:
            return table.say(f"{block.by} blocks {attacker}{against(parried, score)}")
        why = against(score, parried)
    size = larger(attacker, target, blow.situation)
    damage = await arms.damage_done(table, attacker, target, blow.weapon, blow.power, size)
    return await arms.land(table, attacker, target, damage, why)


async def _hear(table: Table, blow: Blow, extra: int) -> None:
    """The table rolls; the device reminds it of the figures and is told the damage."""
    attacker, target, block = blow.attacker, blow.target, blow.block
    skill = skill_name(attacker, arms.skill_with(attacker, blow.weapon, blow.use))
    hint = (
        f"{dice_for(table, attacker)} + {skill}{listed([*blow.modifiers, *burden_terms(attacker)])}"
    )
    hint += f" to reach {number_to_reach(table.house, target, blow.situation)}"
    if block:
        terms = [block.bonus, Term(EXTRA_ACTION * extra, "and a die fewer each")]
        hint += "; a block" if block.by is target else f"; {block.by}'s block"
        hint += f"{listed([*terms, *burden_terms(block.by)])} must beat it"
        hint += ", if they read the aim" if blow.if_read else ""
    size = larger(attacker, target, blow.situation)
    damage, working = arms.through_armour(target, blow.weapon, blow.power, size)
    if damage != blow.power:
        hint += between(attacker, target, f"; a hit does {damage} ({working})")
    said = await ask_damage(table, attacker, target, blow.power, hint)
    if said is None:
        damage = await arms.damage_done(table, attacker, target, blow.weapon, blow.power, size)
        await arms.land(table, attacker, target, damage)
    elif said:
        await arms.land(table, attacker, target, said)
    else:
        table.say(f"{attacker} doesn't harm {target}")


async def ask_damage(
    table: Table, attacker: Combatant, target: Combatant, power: int, hint: str
) -> int | None:
    """0 is a miss. None is a hit whose damage is left to the sheets."""
    likely = power if attacker.pc else arms.LIKELY_POWER
    text, options = f"{attacker}'s damage to {target}", [MISS, HIT]
    prompt = Prompt("number", attacker.id, text, hint, options, None, likely, 0, 9999, id="damage")
    said = await table.ask(prompt, about=target)
    return said if isinstance(said, int) else None if said == HIT.key else 0
