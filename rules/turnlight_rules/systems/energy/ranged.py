"""Ready, aim, fire."""

from dataclasses import replace

from turnlight_rules.prompts import DONE, Option, option_for
from turnlight_rules.switches import choose_several
from turnlight_rules.systems.energy.arms import named, wielded
from turnlight_rules.systems.energy.blow import Blow
from turnlight_rules.systems.energy.checks import passes
from turnlight_rules.systems.energy.effort import Cost, lacks, learn, left, pay
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.sheet import Combatant, Table
from turnlight_rules.systems.energy.situation import situation_of

_SEVERAL = Option("several", "Several…")
_NOBODY = Option(DONE, "Nobody")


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


async def sighted(table: Table, blow: Blow) -> bool:
    """A distant target has to be found in the scope first."""
    who = blow.attacker
    if blow.use != "ranged" or not blow.weapon.scope or blow.situation.distance < who.sheet.sight:
        return True
    skill = "spot" if "spot" in who.sheet.skills else "perception"
    to = f"find {blow.target} in the scope"
    found, why = await passes(table, who, skill, table.house.spot, to=to, name="scope")
    if not found:
        table.say(f"{who} can't {to}{why}")
    return found


def let_fly(table: Table, blow: Blow) -> None:
    """A shot is used up, and a thrown weapon leaves the hand."""
    who, weapon = blow.attacker, blow.weapon
    if blow.use == "thrown":
        weapon.thrown_away += 1
        table.say(f"{who}'s {named(who, weapon)} leaves the hand", detail=True)
    elif blow.use == "ranged":
        if not weapon.ready:
            load(weapon)
        weapon.loaded = max(0, weapon.ready - 1)
        if weapon.ammo:
            weapon.ammo -= 1


async def scatter(table: Table, blow: Blow) -> list[Blow]:
    """Past its control limit a shot is an area attack: the GM says whom it threatens."""
    who, weapon, metres = blow.attacker, blow.weapon, blow.situation.distance
    if blow.use != "ranged" or not weapon.control or not weapon.range:
        return [blow]
    if "lobbed" in blow.situation.switches:
        area = "an area" + who.private(f" of radius {weapon.range // weapon.control} m")
    elif metres > weapon.control:
        area = "a cone" + who.private(f" {metres // weapon.control} m wide")
    else:
        return [blow]
    table.say(f"{who}'s shot is beyond control: {area}", detail=True)
    blows = []
    for one in await _caught(table, blow, f"{who}'s shot falls in {area}. On whom?"):
        # Each has their own cover, but they are all about as far as the target.
        situation = situation_of(table.fight, who, one)
        situation.distance = metres
        blows.append(replace(blow, target=one, situation=situation))
    if not blows:
        table.say(f"{who}'s shot goes wide")
    return blows


async def _caught(table: Table, blow: Blow, text: str) -> list[Combatant]:
    others = [one for one in table.fight.combatants if one is not blow.attacker]
    options, start = [option_for(one) for one in others], str(blow.target.id)
    key = await table.pick(
        None,
        text,
        [*options, _SEVERAL],
        start=start,
        done=_NOBODY,
        id="scatter",
        about=blow.attacker,
    )
    keys = [key]
    if key == _SEVERAL.key:
        keys, _ = await choose_several(
            table, None, text, options, id="in_the_area", if_none=_NOBODY
        )
    return [one for one in others if str(one.id) in keys]
