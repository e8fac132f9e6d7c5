"""Fatigue and damage, physical and mental: four tracks that fill, then spill into abilities."""

from typing import NamedTuple

from turnlight_rules import limits
from turnlight_rules.errors import Refused
from turnlight_rules.systems.energy.conditions import DOWN
from turnlight_rules.systems.energy.gear import HIGHEST
from turnlight_rules.systems.energy.house import House
from turnlight_rules.systems.energy.sheet import (
    ABILITIES,
    MENTAL_ABILITIES,
    PHYSICAL_ABILITIES,
    Combatant,
    Sheet,
    Table,
)
from turnlight_rules.tags import tag, untag

LIKELY_ABILITY = 6


class Track(NamedTuple):
    aspect: str
    field: str
    spill: str  # The field that counts what the abilities have lost.
    limit: str
    abilities: tuple[str, ...]
    tag: str


def _track(aspect: str, harm: str, state: str) -> Track:
    abilities = PHYSICAL_ABILITIES if aspect == "physical" else MENTAL_ABILITIES
    name = state if aspect == "physical" else f"mentally {state}"
    spill = f"{aspect}_ability_{harm}"
    return Track(aspect, f"{aspect}_{harm}", spill, abilities[-1], abilities, name)


ASPECTS = ("physical", "mental")
DAMAGE = {aspect: _track(aspect, "damage", "wounded") for aspect in ASPECTS}
FATIGUE = {aspect: _track(aspect, "fatigue", "exhausted") for aspect in ASPECTS}
TRACKS = (*DAMAGE.values(), *FATIGUE.values())
FIELDS = tuple(field for track in TRACKS for field in (track.field, track.spill))
LIMITS = ("constitution", "willpower")  # Also the errands that ask for them.


def suffer(table: Table, who: Combatant, track: Track, amount: int) -> None:
    if not amount:
        return
    sheet = who.sheet
    setattr(sheet, f"{track.aspect}_rest", 0)
    limit = sheet.ability(track.limit)
    if who.has(track.tag):
        kept, excess = 0, amount
    elif limit is None:
        kept, excess = amount, 0
    else:
        kept = min(amount, max(0, limit - getattr(sheet, track.field)))
        excess = amount - kept if table.house.excess_spills else 0
    change(sheet, track.field, kept)
    change(sheet, track.spill, excess)
    take_stock(table, who)
    if excess:
        lowered = ", ".join(name.capitalize() for name in track.abilities)
        table.say(who.private(f"{who}: {lowered} fall by {excess}"), detail=True)


def heal(table: Table, who: Combatant, track: Track, amount: int) -> None:
    """Take damage back in the reverse of the order in which it was taken."""
    restored = min(amount, getattr(who.sheet, track.spill))
    change(who.sheet, track.spill, -restored)
    change(who.sheet, track.field, restored - amount)
    recover(table, who, [track])


def change(sheet: Sheet, field: str, amount: int) -> None:
    setattr(sheet, field, max(0, min(getattr(sheet, field) + amount, limits.NUMBER)))


def settle(who: Combatant, house: House) -> list[str]:
    """Put on the tags that the figures call for; return the new ones."""
    sheet, gained = who.sheet, []
    harmed = [one for one in TRACKS if getattr(sheet, one.field) or getattr(sheet, one.spill)]
    for track in harmed:
        taken, whole = getattr(sheet, track.field), getattr(sheet, track.limit)
        if taken and whole is not None and taken > whole:
            change(sheet, track.field, whole - taken)
            change(sheet, track.spill, taken - whole if house.excess_spills else 0)
        if lost := getattr(sheet, track.spill):
            # Nothing is lost beyond the point where every ability stands at 0.
            scores = (getattr(sheet, name) or 0 for name in track.abilities)
            setattr(sheet, track.spill, min(lost, max(scores) or lost))
    for track in harmed:
        if not who.has(track.tag) and _full(sheet, track):
            tag(who, track.tag, lasting=True)
            gained.append(track.tag)
    if house.out_at_zero and not who.has(DOWN) and _spent(sheet):
        tag(who, DOWN)
        gained.append(DOWN)
    return gained


def take_stock(table: Table, who: Combatant) -> None:
    if gained := settle(who, table.house):
        table.say(f"{who} is {DOWN if DOWN in gained else ' and '.join(gained)}")


def recover(table: Table, who: Combatant, tracks: list[Track]) -> None:
    """Take off the tags that the figures no longer call for."""
    for track in tracks:
        if not _full(who.sheet, track) and untag(who, track.tag):
            table.say(f"{who} is no longer {track.tag}")
    if not _spent(who.sheet) and untag(who, DOWN):
        table.say(f"{who} is up again")


def follow_edit(table: Table, who: Combatant, field: str) -> None:
    """The GM has set an ability, which is its current score, or a figure of harm."""
    sheet = who.sheet
    if field in ABILITIES and getattr(sheet, field) is not None:
        if getattr(sheet, field) + (lost := sheet.loss(field)) > HIGHEST:
            raise Refused(
                f"{field} is over the limit of {HIGHEST}, once what is lost to harm comes back"
            )
        change(sheet, field, lost)
        for track in TRACKS:
            if track.limit == field and who.has(track.tag):  # Its excess has spilled already.
                setattr(sheet, track.field, min(getattr(sheet, track.field), getattr(sheet, field)))
    take_stock(table, who)
    recover(table, who, [track for track in TRACKS if field in (track.field, track.limit)])


def _full(sheet: Sheet, track: Track) -> bool:
    taken: int = getattr(sheet, track.field)
    limit = sheet.ability(track.limit) if taken else None
    return limit is not None and taken >= limit


def _spent(sheet: Sheet) -> bool:
    return 0 in map(sheet.ability, ABILITIES)


def miss_limits(table: Table, who: Combatant) -> None:
    """Ask, once, for an ability that the harm so far has to be held against."""
    sheet = who.sheet
    for track in TRACKS:
        missing = getattr(sheet, track.field) and getattr(sheet, track.limit) is None
        if missing and table.scene.level != "turns" and track.limit not in sheet.tally.asked:
            sheet.tally.asked.append(track.limit)
            table.send(track.limit, who)


async def ask_limit(table: Table, who: Combatant, limit: str) -> None:
    if getattr(who.sheet, limit) is None:
        text, hint = f"{who}'s {limit}?", "Skip to just keep count"
        score = await table.number(
            who, text, 1, 100, LIKELY_ABILITY, hint=hint, cancel="Skip", id=f"stat.{limit}"
        )
        setattr(who.sheet, limit, score)
        take_stock(table, who)


def health(sheet: Sheet) -> tuple[int, int] | None:
    """The physical damage that would put them out of the fight, now and when fresh."""
    if sheet.constitution is None:
        return None
    scores = (sheet.strength, sheet.dexterity, sheet.constitution)
    weakest, loss = min(one for one in scores if one is not None), sheet.loss("constitution")
    room = max(0, sheet.constitution - loss - sheet.physical_damage)
    return (room + weakest - loss if weakest > loss else 0), sheet.constitution + weakest
