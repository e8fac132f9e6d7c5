"""Cover, concealment and range: said once, and true until somebody moves."""

from collections.abc import Sequence

from turnlight_rules.prompts import Option
from turnlight_rules.relations import forget, presumed_target, relate, relation
from turnlight_rules.switches import situation_flips
from turnlight_rules.systems.dicepool.pools import Roll
from turnlight_rules.systems.dicepool.state import Combatant, Situation, Table
from turnlight_rules.systems.dicepool.statuses import (
    BLIND,
    COVER,
    COVERS,
    PARTIAL,
    TOTAL,
    concealment,
    in_cover,
)
from turnlight_rules.systems.dicepool.weapons import seems_ranged
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import signed

_CONCEALMENT = {PARTIAL: "partial concealment", TOTAL: "total concealment"}


def take_word(table: Table, who: Combatant, targets: Sequence[Combatant], *, melee: bool) -> int:
    """What was said of "the target" now holds for these. Gives the dice for this attack alone."""
    state, said = table.state, table.state.situation or Situation()
    state.situation = None
    is_range = said.dice < 0 and not melee
    for target in targets:
        if said.cover and not in_cover(target):
            tag(target, COVER)
        if said.concealment:
            relate(state.veils, who, target, said.concealment)
        if is_range:
            _set_range(table, who, target, said.dice)
    return 0 if is_range else said.dice


def apply(roll: Roll, target: Combatant, *, melee: bool) -> list[str]:
    """Add what holds between the two to an attack, and name it. A melee closes the range."""
    table, who = roll.table, roll.who
    if melee:
        _set_range(table, who, target, 0)
    degree = max(relation(table.state.veils, who, target) or 0, concealment(target))
    if who.has(BLIND):
        degree = max(degree, TOTAL if table.house.blind_concealment == "total" else PARTIAL)
    dice = {"cover": -2 * in_cover(target), "range": relation(table.state.ranges, who, target) or 0}
    for why, amount in dice.items():
        roll.dice.add(amount, why)
    roll.ease.add(-degree, _CONCEALMENT.get(degree, ""))
    return [why for why, amount in (dice | {"concealed": degree}).items() if amount]


def between(table: Table, who: Combatant) -> str:
    """A reminder on their turn, of what no tag shows."""
    state = table.state
    target = presumed_target(table, who) if state.ranges or state.veils else None
    far, veil = relation(state.ranges, who, target), relation(state.veils, who, target)
    facts = [f"range {signed(far)} dice"] if far else []
    facts += [_CONCEALMENT[veil]] if veil else []
    return f"{target}: {', '.join(facts)}" if facts else ""


def turn_is_over(table: Table, who: Combatant) -> None:
    if table.state.situation and (target := presumed_target(table, who)):
        take_word(table, who, [target], melee=seems_ranged(who.sheet.weapon) is False)


def has_moved(table: Table, who: Combatant) -> None:
    forget(table.state.ranges, who)
    forget(table.state.veils, who)
    _leave_cover(who)


def _set_range(table: Table, who: Combatant, other: Combatant, dice: int) -> None:
    relate(table.state.ranges, who, other, dice)
    relate(table.state.ranges, other, who, dice)


def _leave_cover(who: Combatant) -> None:
    for name in COVERS:
        untag(who, name)


async def pick_situation(table: Table, who: Combatant) -> None:
    """Saying again what still holds changes nothing: it has an entry of its own that ends it."""
    state, target = table.state, presumed_target(table, who)
    now = state.situation or Situation()

    def options() -> list[Option]:
        far, veil = relation(state.ranges, who, target), relation(state.veils, who, target)
        degree, dice = now.concealment or veil, now.dice or far or 0
        covered = now.cover or bool(target and in_cover(target))
        return [
            Option("cover", "Target in cover", "−2 dice", checked=covered),
            Option("partial", "Partly concealed", "Ease −1", checked=degree == PARTIAL),
            Option("total", "Totally concealed", "Ease −2", checked=degree == TOTAL),
            Option("dice", "Range or other", f"{signed(dice)} dice", checked=bool(dice)),
            *([Option("exposed", "No more cover")] if target and in_cover(target) else []),
            *([Option("seen", "No more concealment")] if veil else []),
            *([Option("near", "No more range")] if far else []),
        ]

    async for key in situation_flips(table, who, "For the next attack", options):
        if key == "cover":
            now.cover = not now.cover
        elif key == "dice":
            text, hint = "Dice that the GM adds", "Below 0 is range, until one of the two moves"
            now.dice = await table.number(
                who, text, -20, 20, now.dice, hint=hint, id="situation.dice"
            )
        elif key in ("partial", "total"):
            degree = PARTIAL if key == "partial" else TOTAL
            now.concealment = 0 if now.concealment == degree else degree
        elif target:
            _end(table, who, target, now, key)
    state.situation = now


def _end(table: Table, who: Combatant, target: Combatant, now: Situation, key: str) -> None:
    if key == "exposed":
        now.cover = False
        _leave_cover(target)
    elif key == "seen":
        now.concealment = 0
        relate(table.state.veils, who, target, None)
    else:
        now.dice = 0
        _set_range(table, who, target, 0)
