"""What a system says about its questions, so that a brisk pace can give the routine answers."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from turnlight_rules.prompts import Option, Prompt, Value
from turnlight_rules.state import AnyCombatant, AnyFight


class Role(Enum):
    ASKED = auto()  # A real decision or a real roll. Its usual answer, if any, goes on A.
    TARGET = auto()  # The usual action goes to the standing target, which is the prompt's `start`.
    DETAIL = auto()  # Part of an action: the usual action repeats the last answer.
    HABIT = auto()  # A defence or a stance. A player has "as before"; a foe has standing orders.
    GIVEN = auto()  # No decision at all: it always gets its usual answer.
    MINOR = auto()  # A roll that the device makes, unless that seat wants it.
    RARE = auto()  # Passed over with its usual answer, and offered under MENU.
    OUTCOME = auto()  # The table's word for a roll. The usual action includes the usual answer.
    SEVERAL = auto()  # From `choose_several`: everyone is marked on one page.


class Question(NamedTuple):
    role: Role = Role.ASKED
    usual: Value | None = None
    miss: Value | None = None  # The answer that means a miss, which is then one press.
    outcomes: tuple[str, ...] = ()  # Unlisted options that stand in for a number.
    label: str = ""  # A rare question's name in MENU.
    once: tuple[str, ...] = ()  # Answers that never become a habit, or an ending.
    seconds: bool = False  # It is a rising list of times, which four buttons count out.
    ending: str = ""  # The id of a choice of three after this number: its buttons enter both.


class Routine:
    """A system overrides what it needs to. The keys are those of its turn's options."""

    first: tuple[str, ...] = ("attack",)  # The usual turn, until they have played one of their own.
    repeats: tuple[str, ...] = ("attack",)  # Actions that are worth doing again next turn.
    asides: tuple[str, ...] = ()  # Those that alone don't keep a turn from ending.
    single = False  # One action is the whole turn. `first` then lists some by preference.
    near: tuple[str, ...] = ()  # Those that stay near the top of More.
    questions: Mapping[str, Question] = {"target": Question(Role.TARGET)}  # By prompt id.

    def repeats_action(self, key: str) -> bool:
        """A key such as attack.bite goes by its first part."""
        return key.partition(".")[0] in self.repeats

    def question(self, prompt: Prompt) -> Question:
        """An id such as modifier.check also goes by its first part."""
        known = self.questions
        return known.get(prompt.id) or known.get(prompt.id.partition(".")[0]) or Question()

    def usual(self, fight: AnyFight, prompt: Prompt) -> Value | None:
        """The usual answer. On a turn, only what must come before the routine, such as a reload."""
        return self.question(prompt).usual

    def opening(self, fight: AnyFight, who: AnyCombatant) -> Sequence[str]:
        """`first`, where it depends on the sheet."""
        return self.first

    def affordable(self, fight: AnyFight, who: AnyCombatant, actions: list[str]) -> list[str]:
        """As much of a routine as still fits in their turn, so that A promises no more."""
        return actions

    def stage(self, fight: AnyFight) -> int:
        """Tells apart the turns of one who takes several in a row, in one round and at one time."""
        return 0

    def luck(self, fight: AnyFight) -> int:
        """Changes whenever chance has had a say, as when a card is turned up."""
        return fight.scene.rolls

    def name(self, fight: AnyFight, who: AnyCombatant, action: Option) -> str:
        """An action as button A names it, in marked text: "Sword" rather than "Attack"."""
        return action.label
