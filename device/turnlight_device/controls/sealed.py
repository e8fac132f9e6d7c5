"""Sealed choices: made at once on separate seats, in turn on the console, and never echoed."""

from itertools import product

from msgspec.structs import replace

from turnlight_device.controls.desk import Desk
from turnlight_device.controls.pages import Page
from turnlight_device.inputs import GM, SEAT_KEYS, Key, Turn
from turnlight_display.screen import Body, Labels, Legend
from turnlight_rules.engine import Moment
from turnlight_rules.pace.chain import Choice
from turnlight_rules.pace.offer import sealed_after
from turnlight_rules.pace.usual import habit_of, usual_answer
from turnlight_rules.prompts import Option, Prompt

_LETTERS = dict(zip(SEAT_KEYS, "abcd", strict=True))


class Sealed(Page[None]):
    """Up to three options take one press each; with more, every one takes two."""

    help = "Everyone chooses at once, on their own buttons. Nothing shows until all have chosen."
    patience = 5.0  # Seconds after which half a code is forgotten.

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._prompts = desk.game.now.frame.prompts
        self._shown = shown = desk.public.prompt(self._prompts[0])
        self._options = _codes(shown)
        self._skipped = 0
        super().__init__("", {})
        self._name_the_asked()

    def _name_the_asked(self) -> None:
        prompt = self.prompt_for(GM)
        assert prompt is not None
        name = self._desk.public.asked(prompt)
        alone = self._seat(prompt) == GM or len(self.seats()) == 1 or self._skipped
        self.title = name if alone else "Everyone"
        self.question = self._question()

    def _question(self) -> str:
        how = "in secret" if "a" in self._options else "two presses, in secret"
        return f"{self._shown.text} ({how})"

    def _seat(self, prompt: Prompt) -> int:
        """The console covers for a seat that isn't plugged in."""
        who = self._desk.game.now.fight.get(prompt.who)
        return who.seat if who and who.seat and who.seat in self._desk.seats() else GM

    def seats(self) -> set[int]:
        """Those that the table waits for."""
        return set(map(self._seat, self._prompts))

    def prompt_for(self, seat: int) -> Prompt | None:
        own = [prompt for prompt in self._prompts if self._seat(prompt) == seat]
        if seat != GM:
            return own[0] if own else None
        queue = own + [prompt for prompt in self._prompts if prompt not in own]
        return queue[self._skipped % len(queue)]

    def labels(self) -> Labels:
        done = self._shown.done.label if self._shown.done else ""
        if "aa" in self._options:
            return "Code", "Code", "Code", done
        a, b, c = (self._options[key].label if key in self._options else "" for key in "abc")
        return a, b, c, done

    def body(self) -> Body:
        codes = [(code.upper(), option.label) for code, option in self._options.items()]
        return Legend(tuple(codes) if "aa" in self._options else ())

    def press(self, key: Key) -> bool:
        """Half a code makes no sound, so that every choice sounds alike."""
        desk = self._desk
        prompt = self.prompt_for(desk.presser)
        if prompt is None or key not in SEAT_KEYS or not self.labels()[SEAT_KEYS.index(key)]:
            return False
        code = desk.take_half_code(desk.presser, self.patience) + _LETTERS[key]
        if choice := self._choice(prompt, code):
            desk.game.choose(prompt, choice)
        elif self._goes_on(code):
            desk.keep_half_code(desk.presser, code)
            return False
        else:
            desk.refuse("Those presses mean nothing: choose again")
        return True

    def _choice(self, prompt: Prompt, code: str) -> Choice | None:
        option = self._shown.done if code.endswith("d") else self._options.get(code)
        return Choice(option.key) if option else None

    def _goes_on(self, code: str) -> bool:
        return len(code) < len(next(iter(self._options)))

    def turn(self, turn: Turn) -> None:
        """The knob picks whom the console answers for."""
        self._skipped += turn.clicks
        self._desk.take_half_code(GM, 0)
        self._name_the_asked()


class SealedPair(Sealed):
    """Two sealed questions as one, so that nobody can tell who keeps both answers as before.

    A is "as before". B, C and DONE are the first question's options; a code for the second follows.
    """

    help = "A keeps both of your last choices. Or press another button, then the code of an action."
    patience = 15.0

    def __init__(self, desk: Desk, second: Prompt) -> None:
        self._second = second
        super().__init__(desk)
        self._firsts = dict(zip("bcd", self._shown.choices, strict=False))
        self._options = _codes(desk.public.prompt(second))
        self._on_a = self._name_the_usual()

    def _question(self) -> str:
        second = self._desk.public.text(self._second.text).lower()
        return f"{self._shown.text} (B, C or DONE), then the code of {second}"

    def labels(self) -> Labels:
        b, c, done = (self._firsts[key].label if key in self._firsts else "" for key in "bcd")
        return self._on_a, b, c, done

    def _usual(self, prompt: Prompt) -> list[Option]:
        moment, second = self._desk.game.now, replace(self._second, who=prompt.who)
        return [
            one.option(usual_answer(moment, one) or "") or one.choices[0]
            for one in (prompt, second)
        ]

    def _name_the_usual(self) -> str:
        """Until one of them has a choice to repeat, A says what it stands for."""
        moment = self._desk.game.now
        habits = (habit_of(moment, moment.fight.get(one.who)) for one in self._prompts)
        if any(self._second.id in habit.answers for habit in habits):
            return "As before"
        first, then = self._usual(self._prompts[0])
        return f"{first.label}, {then.label.lower()}"

    def _choice(self, prompt: Prompt, code: str) -> Choice | None:
        if code == "a":
            first, then = (option.key for option in self._usual(prompt))
        elif code[1:] in self._options:
            first, then = self._firsts[code[0]].key, self._options[code[1:]].key
        else:
            return None
        return Choice(first, ((self._second.id, then),))

    def _goes_on(self, code: str) -> bool:
        return super()._goes_on(code[1:])


def sealed_next(moment: Moment) -> Prompt | None:
    """The sealed question that is put together with the open one, if any."""
    pairs = moment.brisk and len(moment.frame.prompts[0].choices) <= 3
    return sealed_after(moment) if pairs else None


def sealed_page(desk: Desk) -> Sealed:
    second = sealed_next(desk.game.now)
    return SealedPair(desk, second) if second else Sealed(desk)


def _codes(shown: Prompt) -> dict[str, Option]:
    options = [option for option in shown.options if not option.unlisted]
    codes = map("".join, product("abc", repeat=1 if len(options) <= 3 else 2))
    return dict(zip(codes, options, strict=False))
