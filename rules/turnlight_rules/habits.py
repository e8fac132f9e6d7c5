"""What a brisk pace remembers from frame to frame. No rule reads it."""

from turnlight_rules.prompts import Value
from turnlight_rules.state import Data


class Habit(Data):
    """One combatant's, or a whole mob's."""

    routine: list[str] = []  # The actions of their usual turn.
    lately: list[str] = []  # Actions that they have picked, the latest first.
    answers: dict[str, Value] = {}  # The last, by prompt id.
    standing: list[str] = []  # Ids that they don't want to be asked.
    ahead: dict[str, Value] = {}  # Sealed answers that they gave along with an earlier one.


class Deed(Data):
    who: int
    action: str
    picked: bool = False  # It was chosen by name, and not as the usual thing.


class Habits(Data):
    of: dict[int, Habit] = {}  # By turn id.
    figures: dict[str, Value] = {}  # The last given for one of a kind, by plain name and id.
    turn: tuple[int | float | None, ...] | None = None  # As `turn_of` gives it.
    deeds: list[Deed] = []  # What has been done in that turn.
    picking: bool = False  # The action under way was chosen by name.
    running: bool = False  # The usual thing was chosen, and goes on to the end of that turn.
