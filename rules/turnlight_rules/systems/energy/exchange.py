"""One exchange of an engagement: opposed checks, the winner's action, and the blows."""

from dataclasses import replace

from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.state import Until
from turnlight_rules.systems.energy import arms, ranged
from turnlight_rules.systems.energy.attack import attack_cost
from turnlight_rules.systems.energy.bearings import adjoin, has_moved
from turnlight_rules.systems.energy.blow import Blow, ask_damage, edge, face, land, terms_of
from turnlight_rules.systems.energy.checks import burden_terms, check
from turnlight_rules.systems.energy.conditions import CLOSED_IN, PINNED, helpless
from turnlight_rules.systems.energy.declaration import (
    CHECK,
    DEFENCE,
    Declaration,
    declare,
    gm_modifiers,
    reveal_modifiers,
)
from turnlight_rules.systems.energy.effort import Cost, do_something_else, lacks, learn, left, spend
from turnlight_rules.systems.energy.engagement import leave, members, opponents, outreached
from turnlight_rules.systems.energy.gear import Kind, Weapon
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.situation import COVERED, situation_of, unreachable
from turnlight_rules.systems.energy.size import weight
from turnlight_rules.systems.energy.terms import Term, added, against, listed
from turnlight_rules.systems.energy.wounds import LIKELY_ABILITY
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import Sum, secret, signed

_SUCCEEDS = {
    "attack": "has the upper hand",
    "press": "presses the foe back",
    "shift": "shifts position",
    "close": "closes the gap",
    "cover": "pins the foe with cover fire",
    "withdraw": "withdraws",
    "other": "succeeds",
}


async def exchange(table: Table, who: Combatant, feint: Term | None = None) -> None:
    able = [one for one in members(table.fight, who) if not helpless(one)]
    declared = await declare(table, able if who in able else [who, *able])
    aims = {one.who.id: one.who.sheet.tally.aim for one in declared}
    for one in declared:
        do_something_else(one.who)
        one.who.sheet.tally.exchanged = table.state.round
        rivals = (other for other in declared if other.who.side != one.who.side)
        one.rivals = sorted(rivals, key=lambda other: other.who.id != one.who.target)
    for one in declared:
        await _begin(table, one)
        aim = aims[one.who.id] if one.fired else 0
        one.terms = [Term(CHECK[one.stance], one.stance), *edge(table, one.who, aim)]
        one.terms += [feint] if feint and one.who is who else []
    if table.scene.level == "full":
        await _roll(table, declared)
    else:
        await _hear(table, declared)


async def _begin(table: Table, one: Declaration) -> None:
    """Attack and cover fire are paid for as they are declared."""
    who, (weapon, use) = one.who, _arms(table, one.who)
    for rival in one.rivals:
        if not outreached(table, who, rival.who):
            await face(table, who, rival.who, weapon, use)
    foes = opponents(table.fight, who)
    if one.action == "attack" and all(outreached(table, who, foe) for foe in foes):
        one.action = "close"
        table.say(f"{who} can't reach, and tries to close in")
    elif one.action == "attack" or (one.action == "cover" and weapon.ranged):
        # Cover fire is meant to keep a head down, so full cover doesn't stop it.
        allowed = ("", COVERED) if one.action == "cover" else ("",)
        if marks := [rival for rival in one.rivals if _barred(table, one, rival) in allowed]:
            one.paid = await _pay_for_blow(table, one, marks[0])
            one.fired = bool(one.paid) and weapon.ranged
        elif one.rivals:
            rival = one.rivals[0]
            why = who.private(f": {_barred(table, one, rival)}")
            table.say(f"{who} can't get at {rival.who}{why}")
    if one.action == "cover" and not one.fired:
        one.action = "other"


def _arms(table: Table, who: Combatant) -> tuple[Weapon, Kind]:
    """What they fight with, and how. Outside a shootout, nothing is thrown."""
    weapon, kind = arms.wielded(table.house, who), who.sheet.tally.engaged_in
    if kind == "grapple" and (weapon.reach or weapon.ranged):
        weapon = arms.bare_hands(table.house)
    return weapon, "melee" if weapon.use == "thrown" and kind != "shootout" else weapon.use


def _blow(table: Table, one: Declaration, rival: Declaration) -> Blow:
    situation = situation_of(table.fight, one.who, rival.who)
    if one.paid:
        return replace(one.paid, target=rival.who, situation=situation)
    weapon, use = _arms(table, one.who)
    power = arms.LIKELY_POWER if weapon.power is None else weapon.power
    return Blow(one.who, rival.who, weapon, use, power, situation)


def _barred(table: Table, one: Declaration, rival: Declaration) -> str:
    weapon = one.paid.weapon if one.paid else _arms(table, one.who)[0]
    return unreachable(weapon, situation_of(table.fight, one.who, rival.who))


def _may_strike(table: Table, one: Declaration, rival: Declaration) -> bool:
    return (
        (one.action == "attack" or table.house.any_action_strikes)
        and not (one.blind or helpless(one.who) or table.system.is_out(rival.who))
        and not (outreached(table, one.who, rival.who) or _barred(table, one, rival))
    )


def _check_terms(one: Declaration) -> list[Term]:
    if one.who.sheet.tally.engaged_in == "grapple" and one.rivals:
        return [*one.terms, weight(one.who, one.rivals[0].who)]
    return one.terms


async def _roll(table: Table, declared: list[Declaration]) -> None:
    await gm_modifiers(table, declared)
    for one in declared:
        who = one.who
        skill = arms.skill_with(who, one.paid.weapon if one.paid else _arms(table, who)[0])
        if who.sheet.tally.engaged_in == "grapple":
            skill = "strength"
            await table.stat(who, skill, LIKELY_ABILITY, 1)
        doing = f"fights {one.rivals[0].who}" if one.rivals else "fights"
        score = await check(table, who, skill, doing, _check_terms(one), id="exchange_roll")
        one.score = score.plus(one.check)
    reveal_modifiers(table, declared)  # Only now that all the dice are down.
    struck = []
    whys: dict[int, str] = {}
    for one in sorted(declared, key=lambda one: -one.score.total):
        for rival in (other for other in one.rivals if one.score.total > other.score.total):
            may = _may_strike(table, one, rival)
            terms = await terms_of(table, _blow(table, one, rival)) if may else []
            why = _why(table, one, rival, terms) if table.watched else ""
            whys.setdefault(one.who.id, why)
            lands = may and _beats_defence(table, one, rival, terms)
            if lands and await _strike(table, one, rival, why):
                struck.append(one)
    winners = [
        one for one in declared if all(one.score.total > it.score.total for it in one.rivals)
    ]
    for one in winners:
        _succeed(table, one, "" if one in struck else whys.get(one.who.id, ""), one in struck)
    if not winners:
        scores = " against ".join(str(one.score) for one in declared)
        table.say(f"Neither side gains the upper hand ({scores})")


def _why(table: Table, one: Declaration, rival: Declaration, terms: list[Term]) -> str:
    more = f", defence {_defence(table, rival).total}{listed(terms, ', ', '')}"
    return against(one.score, rival.score, more)


def _defence(table: Table, one: Declaration) -> Sum:
    defence = Sum(table.house.engaged_defence).add(DEFENCE[one.stance], one.stance)
    return defence.add(one.defence, "GM")


def _beats_defence(table: Table, one: Declaration, rival: Declaration, terms: list[Term]) -> bool:
    margin, _ = added(terms, one.score.total - rival.score.total, "ahead")
    defence = _defence(table, rival)
    lands = margin.total > defence.total
    if not table.watched:
        return lands
    told = f"{one.who} {'beats' if lands else 'falls short of'} {rival.who}'s defence"
    figures = f" of {defence.total} ({defence})" + secret(f": {margin.total} ({margin})")
    table.say(told + figures, detail=True)
    return lands


async def _strike(
    table: Table, one: Declaration, rival: Declaration, why: str = "", damage: int | None = None
) -> bool:
    one.paid = one.paid or await _pay_for_blow(table, one, rival)
    if one.paid is None:
        return False
    blow, one.paid = _blow(table, one, rival), None
    for each in await ranged.scatter(table, blow):
        await land(table, each, why, damage if each.target is rival.who else None)
    return True


async def _pay_for_blow(table: Table, one: Declaration, rival: Declaration) -> Blow | None:
    """One who is short of energy strikes with what is left."""
    who = one.who
    if _arms(table, who)[0].power is None:
        await arms.known_weapon(table, who)
    blow = _blow(table, one, rival)
    cost = attack_cost(table.house, blow.weapon)
    await learn(table, who, cost)
    if not blow.weapon.ranged:
        blow.power = min(blow.power, left(who).physical or 0)
        cost = Cost(blow.power)
    if not blow.power or ranged.empty(blow.weapon) or lacks(who, cost):
        table.say(f"{who} has nothing left to strike with")
        return None
    if not await ranged.sighted(table, blow):
        spend(table, who, Cost(time=table.house.fire_time), "look")
        one.blind = True
        return None
    spend(table, who, cost, "strike")
    ranged.let_fly(table, blow)
    return blow


async def _hear(table: Table, declared: list[Declaration]) -> None:
    """The table rolls, with whatever modifiers the GM has in mind, and says who won."""
    options, dice = [], f"Each rolls {table.house.check_dice} + skill"
    for one in declared:
        hint = f"check {signed(CHECK[one.stance])}, defence {_defence(table, one).total}"
        options.append(option_for(one.who, hint=hint))
        dice += listed([*_check_terms(one), *burden_terms(one.who)], f"; {one.who} ", "")
    waiting, done = list(options), Option(DONE, "Nobody")
    text, id = "Who wins the exchange?", "winner"
    while waiting:
        if (key := await table.pick(None, text, waiting, done=done, hint=dice, id=id)) == DONE:
            break
        one = next(one for one in declared if str(one.who.id) == key)
        struck = [await _hear_blow(table, one, rival) for rival in one.rivals]
        _succeed(table, one, "", any(struck))
        allies = {other.who.id for other in declared if other.who.side == one.who.side}
        waiting = [option for option in waiting if option.who in allies - {one.who.id}]
        text, id = "Who else wins?", "next_winner"
    if len(waiting) == len(options):
        table.say("Neither side gains the upper hand")


async def _hear_blow(table: Table, one: Declaration, rival: Declaration) -> bool:
    if not _may_strike(table, one, rival):
        return False
    blow = _blow(table, one, rival)
    hint = f"A blow{blow.far} needs a margin over {_defence(table, rival).total}"
    hint += listed(await terms_of(table, blow), ", counting ", "")
    hint += listed([*_check_terms(one)[1:], *burden_terms(one.who)], "; the check had ", "")
    damage = await ask_damage(table, blow, hint)
    return damage != 0 and await _strike(table, one, rival, damage=damage)


def _succeed(table: Table, one: Declaration, why: str, struck: bool) -> None:
    who, foes = one.who, opponents(table.fight, one.who)
    table.say(f"{who} {_SUCCEEDS[one.action]}{why}", detail=struck and one.action == "attack")
    if one.action in ("press", "shift", "close", "withdraw"):
        has_moved(table.fight, who)
    if one.action == "withdraw":
        leave(who)
    elif one.action == "close":
        tag(who, CLOSED_IN)
    for foe in foes:
        if one.action in ("press", "shift"):
            untag(foe, CLOSED_IN)
        elif one.action == "close":
            adjoin(table.fight, who, foe)
        elif one.action == "cover" and table.house.cover_fire and not table.system.is_out(foe):
            tag(foe, PINNED, Until(foe.turn, "end"))
