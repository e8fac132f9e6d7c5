"""The tags that the rules read, and who can't respond."""

from turnlight_rules.state import SURPRISED
from turnlight_rules.systems.energy.sheet import Combatant

DOWN = "down"
UNAWARE = "unaware"
UNCONSCIOUS = "unconscious"
IMMOBILISED = "immobilised"
ENGAGED = "engaged"
CLOSED_IN = "closed in"
RUNNING = "running"
SPRINTING = "sprinting"
KNEELING = "kneeling"
PRONE = "prone"
COVER = "cover"
HALF_COVER = "half cover"
HALF_COVERS = (HALF_COVER, COVER, "in cover")
MOST_COVER = "¾ cover"
FULL_COVER = "full cover"
DUCKED = "ducked"
SHIELD_UP = "shield up"
STRAINED = "strained"
PINNED = "pinned"

OUT = (DOWN, "dead", "fled")
STILL = (IMMOBILISED, "immobilized", UNCONSCIOUS, DOWN, "dead")
_HELPLESS = (*STILL, *OUT, UNAWARE, SURPRISED)


def is_out(who: Combatant) -> bool:
    return any(worn.name in OUT for worn in who.tags)


def unaware(who: Combatant) -> bool:
    return who.has(UNAWARE) or who.has(SURPRISED)


def helpless(who: Combatant) -> str:
    """The tag that stops them from acting or responding, if any."""
    return next((worn.name for worn in who.tags if worn.name in _HELPLESS), "")
