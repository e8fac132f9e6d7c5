"""Reactions to an attack: block, dodge, or duck behind cover."""

from functools import partial

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.roster import reveal
from turnlight_rules.systems.energy import arms
from turnlight_rules.systems.energy.blow import Block, Blow
from turnlight_rules.systems.energy.checks import check, known_rating
from turnlight_rules.systems.energy.conditions import DUCKED, SHIELD_UP, helpless
from turnlight_rules.systems.energy.effort import Cost, do_something_else, lacks, pay
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.odds import has_cover
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.terms import Term
from turnlight_rules.tags import tag

LONG_WEAPON, SHORT_WEAPON = 10, 5
LIKELY_WALK = 4
TAKE_IT = Option(DONE, "Take it")
_ALLY = Option("ally", "Ally blocks", rare=True)
_FAST = "the shot is too fast"


def walk_left(who: Combatant) -> int | None:
    walk = who.sheet.walk
    return None if walk is None else max(0, walk - who.sheet.tally.walked)


def no_step(who: Combatant) -> str:
    return "no walking left" if walk_left(who) == 0 else ""


def reach_bonus(weapon: Weapon) -> int:
    return LONG_WEAPON if weapon.reach else SHORT_WEAPON


def block_cost(weapon: Weapon) -> Cost:
    return Cost(max(0, (weapon.power or 0) - 1))


async def declare_reaction(table: Table, blow: Blow) -> None:
    """The target's buttons light, unless there is nothing that they could do."""
    target = blow.target
    if why := helpless(target) or ("unaware of it" if blow.unseen else ""):
        table.say(f"{target} can't react: {why}", detail=True)
        await _bystander_reads_aim(table, blow)
        return
    fast = blow.use == "ranged" and not blow.weapon.slow and "seen" not in blow.situation.switches
    foreseen = not fast
    if fast:
        seen, foreseen = await _observe_aim(table, blow, target) if blow.aimed else (False, False)
        if not seen:
            table.say(f"{target} can't react: {_FAST}", detail=True)
            await _bystander_reads_aim(table, blow)
            return
    step = no_step(target)
    exposed = "" if has_cover(blow.situation) else "no cover in reach"
    options = [
        _block_option(table, target, "block", "Block"),
        Option("dodge", "Dodge", "step 1 m", step or ("" if foreseen else _FAST)),
        Option("duck", "Duck", "behind cover, for 1 m", step or exposed, rare=True),
        _ALLY,
    ]
    if target.sheet.shield:
        options.insert(2, _block_option(table, target, "parry", "Parry"))
    blow.if_read = fast and table.scene.level != "full"
    hint = _if_read(table, blow)
    text = f"{blow.attacker} attacks {target}"
    key = await table.choose(
        target, text, options, done=TAKE_IT, hint=hint, id="defence", about=blow.attacker
    )
    if key in ("dodge", "duck"):
        await table.stat(target, "walk", LIKELY_WALK, 1)
        do_something_else(target)
        target.sheet.tally.walked += 1
        blow.evasion = key
    elif key == "ally":
        await _ally_blocks(table, blow)
    elif key != DONE:
        warned = any(option.key == key and option.blocked for option in options)
        await _declare_block(table, blow, target, key, warned)


async def _bystander_reads_aim(table: Table, blow: Blow) -> None:
    """When the target can't answer an aimed shot, their keenest ally may see it coming."""
    if not blow.aimed or blow.unseen:
        return
    # Asking a hidden ally would tell the table that somebody is there.
    able = [one for one in _allies(table, blow) if not (one.hidden or _cannot_block(table, one))]
    if not able:
        return
    ally = max(able, key=lambda one: known_rating(one, "perception"))
    if (await _observe_aim(table, blow, ally))[0]:
        options = [_block_option(table, ally, "block", "Block")]
        text = f"{blow.attacker} aims at {blow.target}"
        blow.if_read = table.scene.level != "full"
        hint = _if_read(table, blow)
        done = Option(DONE, "Let it go")
        key = await table.choose(
            ally, text, options, done=done, hint=hint, id="shield_ally", about=blow.attacker
        )
        if key != DONE:
            await _declare_block(table, blow, ally, "block", False)


def _if_read(table: Table, blow: Blow) -> str:
    house = table.house
    return (
        f"Only if {house.check_dice} + perception reaches {house.observe}" if blow.if_read else ""
    )


async def _observe_aim(table: Table, blow: Blow, who: Combatant) -> tuple[bool, bool]:
    """Whether they saw who was aimed at, and whether they saw the very path."""
    if table.scene.level != "full":
        return True, False
    doing = f"tries to read {blow.attacker}'s aim"
    total = (await check(table, who, "perception", doing, id="read_aim_roll")).total
    return total >= table.house.observe, total >= table.house.foresee


def _block_option(table: Table, who: Combatant, key: str, label: str) -> Option:
    if key == "block" and who.sheet.shield:
        return Option(key, label, "with the shield")
    weapon = arms.wielded(table.house, who)
    if not arms.can_block(weapon):
        return Option(key, label, blocked="nothing to block with")
    cost = block_cost(weapon)
    hint = "" if weapon.power is None else who.private(cost)
    return Option(key, label, hint, lacks(who, cost))


def _cannot_block(table: Table, who: Combatant) -> str:
    return helpless(who) or _block_option(table, who, "block", "").blocked


def _allies(table: Table, blow: Blow) -> list[Combatant]:
    target = blow.target
    return [
        one
        for one in table.standing()
        if one.side == target.side and one is not target and one is not blow.attacker
    ]


async def _ally_blocks(table: Table, blow: Blow) -> None:
    target, allies, hindrance = blow.target, _allies(table, blow), partial(_cannot_block, table)
    text = f"Who blocks {blow.attacker}?"
    ally = await table.someone(
        target, text, allies, done=TAKE_IT, blocked=hindrance, id="blocker", about=blow.attacker
    )
    if ally:
        reveal(table, ally)
        await _declare_block(table, blow, ally, "block", bool(hindrance(ally)))


async def _declare_block(table: Table, blow: Blow, who: Combatant, key: str, warned: bool) -> None:
    if key == "block" and who.sheet.shield:
        cover = Term(await arms.shield_cover(table, who), "shield", who.pc)
        blow.block = Block(who, "melee", cover, 0)
        do_something_else(who)
        tag(who, SHIELD_UP)
        return
    weapon = await arms.known_weapon(table, who)
    cost = block_cost(weapon)
    if await pay(table, who, cost, "block", warned=warned):
        do_something_else(who)
        bonus = Term(reach_bonus(weapon), "reach", who.pc)
        blow.block = Block(who, arms.skill_with(who, weapon, "melee"), bonus, cost.physical)


async def evades(table: Table, blow: Blow) -> bool:
    """A dodge needs no roll, only room, which is on the GM's map."""
    target = blow.target
    if blow.evasion == "duck":
        tag(target, DUCKED)
        table.say(f"{target} ducks out of {blow.attacker}'s way")
        return True
    if blow.evasion != "dodge":
        return False
    text = f"Can {target} step out of {blow.attacker}'s reach?"
    if await table.confirm(None, text, "Clear", "Too close", id="dodge_room", about=target):
        table.say(f"{target} dodges {blow.attacker}")
        return True
    return False
