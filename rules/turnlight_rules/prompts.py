"""The questions that a step can wait on, and their answers."""

from collections.abc import Generator
from typing import Literal

from turnlight_rules.state import AnyCombatant, Data

DONE = "done"
DEVICE = "device"  # At a real roll: the device is to make it.
CANCEL = "cancel"  # Never reaches a rule: the engine drops the step and all its answers.
Value = int | str  # A number, or an option's key.


class Option(Data):
    key: str
    label: str  # Short: it must fit a button.
    hint: str = ""  # What it costs or does.
    blocked: str = ""  # The rule that forbids it. It stops a player; the GM may overrule it.
    rare: bool = False  # Always behind More.
    who: int | None = None  # The combatant that it stands for, in a list of targets.
    card: str = ""  # The card that chooses it when tapped.
    unlisted: bool = False  # Only a card or a command can choose it.
    checked: bool | None = None  # Its state, if it is a switch in a list.


def option_for(who: AnyCombatant, label: str = "", hint: str = "", blocked: str = "") -> Option:
    """The option that stands for a combatant. Its key is their id."""
    return Option(str(who.id), label or str(who), hint, blocked, who=who.id)


class Prompt(Data):
    """A question.

    turn: what next? DONE ends the turn, as does the `next` command.
    choice: options on A, B and C, the rest behind More.
    pick: a list with a cursor.
    number: dialled between `low` and `high`.
    sealed: asked of several at once, and answered with no highlight or echo.
    """

    kind: Literal["turn", "choice", "pick", "number", "sealed"]
    who: int | None  # None is the GM.
    text: str = ""
    hint: str = ""  # A reminder, or the arithmetic so far.
    options: list[Option] = []
    done: Option | None = None  # What DONE means, if anything.
    start: Value = 0  # Where the knob or the cursor begins.
    low: int = 0
    high: int = 0
    private: bool = False  # Its options are shown only in a peek.
    seconds: float = 0  # A rule's own time limit,
    late: str = ""  # and the key that is chosen when it runs out, if any.
    id: str = ""  # Its lasting name in its system. "stat.FIELD" asks for a value on a sheet.
    about: int | None = None  # Whom it concerns, where that is not the one asked.
    beyond: int = 0  # How far a total may go past `high`, with dice that the sheet doesn't know.

    @property
    def ceiling(self) -> int:
        return self.high + self.beyond

    @property
    def asks_a_figure(self) -> bool:
        return self.id.startswith("stat.")

    @property
    def topic(self) -> str:
        """What an answer is saved under, so that a replay knows its question again."""
        return f"{self.kind} {self.who} {self.id} {self.about}"

    @property
    def choices(self) -> list[Option]:
        return [*self.options, self.done] if self.done else self.options

    def option(self, key: Value) -> Option | None:
        return next((option for option in self.choices if option.key == key), None)


def are_sealed(prompts: list[Prompt]) -> bool:
    return bool(prompts) and prompts[0].kind == "sealed"


class Answer(Data, tag="answer"):
    topic: str
    value: Value
    overruled: bool = False

    @property
    def kind(self) -> str:
        return self.topic.partition(" ")[0]

    @property
    def who(self) -> int | None:
        asked = self.topic.split(" ")[1]
        return int(asked) if asked.isdecimal() else None

    def holds(self, prompt: Prompt) -> bool:
        if self.topic != prompt.topic:
            return False
        if isinstance(self.value, int):
            return prompt.kind == "number" and prompt.low <= self.value <= prompt.ceiling
        option = prompt.option(self.value)
        return option is not None and (self.overruled or not option.blocked)


class Waiting:
    """What a step awaits. The engine resumes it with one value for each prompt."""

    def __init__(self, prompts: list[Prompt]) -> None:
        self.prompts = prompts

    def __await__(self) -> Generator[list[Prompt], list[Value], list[Value]]:
        return (yield self.prompts)
