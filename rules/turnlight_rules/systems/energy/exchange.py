"""One exchange of an engagement: opposed checks, the winner's action, and the blows."""

from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.systems.energy import arms, ranged
from turnlight_rules.systems.energy.attack import ask_damage
from turnlight_rules.systems.energy.checks import check
from turnlight_rules.systems.energy.conditions import CLOSED_IN, helpless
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
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.situation import larger, situation_of, to_hit
from turnlight_rules.systems.energy.size import weight
from turnlight_rules.systems.energy.terms import Term, against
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


def ready_members(table: Table, who: Combatant) -> list[Combatant]:
    """Those who can fight back. The helpless are simply attacked."""
    return [one for one in members(table.fight, who) if not helpless(one)]


async def exchange(table: Table, who: Combatant) -> None:
    able = ready_members(table, who)
    declared = await declare(table, able if who in able else [who, *able])
    for one in declared:
        do_something_else(one.who)
        one.who.sheet.tally.exchanged = table.state.round
        foes = opponents(table.fight, one.who)
        if one.action == "attack" and all(outreached(table, one.who, foe) for foe in foes):
            one.action = "close"
            table.say(f"{one.who} can't reach, and tries to close in")
        elif one.action == "attack" or (one.action == "cover" and _shoots(table, one.who)):
            one.paid = await _pay_for_blow(table, one.who)
    if table.scene.level == "full":
        await _roll(table, declared)
    else:
        await _hear(table, declared)


def _shoots(table: Table, who: Combatant) -> bool:
    return arms.wielded(table.house, who).ranged


def _rivals(one: Declaration, declared: list[Declaration]) -> list[Declaration]:
    rivals = (other for other in declared if other.who.side != one.who.side)
    return sorted(rivals, key=lambda other: other.who.id != one.who.target)


async def _roll(table: Table, declared: list[Declaration]) -> None:
    await gm_modifiers(table, declared)
    rolled = []
    for one in declared:
        who = one.who
        terms = [Term(CHECK[one.stance], one.stance)]
        skill = arms.skill_with(who, one.paid[0] if one.paid else arms.wielded(table.house, who))
        if who.sheet.tally.engaged_in == "grapple":
            skill = "strength"
            terms += [await weight(table, who, foe.who) for foe in _rivals(one, declared)[:1]]
        doing = "".join(f"fights {foe.who}" for foe in _rivals(one, declared)[:1]) or "fights"
        rolled.append(await check(table, who, skill, doing, terms, id="exchange_roll"))
    reveal_modifiers(table, declared)  # Only now that all the dice are down.
    for one, score in zip(declared, rolled, strict=True):
        one.score = score.plus(one.check)
    winners = [
        one
        for one in declared
        if all(one.score.total > rival.score.total for rival in _rivals(one, declared))
    ]
    struck = []
    for one in sorted(declared, key=lambda one: -one.score.total):
        for rival in _rivals(one, declared):
            lands = one.score.total > rival.score.total and _may_strike(table, one, rival)
            lands = lands and _beats_defence(table, one, rival)
            if lands and await _strike(table, one, rival, why=_why(table, one, [rival])):
                struck.append(one)
    for one in winners:
        why = "" if one in struck else _why(table, one, _rivals(one, declared))
        _succeed(table, one, why, quietly=one in struck)
    if not winners:
        scores = " against ".join(str(one.score) for one in declared)
        table.say(f"Neither side gains the upper hand ({scores})")


def _why(table: Table, one: Declaration, rivals: list[Declaration]) -> str:
    if not rivals:
        return ""
    return against(one.score, rivals[0].score, f", defence {_defence(table, rivals[0]).total}")


def _may_strike(table: Table, one: Declaration, rival: Declaration) -> bool:
    return (
        (one.action == "attack" or table.house.any_action_strikes)
        and not (helpless(one.who) or table.system.is_out(rival.who))
        and not outreached(table, one.who, rival.who)
    )


def _defence(table: Table, one: Declaration) -> Sum:
    return (
        Sum(table.house.engaged_defence).add(DEFENCE[one.stance], one.stance).add(one.defence, "GM")
    )


def _beats_defence(table: Table, one: Declaration, rival: Declaration) -> bool:
    who, foe = one.who, rival.who
    margin = Sum(one.score.total - rival.score.total, "ahead")
    weapon = one.paid[0] if one.paid else arms.wielded(table.house, who)
    for amount, why, _ in to_hit(who, foe, weapon, situation_of(table.fight, who)):
        margin.add(amount, why)
    defence = _defence(table, rival)
    lands = margin.total > defence.total
    told = f"{who} {'beats' if lands else 'falls short of'} {foe}'s defence of {defence.total}"
    table.say(f"{told} ({defence})" + secret(f": {margin.total} ({margin})"), detail=True)
    return lands


async def _strike(
    table: Table, one: Declaration, rival: Declaration, damage: int | None = None, why: str = ""
) -> bool:
    paid, one.paid = one.paid or await _pay_for_blow(table, one.who), None
    if paid is None:
        return False
    if damage is None:
        size = larger(one.who, rival.who, situation_of(table.fight, one.who))
        damage = await arms.damage_done(table, one.who, rival.who, *paid, size)
    await arms.land(table, one.who, rival.who, damage, why)
    return True


async def _pay_for_blow(table: Table, who: Combatant) -> tuple[Weapon, int] | None:
    """One who is short of energy strikes with what is left."""
    weapon = arms.wielded(table.house, who)
    if who.sheet.tally.engaged_in == "grapple" and (weapon.reach or weapon.ranged):
        weapon = arms.bare_hands(table.house)
    else:
        weapon = await arms.known_weapon(table, who)
    power = weapon.power or 0
    cost = ranged.shot_cost(table.house, weapon) if weapon.ranged else Cost(power)
    await learn(table, who, cost)
    if not weapon.ranged:
        power = min(power, left(who).physical or 0)
        cost = Cost(power)
    if not power or ranged.empty(weapon) or lacks(who, cost):
        table.say(f"{who} has nothing left to strike with")
        return None
    spend(table, who, cost, "strike")
    if weapon.ranged:
        ranged.loose(weapon)
    elif weapon.use == "thrown" and who.sheet.tally.engaged_in == "shootout":
        weapon.thrown_away += 1
    return weapon, power


async def _hear(table: Table, declared: list[Declaration]) -> None:
    """The table rolls, with whatever modifiers the GM has in mind, and says who won."""
    options = []
    for one in declared:
        hint = f"check {signed(CHECK[one.stance])}, defence {_defence(table, one).total}"
        options.append(option_for(one.who, hint=hint))
    waiting, done = list(options), Option(DONE, "Nobody")
    text, id = "Who wins the exchange?", "winner"
    dice = f"Each rolls {table.house.check_dice} + skill"
    while (
        waiting
        and (key := await table.pick(None, text, waiting, done=done, hint=dice, id=id)) != DONE
    ):
        one = next(one for one in declared if str(one.who.id) == key)
        struck = False
        for rival in _rivals(one, declared):
            if _may_strike(table, one, rival):
                hint = f"A blow needs a margin over {_defence(table, rival).total}"
                power = one.paid[1] if one.paid else arms.LIKELY_POWER
                if (damage := await ask_damage(table, one.who, rival.who, power, hint)) != 0:
                    struck |= await _strike(table, one, rival, damage)
        _succeed(table, one, "", quietly=struck)
        allies = {other.who.id for other in declared if other.who.side == one.who.side}
        waiting = [option for option in waiting if option.who in allies - {one.who.id}]
        text, id = "Who else wins?", "next_winner"
    if len(waiting) == len(options):
        table.say("Neither side gains the upper hand")


def _succeed(table: Table, one: Declaration, why: str, *, quietly: bool) -> None:
    who = one.who
    table.say(f"{who} {_SUCCEEDS[one.action]}{why}", detail=quietly and one.action == "attack")
    if one.action == "withdraw":
        leave(who)
    elif one.action == "close":
        tag(who, CLOSED_IN)
    elif one.action in ("press", "shift"):
        for foe in opponents(table.fight, who):
            untag(foe, CLOSED_IN)
