"""Movement in hexes, before and after the main action; sprinting; fleeing."""

from turnlight_rules.state import Until
from turnlight_rules.systems.openrpg.consequences import MOVE, bearing_on
from turnlight_rules.systems.openrpg.fatigue import spend
from turnlight_rules.systems.openrpg.sheet import PRONE, Combatant, Fight, Table
from turnlight_rules.systems.openrpg.situation import has_moved, terrain
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import Sum, counted

FLED, FLEEING = "fled", "fleeing"
_LIKELY_MOVE = 6


def base_move(fight: Fight, who: Combatant) -> Sum:
    base = Sum(who.sheet.move or 0, MOVE)
    for amount, why in bearing_on(fight.house, who, MOVE):
        base.add(amount, why)
    return base


def hindrances(fight: Fight, who: Combatant) -> dict[str, int]:
    """What each adds to the cost of a hex."""
    found = {name: fight.house.terrain.get(name, 0) for name in terrain(fight)}
    return found | {"crawling": fight.house.prone.crawl} if who.has(PRONE) else found


def hex_cost(fight: Fight, who: Combatant) -> int:
    return 1 + sum(hindrances(fight, who).values())


def movement_left(fight: Fight, who: Combatant) -> int | None:
    """None while the sheet doesn't say."""
    if who.sheet.move is None:
        return None
    allowance = base_move(fight, who).total * (2 if who.id in fight.state.sprinting else 1)
    return max(0, allowance - fight.state.moved.get(who.id, 0))


def hexes_left(fight: Fight, who: Combatant) -> int | None:
    """In the present terrain."""
    left = movement_left(fight, who)
    return None if left is None else left // hex_cost(fight, who)


def cannot_stand(fight: Fight, who: Combatant) -> str:
    left = movement_left(fight, who)
    return (
        "too little movement is left" if left is not None and left < fight.house.prone.stand else ""
    )


def stand(table: Table, who: Combatant) -> None:
    table.state.moved[who.id] = table.state.moved.get(who.id, 0) + table.house.prone.stand
    untag(who, PRONE)
    table.say(f"{who} stands up")


async def move(table: Table, who: Combatant) -> None:
    await table.stat(who, "move", _LIKELY_MOVE)
    left, cost = hexes_left(table.fight, who), hex_cost(table.fight, who)
    hint = f"Each hex costs {cost}" if cost > 1 else "One hex is a metre"
    # With none left the GM has overruled the limit; and an NPC's would give its figure away.
    most, likely = (left, left) if left and who.pc else (99, 1)
    text = f"How many hexes does {who} move?"
    hexes = await table.number(who, text, 1, most, likely, hint=hint, cancel="Stay", id="distance")
    if left and hexes > left:
        hexes = left
        table.say(f"{who} can't get that far")
    table.state.moved[who.id] = table.state.moved.get(who.id, 0) + hexes * cost
    table.say(f"{who} moves {_hexes(hexes)}")
    _explain(table, who, "")
    has_moved(table, who)


async def sprint(table: Table, who: Combatant) -> None:
    await table.stat(who, "move", _LIKELY_MOVE)
    table.state.sprinting.append(who.id)
    table.say(f"{who} sprints" + who.private(f": {_hexes(hexes_left(table.fight, who) or 0)}"))
    _explain(table, who, ", ×2 sprint")
    has_moved(table, who)
    spend(table, who, table.house.costs.sprint)


async def flee(table: Table, who: Combatant) -> None:
    """It takes the whole round. Whether that is far enough is for the GM to say."""
    fight, multiple, hint = table.fight, table.house.flee_multiple, ""
    if table.scene.level != "turns" and who.sheet.move is not None:
        distance = max(0, base_move(fight, who).total) * multiple // hex_cost(fight, who)
        hint = who.private(f"Up to {_hexes(distance)}")
        _explain(table, who, f", ×{multiple} fleeing")
    text = f"Does {who} get away?"
    away = await table.confirm(None, text, "Gone", "Not yet", hint, id="gets_away", about=who)
    table.state.moved[who.id] = max(0, base_move(fight, who).total) * multiple
    tag(who, FLED if away else FLEEING, None if away else Until(who.turn))
    table.say(f"{who} has fled" if away else f"{who} flees")
    has_moved(table, who)
    spend(table, who, table.house.costs.flee)


def _hexes(number: int) -> str:
    return counted(number, "hex", "hexes")


def _explain(table: Table, who: Combatant, pace: str) -> None:
    cost = hex_cost(table.fight, who)
    ground = f", ÷{cost} {' and '.join(hindrances(table.fight, who))}" if cost > 1 else ""
    working = f"{who}'s movement: {base_move(table.fight, who)}{pace}{ground}"
    table.say(who.private(working), detail=True)
