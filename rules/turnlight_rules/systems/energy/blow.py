"""One attack, from its declaration until it is resolved."""

from dataclasses import dataclass, field

from turnlight_rules.systems.energy.gear import Kind, Weapon
from turnlight_rules.systems.energy.sheet import Combatant, Situation
from turnlight_rules.systems.energy.terms import Term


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
