"""Changing a combatant, or a house rule, with the knob."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import inspect

from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Dialling, Listing
from turnlight_device.inputs import Turn
from turnlight_display.screen import Body, Dial, Item, Labels
from turnlight_rules import corrections as gm
from turnlight_rules import limits
from turnlight_rules.fields import describe, plain
from turnlight_rules.pace.usual import has_standing_orders
from turnlight_rules.state import ADDED, AnyCombatant, Data

_WIDEST = 9999
_INITIALS = re.compile(r"\b(?:hp|ac|npc)\b", re.IGNORECASE)


class _Field(NamedTuple):
    path: str
    kind: inspect.Type
    value: Any
    meaning: str
    added: bool = False

    @property
    def label(self) -> str:
        words = self.path.replace("_", " ").replace(".", ": ").capitalize()
        return _INITIALS.sub(lambda found: found[0].upper(), words)


class _Blank(Dialling):
    """For a figure that is unknown or secret: until it is dialled, DONE must not make it 0."""

    dialled = False

    def labels(self) -> Labels:
        a, b, c, done = super().labels()
        return a, b, c, done if self.dialled else "Cancel"

    def body(self) -> Body:
        return super().body() if self.dialled else Dial("?", self.caption)

    def turn(self, turn: Turn) -> None:
        self.dialled = True
        super().turn(turn)

    def finish(self, value: int | str | None) -> None:
        super().finish(value if self.dialled else None)


async def change_someone(desk: Desk) -> None:
    if who := await desk.someone("Change whom?", desk.view.combatants):
        await desk.menu(who.name, lambda: _changes(desk, who))


def _changes(desk: Desk, who: AnyCombatant) -> list[MenuEntry]:
    correct, ids = desk.game.correct, [who.id]

    def put(field: str, value: object) -> None:
        correct(gm.Set(ids, field, value))

    stats = desk.view.system.stats(who, plain(who.sheet), desk.view.gm)
    other_side = "npc" if who.pc else "pc"
    side: MenuEntry = (Item("With the party", checked=who.pc), lambda: put("side", other_side))
    frank, then = desk.view.sees_figures(who), [*seat_entries(who, put), side]
    return [
        ("Move in the order", lambda: _move(desk, who)),
        ("Remove", lambda: correct(gm.Remove(ids))),
        (
            "Reveal" if who.hidden else "Hide",
            lambda: correct(gm.Reveal(ids) if who.hidden else gm.Hide(ids)),
        ),
        *field_entries(who.name, type(who.sheet), stats, put, frank, then=then),
        *(_pace_entries(who, put) if desk.game.brisk else ()),
    ]


def _pace_entries(who: AnyCombatant, put: Callable[[str, object], None]) -> list[MenuEntry]:
    standing, minor = has_standing_orders(who), who.minor_dice == "real"
    orders = Item("Standing orders", "defends unasked", checked=standing)
    rolls = Item("Minor rolls too", "with their real dice", checked=minor)
    return [
        (orders, lambda: put("orders", "ask" if standing else "standing")),
        (rolls, lambda: put("minor_dice", "device" if minor else "real")),
    ]


async def _move(desk: Desk, who: AnyCombatant) -> None:
    view = desk.view
    leaders = {one.turn: one for one in reversed(view.combatants) if one.turn != who.turn}
    entries = [("First", 0)] + [
        (f"After {view.turn_name(turn)}", leaders[turn].id)
        for turn in view.system.order(view.fight)
        if turn in leaders
    ]
    if (after := await Listing("Move where?", entries, title=who.name)) is not None:
        desk.game.correct(gm.Move([who.id], after or None))


def seat_entries(who: AnyCombatant, put: Callable[[str, object], None]) -> list[MenuEntry]:
    real = who.dice == "real"
    return [
        (Item("Seat", str(who.seat or "console")), lambda: _seat(who, put)),
        (Item("Real dice", checked=real), lambda: put("dice", "device" if real else "real")),
    ]


async def _seat(who: AnyCombatant, put: Callable[[str, object], None]) -> None:
    entries = [("The console", 0)] + [(f"Seat {n}", n) for n in range(1, limits.SEATS + 1)]
    if (seat := await Listing("Played from", entries, title=who.name, start=who.seat)) is not None:
        put("seat", seat or None)


def field_entries(
    title: str,
    form: type[Data],
    values: dict[str, Any],
    put: Callable[[str, object], None],
    frank: bool,
    skip: Container[str] = (),
    then: Sequence[MenuEntry] = (),
) -> list[MenuEntry]:
    """A line for each number, switch and choice. Unless `frank`, no value is given away.

    `then` follows them, but comes before the fields that are marked ADDED.
    """
    first: list[MenuEntry] = []
    last: list[MenuEntry] = []
    for field in _fields(describe(form), values, "", frank):
        if field.path.partition(".")[0] in skip:
            continue
        known, entries = field.value if frank else None, last if field.added else first
        if isinstance(field.kind, inspect.BoolType) and frank:
            item = Item(field.label, field.meaning, checked=bool(known))
            entries.append((item, partial(put, field.path, not known)))
        else:
            shown = "" if known is None else f"{known:g}" if isinstance(known, float) else known
            edit = partial(_edit, title, field, known, partial(put, field.path))
            entries.append((Item(field.label, str(shown)), edit))
    return [*first, *then, *last]


def _fields(
    kind: inspect.Type, value: Any, path: str, deep: bool, meaning: str = ""
) -> Iterator[_Field]:
    match kind:
        case inspect.Metadata():
            meaning = (kind.extra_json_schema or {}).get("description", meaning)
            for one in _fields(kind.type, value, path, deep, meaning):
                yield one._replace(added=True) if kind.extra == ADDED.extra else one
        case inspect.UnionType():
            yield from _fields(kind.types[0], value, path, deep, meaning)
        case inspect.IntType() | inspect.FloatType() | inspect.BoolType() | inspect.LiteralType():
            if isinstance(value, int | float | str | None):
                yield _Field(path, kind, value, meaning)
        case inspect.StructType() if isinstance(value, dict) and (deep or not path):
            for field in kind.fields:
                inner = f"{path}.{field.name}" if path else field.name
                yield from _fields(field.type, value.get(field.name), inner, deep)
        case inspect.DictType() if deep and isinstance(value, dict):
            for key, item in value.items():
                yield from _fields(kind.value_type, item, f"{path}.{key}", deep, meaning)
        case inspect.ListType() if deep and isinstance(value, list):
            for item in value:
                if isinstance(item, dict) and (name := item.get("name")) and "." not in name:
                    yield from _fields(kind.item_type, item, f"{path}.{name}", deep)


async def _edit(title: str, field: _Field, now: Any, put: Callable[[object], None]) -> None:
    value: object
    kind = field.kind
    if isinstance(kind, inspect.IntType | inspect.FloatType):
        steps = 4 if isinstance(kind, inspect.FloatType) else 1  # Quarter seconds occur.
        low = -_WIDEST if kind.ge is None else int(kind.ge * steps)
        high = _WIDEST if kind.le is None else int(kind.le * steps)
        dial = Dialling if now is not None else _Blank
        start = round((now or 0) * steps)
        page = dial(field.label, start, low, high, title=title, caption=field.meaning, steps=steps)
        value = page.number if await page is not None else None
    else:
        words = kind.values if isinstance(kind, inspect.LiteralType) else ("yes", "no")
        question = " · ".join(filter(None, (field.label, field.meaning)))
        entries = [(str(word), word) for word in words]
        value = await Listing(question, entries, title=title, start=now)
    if value is not None:
        put(value)
