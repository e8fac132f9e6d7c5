"""What a dice-pool fight keeps beside the sheets."""

from turnlight_rules import state, table
from turnlight_rules.order import Rounds
from turnlight_rules.state import Data
from turnlight_rules.systems.dicepool.house import House
from turnlight_rules.systems.dicepool.sheet import Sheet


class Hold(Data):
    holder: int
    held: int
    streak: int = 0  # Grapples won in a row.


class Situation(Data):
    """What the table has said about the next attack. Most of it then lasts."""

    cover: bool = False
    concealment: int = 0  # The Ease that it takes off.
    dice: int = 0


class Deed(Data):
    action: str
    target: int | None = None


class State(Rounds):
    unrated: str = ""  # How initiative is found for a sheet that lacks the scores.
    ambush: bool = False  # Round 1 was a surprise round.
    situation: Situation | None = None
    ranges: dict[int, dict[int, int]] = {}  # Relations: the dice that distance takes away,
    veils: dict[int, dict[int, int]] = {}  # and how far the other is concealed from the one.
    holds: list[Hold] = []
    deeds: list[Deed] = []  # What the acting member of a mob has done,
    routine: list[Deed] = []  # and what the one before did, for "same again".


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]
