"""What an exchange keeps: its phase, everyone's plans, and where each card is."""

from typing import Literal

from turnlight_rules import state, table
from turnlight_rules.order import Rounds
from turnlight_rules.state import Data
from turnlight_rules.systems.qard.deck import Aura, Card, Suit, face_of
from turnlight_rules.systems.qard.sheet import House, Sheet, Timed

Phase = Literal["draw", "intend", "declare", "primary", "contingent", "wrap"]


class Dialled(Data):
    """A real card that is known only by what was dialled."""

    value: int
    suit: Suit | None = None
    aura: Aura = "neutral"

    @property
    def face(self) -> str:
        return face_of(self.value, self.aura)

    @property
    def name(self) -> str:
        return f"{self.face} {self.suit.capitalize()}" if self.suit else self.face


Face = Card | Dialled
Held = str | Dialled  # A card in a pile: its id, what was dialled, or FACE_DOWN.
FACE_DOWN = ""  # A real card that the device hasn't seen.


class Contingent(Data):
    """An action that waits for a contingent pass."""

    kind: Literal["action", "charge", "touch"] = "action"
    target: int | None = None  # A charge with none is at an object.
    distance: int = 0


class Plan(Data):
    """What one combatant means to do in this exchange."""

    declared: str = ""  # Attack, other or a defence; empty if they are free to choose.
    target: int | None = None  # Of a declared attack, if one was named.
    shown: bool = False  # The table knows it.
    guard: int | None = None  # What the cards of a dodge or block added, once played.
    material: int = 0  # Of the shield that is raised.
    ward: int | None = None  # Whom they interpose for.
    changed: bool = False  # The next action is a level harder.
    spent: bool = False  # The primary action is used, or lost.
    lost: bool = False  # A change failed.
    situation: int = 0  # Levels of difficulty, set for the next action.
    cover: int = 0  # The material strength in front of the next target.
    far: bool = False  # The next target is far off.
    contingents: list[Contingent] = []


class Paid(Data):
    """What has been discarded for one wound, so that an amendment can give it back."""

    who: int
    cards: int = 0
    worth: int = 0  # The wounds that they cancelled.


class State(Rounds):
    phase: Phase = "draw"
    opened: bool = False  # The Narrator has been asked to open this exchange.
    plans: dict[int, Plan] = {}
    intended: dict[int, str] = {}  # The NPCs' last sealed choices, by turn.
    timed: list[Timed] = []  # Set during the fight.
    invoked: bool = False  # The card's event has been used.
    passes: int = 0  # Of contingent actions, in this exchange.
    boost: int = 0  # Doom spent ahead of the next NPC action or opposition.
    levels: dict[int, dict[int, int]] = {}  # Of difficulty, by a turn and then its target.
    far: list[list[int]] = []  # The pairs of turns that are far apart, each sorted.
    dark: bool = False
    allies_first: bool = False  # This exchange's toss, between an ally and a foe who tie.
    regained: dict[int, tuple[int, int]] = {}  # By this aura: cards or Health, and tallied wounds.
    paid: dict[int, Paid] = {}  # By the wound's id.

    dealt: int | None = None  # A checksum of the deck that the piles were made from.
    real: bool = False
    pile: list[Held] = []  # The top is last.
    hands: dict[int, list[Held]] = {}
    played: list[Held] = []
    discards: list[Held] = []
    bank: list[Held] = []
    narrator: list[Held] = []  # This exchange's draw, once made.

    def plan(self, who: "Combatant") -> Plan:
        """Theirs, to read. `own_plan` is for changing it."""
        return self.plans.get(who.id) or Plan()

    def own_plan(self, who: "Combatant") -> Plan:
        return self.plans.setdefault(who.id, Plan())

    def piles(self) -> list[list[Held]]:
        """Every card is in exactly one of these."""
        shared = [self.pile, self.discards, self.played, self.bank, self.narrator]
        return shared + list(self.hands.values())


Combatant = state.Combatant[Sheet]
Fight = state.Fight[Sheet, State, House]
Table = table.Table[Sheet, State, House]


def holds_cards(who: Combatant) -> bool:
    """Whether they follow the PCs' rules. An ally with Health, and no seat or hand, is an NPC."""
    sheet = who.sheet
    if not who.pc or who.seat:
        return who.pc
    has_a_hand = any(one is not None for one in (sheet.edge, sheet.hand, sheet.max_hand))
    return has_a_hand or (sheet.health is None and sheet.max_health is None)
