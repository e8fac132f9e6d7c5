"""One blow at one target: its terms and its harm, the same by whatever path it is struck."""

from dataclasses import dataclass, field

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.systems.energy import arms
from turnlight_rules.systems.energy.bearings import adjoin, bearing
from turnlight_rules.systems.energy.conditions import DUCKED, PINNED, SHIELD_UP
from turnlight_rules.systems.energy.gear import Kind, Weapon
from turnlight_rules.systems.energy.odds import larger, to_hit
from turnlight_rules.systems.energy.sheet import Combatant, Fight, Situation, Table
from turnlight_rules.systems.energy.situation import (
    COVERED,
    measure,
    said_by,
    settle,
    situation_of,
    unreachable,
)
from turnlight_rules.systems.energy.terms import Term, between

MISS = Option("miss", "Miss")
HIT = Option("hit", "Hit", "damage by the sheets", unlisted=True)


@dataclass
class Block:
    by: Combatant
    skill: str
    bonus: Term
    cost: int


@dataclass
class Blow:
    attacker: Combatant
    target: Combatant
    weapon: Weapon
    use: Kind
    power: int
    situation: Situation
    unseen: bool = False
    aimed: bool = False
    modifiers: list[Term] = field(default_factory=list)
    if_read: bool = False  # A reaction counts only if the table finds that they read the aim.
    block: Block | None = None
    evasion: str = ""  # "dodge" or "duck"

    @property
    def larger(self) -> int:
        return larger(self.attacker, self.target, self.situation)

    @property
    def far(self) -> str:
        metres = self.situation.distance if self.use == "ranged" else 0
        return f" at {metres} m" if metres else ""


def out_of_reach(fight: Fight, who: Combatant, target: Combatant) -> str:
    """Why they can't attack this target with the weapon in hand, if they can't."""
    if target.has(DUCKED):
        return COVERED
    situation = situation_of(fight, who, target)
    if bearing(fight, who, target).moved and not said_by(fight, who, target).distance:
        situation.distance = 0  # It is yet to be asked.
    return unreachable(arms.wielded(fight.house, who), situation)


async def face(table: Table, who: Combatant, target: Combatant, weapon: Weapon, use: Kind) -> bool:
    """Bring what is known of the pair up to date. True if their distance had to be asked."""
    settle(table, who, target)
    if use == "melee":
        adjoin(table.fight, who, target)
    return (
        use != "melee" and bool(weapon.ranged or weapon.range) and await measure(table, who, target)
    )


def edge(table: Table, who: Combatant, aim: int) -> list[Term]:
    """What the attacker brings to the check, whoever the target is."""
    pinned = table.house.cover_fire if who.has(PINNED) else 0
    return [Term(aim, "aim", who.pc), Term(-pinned, PINNED)]


async def terms_of(table: Table, blow: Blow) -> list[Term]:
    """What makes its target easier or harder to hit."""
    target, terms = blow.target, to_hit(blow.attacker, blow.target, blow.weapon, blow.situation)
    if target.has(SHIELD_UP) and "flank" not in blow.situation.switches:
        terms.append(Term(-await arms.shield_cover(table, target), "shield", target.pc))
    return terms


async def land(table: Table, blow: Blow, why: str = "", damage: int | None = None) -> None:
    """Unless the table gave the damage, it is worked out."""
    attacker, target = blow.attacker, blow.target
    if damage is None:
        damage = await arms.damage_done(
            table, attacker, target, blow.weapon, blow.power, blow.larger
        )
    await arms.land(table, attacker, target, damage, why)


async def ask_damage(table: Table, blow: Blow, hint: str) -> int | None:
    """0 is a miss. None is a hit whose damage is left to the sheets."""
    attacker, target = blow.attacker, blow.target
    damage, working = arms.through_armour(target, blow.weapon, blow.power, blow.larger)
    if damage != blow.power:
        hint += between(attacker, target, f"; a hit does {damage} ({working})")
    # The dial can't start at that figure, which would tell a foe's power or armour.
    likely = blow.power if attacker.pc else arms.LIKELY_POWER
    text, options = f"{attacker}'s damage to {target}", [MISS, HIT]
    prompt = Prompt("number", attacker.id, text, hint, options, None, likely, 0, 9999, id="damage")
    said = await table.ask(prompt, about=target)
    return said if isinstance(said, int) else None if said == HIT.key else 0
