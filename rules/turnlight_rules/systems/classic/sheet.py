"""What classic keeps: a sheet, the state of the round, and the house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from turnlight_rules import state, table
from turnlight_rules.dice import DiceText
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.hitpoints import HitPoints
from turnlight_rules.order import Rounds
from turnlight_rules.state import Data
from turnlight_rules.systems.classic.game import Game, built_in

Refill = Literal["turn", "round", "recharge", "short rest", "rest", "never"]


class Counter(Data):
    """Limited uses: legendary actions, a recharge, a reaction, spell slots."""

    name: str
    max: Annotated[int, Meta(ge=1, le=999)] = 1
    left: Annotated[int, Meta(ge=0, le=999, description="Defaults to the maximum")] | None = None
    refill: Refill = "rest"
    on: Annotated[int, Meta(ge=1, le=6, description="What a recharge's d6 must reach")] = 5
    off_turn: Annotated[bool, Meta(description="Spent between other turns")] = False


class Attack(Data):
    name: str
    bonus: Annotated[int, Meta(description="Added to the roll")] | None = None
    damage: Annotated[DiceText, Meta(description="Dice, such as 1d8+2")] | None = None
    type: Annotated[str, Meta(description="Of its damage")] = ""
    extra: Annotated[DiceText, Meta(description="More dice, of another type")] | None = None
    extra_type: str = ""
    times: Annotated[int, Meta(ge=0, le=20, description="In the usual turn: a multiattack")] = 0
    save: Annotated[str, Meta(description="Such as DC 18 Dex: an area")] = ""
    half: Annotated[bool, Meta(description="Those who save take half, else none")] = True
    then: Annotated[str, Meta(description="Said once it lands, such as DC 11 Str or prone")] = ""
    harms: Annotated[bool, Meta(description="If not, it is only announced")] = True
    uses: Annotated[str, Meta(description="The counter that it spends")] = ""
    cost: Annotated[int, Meta(ge=1, le=99, description="How much of it")] = 1


class Sheet(HitPoints):
    initiative: Annotated[int | float, Meta(description="Highest acts first")] | None = None
    initiative_bonus: Annotated[int, Meta(description="Added to the roll; breaks ties")] = 0
    ac: Annotated[int, Meta(description="What an attack must reach")] | None = None
    attack_bonus: Annotated[int, Meta(description="Added to an attack roll")] | None = None
    damage: Annotated[DiceText, Meta(description="Dice, such as 1d8+2")] | None = None
    attacks: list[Attack] = []
    counters: list[Counter] = []
    resists: Annotated[list[str], Meta(description="Types: halved, or as in 'fire 5'")] = []
    vulnerable: Annotated[list[str], Meta(description="Types: doubled, or as in 'fire 5'")] = []
    immune: Annotated[list[str], Meta(description="Types of damage")] = []
    hit_dice: Annotated[DiceText, Meta(description="For a foe, under roll_hp")] | None = None
    stat_block: Annotated[str, Meta(description="Its monster in the bestiary")] = ""
    notes: Annotated[str, Meta(max_length=2000, description="An event's are read out")] = ""
    # As lists, these two stay out of the console's menu of figures, which scripts count through.
    also_at: Annotated[list[int], Meta(max_length=5, description="Initiatives of more turns")] = []
    rounds: Annotated[list[int], Meta(description="An event's only rounds")] = []

    def check(self) -> None:
        for attack in self.attacks:
            if attack.uses and not self.counter(attack.uses):
                raise Refused(f"{attack.name} uses {quoted(attack.uses)}, which is not a counter")

    def counter(self, name: str) -> Counter | None:
        return next((one for one in self.counters if one.name.casefold() == name.casefold()), None)


class State(Rounds):
    dial: list[state.Side] | None = None  # Whose initiative is dialled; None until the GM says.
    swings: int = 0  # Attacks that the acting member of a mob has made.
    blasted: list[int] = []  # Who has attacked an area this turn, in place of their multiattack.
    cut_in: list[int] = []  # Who has acted off turn since this turn began.
    stands_for: dict[int, int] = {}  # Events that are a boss's further turns, and that boss.
    passes: int | None = None  # In a popcorn order: who is to say who goes next.


class House(Data):
    initiative_dice: Annotated[DiceText, Meta(description="Rolled for initiative")] = "1d20"
    criticals: Annotated[bool, Meta(description="A 20 doubles the dice; a 1 misses")] = True
    game: Annotated[Literal["none", "5e", "pf2e"], Meta(description="Its conditions")] = "none"
    order: Annotated[
        Literal["fixed", "reroll", "sides", "popcorn"], Meta(description="How turns are ordered")
    ] = "fixed"
    roll_hp: Annotated[bool, Meta(description="Foes roll their hit dice")] = False
    rules: Annotated[Game, Meta(description="A game of your own")] | None = None

    @property
    def played(self) -> Game | None:
        return self.rules or (None if self.game == "none" else built_in(self.game))


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]
