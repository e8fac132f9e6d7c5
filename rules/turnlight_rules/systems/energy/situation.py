"""The situation: the picker, and where each thing that is said in it is remembered.

The picker names no target. What is said there waits for the next attack or engagement, or else for
the end of the turn. Then cover and posture become the target's tags, and distance, height, size and
facing the pair's bearing. The rest is about one moment, and ends with the turn.
"""

from copy import deepcopy

from msgspec.structs import replace

from turnlight_rules.prompts import Option, Prompt
from turnlight_rules.switches import flipped, situation_flips
from turnlight_rules.systems.energy import conditions as tags
from turnlight_rules.systems.energy.bearings import bearing, likely_distance, remember, set_distance
from turnlight_rules.systems.energy.gear import Weapon
from turnlight_rules.systems.energy.sheet import Bearing, Combatant, Fight, Situation, Table
from turnlight_rules.tags import tag, untag
from turnlight_rules.text import signed

COVERED = "behind full cover"
_NONE = Situation()
SWITCHES = {
    "half": "Half cover",
    "most": "¾ cover",
    "full": "Full cover",
    "kneeling": "Kneeling",
    "lying": "Lying",
    "vantage": "From steeply above",
    "oncoming": "Coming straight on",
    "unseen": "Unseen attack",
    "flank": "Past the shield",
    "seen": "Shot seen coming",
    "lobbed": "Lobbed shot",
}
_TAGS = {  # Those that mean each switch. The first is the one that it gives.
    "half": tags.HALF_COVERS,
    "most": (tags.MOST_COVER,),
    "full": (tags.FULL_COVER,),
    "kneeling": (tags.KNEELING,),
    "lying": (tags.PRONE,),
}
_OF_THE_PAIR = ("vantage", "flank")
_COVERS = {"half", "most", "full"}
_EXCLUSIVE = (_COVERS, {"kneeling", "lying"}, {"unseen", "seen"})
_DIALS = {  # field: label, question, lowest, highest
    "distance": ("Distance", "Metres to the target", 0, 9999),
    "height": ("Height", "Metres above the target", -999, 999),
    "size": ("Size", "Doublings of the target's size", -6, 6),
    "modifier": ("Modifier", "Added to the attack", -50, 50),
}


def subject(fight: Fight, who: Combatant) -> Combatant | None:
    """Whom their situation is about until they go for another: their target, or the only foe."""
    foes = [
        one
        for one in fight.combatants
        if one.side != who.side and not (one.hidden or tags.is_out(one))
    ]
    own = [one for one in foes if one.id == who.target] or foes
    return own[0] if len(own) == 1 else None


def said_by(fight: Fight, who: Combatant, target: Combatant | None = None) -> Situation:
    """What they have said in this turn, unless it has gone to someone other than `target`."""
    said = fight.state.situations.get(who.turn, _NONE)
    return said if said.about in (None, target and target.id) else _NONE


def _updated(known: Bearing, said: Situation) -> Bearing:
    named = [field for field in _DIALS if getattr(said, field) or field in said.cleared]
    new = replace(known, **{field: getattr(said, field) for field in named if field != "modifier"})
    on = {*known.switches, *said.switches} - {*said.cleared}
    switches = [key for key in _OF_THE_PAIR if key in on]
    return replace(new, switches=switches, moved=known.moved and "distance" not in named)


def situation_of(fight: Fight, who: Combatant, target: Combatant | None = None) -> Situation:
    """All that holds between them and a target, by default their `subject`."""
    now = fight.state.situations.get(who.turn, _NONE)
    if (target := target or subject(fight, who)) is None:
        return now
    known = bearing(fight, who, target)
    if now is not _NONE:
        known = _updated(known, said_by(fight, who, target))
    passing = [key for key in now.switches if key not in (*_TAGS, *_OF_THE_PAIR)]
    switches = [*_posture(target, said_by(fight, who)), *known.switches, *passing]
    return Situation(known.distance or 0, known.height, known.size, now.modifier, switches)


def _posture(target: Combatant, said: Situation) -> list[str]:
    """Their cover and posture, once what has been said is counted."""
    worn = {one.name for one in target.tags}
    on = [key for key in _TAGS if key not in said.cleared and not worn.isdisjoint(_TAGS[key])]
    for key in (key for key in said.switches if key in _TAGS):
        on = [*(other for other in on if other not in _rivals(key)), key]
    return on


def _rivals(key: str) -> set[str]:
    return next((group for group in _EXCLUSIVE if key in group), set())


def settle(table: Table, who: Combatant, target: Combatant) -> None:
    """What they have said turns out to be about this target."""
    said = said_by(table.fight, who, target)
    if said is _NONE:
        return
    remember(table.fight, who, target, _updated(bearing(table.fight, who, target), said))
    if said.about is None:
        was, now = _posture(target, _NONE), _posture(target, said)
        for name in (name for key in was if key not in now for name in _TAGS[key]):
            untag(target, name)
        for key in (key for key in now if key not in was):
            tag(target, _TAGS[key][0])
        said.about = target.id


def turn_passes(table: Table) -> None:
    """What is still about nobody waits for its target."""
    fight, waiting = table.fight, {}
    for turn, said in fight.state.situations.items():
        who = fight.get(said.by or turn)
        if who and said.about is None and (target := subject(fight, who)):
            settle(table, who, target)
        elif who and said.about is None:
            lasting = [key for key in said.switches if key in (*_TAGS, *_OF_THE_PAIR)]
            waiting[turn] = replace(said, modifier=0, switches=lasting)
    fight.state.situations = waiting


async def measure(table: Table, who: Combatant, target: Combatant) -> bool:
    """Ask how far it is, the first time and after a move. True if the figure is new."""
    fight, known = table.fight, bearing(table.fight, who, target)
    if known.distance is not None and not known.moved:
        return False
    prompt = Prompt("number", who.id, f"Metres from {who} to {target}", high=9999, about=target.id)
    if who.hidden:  # Asking them would take a peek.
        prompt.who, prompt.text = None, f"Metres to {target}"
    if known.distance:
        prompt.id, prompt.start = "new_distance", known.distance
        prompt.hint = f"It was {known.distance} m before a move"
        metres = await table.ask(prompt)
    else:
        said = fight.state.situations.get(who.turn, _NONE).distance
        prompt.id, prompt.start = "first_distance", said or likely_distance(fight, who, target)
        metres = await table.ask_if_brisk(prompt, 0 if known.moved else prompt.start)
    set_distance(fight, who, target, int(metres))
    return True


def unreachable(weapon: Weapon, situation: Situation) -> str:
    if "full" in situation.switches:
        return COVERED
    if weapon.range and situation.distance > (limit := weapon.range + situation.height):
        return f"the range limit is {max(0, limit)} m"
    return ""


def describe(situation: Situation) -> list[str]:
    words = [f"{situation.distance} m"] if situation.distance else []
    for field in ("height", "size", "modifier"):
        if amount := getattr(situation, field):
            words.append(f"{field} {signed(amount)}")
    return words + [SWITCHES.get(key, key).lower() for key in situation.switches]


def reminder(fight: Fight, who: Combatant) -> str:
    """Such as "Orc: 25 m, kneeling"."""
    words = ", ".join(describe(situation_of(fight, who)))
    return words and f"{subject(fight, who) or 'The next target'}: {words}"


async def set_situation(table: Table, who: Combatant) -> None:
    fight = table.fight
    said, target = deepcopy(fight.state.situations.get(who.turn, _NONE)), subject(fight, who)

    def options() -> list[Option]:
        now = situation_of(fight, who)
        dials = [Option(key, dial[0], str(getattr(now, key))) for key, dial in _DIALS.items()]
        # Choosing what is remembered confirms it, so that saying it anew each turn does no harm.
        kept = dict.fromkeys({*now.switches} - {*said.switches}, "twice to clear")
        switches = [
            Option(key, label, kept.get(key, ""), checked=key in (*kept, *said.switches))
            for key, label in SWITCHES.items()
        ]
        return [dials[0], *switches, *dials[1:]]

    text = f"The situation: {who} and {target or 'the next target'}"
    async for key in situation_flips(table, who, text, options, "distance"):
        if key in _DIALS:
            _, question, low, high = _DIALS[key]
            start, id = getattr(said, key), f"situation.{key}"
            on = await table.number(who, question, low, high, start, id=id)
            setattr(said, key, on)
        else:
            said.switches = flipped(said.switches, key, _rivals(key))
            on = key in said.switches
        said.cleared = [one for one in said.cleared if one != key] + ([] if on else [key])
        said.by, said.about = who.id, None
        fight.state.situations[who.turn] = said
