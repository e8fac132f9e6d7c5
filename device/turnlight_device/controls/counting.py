"""A number at a brisk pace. Four buttons count it out in fives and ones, with no need to look."""

from collections.abc import Callable, Sequence

from turnlight_device.controls.pages import Dialling, Keys, Listing
from turnlight_device.inputs import SEAT_KEYS, Key, Turn
from turnlight_display.screen import Body, Dial, Item, Labels
from turnlight_rules.pace.chain import Choice
from turnlight_rules.prompts import DEVICE, Prompt, Value

_STEPS: dict[Key, int] = {"a": -1, "b": 5, "c": 1}


class Counting(Dialling):
    """The first B or C counts from nothing, and A then takes one off. The knob dials as ever.

    Until the number is touched, DONE is `back`, if there is one. A d100 is counted as its two
    dice show it: the tens, DONE, then the ones. Once it is dialled or typed, A, B and C are free
    to be its `endings`: each enters it, and leaves what else it says in `ending`.
    """

    help = (
        "Count the number out: B adds five and C adds one, then DONE enters it. "
        "Or turn the knob, or type, and push the knob."
    )

    def __init__(
        self,
        prompt: Prompt,
        first: tuple[str, Value] | None,
        back: tuple[str, Value] | None,
        endings: Callable[[int], list[tuple[str, Choice]]],
    ) -> None:
        keys: Keys[Value | None] = {"a": first} if first else {}
        low, high, start = prompt.low, prompt.ceiling, int(prompt.start)
        super().__init__(prompt.text, start, low, high, keys, caption=prompt.hint)
        self._a_enters, self._back = first is None, back
        self._percentile = (low, high) == (1, 100) and prompt.option(DEVICE) is not None
        self._counted: list[int] = []  # The figure so far; for a d100, each of its dice.
        self._start, self._touched = self.value, False
        self._endings_of = endings
        self._endings: dict[Key, tuple[str, Choice]] = {}
        self.ending: Choice | None = None

    @property
    def _on_tens(self) -> bool:
        return self._percentile and (len(self._counted) == 1 or not self._touched)

    def labels(self) -> Labels:
        if self._endings:
            a, b, c = (label for label, _ in self._endings.values())
            return a, b, c, "Enter"
        unit = 10 if self._on_tens else 1
        a = f"−{unit}" if self._counted else super().labels()[0]
        done = "Ones" if self._counted and self._on_tens else "Enter"
        if self._back and not self._touched:
            done = self._back[0]
        return a, f"+{5 * unit}", f"+{unit}", done

    def body(self) -> Body:
        if self._counted and self._on_tens:
            return Dial(f"{self._counted[0]}–", self.caption)
        return super().body()

    def steps_on(self, key: Key) -> bool:
        return not self._endings and (key in ("b", "c") or (key == "a" and bool(self._counted)))

    def press(self, key: Key) -> bool:
        if key in self._endings:
            self.ending = self._endings[key][1]
            self.finish(self.value)
        elif self.steps_on(key):
            self._count(_STEPS[key])
        elif key == "done" and self._back and not self._touched:
            self.finish(self._back[1])
        elif key == "done" and self._counted and self._on_tens:
            self._counted.append(0)
        else:
            return super().press(key)
        return True

    def _count(self, step: int) -> None:
        if self._percentile and (self._counted or not self._touched):
            *before, last = self._counted or [0]
            self._counted = [*before, (last + step) % 10]
            tens, ones = [*self._counted, 0][:2]
            self.value = 10 * tens + ones or 100
        else:
            value = (self.value if self._touched else 0) + step
            self.value = max(min(0, self.low), min(self.high, value))
            self._counted = [] if self._percentile else [self.value]
        self._touched, self._typed = True, ""

    def undo(self) -> bool:
        """A count that has gone wrong starts again."""
        if not self._counted:
            return super().undo()
        self.value, self._counted, self._touched = self._start, [], False
        return True

    def turn(self, turn: Turn) -> None:
        below = self.value + turn.clicks < self.low
        super().turn(turn)
        self._dialled()
        if below:  # It brings Back back, for a seat has no UNDO for a knocked knob.
            self._touched, self._endings = False, {}

    def type(self, sign: str) -> None:
        super().type(sign)
        self._dialled()

    def _dialled(self) -> None:
        self._touched, self._counted = True, []
        self._endings = dict(zip(SEAT_KEYS[:3], self._endings_of(self.value), strict=False))


class CountingSeconds(Listing[Value]):
    """A rising list of times. The first B or C counts from nothing, and A takes what it names."""

    help = "B adds a second and C goes to the next time on the list. A, or the knob, chooses."

    def __init__(
        self,
        question: str,
        entries: Sequence[tuple[Item, Value]],
        keys: Keys[Value | None],
        start: Value | None,
    ) -> None:
        super().__init__(question, entries, keys, start=start)
        self._touched = False

    def labels(self) -> Labels:
        a, _, _, done = super().labels()
        return a, "+1 s", "+¼ s", done

    def press(self, key: Key) -> bool:
        if not self.steps_on(key):
            return super().press(key)
        times = [float(value) for value in self.values]
        least = (times[self.cursor] if self._touched else 0) + (1 if key == "b" else 0.25)
        self.cursor = next((at for at, time in enumerate(times) if time >= least), 0)
        self._touched = True
        return True

    def turn(self, turn: Turn) -> None:
        self._touched = True
        super().turn(turn)

    def undo(self) -> bool:
        """A count that has gone wrong starts again."""
        counting, self._touched = self._touched, False
        self.cursor = 0 if counting else self.cursor
        return counting
