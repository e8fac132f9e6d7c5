"""Playing one action, and paying for it."""

from turnlight_rules.roster import reveal
from turnlight_rules.state import Until
from turnlight_rules.systems.dicepool import (
    defence,
    grapple,
    mecha,
    movement,
    reactions,
    situation,
    skills,
    statuses,
    targets,
    weapons,
)
from turnlight_rules.systems.dicepool.attack import attack
from turnlight_rules.systems.dicepool.menu import price_of
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.tags import tag, untag

ATTACKS = ("attack", "burst", "panic", "called", "auto")


async def perform(table: Table, who: Combatant, action: str, at: Combatant | None = None) -> None:
    """`at` is a target that has already been chosen."""
    if action in weapons.FIRE_MODES and not await weapons.may_fire(table, who):
        return
    price = price_of(action, who, table.house)
    who.sheet.actions = max(0, who.sheet.actions - price)
    match action:
        case _ if action in ATTACKS:
            await _attack(table, who, action, at)
        case "suppress":
            await _suppress(table, who)
        case "grapple":
            at = at or await targets.choose(table, who, "Grapple whom?", id="grapple_target")
            who.target = at.id
            await grapple.grapple(table, who, at)
        case "escape":
            await grapple.break_free(table, who)
        case "dodge" | "block":
            defence.take_stance(table, who, defence.STANCE[action])
        case "defend":
            defence.take_stance(table, who, statuses.FULL_DEFENCE)
        case "cower":
            _cower(table, who)
        case "flee":
            await _flee(table, who, price)
        case "move":
            await movement.move(table, who)
        case "cover":
            if await movement.move(table, who, "takes cover"):
                tag(who, statuses.COVER)
        case "stand":
            untag(who, statuses.PRONE)
            table.say(f"{who} stands up")
        case "prone":
            tag(who, statuses.PRONE)
            table.say(f"{who} goes prone")
        case "aim":
            tag(who, statuses.AIMING, Until(who.turn, "end"))
            table.say(f"{who} aims")
        case "overwatch":
            tag(who, statuses.OVERWATCH, Until(who.turn))
            table.say(f"{who} is on overwatch")
        case "reload":
            weapons.reload(table, who)
        case "weapon":
            await weapons.change_weapon(table, who)
        case "situation":
            await situation.pick_situation(table, who)
        case "skill":
            await skills.use_skill(table, who)
        case "eject":
            mecha.eject(table, who)
        case _:
            table.say(f"{who} takes {'a double' if action == 'double' else 'an'} action")


async def _attack(table: Table, who: Combatant, mode: str, at: Combatant | None) -> None:
    if mode == "auto":
        await attack(
            table, who, await targets.area(table, who, "Who is in the cone?", "cone"), mode
        )
        return
    weapon = who.sheet.weapon
    if weapon.blast and mode == "attack":
        caught = await targets.area(table, who, "Who is in the blast?", "blast")
        await attack(table, who, caught, mode)
        return
    among = None
    if mode == "called" and not table.house.hit_effects:
        among = [one for one in targets.in_reach(table, who) if one.sheet.parts]
    target = at or await targets.choose(table, who, "Attack whom?", among)
    who.target = target.id
    part = await mecha.pick_part(table, who, target) if mode == "called" else ""
    if not await attack(table, who, [target], mode, part):
        await reactions.counter(table, target, who)


async def _suppress(table: Table, who: Combatant) -> None:
    pinned = await targets.area(table, who, "Who is under fire?", "suppress")
    reveal(table, who)
    weapons.use_ammunition(table, who, who.sheet.weapon, "suppress")
    who.sheet.attacks += 1
    table.say(f"{who} lays down suppressive fire")
    for one in pinned:
        tag(one, statuses.SUPPRESSED, Until(who.turn))
        table.say(f"{one} is suppressed", detail=True)
        if one.has(statuses.ENTRANCED):
            await defence.nerve_check(table, one)


def _cower(table: Table, who: Combatant) -> None:
    """One who stops fleeing can run no further, and cowers for as long as the fear lasts."""
    if untag(who, statuses.FLEEING):
        tag(who, statuses.CORNERED)
    tag(who, statuses.FULL_DEFENCE, Until(who.turn))
    table.say(f"{who} cowers")


async def _flee(table: Table, who: Combatant, actions: int) -> None:
    tag(who, statuses.FLEEING)
    if who.has(statuses.PRONE) and not movement.cannot_stand(who):
        untag(who, statuses.PRONE)
        table.say(f"{who} stands up")
        actions -= price_of("stand", who, table.house)
    if actions > 0:
        await movement.move(table, who, "flees", actions)
