"""An attack: one roll, against the higher of 3 and each target's defence."""

from collections.abc import Sequence
from typing import NamedTuple

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.roster import reveal
from turnlight_rules.systems.dicepool import mecha, situation, weapons
from turnlight_rules.systems.dicepool.damage import Blow, miss, strike
from turnlight_rules.systems.dicepool.defence import PASSIVE, defence
from turnlight_rules.systems.dicepool.pools import Roll, following, score, versus
from turnlight_rules.systems.dicepool.sheet import Weapon
from turnlight_rules.systems.dicepool.state import Combatant, Table
from turnlight_rules.systems.dicepool.statuses import (
    AIMING,
    PRONE,
    worn,
)
from turnlight_rules.tags import untag
from turnlight_rules.text import signed

REACTION = "reaction"  # In place of a fire mode: a single attack outside one's own turn.
HANDS = Weapon("hands", ranged=False)  # What a grapple is made with.
_MISS = Option("miss", "Miss")


class Attempt(NamedTuple):
    """An attack's roll against one target."""

    target: Combatant
    roll: Roll
    hindered: list[str]  # By cover, range or concealment.

    def text(self, verb: str) -> str:
        how = f" ({', '.join(self.hindered)})" if self.hindered else ""
        return f"{self.roll.who} {verb} {self.target}{how}"


async def attack(
    table: Table, who: Combatant, targets: Sequence[Combatant], mode: str, part: str = ""
) -> bool:
    """`part` is where a called shot is aimed. True if the attack was made at range."""
    reveal(table, who)
    weapon = who.sheet.weapon
    ranged = mode in ("burst", *weapons.EMPTYING) or bool(weapon.ranged)
    if not ranged and any(one.has(PRONE) or one.sheet.counter for one in (who, *targets)):
        ranged = await weapons.is_ranged(table, who, weapon)
    attempts = begin(table, who, weapon, targets, mode, ranged=ranged)
    weapons.use_ammunition(table, who, weapon, mode)
    # An area takes one roll. Cover or concealment only changes how its dice are read.
    faces: list[int] = []
    counts: dict[tuple[int, int], int] = {}
    for attempt in attempts:
        target, roll, _ = attempt
        table.scene.struck = target.id
        reading = (roll.dice.total, roll.ease.total)
        if table.scene.level == "full" and reading not in counts:
            text = f"The same roll, against {target}" if counts else attempt.text("attacks")
            id = "attack_recount" if counts else "attack_roll"
            counts[reading] = await roll.make(text, id, target, faces)
        guard = await defence(table, target, who, ranged=ranged, full_auto=mode == "auto")
        if counts:
            margin, why = await _opposed(table, who, counts[reading], guard)
        else:
            margin, why = await _told(table, attempt, weapon, guard), ""
        blow = Blow(who, target, weapon, part, why, len(targets) > 1)
        await (miss(table, blow) if margin is None else strike(table, blow, margin))
    return ranged


def begin(
    table: Table,
    who: Combatant,
    weapon: Weapon,
    targets: Sequence[Combatant],
    mode: str,
    *,
    ranged: bool,
) -> list[Attempt]:
    """Every attack, reaction and grapple starts here: all that bears on it, and what it uses up."""
    own_turn, melee = mode != REACTION, weapons.seems_ranged(weapon) is False
    granted = situation.take_word(table, who, targets, melee=melee) if own_turn else 0
    attempts = []
    for target in targets:
        roll = offence(table, who, weapon, ranged=ranged, own_turn=own_turn)
        hindered = situation.apply(roll, target, melee=melee)
        roll.dice.add(granted, "from the GM")
        _add_manner(roll, weapon, target, mode)
        attempts.append(Attempt(target, roll, hindered))
    untag(who, AIMING)
    who.sheet.attacks += own_turn
    return attempts


def offence(table: Table, who: Combatant, weapon: Weapon, *, ranged: bool, own_turn: bool) -> Roll:
    """An offensive roll, with what their own state does to it."""
    skills = ("grapple", "melee") if weapon is HANDS else weapons.skills_for(weapon)
    roll = Roll(table, who, *skills, pool=weapon.dice)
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


def _add_manner(roll: Roll, weapon: Weapon, target: Combatant, mode: str) -> None:
    house, who = roll.table.house, roll.who
    if who.has(AIMING):
        roll.dice.add(house.aim_dice, "aim")
    if mode == "burst":
        roll.dice.add(house.burst_dice, "burst")
    elif mode == "panic":
        roll.dice.add(house.panic_dice, "panic fire")
        roll.ease.add(house.panic_ease, "panic fire")
    elif mode == "called":
        roll.dice.add(-house.called_penalty, "called shot")
    if mecha.is_infantry(target, house):
        size = max(mecha.hull(who, house), weapon.size)
        roll.add_own(-max(0, size - who.sheet.targeting), "against infantry")


async def _opposed(
    table: Table, who: Combatant, count: int, guard: Roll | None
) -> tuple[int | None, str]:
    """The margin, if it hits, and the score."""
    against = PASSIVE
    if guard:
        against = max(PASSIVE, await guard.oppose(who, needless=count < PASSIVE))
    hits = count > against or (count == against and table.house.ties_hit)
    return count - against if hits else None, score(count, against)


async def _told(table: Table, attempt: Attempt, weapon: Weapon, guard: Roll | None) -> int | None:
    """The margin, on the table's word."""
    target, roll, _ = attempt
    who = roll.who
    table.say(who.private(f"{who} attacks {target} with {roll}"), detail=True)
    if guard:
        table.say(target.private(f"{target} defends with {guard}"), detail=True)
    text = f"{attempt.text('attacks')}: margin{', 1 for a tie' if table.house.ties_hit else ''}"
    hint = f"{roll.brief()} · {versus(guard, PASSIVE)}"
    if weapon.damage:
        hint += who.private(f" · {signed(weapon.damage)} is added")
    prompt = Prompt("number", who.id, text, hint, [_MISS], None, 1, 0, 999, id="damage")
    said = await table.ask(prompt, about=target)
    return said if isinstance(said, int) and said else None
