"""Marking several combatants on one page."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turnlight_device.controls.pages import Page
from turnlight_device.inputs import SEAT_KEYS, Key, Turn
from turnlight_display.screen import Body, Item, Labels, Picker

Marks = dict[int, str]  # By combatant. Whoever has none is left out.
_GO = 0  # In place of a combatant: the row that finishes.


class Marking(Page[Marks]):
    """A, B and C each give a mark and move down, so a run of foes costs a press apiece.

    `buttons` holds each one's mark: empty takes it off. A push of the knob goes round `cycle`.
    `likely` people are listed first, above the row that finishes, and `others` below it.
    """

    help = "A, B and C mark whoever is under the cursor, and move down. DONE finishes."

    def __init__(
        self,
        question: str,
        likely: Mapping[int, Item],
        others: Mapping[int, Item],
        buttons: Mapping[Key, tuple[str, str]],
        go: str,
        cycle: Sequence[str] = (),
        title: str = "",
    ) -> None:
        super().__init__(question, {}, title=title)
        self.marks: Marks = {}
        self.if_none = "Back"  # What DONE says while nobody is marked.
        self.all_at_once: Key | None = None  # A button that marks all the likely, and finishes.
        self._items = {**likely, _GO: Item(go), **others}
        self._likely, self._buttons, self._go = list(likely), buttons, go
        self._cycle = ["", *(cycle or [buttons["a"][1]])]
        self._cursor = 0

    def _under_cursor(self) -> int:
        return list(self._items)[self._cursor]

    def labels(self) -> Labels:
        a, b, c = (self._buttons[key][0] if key in self._buttons else "" for key in SEAT_KEYS[:3])
        if self._under_cursor() == _GO:
            a, c = self._go if self.marks else "", "Down"
            b = b if self.all_at_once == "b" else ""
        return a, b, c, self._go if self.marks else self.if_none

    def body(self) -> Body:
        items = (
            item
            if who == _GO
            else replace(item, detail=self.marks.get(who, item.detail), checked=who in self.marks)
            for who, item in self._items.items()
        )
        return Picker(tuple(items), self._cursor)

    def press(self, key: Key) -> bool:
        who = self._under_cursor()
        if key in SEAT_KEYS and not self.labels()[SEAT_KEYS.index(key)]:
            return False
        if key == self.all_at_once:
            self.finish(dict.fromkeys(self._likely, self._cycle[1]) | self.marks)
        elif key == "done" or (who == _GO and key in ("a", "knob")):
            self.finish(self.marks or None)
        elif key == "knob":
            at = self._cycle.index(self.marks.get(who, ""))
            self._mark(who, self._cycle[(at + 1) % len(self._cycle)])
        else:
            self._mark(who, self._buttons[key][1])
            self._cursor = (self._cursor + 1) % len(self._items)
        return True

    def _mark(self, who: int, mark: str) -> None:
        self.marks.pop(who, None)
        if mark and who != _GO:
            self.marks[who] = mark

    def turn(self, turn: Turn) -> None:
        self._cursor = max(0, min(len(self._items) - 1, self._cursor + turn.clicks))
