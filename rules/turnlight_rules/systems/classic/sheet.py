"""What classic keeps: a sheet, the state of the round, and the house rules."""

from typing import Annotated

from msgspec import Meta

from turnlight_rules import state, table
from turnlight_rules.dice import DiceText
from turnlight_rules.hitpoints import HitPoints
from turnlight_rules.order import Rounds
from turnlight_rules.state import Data


class Sheet(HitPoints):
    initiative: Annotated[int | float, Meta(description="Highest acts first")] | None = None
    initiative_bonus: Annotated[int, Meta(description="Added to the roll; breaks ties")] = 0
    ac: Annotated[int, Meta(description="What an attack must reach")] | None = None
    attack_bonus: Annotated[int, Meta(description="Added to an attack roll")] | None = None
    damage: Annotated[DiceText, Meta(description="Dice, such as 1d8+2")] | None = None


class State(Rounds):
    dial: list[state.Side] | None = None  # Whose initiative is dialled; None until the GM says.


class House(Data):
    initiative_dice: Annotated[DiceText, Meta(description="Rolled for initiative")] = "1d20"
    criticals: Annotated[bool, Meta(description="A 20 doubles the dice; a 1 misses")] = True


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]
