"""Who is in the fight: joining, being found by name, and coming into sight."""

import unicodedata
from collections.abc import Mapping
from copy import deepcopy
from itertools import product
from string import ascii_uppercase
from typing import Annotated, Any

from msgspec import Meta

from turnlight_rules import limits
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import BadField, field_among, field_key, field_names, quoted, read
from turnlight_rules.state import (
    SUMMONED,
    SURPRISED,
    AnyCombatant,
    AnyFight,
    Bond,
    Combatant,
    Data,
    DiceHabit,
    Orders,
    Side,
    Tag,
)
from turnlight_rules.summary import split_number
from turnlight_rules.system import AnySystem
from turnlight_rules.table import AnyTable
from turnlight_rules.tags import put_on

MEMBER_ID = "member_id"  # The one field that a campaign adds, and no user writes.


class CommonFields(Data):
    """The fields that a combatant has in every system."""

    name: str
    side: Side | None = None  # A PC if it has a seat, else an NPC.
    seat: Annotated[int, Meta(ge=1, le=limits.SEATS)] | None = None
    count: Annotated[int, Meta(ge=1)] = 1
    mob: bool = False
    hidden: bool = False
    surprised: bool = False
    dice: DiceHabit | None = None
    minor_dice: DiceHabit = "device"
    orders: Orders | None = None
    tags: list[str] = []
    lasting: list[str] = []  # Tags that outlast the fight.
    event: bool = False
    owner: str = ""  # Who summoned it. It leaves when they fall,
    needs: str = ""  # or lose this tag, such as "concentrating",
    lasts: Annotated[int, Meta(ge=1)] | None = None  # or after so many rounds.

    def check(self) -> None:
        if not self.name:
            raise Refused("name is empty")


def admit(table: AnyTable, written: Mapping[str, Any]) -> list[AnyCombatant]:
    """Add a combatant, or several alike, from the fields that a user wrote."""
    system, fight, scene = table.system, table.fight, table.scene
    written = dict(written)
    member_id = str(written.pop(MEMBER_ID, ""))
    entry, sheet = _split(system, written)
    if len(fight.combatants) + entry.count > limits.COMBATANTS:
        raise Refused(f"count would pass the limit of {limits.COMBATANTS} combatants")
    if entry.event and not system.has_events:
        raise BadField(f"{system.id} has no events in its order", "event")
    if (entry.lasts or entry.needs) and not entry.owner:
        raise BadField("lasts and needs are for a summons: name its owner too", "owner")
    owner = find_one(fight, entry.owner) if entry.owner else None
    if owner:
        entry.side, entry.seat = entry.side or owner.side, entry.seat or owner.seat
    side = entry.side or ("pc" if entry.seat else "npc")
    peers = (who for who in fight.combatants if (who.side, who.seat) == (side, entry.seat))
    dice = entry.dice or next((who.dice for who in peers), "device")
    newcomers = []
    leader = scene.joined + 1
    for name in _free_names(fight, entry.name, entry.count):
        scene.joined += 1
        turn = leader if entry.mob else scene.joined
        who = Combatant(scene.joined, name, turn, deepcopy(sheet), side, entry.seat, dice=dice)
        who.orders, who.minor_dice, who.event = entry.orders, entry.minor_dice, entry.event
        who.member_id = member_id
        who.kin = entry.name if name != entry.name else ""
        who.mob, who.hidden = entry.mob and entry.count > 1, entry.hidden
        for worn in entry.tags + ([SURPRISED] if entry.surprised else []) + entry.lasting:
            put_on(table, who, worn, lasting=worn in entry.lasting)
        if owner:
            _bind(table, who, owner, entry)
        system.prepare(who, fight.house)
        fight.combatants.append(who)
        _number(fight, who)
        newcomers.append(who)
    for who in newcomers:
        system.joined(table, who)
    return newcomers


def _bind(table: AnyTable, who: AnyCombatant, owner: AnyCombatant, entry: CommonFields) -> None:
    held = put_on(table, owner, entry.needs).name if entry.needs else ""
    until = table.system.lasting(table.fight, entry.lasts) if entry.lasts else None
    who.tags.append(Tag(SUMMONED, until, needs=Bond(owner.id, held)))


def name_the_seen_first(fight: AnyFight) -> None:
    """Before a fight starts: a Raider 3 in sight with no Raider 1 would give the hidden away."""
    for kin in {who.kin for who in fight.combatants if who.kin and who.hidden}:
        alike = [who for who in fight.combatants if who.kin == kin]
        names = [who.name for who in alike]
        for who, name in zip(sorted(alike, key=lambda who: who.hidden), names, strict=True):
            who.name = name
    letter_the_seen(fight, fight.combatants)


def letter_the_seen(fight: AnyFight, newly_seen: list[AnyCombatant]) -> None:
    """Raider 3 becomes Raider A if Raider 1 is yet to be seen, and those who follow are B and C.

    To swap their numbers would turn a command that names Raider 1 on another.
    """
    for who in newly_seen:
        stem, number = split_number(who.name)
        if who.pc or who.hidden or number is None:
            continue
        for other in fight.combatants:
            kin, earlier = split_number(other.was or other.name)
            skipped = other.hidden and other.number is None and (earlier or 0) < number
            if (skipped or other.was) and _folded(kin) == _folded(stem):
                who.was, who.name = who.name, _lettered(fight, stem)
                break


def _lettered(fight: AnyFight, stem: str) -> str:
    taken = {_folded(who.name) for who in fight.combatants}
    letters = ("".join(each) for n in (1, 2) for each in product(ascii_uppercase, repeat=n))
    return next(name for one in letters if _folded(name := f"{stem} {one}") not in taken)


def reveal(table: AnyTable, who: AnyCombatant) -> None:
    """Bring someone into sight, as when they attack."""
    if who.hidden:
        who.hidden = False
        if who.number is None:
            _number(table.fight, who)
            letter_the_seen(table.fight, [who])
        table.say(f"{who} appears")


def find(fight: AnyFight, name: str) -> list[AnyCombatant]:
    """One by name or number, or all who share a plain name such as Raider."""
    wanted = _folded(name)
    found = (
        [who for who in fight.combatants if _folded(who.name) == wanted]
        or [who for who in fight.combatants if who.was and _folded(who.was) == wanted]
        or [who for who in fight.combatants if who.kin and _folded(who.kin) == wanted]
        or [who for who in fight.combatants if who.number and str(who.number) == wanted]
    )
    if not found:
        visible = [who.name for who in fight.combatants if not who.hidden]
        raise Refused(f"nobody is called {quoted(name)}{near_miss(name, visible)}")
    return found


def find_one(fight: AnyFight, name: str) -> AnyCombatant:
    first, *others = find(fight, name)
    if others:
        raise Refused(f"several go by that name; say which, such as {first}")
    return first


def is_taken(fight: AnyFight, name: str, but: AnyCombatant) -> bool:
    """Whether somebody else, or a mob, goes by it."""
    others = (who for who in fight.combatants if who is not but)
    names = (text for who in others for text in (who.name, who.kin if who.mob else ""))
    return _folded(name) in map(_folded, names)


def _split(system: AnySystem, written: Mapping[str, Any]) -> tuple[CommonFields, Data]:
    common, own = field_names(CommonFields), field_names(system.sheet)
    for key in written:
        if field_among(key, own) not in common + own:
            raise Refused(f"unknown field {quoted(key)}{near_miss(field_key(key), common + own)}")
    entry = {key: value for key, value in written.items() if field_key(key) in common}
    sheet = {key: value for key, value in written.items() if key not in entry}
    return read(CommonFields, entry), read(system.sheet, sheet)


def _free_names(fight: AnyFight, name: str, count: int) -> list[str]:
    taken = {_folded(text) for who in fight.combatants for text in (who.name, who.kin, who.was)}
    if count == 1 and _folded(name) not in taken:
        return [name]
    first = 2 if any(_folded(who.name) == _folded(name) for who in fight.combatants) else 1
    numbered = (f"{name} {n}" for n in range(first, first + len(taken) + count))
    return [free for free in numbered if _folded(free) not in taken][:count]


def _number(fight: AnyFight, who: AnyCombatant) -> None:
    if who.number is None and not (who.hidden or who.event):
        fight.scene.numbered += 1
        who.number = fight.scene.numbered


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).replace("’", "'").casefold()
