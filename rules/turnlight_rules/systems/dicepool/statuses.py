"""Each status, and what it does to actions, dice and speed."""

from turnlight_rules.systems.dicepool.house import House, Status
from turnlight_rules.systems.dicepool.sheet import ACTIONS
from turnlight_rules.systems.dicepool.state import Combatant
from turnlight_rules.tags import tag, untag

AFRAID, FLEEING, CORNERED = "afraid", "fleeing", "cornered"
BLIND, CONCEALED, TOTALLY_CONCEALED, COVER = "blind", "concealed", "totally concealed", "in cover"
DROPPED, DEAD, PARALYZED, PRONE = "dropped", "dead", "paralyzed", "prone"
ENSNARED, ANCHORED, GRAPPLED, RESTRAINED = "ensnared", "anchored", "grappled", "restrained"
ENTRANCED, EXHAUSTED, EXPOSED = "entranced", "exhausted", "exposed"
DODGING, BLOCKING, FULL_DEFENCE = "dodging", "blocking", "full defence"
AIMING, OVERWATCH, SUPPRESSED = "aiming", "overwatch", "suppressed"
UNSTABLE, EJECTED, FLED = "unstable", "ejected", "fled"

UNCONSCIOUS = "unconscious"
LAMED, WEAK_ARM, RATTLED = "lamed", "weak arm", "rattled"  # From our own hit-effect tables.

COVERS = (COVER, "cover", "partial cover")
_LIMP = (PARALYZED, "paralysed", UNCONSCIOUS)
REMINDERS = ("sickened", "staggered", "stunned")
STANCES = (DODGING, BLOCKING, FULL_DEFENCE, AIMING, OVERWATCH)
OUT = (DEAD, DROPPED, EJECTED, FLED)
TAGS = (
    *(PRONE, COVER, CONCEALED, TOTALLY_CONCEALED, AFRAID, BLIND, ENSNARED, ANCHORED, ENTRANCED),
    *(EXHAUSTED, PARALYZED, RESTRAINED, *REMINDERS, UNCONSCIOUS, DODGING, BLOCKING, SUPPRESSED),
    *(EXPOSED, "surprised", DROPPED, DEAD, FLED),
)
PARTIAL, TOTAL = 1, 2  # Concealment: Ease off an attack, and dice on Stealth.

_BOOK = {
    AFRAID: Status(note="flee or cower"),
    BLIND: Status(attack=-4, defence=-4),
    ENSNARED: Status(attack=-4, defence=-2, speed=0.25),
    ANCHORED: Status(speed=0),
    ENTRANCED: Status(actions=0, note="can only watch"),
    EXHAUSTED: Status(attack=-1, defence=-1, actions=1, speed=0.5),
    GRAPPLED: Status(speed=0),
    RESTRAINED: Status(defence=-3, speed=0, note="can't move or attack"),
    **dict.fromkeys(_LIMP, Status(helpless=True, note="can't act or defend")),
    SUPPRESSED: Status(attack=-2),
    LAMED: Status(speed=0.5),
    WEAK_ARM: Status(attack=-2),
    RATTLED: Status(attack=-1, defence=-1),
    UNSTABLE: Status(note="the engine is about to blow"),
    **dict.fromkeys(OUT, Status(helpless=True)),
    **dict.fromkeys(REMINDERS, Status(note="the GM says what that does")),
}


def worn(who: Combatant, house: House) -> list[tuple[str, Status]]:
    """Their tags that do something. A house status replaces the book's."""
    found = []
    for one in who.tags:
        name = one.name.casefold()
        if status := house.statuses.get(name) or _BOOK.get(name):
            found.append((name, status))
    return found


def helpless(who: Combatant, house: House) -> str:
    """The status that stops even their defence, if any."""
    return next((name for name, status in worn(who, house) if status.helpless), "")


def inert(who: Combatant, house: House) -> str:
    """The status that stops all their actions, if any."""
    stopping = (name for name, one in worn(who, house) if one.helpless or not one.actions)
    return next(stopping, "")


def allowance(who: Combatant, house: House) -> int:
    """The actions in their turn."""
    return min((0 if one.helpless else one.actions for _, one in worn(who, house)), default=ACTIONS)


def actions_left(who: Combatant, house: House) -> int:
    return max(0, who.sheet.actions - ACTIONS + allowance(who, house))


def concealment(who: Combatant) -> int:
    if who.has(TOTALLY_CONCEALED) or who.has("total concealment"):
        return TOTAL
    return PARTIAL if who.has(CONCEALED) or who.has("partial concealment") else 0


def in_cover(who: Combatant) -> bool:
    return any(map(who.has, COVERS))


def reminders(who: Combatant, house: House) -> str:
    notes = (f"{name.capitalize()}: {one.note}" for name, one in worn(who, house) if one.note)
    return " · ".join(notes)


def follow_through(who: Combatant) -> None:
    """Add and drop the tags that follow from others."""
    if any(map(who.has, (DROPPED, *_LIMP))):
        tag(who, PRONE)
    if who.has(DEAD):
        untag(who, DROPPED)
    if any(map(who.has, (*OUT, *_LIMP))):
        for stance in STANCES:
            untag(who, stance)
    if not who.has(AFRAID):
        untag(who, FLEEING)
        untag(who, CORNERED)
