"""Aim, sustained fire and ammunition, and the weapon in hand."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.timebar import waves
from turnlight_rules.systems.timebar.acting import commit
from turnlight_rules.systems.timebar.costs import lose_aim
from turnlight_rules.systems.timebar.dice import Pool
from turnlight_rules.systems.timebar.sheet import Weapon, bare_hands
from turnlight_rules.systems.timebar.situation import degree
from turnlight_rules.systems.timebar.state import IN_COVER, Combatant, Fight, Table, track
from turnlight_rules.table import BACK_OUT

ROUNDS = {"double_tap": 2, "burst": 3}


def cannot_fire(fight: Fight, who: Combatant, action: str) -> str:
    ammo = who.sheet.weapon.ammo
    if ammo is not None and ammo < ROUNDS.get(action, 1):
        return "too little ammunition" if ammo else "out of ammunition"
    if action == "double_tap" and not waves.find(fight, who, "double tap"):
        return "needs the DoubleTap passion"
    return ""


def _out_of_sight(switches: list[str], target: Combatant) -> bool:
    return target.hidden or target.has(IN_COVER) or bool(degree(switches, "unseen"))


def _hold_aim(table: Table, who: Combatant, target: Combatant) -> None:
    own = track(table, who)
    if own.aimed_at not in (None, target.id):
        lose_aim(table, who, "a new target")
    own.aimed_at = target.id


async def aim(table: Table, who: Combatant) -> None:
    def unseen(target: Combatant) -> str:
        return "out of sight" if _out_of_sight(table.state.situation, target) else ""

    target = await table.target(who, "Aim at whom?", blocked=unseen, id="aim_target")
    if await commit(table, who, "aim"):
        _hold_aim(table, who, target)
        who.sheet.aim_dice += 1
        table.say(f"{who} aims at {target}")


async def fire(
    table: Table, who: Combatant, target: Combatant, action: str, switches: list[str], pool: Pool
) -> None:
    """Add what only a shot has to its pool, use up its rounds, and keep a die for the next."""
    sheet, rounds = who.sheet, ROUNDS.get(action, 1)
    if action == "double_tap" and (passion := waves.find(table.fight, who, "double tap")):
        waves.tick(table, who, passion)
    if sheet.weapon.ammo is not None:
        sheet.weapon.ammo = max(0, sheet.weapon.ammo - rounds)
    _hold_aim(table, who, target)
    if unseen := _out_of_sight(switches, target):
        lose_aim(table, who, "the target is out of sight")
    pool.advantage(sheet.aim_dice, "aim").advantage(rounds - 1, "extra rounds")
    pool.disadvantage(sheet.maneuver_penalties, "maneuver")
    if sheet.weapon.throwable and sheet.weapon.ammo is None:
        sheet.thrown.append(sheet.weapon.name)
        lose_aim(table, who, "the weapon is gone")
    elif not unseen:
        mind = await table.stat(who, "mind", 1, -10, 20)
        sheet.aim_dice = max(0, min(sheet.aim_dice + 1, mind))


def lose_sight_of(table: Table, target: Combatant) -> None:
    for who in table.fight.combatants:
        if track(table, who).aimed_at == target.id:
            lose_aim(table, who, "the target is out of sight")


async def reload(table: Table, who: Combatant) -> None:
    if await commit(table, who, "reload"):
        who.sheet.weapon.ammo = who.sheet.weapon.magazine
        table.say(f"{who} reloads")


async def retrieve(table: Table, who: Combatant) -> None:
    if await commit(table, who, "retrieve"):
        table.say(f"{who} picks up {who.private(', '.join(who.sheet.thrown), 'what was thrown')}")
        who.sheet.thrown = []


def spares(who: Combatant) -> list[Weapon]:
    """What they could take in hand. Bare hands are always there."""
    weapons = who.sheet.carried
    if weapons and not any(one.size == "unarmed" for one in weapons):
        return [*weapons[1:], bare_hands()]
    return weapons[1:]


async def swap(table: Table, who: Combatant) -> None:
    weapons = {str(n): weapon for n, weapon in enumerate(spares(who), 1)}
    options = [Option(key, weapon.name) for key, weapon in weapons.items()]
    weapon = weapons[await table.pick(who, "Which weapon?", options, done=BACK_OUT, id="weapon")]
    if await commit(table, who, "swap"):
        others = list(who.sheet.weapons)
        if weapon in others:
            others.remove(weapon)
        who.sheet.weapons = [weapon, *others]
        table.say(f"{who} changes to {weapon.name}")
