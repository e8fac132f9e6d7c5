"""What the GM may change at any moment. Each is plain data, and may raise Refused."""

from typing import Any

from msgspec.structs import replace

from turnlight_rules import limits
from turnlight_rules.encounter import Heading
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import (
    clean_text,
    field_among,
    field_key,
    field_names,
    patched,
    quoted,
    read,
    short,
)
from turnlight_rules.roster import CommonFields, admit, reveal, tag_name
from turnlight_rules.state import AnyCombatant, Data, Until
from turnlight_rules.system import REACT
from turnlight_rules.table import AnyTable
from turnlight_rules.tags import find_tag, tag, untag
from turnlight_rules.text import secret

_COMMON = ("name", "side", "seat", "dice")


class Correction(Data):
    def apply(self, table: AnyTable) -> None:
        raise NotImplementedError


class Personal(Correction):
    """A change to each of some combatants."""

    who: list[int]

    def apply(self, table: AnyTable) -> None:
        for who in self.who:
            self.change(table, _present(table, who))

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        raise NotImplementedError


class Hurt(Personal, tag="hurt"):
    amount: int
    kind: str = ""

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        table.system.hurt(table, who, _amount(self.amount), _kind(table, self.kind))
        table.scene.struck = who.id


class Heal(Personal, tag="heal"):
    amount: int
    kind: str = ""

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        table.system.heal(table, who, _amount(self.amount), _kind(table, self.kind))


class Set(Personal, tag="set"):
    field: str
    value: Any

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        known = _COMMON + field_names(table.system.sheet)
        field = field_among(self.field.split(".")[0], known)
        if field not in known:
            raise Refused(f"unknown field {quoted(self.field)}{near_miss(field, known)}")
        before = str(who)
        if field in _COMMON:
            self._set_common(table, who, field)
        else:
            # The sheet object stays the same one: a half-done action may be holding it.
            setattr(who.sheet, field, getattr(patched(who.sheet, self.field, self.value)[0], field))
        spoken = not isinstance(self.value, list | dict | None)
        outcome = f"is now {short(self.value)}" if spoken else "changed"
        told = f"{before}: {short(self.field)} {outcome}"
        table.say(told if who.pc or field in _COMMON else secret(told))
        if field not in ("name", "seat", "dice"):
            table.system.edited(table, who, field)

    def _set_common(self, table: AnyTable, who: AnyCombatant, field: str) -> None:
        value = getattr(read(CommonFields, {"name": "?", field: self.value}), field)
        if value is None and field != "seat":
            raise Refused(f"{field} can't be empty")
        if field == "name":
            others = (one for one in table.fight.combatants if one is not who)
            if any(one.name.casefold() == value.casefold() for one in others):
                raise Refused("somebody already has that name")
        setattr(who, field, value)


class AddTag(Personal, tag="tag"):
    name: str
    count: int | None = None  # "for N"
    until: Until | None = None

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        name = tag_name(table.system, clean_text(self.name, "the tag"))
        if not name:
            raise Refused("the tag is empty")
        until = replace(self.until) if self.until else None
        if self.count is not None:
            if not 1 <= self.count <= limits.NUMBER:
                raise Refused(f"a tag lasts for 1 to {limits.NUMBER}, not {self.count}")
            until = table.system.lasting(table.fight, self.count)
        tag(who, name, until)
        table.scene.struck = who.id
        table.say(f"{who} is {name}")
        table.system.edited(table, who, "tags")


class RemoveTag(Personal, tag="untag"):
    name: str

    def apply(self, table: AnyTable) -> None:
        everyone = [_present(table, who) for who in self.who]
        wearers = [who for who in everyone if find_tag(who, self.name)]
        if not wearers:
            raise Refused(f"{everyone[0]} has no tag {quoted(self.name)}")
        for who in wearers:
            untag(who, self.name)
            table.say(f"{who} is no longer {self.name}")
            table.system.edited(table, who, "tags")


class Hide(Personal, tag="hide"):
    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        who.hidden = True
        table.say(f"{who} is hidden")


class Reveal(Personal, tag="reveal"):
    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        reveal(table, who)


class Add(Correction):
    fields: dict[str, Any]

    def apply(self, table: AnyTable) -> None:
        first, *others = admit(table, self.fields)
        table.say(f"{first} and {len(others)} more join" if others else f"{first} joins")


class Remove(Correction):
    who: list[int]

    def apply(self, table: AnyTable) -> None:
        for who in [_present(table, one) for one in self.who]:
            table.say(f"{who} leaves")
            table.fight.combatants.remove(who)
            table.scene.errands = [one for one in table.scene.errands if one.who != who.id]
            table.system.left(table, who)


class Move(Correction):
    who: list[int]
    after: int | None  # None is the top.

    def apply(self, table: AnyTable) -> None:
        after = None if self.after is None else _present(table, self.after)
        movers = {who.turn: who for who in (_present(table, one) for one in self.who)}
        if after and after.turn in movers:
            raise Refused("a turn can't be moved after itself")
        for who in movers.values():
            table.system.move(table, who, after)
            table.say(f"{who.turn_name} goes {f'after {after.turn_name}' if after else 'first'}")
            after = who


class SetScene(Correction):
    field: str  # "level" or "timer"
    value: Any

    def apply(self, table: AnyTable) -> None:
        value = getattr(read(Heading, {self.field: self.value}), self.field)
        setattr(table.scene, self.field, value)
        table.say(f"The {self.field} is now {value or 'off'}")


class SetHouse(Correction):
    field: str
    value: Any

    def apply(self, table: AnyTable) -> None:
        house, field = patched(table.house, self.field, self.value)
        setattr(table.house, field, getattr(house, field))
        table.say(f"The house rule {field} has changed")


class Send(Correction):
    """Start one of the system's errands, or let someone react."""

    errand: str
    who: int | None = None

    def apply(self, table: AnyTable) -> None:
        if self.errand != REACT and self.errand not in table.system.errands:
            hint = near_miss(self.errand, table.system.errands)
            raise Refused(f"{table.system.id} has no {quoted(self.errand)}{hint}")
        if table.scene.over:
            raise Refused("the fight is over")
        if self.errand == REACT and self.who is None:
            raise Refused("say who reacts")
        table.send(self.errand, None if self.who is None else _present(table, self.who))


class End(Correction):
    def apply(self, table: AnyTable) -> None:
        if table.scene.over:
            raise Refused("the fight is already over")
        table.end()


def _present(table: AnyTable, who: int) -> AnyCombatant:
    if found := table.fight.get(who):
        return found
    raise Refused("they are no longer in the fight")


def _amount(amount: int) -> int:
    if not 0 <= amount <= limits.NUMBER:
        raise Refused(f"the amount must be from 0 to {limits.NUMBER}, not {amount}")
    return amount


def _kind(table: AnyTable, written: str) -> str:
    kinds = table.system.damage_kinds
    if not written:
        return kinds[0] if kinds else ""
    for kind in kinds:
        if field_key(kind).replace("_", "") == field_key(written).replace("_", ""):
            return kind
    raise Refused(f"{table.system.id} has no {quoted(written)} damage{near_miss(written, kinds)}")
