"""What the GM may change at any moment. Each is plain data, and may raise Refused."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from turnlight_rules import limits
from turnlight_rules.area import wound_several
from turnlight_rules.effects import check_condition, told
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
from turnlight_rules.roster import CommonFields, admit, is_taken, letter_the_seen, reveal
from turnlight_rules.state import (
    SUMMONED,
    AnyCombatant,
    Bond,
    Condition,
    Data,
    Scene,
    Tag,
    Until,
    Wound,
)
from turnlight_rules.system import REACT
from turnlight_rules.table import AnyTable
from turnlight_rules.tags import find_tag, outlasts, put_on, tag, untag
from turnlight_rules.text import secret

COMMON = ("name", "side", "seat", "dice", "minor_dice", "orders")  # Set in every system.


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
        _wound(table, who, self.amount, self.kind, healing=False)


class Heal(Personal, tag="heal"):
    amount: int
    kind: str = ""

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        _wound(table, who, self.amount, self.kind, healing=True)


class Area(Personal, tag="area"):
    """One amount to several. Those in `half` and `double` are among `who` too."""

    amount: int
    half: list[int] = []
    double: list[int] = []
    kind: str = ""
    healing: bool = False

    def apply(self, table: AnyTable) -> None:
        everyone = [_present(table, who) for who in dict.fromkeys(self.who)]
        if both := next((who for who in everyone if who.id in {*self.half} & {*self.double}), None):
            raise Refused(f"{both} can't take both half and double")
        shares = [(who, self._share(who)) for who in everyone]
        wound_several(table, shares, _kind(table, self.kind), healing=self.healing)

    def _share(self, who: AnyCombatant) -> int:
        amount = _amount(self.amount)
        return amount // 2 if who.id in self.half else amount * (2 if who.id in self.double else 1)


class Amend(Personal, tag="amend"):
    """A past wound's new amount, with the difference that it makes now. See `amending`."""

    wound: Wound
    was: int
    shifts: dict[str, int] = {}  # By field, or by field.key within a table of numbers.
    gained: list[str] = []  # Tags.
    lost: list[str] = []

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        what = f"{who}'s {self.was} {'healing' if self.wound.healing else 'damage'}"
        outcome = f"becomes {self.wound.amount}" if self.wound.amount else "is struck out"
        table.say(f"{what} {outcome}")
        table.lines[-1].wound = self.wound
        if not table.system.amend(table, who, self.wound, self.was):
            self._shift_sheet(table, who)
        table.say("Not worked out again: the turns, rolls and effects since")

    def _shift_sheet(self, table: AnyTable, who: AnyCombatant) -> None:
        for path, shift in self.shifts.items():
            _shift(who.sheet, path, shift)
        for field in dict.fromkeys(path.partition(".")[0] for path in self.shifts):
            table.system.edited(table, who, field)
        for name in self.lost:
            untag(who, name)
        for name in self.gained:
            tag(who, name)
        table.system.edited(table, who, "tags")


class Set(Personal, tag="set"):
    field: str
    value: Any

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        known = COMMON + field_names(table.system.sheet)
        field = field_among(self.field.split(".")[0], known)
        if field not in known:
            raise Refused(f"unknown field {quoted(self.field)}{near_miss(field, known)}")
        before = str(who)
        if field in COMMON:
            self._set_common(table, who, field)
        else:
            # The sheet object stays the same one: a half-done action may be holding it.
            setattr(who.sheet, field, getattr(patched(who.sheet, self.field, self.value)[0], field))
        spoken = not isinstance(self.value, list | dict | None)
        outcome = f"is now {short(self.value)}" if spoken else "changed"
        told = f"{before}: {short(self.field)} {outcome}"
        table.say(told if who.pc or field in COMMON else secret(told))
        if field == "side" or field not in COMMON:
            table.system.edited(table, who, field)

    def _set_common(self, table: AnyTable, who: AnyCombatant, field: str) -> None:
        value = getattr(read(CommonFields, {"name": "?", field: self.value}), field)
        if value is None and field not in ("seat", "orders"):
            raise Refused(f"{field} can't be empty")
        if field == "name" and value != who.name and is_taken(table.fight, value, but=who):
            raise Refused("somebody already has that name")
        setattr(who, field, value)


class AddTag(Personal, tag="tag"):
    name: str
    count: int | None = None  # "for N"
    until: Until | None = None
    value: int | None = None
    effect: dict[str, Any] = {}  # Fields of a Condition, over those that the name brings.
    needs: Bond | None = None

    def change(self, table: AnyTable, who: AnyCombatant) -> None:
        if not (name := clean_text(self.name, "the tag")):
            raise Refused("the tag is empty")
        until = replace(self.until) if self.until else None
        if self.count is not None:
            if not 1 <= self.count <= limits.NUMBER:
                raise Refused(f"a tag lasts for 1 to {limits.NUMBER}, not {self.count}")
            until = table.system.lasting(table.fight, self.count)
        worn = put_on(table, who, name)
        self._detail(table, worn)
        longer = bool(until and worn.until and outlasts(table, worn.until, until))
        if not longer and (until or not (self.effect or self.needs or self.value is not None)):
            worn.until = until
        if not worn.hidden:  # HURT would go to them next, and so point them out.
            table.scene.struck = who.id
        state = f"already {worn.label}, for longer" if longer else worn.label
        table.say(told(worn, f"{who} is {state}"))
        table.system.edited(table, who, "tags")

    def _detail(self, table: AnyTable, worn: Tag) -> None:
        worn.value = worn.value if self.value is None else _amount(self.value)
        if self.effect:
            usual = to_builtins(worn.effect) if worn.effect else {"name": worn.name}
            worn.effect = read(Condition, usual | self.effect)
            check_condition(worn.effect)
        if self.needs:
            holder = _present(table, self.needs.who)
            if self.needs.tag and not find_tag(holder, self.needs.tag):
                put_on(table, holder, self.needs.tag)
                table.say(f"{holder} is {self.needs.tag}")
            worn.needs = self.needs


class RemoveTag(Personal, tag="untag"):
    name: str

    def apply(self, table: AnyTable) -> None:
        everyone = [_present(table, who) for who in self.who]
        wearers = [who for who in everyone if find_tag(who, self.name)]
        if not wearers:
            raise Refused(f"{everyone[0]} has no tag {quoted(self.name)}")
        for who in wearers:
            worn = find_tag(who, self.name)
            assert worn is not None
            if worn.name == SUMMONED and worn.needs:
                table.dismiss(who)
                continue
            who.tags.remove(worn)
            table.say(told(worn, f"{who} is no longer {self.name}"))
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
        fields = dict(self.fields)
        seated = [who for who in table.fight.combatants if who.seat]
        given = {field_key(key) for key in fields}
        if "seat" in given and "dice" not in given and {who.dice for who in seated} == {"real"}:
            fields["dice"] = "real"  # A latecomer rolls as the rest of the table does.
        first, *others = admit(table, fields)
        letter_the_seen(table.fight, [first, *others])
        table.say(f"{first} and {len(others)} more join" if others else f"{first} joins")


class Remove(Correction):
    who: list[int]

    def apply(self, table: AnyTable) -> None:
        for who in [_present(table, one) for one in self.who]:
            table.dismiss(who)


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
    field: str  # "level", "timer" or "pace"
    value: Any

    def apply(self, table: AnyTable) -> None:
        settings = [name for name in field_names(Heading) if name in field_names(Scene)]
        if self.field not in settings:
            raise Refused(f"{quoted(self.field)} can't be changed{near_miss(self.field, settings)}")
        value = getattr(read(Heading, {self.field: self.value}), self.field)
        if value is None:
            raise Refused(f"the {self.field} can't be empty")
        setattr(table.scene, self.field, value)
        table.say(f"The {self.field} is now {value or 'off'}")


class AskRare(Correction):
    """Have a rare question asked every time, or only offered."""

    id: str
    asked: bool

    def apply(self, table: AnyTable) -> None:
        others = [id for id in table.scene.asks if id != self.id]
        table.scene.asks = [*others, self.id] if self.asked else others
        label = table.system.routine.questions[self.id].label
        table.say(f"{label}: {'asked every time' if self.asked else 'offered under MENU'}")


class SetHouse(Correction):
    field: str
    value: Any

    def apply(self, table: AnyTable) -> None:
        house, field = patched(table.house, self.field, self.value)
        old, new = (
            table.system.house_defaults({field: getattr(one, field)})
            for one in (table.house, house)
        )
        setattr(table.house, field, getattr(house, field))
        table.say(f"The house rule {field} has changed")
        for other in old.keys() - {field}:  # Defaults that go with it follow it.
            if getattr(table.house, other) == old[other]:
                setattr(table.house, other, new[other])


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


def _wound(table: AnyTable, who: AnyCombatant, amount: int, kind: str, healing: bool) -> None:
    table.wound(who, _amount(amount), _kind(table, kind), healing=healing)
    if not healing:
        table.scene.struck = who.id


def _shift(sheet: Data, path: str, shift: int) -> None:
    field, _, key = path.partition(".")
    held, most = getattr(sheet, field), getattr(sheet, f"max_{field}", None)
    if key and key in held:
        shifted = max(0, held[key] + shift)
        held[key] = min(shifted, most[key]) if most and key in most else shifted
    elif isinstance(held, int):
        # Only what has a maximum, as hit points do, can go below zero.
        setattr(sheet, field, max(0, held + shift) if most is None else min(held + shift, most))


def _amount(amount: int) -> int:
    if not 0 <= amount <= limits.NUMBER:
        raise Refused(f"the amount must be from 0 to {limits.NUMBER}, not {amount}")
    return amount


def _kind(table: AnyTable, written: str) -> str:
    kinds = table.system.kinds(table.fight)
    if not written:
        return kinds[0] if kinds else ""
    for kind in kinds:
        if field_key(kind).replace("_", "") == field_key(written).replace("_", ""):
            return kind
    raise Refused(f"{table.system.id} has no {quoted(written)} damage{near_miss(written, kinds)}")
