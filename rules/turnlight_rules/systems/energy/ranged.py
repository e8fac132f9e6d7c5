"""Ready, aim, fire."""

from turnlight_rules.prompts import DONE, Option
from turnlight_rules.systems.energy.arms import named, wielded
from turnlight_rules.systems.energy.checks import passes
from turnlight_rules.systems.energy.effort import Cost, lacks, learn, left, pay
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.sheet import Combatant, Situation, Table


def ready_cost(house: House, weapon: Weapon) -> Cost:
    return Cost() if weapon.ready else _load_cost(house, weapon)


def _load_cost(house: House, weapon: Weapon) -> Cost:
    time = house.load_time if weapon.load_time is None else weapon.load_time
    return Cost(weapon.load_energy, 0, max(0, time - weapon.loading))


def shot_cost(house: House, weapon: Weapon) -> Cost:
    """A weapon that isn't ready is readied on the way."""
    return ready_cost(house, weapon).plus(Cost(time=house.fire_time))


def aim_cost(house: House, weapon: Weapon, mental: int) -> Cost:
    """Holding a bow drawn costs physical energy equal to the mental, but no more time."""
    held = mental if weapon.held else 0
    return ready_cost(house, weapon).plus(Cost(held, mental, -held))


def empty(weapon: Weapon) -> str:
    return "out of ammunition" if weapon.ranged and weapon.ammo == 0 else ""


def load(weapon: Weapon) -> None:
    weapon.loaded, weapon.loading = weapon.shots, 0


def loose(weapon: Weapon) -> None:
    if not weapon.ready:
        load(weapon)
    weapon.loaded = max(0, weapon.ready - 1)
    if weapon.ammo:
        weapon.ammo -= 1


def ready_now(house: House, who: Combatant, weapon: Weapon) -> Cost:
    """A load that takes longer than the time in hand is spread over turns."""
    cost = _load_cost(house, weapon)
    if cost.time and lacks(who, cost) and (spare := left(who).time):
        return Cost(time=min(cost.time, spare))
    return cost


async def ready(table: Table, who: Combatant, warned: bool) -> None:
    weapon = wielded(table.house, who)
    await learn(table, who, Cost(weapon.load_energy, 0, 1))
    cost = ready_now(table.house, who, weapon)
    if await pay(table, who, cost, "ready", warned=warned):
        if cost == _load_cost(table.house, weapon):
            load(weapon)
            table.say(f"{who} readies the {named(who, weapon)}")
        else:
            weapon.loading += cost.time
            table.say(f"{who} is still loading the {named(who, weapon)}")


async def aim(table: Table, who: Combatant, warned: bool) -> None:
    house, weapon = table.house, wielded(table.house, who)
    await learn(table, who, aim_cost(house, weapon, 1))
    focus = who.sheet.ability("focus") or 0
    hint = f"+{house.aim_bonus} to hit for each" + (
        ", and 1 physical to hold it" if weapon.held else ""
    )
    likely = max(1, focus // 2) if who.pc else 1
    text = "Mental energy to aim"
    mental = await table.number(who, text, 1, 100, likely, hint=hint, cancel="Cancel", id="aim")
    if await pay(table, who, aim_cost(house, weapon, mental), "aim", warned=warned):
        if not weapon.ready:
            load(weapon)
        who.sheet.tally.aim += mental * house.aim_bonus
        table.say(f"{who} takes aim" + who.private(f": +{who.sheet.tally.aim}"))


async def sighted(
    table: Table, who: Combatant, target: Combatant, weapon: Weapon, situation: Situation
) -> bool:
    """A distant target has to be found in the scope first."""
    if not weapon.scope or situation.distance < who.sheet.sight:
        return True
    skill = "spot" if "spot" in who.sheet.skills else "perception"
    to = f"find {target} in the scope"
    found, why = await passes(table, who, skill, table.house.spot, to=to, name="scope")
    if not found:
        table.say(f"{who} can't {to}{why}")
    return found


async def scatter(
    table: Table, who: Combatant, target: Combatant, weapon: Weapon, situation: Situation
) -> Combatant | None:
    """Past its control limit a shot is an area attack: the GM says whom it threatens."""
    if not weapon.control or not weapon.range:
        return target
    if "lobbed" in situation.switches:
        area = "an area" + who.private(f" of radius {weapon.range // weapon.control} m")
    elif situation.distance > weapon.control:
        area = "a cone" + who.private(f" {situation.distance // weapon.control} m wide")
    else:
        return target
    table.say(f"{who}'s shot is beyond control: {area}", detail=True)
    others = [one for one in table.fight.combatants if one is not who]
    text = f"{who}'s shot falls in {area}. On whom?"
    return await table.someone(
        None, text, others, start=target.id, done=Option(DONE, "Nobody"), id="scatter", about=who
    )
