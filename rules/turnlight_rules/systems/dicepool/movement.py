"""Moving, and what slows or stops it."""

from turnlight_rules.prompts import Option
from turnlight_rules.systems.dicepool import mecha
from turnlight_rules.systems.dicepool.grapple import loosen_holds
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.pools import Roll
from turnlight_rules.systems.dicepool.reactions import overwatch
from turnlight_rules.systems.dicepool.situation import has_moved
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import AIMING, BLIND, PRONE, RESTRAINED, worn
from turnlight_rules.tags import tag, untag


def hindrances(who: Combatant, house: House) -> dict[str, float]:
    """Each thing that changes their speed, with the share that it leaves."""
    shares = {name: status.speed for name, status in worn(who, house) if status.speed != 1}
    if stalled := mecha.stalled(who):
        shares[stalled] = 0
    elif mecha.disabled(who, "legs"):
        shares["legs disabled"] = house.legs_speed
    return shares | {"crawling": house.crawl_speed} if who.has(PRONE) else shares


def cannot_stand(who: Combatant) -> str:
    legless = "legs disabled" if mecha.disabled(who, "legs") else ""
    return mecha.stalled(who) or legless or (RESTRAINED if who.has(RESTRAINED) else "")


def rooted(who: Combatant, house: House) -> str:
    return next((name for name, share in hindrances(who, house).items() if not share), "")


def reach(who: Combatant, house: House, moves: float = 1) -> str:
    """How far some moves take them, if the sheet says."""
    sheet = who.sheet
    if sheet.agility is None or sheet.athletics is None:
        return ""
    metres = float(sheet.agility + sheet.athletics)
    for share in hindrances(who, house).values():
        metres *= share
    return f"{int(int(metres) * moves)} m"


async def move(table: Table, who: Combatant, verb: str = "moves", moves: int = 1) -> bool:
    """True if they get there on their feet. Several moves at once are a run, never careful."""
    house, sheet = table.house, who.sheet
    careful = False
    if who.has(BLIND) and moves == 1:
        slow = who.private(reach(who, house, 0.25), "A quarter speed")
        options = [Option("slow", "Feel the way", slow), Option("fast", "Full speed", "Athletics")]
        careful = await table.choose(who, "Moving blind", options, id="blind_pace") == "slow"
    far = reach(who, house, 0.25 if careful else moves)
    verb = "crawls" if verb == "moves" and who.has(PRONE) else verb
    table.say(f"{who} {verb}{who.private(far and f', up to {far}')}")
    if far:
        slowed = "".join(f", ×{share:g} {name}" for name, share in hindrances(who, house).items())
        terms = f"Agility {sheet.agility} + Athletics {sheet.athletics}{slowed}"
        table.say(who.private(f"{who}'s move is {reach(who, house)}: {terms}"), detail=True)
    has_moved(table, who)
    untag(who, AIMING)
    loosen_holds(table, leaving=who)
    fell = False
    if who.has(BLIND) and not careful:
        roll = Roll(table, who, "athletics", pool=sheet.athletics)
        check = await roll.passes("Athletics, or fall", house.athletics_needs, "footing")
        if fell := not check.passed:
            tag(who, PRONE)
        table.say(f"{who} {'stumbles and falls' if fell else 'stays upright'}{check.score}")
    await overwatch(table, who)
    return not (fell or table.system.is_out(who))
