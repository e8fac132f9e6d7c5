"""An attack: one roll, against the higher of 3 and each target's defence."""

from collections.abc import Sequence

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.roster import reveal
from turnlight_rules.systems.dicepool import mecha, weapons
from turnlight_rules.systems.dicepool.damage import Blow, miss, strike
from turnlight_rules.systems.dicepool.defence import PASSIVE, defence
from turnlight_rules.systems.dicepool.pools import Roll, following, score, versus
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Situation, Table
from turnlight_rules.systems.dicepool.statuses import (
    AIMING,
    BLIND,
    PARTIAL,
    PRONE,
    TOTAL,
    concealment,
    in_cover,
    worn,
)
from turnlight_rules.tags import untag
from turnlight_rules.text import Sum

REACTION = "reaction"  # In place of a fire mode: a single attack outside one's own turn.
_MISS = Option("miss", "Miss")


async def attack(
    table: Table, who: Combatant, targets: Sequence[Combatant], mode: str, part: str = ""
) -> bool:
    """`part` is where a called shot is aimed. True if the attack was made at range."""
    reveal(table, who)
    weapon = who.sheet.weapon
    ranged = mode in ("burst", *weapons.EMPTYING) or bool(weapon.ranged)
    if not ranged and any(one.has(PRONE) or one.sheet.counter for one in (who, *targets)):
        ranged = await weapons.is_ranged(table, who, weapon)
    rolls = [_attack_roll(table, who, weapon, one, mode, ranged) for one in targets]
    weapons.use_ammunition(table, who, weapon, mode)
    untag(who, AIMING)
    if mode != REACTION:
        who.sheet.attacks += 1
        table.state.situation = None
    # An area takes one roll. Cover or concealment only changes how its dice are read.
    faces: list[int] = []
    counts: dict[tuple[int, int], int] = {}
    for target, roll in zip(targets, rolls, strict=True):
        table.scene.struck = target.id
        roll.dice.add(-table.house.called_penalty if part else 0, "called shot")
        reading = (roll.dice.total, roll.ease.total)
        if table.scene.level == "full" and reading not in counts:
            text = f"The same roll, against {target}" if counts else f"{who} attacks {target}"
            id = "attack_recount" if counts else "attack_roll"
            counts[reading] = await roll.make(text, id, target, faces)
        guard = await defence(table, target, who, ranged=ranged, full_auto=mode == "auto")
        if counts:
            damage, why = await _opposed(table, who, counts[reading], guard, weapon)
        else:
            damage, why = await _told(table, roll, guard, target), ""
        blow = Blow(who, target, weapon, part, why, len(targets) > 1)
        await (strike(table, blow, damage) if damage else miss(table, blow))
    return ranged


def offence(table: Table, roll: Roll, *, ranged: bool, own_turn: bool = True) -> Roll:
    """Add what the attacker's own state does to any offensive roll."""
    who = roll.who
    if own_turn and who.sheet.attacks:
        roll.ease.add(-who.sheet.attacks, following(who.sheet.attacks, "attack"))
    roll.add_statuses("attack")
    for name, status in worn(who, table.house):
        roll.ease.add(status.ease, name)
    if who.has(PRONE):
        roll.dice.add(1 if ranged else -2, PRONE)
    if mecha.disabled(who, "arms"):
        roll.dice.add(-table.house.arms_penalty, "arms disabled")
    return roll


def obscured(table: Table, roll: Roll, target: Combatant, said: Situation) -> None:
    """Add cover and concealment, from the target's tags or from what the table has said."""
    if said.cover or in_cover(target):
        roll.dice.add(-2, "cover")
    degree = max(said.concealment, concealment(target))
    if roll.who.has(BLIND):
        degree = max(degree, TOTAL if table.house.blind_concealment == "total" else PARTIAL)
    roll.ease.add(-degree, "total concealment" if degree == TOTAL else "partial concealment")
    roll.dice.add(said.dice, "from the GM")


def _attack_roll(
    table: Table, who: Combatant, weapon: Weapon, target: Combatant, mode: str, ranged: bool
) -> Roll:
    house, own_turn = table.house, mode != REACTION
    roll = Roll(table, who, *weapons.skills_for(weapon), pool=weapon.dice)
    offence(table, roll, ranged=ranged, own_turn=own_turn)
    obscured(table, roll, target, (own_turn and table.state.situation) or Situation())
    if who.has(AIMING):
        roll.dice.add(house.aim_dice, "aim")
    if mode == "burst":
        roll.dice.add(house.burst_dice, "burst")
    elif mode == "panic":
        roll.dice.add(house.panic_dice, "panic fire")
        roll.ease.add(house.panic_ease, "panic fire")
    if mecha.is_infantry(target, house):
        size = max(mecha.hull(who, house), weapon.size)
        roll.add_own(-max(0, size - who.sheet.targeting), "against infantry")
    return roll


async def _opposed(
    table: Table, who: Combatant, count: int, guard: Roll | None, weapon: Weapon
) -> tuple[Sum | None, str]:
    """The damage, if it hits, and the score."""
    against = PASSIVE
    if guard:
        against = max(PASSIVE, await guard.oppose(who, needless=count < PASSIVE))
    why, margin = score(count, against), count - against
    if margin < 0 or (margin == 0 and not table.house.ties_hit):
        return None, why
    damage = Sum(max(1, margin), "margin" if margin else "at least")
    return damage.add(max(weapon.damage, 1 - damage.total), weapon.name), why


async def _told(table: Table, roll: Roll, guard: Roll | None, target: Combatant) -> Sum | None:
    against = versus(guard, PASSIVE)
    table.say(roll.who.private(f"{roll.who} attacks {target} with {roll}"), detail=True)
    if guard:
        table.say(target.private(f"{target} defends with {guard}"), detail=True)
    text, hint = f"Raw damage to {target}", f"{roll.brief()} · {against}"
    prompt = Prompt("number", roll.who.id, text, hint, [_MISS], None, 1, 0, 999, id="damage")
    said = await table.ask(prompt, about=target)
    return Sum(said, "rolled") if isinstance(said, int) and said else None
