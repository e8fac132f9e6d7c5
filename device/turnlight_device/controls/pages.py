"""The four kinds of page. A flow awaits one, and gets back what was chosen on it."""

import re
from collections.abc import Callable, Coroutine, Generator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from turnlight_device.inputs import ERASE, SEAT_KEYS, Key, Turn
from turnlight_display.screen import Body, Dial, Item, Labels, Message, Picker
from turnlight_rules.errors import Refused

V = TypeVar("V")
Flow = Coroutine[Any, Any, None]
_BACK = ("Back", None)
Keys = Mapping[Key, tuple[str, V]]  # A button's label, and what it returns.


class Page(Generic[V]):
    """Buttons under the order. None is what "Back" returns."""

    help = "Each button does what its label says. A blinking one waits for you."
    takes_digits = False

    def __init__(
        self, question: str, keys: "Keys[V | None]", *, title: str = "", alert: str = ""
    ) -> None:
        self.title, self.question, self.alert = title, question, alert
        self.keys = dict(keys)
        self.about: int | None = None  # The combatant whom it is about, if any.
        self.lead: V | None = None  # What a spin or a digit chooses, on its way to a number.
        self.shortcuts: Callable[[], Sequence[tuple[Item, V]]] = tuple  # For a touch screen.
        self.console_only = False  # Even when a seat is asked.
        self.local = False  # It is kept from screens on the network.
        self.barred: set[Key] = set()  # A rule forbids these, so a seat's lamps stay dark.
        self.result: list[V | None] = []

    def __await__(self) -> Generator["Page[V]", None, V | None]:
        self.result = []
        yield self
        return self.result[0]

    def labels(self) -> Labels:
        a, b, c, done = [self.keys[key][0] if key in self.keys else "" for key in SEAT_KEYS]
        return a, b, c, done

    def body(self) -> Body | None:
        return None

    def focus(self) -> V | None:
        """What is under the cursor."""
        return None

    def choices(self) -> list[tuple[str, V | None]]:
        """All that could be chosen, by label."""
        return [(label, value) for label, value in self.keys.values() if label]

    def finish(self, value: V | None) -> None:
        self.result = [value]

    def press(self, key: Key) -> bool:
        """Whether the press did anything."""
        if key in self.keys:
            self.finish(self.keys[key][1])
        return key in self.keys

    def steps_on(self, key: Key) -> bool:
        """Whether it only moves something, so that it may repeat, and needn't wait for e-ink."""
        return False

    def quicken(self) -> None:
        """It is shown at a brisk pace."""

    def turn(self, turn: Turn) -> None:
        """The knob moved."""

    def type(self, sign: str) -> None:
        """A key that writes a number."""

    def enter(self, words: str) -> bool:
        """Take a typed number; false if this page has no use for it."""
        return False

    def tap(self, uid: str) -> bool:
        """Whether this page takes the card for itself."""
        return False

    def undo(self) -> bool:
        """Whether this page takes UNDO for itself, which otherwise closes it."""
        return False


class Listing(Page[V]):
    """A list. A or the knob chooses; B and C move, for a seat may have no knob."""

    help = "B, C or the knob move through the list. A, or a push of the knob, chooses."

    def __init__(
        self,
        question: str,
        entries: Sequence[tuple[Item | str, V]],
        keys: "Keys[V | None] | None" = None,
        *,
        title: str = "",
        start: V | None = None,
    ) -> None:
        super().__init__(question, {"done": ("Back", None)} if keys is None else keys, title=title)
        self.items = tuple([Item(item) if isinstance(item, str) else item for item, _ in entries])
        self.values = [value for _, value in entries]
        self.cursor = self.values.index(start) if start in self.values else 0

    def labels(self) -> Labels:
        _, b, c, done = super().labels()
        if len(self.items) > 1:
            b, c = b or "Up", c or "Down"
        # A names its choice, so a panel that lags behind the cursor can't mislead.
        return self.items[self.cursor].label if self.items else "", b, c, done

    def body(self) -> Body:
        return Picker(self.items, self.cursor) if self.items else Message(("Nothing to choose",))

    def focus(self) -> V | None:
        return self.values[self.cursor] if self.values else None

    def choices(self) -> list[tuple[str, V | None]]:
        listed = zip((item.label for item in self.items), self.values, strict=True)
        return [*listed, *super().choices()]

    def press(self, key: Key) -> bool:
        if key in self.keys or not self.items:
            return super().press(key)
        if key in ("a", "knob"):
            self.finish(self.values[self.cursor])
        elif key in ("b", "c") and len(self.items) > 1:
            self.cursor = (self.cursor + (1 if key == "c" else -1)) % len(self.items)
        else:
            return False
        return True

    def steps_on(self, key: Key) -> bool:
        return key in ("b", "c") and key not in self.keys

    def turn(self, turn: Turn) -> None:
        self.cursor = max(0, min(len(self.items) - 1, self.cursor + turn.clicks))


class People(Listing[int]):
    """A list of combatants, by id, so that a card can choose one too."""


class Dialling(Page[int | str]):
    """A number. DONE or the knob enters it; B and C step it. `steps` clicks make a whole one."""

    help = "Turn the knob, or type, then push the knob to enter the number."
    takes_digits = True

    def __init__(
        self,
        question: str,
        value: int,
        low: int,
        high: int,
        keys: "Keys[int | str | None] | None" = None,
        *,
        title: str = "",
        caption: str = "",
        steps: int = 1,
    ) -> None:
        super().__init__(question, {"a": _BACK} if keys is None else keys, title=title)
        self.low, self.high, self.caption = low, high, caption
        self.value, self.steps = max(low, min(high, value)), steps
        self._typed = ""
        self._a_enters = False

    @property
    def number(self) -> float:
        return self.value / self.steps if self.value % self.steps else self.value // self.steps

    def labels(self) -> Labels:
        a, b, c, _ = super().labels()
        return "OK" if self._a_enters else a, b or "Lower", c or "Higher", "Enter"

    def body(self) -> Body:
        return Dial(str(self.number).replace("-", "−"), self.caption)

    def press(self, key: Key) -> bool:
        if key in ("done", "knob") or (key == "a" and self._a_enters):
            self._enter()
        elif self.steps_on(key):
            self.turn(Turn(1 if key == "c" else -1))
        else:
            return super().press(key)
        return True

    def _enter(self) -> None:
        if not self.low <= self.value <= self.high:
            raise Refused(f"the number must be from {self.low} to {self.high}")
        self.finish(self.value)

    def steps_on(self, key: Key) -> bool:
        return key in ("b", "c") and key not in self.keys

    def quicken(self) -> None:
        """A is never Back there. UNDO still is."""
        if self.keys.get("a") == _BACK:
            del self.keys["a"]
            self._a_enters = True

    def type(self, sign: str) -> None:
        typed = self._typed[:-1] if sign == ERASE else self._typed + sign
        if re.fullmatch(r"-?[0-9]{0,7}", typed):
            self._typed, self.value = typed, int(typed if typed.strip("-") else 0) * self.steps

    def undo(self) -> bool:
        if typing := bool(self._typed):
            self.type(ERASE)
        return typing

    def enter(self, words: str) -> bool:
        if words.isdecimal() and len(words) < 9 and self.low <= int(words) <= self.high:
            self.value = int(words)
            self.finish(self.value)
        return bool(self.result)

    def turn(self, turn: Turn) -> None:
        self._typed = ""
        boost = turn.boost if self.high - self.low > 20 else 1
        self.value = max(self.low, min(self.high, self.value + turn.clicks * boost))


class Reading(Page[V]):
    """Paragraphs to read, beside a QR code if there is one. The knob scrolls a long text."""

    help = "B, C or the knob scroll a long text. DONE goes back."

    WINDOW = 4

    def __init__(
        self,
        title: str,
        lines: Sequence[str],
        keys: "Keys[V | None] | None" = None,
        *,
        qr: tuple[bytes, ...] = (),
        alert: str = "",
    ) -> None:
        super().__init__(
            "", {"done": ("Back", None)} if keys is None else keys, title=title, alert=alert
        )
        self.lines, self.qr = lines, qr
        self.top = 0

    def labels(self) -> Labels:
        a, b, c, done = super().labels()
        if len(self.lines) > self.WINDOW:
            b, c = b or "Up", c or "Down"
        return a, b, c, done

    def body(self) -> Body:
        return Message(tuple(self.lines[self.top : self.top + self.WINDOW]), self.qr)

    def press(self, key: Key) -> bool:
        if key in ("b", "c") and key not in self.keys and len(self.lines) > self.WINDOW:
            self.turn(Turn(2 if key == "c" else -2))
            return True
        return super().press(key)

    def turn(self, turn: Turn) -> None:
        if len(self.lines) > self.WINDOW:
            self.top = max(0, min(len(self.lines) - 1, self.top + turn.clicks))


class Dialog:
    """Drives a flow from page to page. `page` is None once the flow has ended."""

    def __init__(self, flow: Flow, opened_by: str = "") -> None:
        self.opened_by = opened_by
        self.page: Page[Any] | None = None
        self._flow = flow
        self._first: Page[Any] | None = None

    @property
    def at_start(self) -> bool:
        return self.page is self._first

    def advance(self) -> None:
        """Start the flow, or move on if its page is finished. What the flow raises ends it."""
        if self.page is None or self.page.result:
            self.page = None
            try:
                self.page = self._flow.send(None)
            except StopIteration:
                return
            self._first = self._first or self.page

    def close(self) -> None:
        self.page = None
        self._flow.close()
