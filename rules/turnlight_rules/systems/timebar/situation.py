"""Facing, range, cover and the GM's dice. The first three last until they change."""

from turnlight_rules.prompts import Option
from turnlight_rules.switches import flipped, situation_flips
from turnlight_rules.systems.timebar.state import (
    IN_COVER,
    Bearing,
    Combatant,
    Fight,
    Table,
    track,
)
from turnlight_rules.tags import untag

# key: the label, and what it does. Switches that share their first word exclude each other.
SWITCHES = {
    "flank 1": ("Primary side", "defence −1 die"),
    "flank 2": ("Rear flank", "defence −2 dice"),
    "flank 3": ("Behind", "defence −3 dice"),
    "unaware": ("Unaware", "no defence"),
    "range 1": ("Range 1", "attack −1 die"),
    "range 2": ("Range 2", "attack −2 dice"),
    "range 3": ("Range 3", "attack −3 dice"),
    "range 4": ("Range 4", "attack −4 dice"),
    "cover 1": ("Light cover", "1 point of cover"),
    "cover 2": ("Good cover", "2 points"),
    "cover 3": ("Heavy cover", "3 points"),
    "unseen": ("Lost sight", "no aim dice"),
    "within 1": ("Close range", "from now on"),
    "within 2": ("Grappling range", "from now on"),
    "flanked 1": ("Foe at my side", "attack −1 die"),
    "flanked 2": ("Foe at my flank", "attack −2 dice"),
    "flanked 3": ("Foe behind me", "attack −3 dice"),
    "advantage 1": ("Advantage", "+1 die"),
    "advantage 2": ("Advantage ×2", "+2 dice"),
    "disadvantage 1": ("Disadvantage", "−1 die"),
    "disadvantage 2": ("Disadvantage ×2", "−2 dice"),
    "area": ("Area attack", "less against cowering"),
    "flank 0": ("In front", "no flank"),
    "flanked 0": ("Foe in front", "no flank"),
    "range 0": ("Short range", "no range dice"),
    "cover 0": ("No cover", ""),
}
_MELEE = ("flank", "unaware", "within", "flanked", "advantage", "disadvantage", "cover", "area")
_MISSILE = ("range", "cover", "unseen", *_MELEE[:-2], "area")
_BEARINGS = ("range", "flank", "flanked")
_LASTING = (*_BEARINGS, "cover")


def degree(switches: list[str], kind: str) -> int:
    """How much of one kind is switched on; 0 for none."""
    for key in switches:
        word, _, figure = key.partition(" ")
        if word == kind:
            return int(figure or 1)
    return 0


def _kind(key: str) -> str:
    return key.partition(" ")[0]


def _of_kind(kind: str) -> list[str]:
    return [key for key in SWITCHES if _kind(key) == kind]


async def choose(table: Table, who: Combatant) -> None:
    """The target comes later, so this lists what is to change. What holds says so."""
    state, fight, weapon = table.state, table.fight, who.sheet.weapon
    kinds = _MISSILE if weapon.missile else (*_MELEE, "range") if weapon.throwable else _MELEE
    offered = [key for kind in kinds for key in _of_kind(kind) if not key.endswith(" 0")]
    known = {_kind(key) for other in fight.combatants for key in holding(fight, who, other)}
    offered += [f"{kind} 0" for kind in _LASTING if kind in known]
    target = fight.get(who.target)
    held = holding(fight, who, target) if target else []

    def option(key: str) -> Option:
        label, does = SWITCHES[key]
        hint = f"holds for {target}" if key in held else does
        return Option(key, label, hint, checked=key in state.situation)

    async for key in situation_flips(table, who, "The situation", lambda: [*map(option, offered)]):
        state.situation = flipped(state.situation, key, _of_kind(_kind(key)))


def repeated(last: list[str], own: list[str]) -> list[str]:
    """The switches of a mob's "same again". The target is unaware no longer."""
    replaced = {"unaware", *map(_kind, own)}
    return [key for key in last if _kind(key) not in replaced] + own


def _bearing(fight: Fight, kind: str, who: Combatant, other: Combatant) -> Bearing | None:
    wanted = _blank(kind, who, other)
    alike = (one for one in fight.state.bearings if one.kind == wanted.kind)
    return next((one for one in alike if (one.who, one.other) == (wanted.who, wanted.other)), None)


def _blank(kind: str, who: Combatant, other: Combatant) -> Bearing:
    """Each relation is stored one way round."""
    if kind == "flanked":
        return Bearing("flank", other.id, who.id, 0)
    one, two = sorted((who.id, other.id)) if kind == "range" else (who.id, other.id)
    return Bearing(kind, one, two, 0)


def _figure(fight: Fight, kind: str, who: Combatant, other: Combatant) -> int:
    if kind == "cover":
        return track(fight, other).cover or (fight.house.in_cover if other.has(IN_COVER) else 0)
    bearing = _bearing(fight, kind, who, other)
    return bearing.degree if bearing else 0


def _set(fight: Fight, kind: str, who: Combatant, other: Combatant, figure: int) -> None:
    if old := _bearing(fight, kind, who, other):
        fight.state.bearings.remove(old)
    if figure:
        fight.state.bearings.append(new := _blank(kind, who, other))
        new.degree = figure


def holding(fight: Fight, who: Combatant, target: Combatant) -> list[str]:
    """The switches that are remembered for an attack by `who` on `target`."""
    figures = ((kind, _figure(fight, kind, who, target)) for kind in _LASTING)
    return [f"{kind} {figure}" for kind, figure in figures if figure]


def remember(table: Table, who: Combatant, target: Combatant, switches: list[str]) -> None:
    fight = table.fight
    for kind in (kind for kind in map(_kind, switches) if kind in _LASTING):
        figure = degree(switches, kind)
        if kind == "cover":
            track(table, target).cover = figure
            if not figure:
                untag(target, IN_COVER)
        elif kind == "range":  # It goes for those of either's mob who stood as far off.
            old = _figure(fight, kind, who, target)
            for one in fight.sharing(who.turn):
                for other in fight.sharing(target.turn):
                    if _figure(fight, kind, one, other) == old:
                        _set(fight, kind, one, other, figure)
        else:
            _set(fight, kind, who, target, figure)


async def for_attack(
    table: Table, who: Combatant, target: Combatant, switches: list[str], *, missile: bool
) -> list[str]:
    """Those set for this attack alone, and all that still hold."""
    if not missile:
        _set(table.fight, "range", who, target, 0)
    for kind in _BEARINGS:
        if (bearing := _bearing(table.fight, kind, who, target)) and bearing.moved:
            options = [Option(key, *SWITCHES[key]) for key in sorted(_of_kind(kind))]
            text, was = f"{who} or {target} has moved. How is it now?", f"{kind} {bearing.degree}"
            key = await table.pick(who, text, options, start=was, id=f"moved.{kind}", about=target)
            remember(table, who, target, [key])
    passing = [key for key in switches if _kind(key) not in _LASTING]
    return passing + holding(table.fight, who, target)


def moved(table: Table, who: Combatant, *, far: bool) -> None:
    """A step may change the facing. A run may change the range too, and leaves any cover."""
    for bearing in table.state.bearings:
        if who.id in (bearing.who, bearing.other) and (far or bearing.kind == "flank"):
            bearing.moved = True
    if far and (untag(who, IN_COVER) or track(table, who).cover):
        track(table, who).cover = 0
        table.say(f"{who} leaves cover")


def forget(table: Table, who: Combatant) -> None:
    state = table.state
    state.bearings = [one for one in state.bearings if who.id not in (one.who, one.other)]


def summary(fight: Fight, who: Combatant) -> list[str]:
    """What is set for this action, and what else holds for their last target."""
    own, target = fight.state.situation, fight.get(who.target)
    held = holding(fight, who, target) if target and not target.hidden else []
    labels = [SWITCHES[key][0] for key in held if _kind(key) not in map(_kind, own)]
    return [SWITCHES[key][0] for key in own] + (
        [f"{target}: {', '.join(labels)}"] if labels else []
    )
