"""Plays an encounter to its end by each system's stated tactic, through the same rules."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from turnlight_rules.frame import Snapshot, thaw
from turnlight_rules.prompts import CANCEL
from turnlight_rules.state import AnyFight
from turnlight_rules.step import Step, next_errand
from turnlight_rules.system import AnySystem
from turnlight_rules.table import AnyTable, Table
from turnlight_rules.text import for_gm

ROUNDS = 100  # A fight that lasts longer, or for more seconds than this, is a draw.
SECONDS = 600
_ANSWERS = 100_000
_ENOUGH = 20  # Fights in which one is attacked in vain, before luck stops being the likely cause.


class Outcome(Struct):
    winner: str  # "pc", "npc" or "draw"
    length: float  # In rounds, or in seconds where there are none.
    fallen: list[str]
    assumed: dict[str, int]  # Numbers that the encounter lacked: question: the likely value.
    attacked: set[str]  # Whom somebody went for,
    wounded: set[str]  # and who took any damage.


def play_out(system: AnySystem, opening: Snapshot, seed: int) -> Outcome:
    """Nothing is saved or replayed here: each step simply runs to its end."""
    table: AnyTable = Table(system, thaw(system, opening))
    fight, table.watched = table.fight, False
    fight.scene.seed, fight.scene.level = seed, "full"
    for who in fight.combatants:
        who.dice = "device"
    health = {who.id: system.health(who) for who in fight.combatants}
    assumed: dict[str, int] = {}
    answers, attacked = 0, set[int | None]()
    while len(sides := {who.side for who in table.standing()}) == 2 and not fight.scene.over:
        if (system.round(fight) or 0) > ROUNDS or system.clock(fight) > SECONDS:
            break
        step = Step(table, next_errand(table))
        while prompts := step.prompts:
            value = system.tactic(table, prompts[0])
            if value == CANCEL or (answers := answers + 1) > _ANSWERS:
                raise RuntimeError(f"{system.id}'s tactic is stuck at '{for_gm(prompts[0].text)}'")
            if isinstance(value, int) and prompts[0].id.startswith("stat."):
                assumed.setdefault(for_gm(prompts[0].text).rstrip("?"), value)
            step.answer(prompts[0], value)
        attacked.add(fight.scene.struck)
    rounds = system.round(fight)
    # A system need not tell the table of its wounds.
    wounded = table.wounded or {
        who.id
        for who in fight.combatants
        if (before := health.get(who.id)) and (system.health(who) or before) < before
    }
    return Outcome(
        sides.pop() if len(sides) == 1 else "draw",
        system.clock(fight) if rounds is None else min(rounds, ROUNDS),
        [who.name for who in fight.combatants if system.is_out(who) and not who.event],
        assumed,
        {who.name for who in fight.combatants if who.id in attacked},
        {who.name for who in fight.combatants if who.id in wounded},
    )


def warnings(table: AnyTable, outcomes: Sequence[Outcome]) -> list[str]:
    """Reasons to doubt the odds."""
    unused = {who.kin or who.name: table.system.unused(who) for who in table.fight.combatants}
    found = [f"{told}. Check weapons against armour" for told in _unharmed(table.fight, outcomes)]
    return found + [
        f"{name} is stronger than this: the tactic leaves out {', '.join(powers)}"
        for name, powers in unused.items()
        if powers
    ]


def _unharmed(fight: AnyFight, outcomes: Sequence[Outcome]) -> list[str]:
    attacked = Counter(name for outcome in outcomes for name in outcome.attacked)
    tried = {name for name, fights in attacked.items() if fights >= _ENOUGH}
    wounded = set[str]().union(*(outcome.wounded for outcome in outcomes))
    found = []
    for side, enemy, them in (("npc", "The party", "the foes"), ("pc", "The foes", "the party")):
        names = [who.name for who in fight.combatants if who.side == side and not who.event]
        if wounded.isdisjoint(names):
            found.append(f"{enemy} never wounded {them}")
        elif proof := [name for name in names if name in tried - wounded]:
            found.append(f"{enemy} never wounded {', '.join(proof)}")
    return found
