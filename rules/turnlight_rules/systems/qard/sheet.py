"""What a GM writes: sheets and house rules."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta

from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted
from turnlight_rules.state import ADDED, Data
from turnlight_rules.systems.qard.deck import Ability, Card, identified

Kind = Literal["bashing", "slashing", "piercing", "force", "energy"]
Order = Literal["intellect", "team", "pcs_first", "npcs_first"]
Score = Annotated[int, Meta(ge=0, le=100)]
LARGEST_HAND = 20
SMALLEST_DECK = 20


class Weapon(Data):
    name: str
    bonus: Annotated[int, Meta(ge=0, le=100, description="Added to damage")] | None = None
    kind: Annotated[Kind, Meta(description="Bashing, or piercing if ranged")] | None = None
    ranged: Annotated[bool, Meta(description="It blasts instead of striking")] = False
    material: Annotated[Score, Meta(description="Thrown: a quarter is the bonus")] | None = None
    skill: Annotated[str, Meta(description="The skill that helps; else its own name")] = ""


class Power(Data):
    name: str
    intensity: Annotated[Score, Meta(description="Its rating, and its damage")] | None = None
    kind: Annotated[Kind, Meta(description="What sort of harm it does")] = "energy"
    suit: Annotated[Ability, Meta(description="Its trump suit")] = "agility"
    against: Annotated[Ability, Meta(description="Only agility can be dodged")] = "agility"
    touch: Annotated[bool, Meta(description="A contingent action after a strike hits")] = False


class Sheet(Data):
    strength: Annotated[Score, Meta(description="Strikes, and takes off damage")] | None = None
    agility: Annotated[Score, Meta(description="Blasts, and opposes attacks")] | None = None
    intellect: Annotated[Score, Meta(description="Highest acts first")] | None = None
    willpower: Annotated[Score, Meta(description="Opposes mental powers")] | None = None
    edge: Annotated[int, Meta(ge=0, le=10, description="A card up to it allows another")] | None = (
        None
    )
    hand: Annotated[int, Meta(ge=0, le=LARGEST_HAND, description="A PC's cards now")] | None = None
    max_hand: Annotated[int, Meta(ge=0, le=LARGEST_HAND, description="A full hand")] | None = None
    health: Annotated[int, Meta(ge=0, description="An NPC's Health now")] | None = None
    max_health: Annotated[int, Meta(ge=0, description="Defaults to starting Health")] | None = None
    wounds: Annotated[int, Meta(ge=0, description="Not yet paid in cards or Health")] = 0
    armor: Annotated[Score, Meta(description="Taken off damage")] = 0
    shield: Annotated[Score, Meta(description="A carried shield's material strength")] | None = None
    calling: Annotated[str, Meta(description="The Narrator's card may point at it")] = ""
    skills: Annotated[list[str], Meta(description="Each makes its action a level easier")] = []
    weapons: list[Weapon] = []
    powers: list[Power] = []
    wielding: Annotated[str, Meta(description="The weapon or power that Attack uses")] = ""
    contingent_actions: Annotated[int, Meta(ge=0, le=20, description="Extra, each exchange")] = 0
    early: Annotated[bool, Meta(description="Round the table, it goes before all others")] = False


class Timed(Data):
    name: Annotated[str, Meta(description="What happens")]
    exchange: Annotated[int, Meta(ge=1, description="In whose wrap-up")]


class House(Data):
    order: Annotated[Order, Meta(description="How initiative goes")] = "intellect"
    name_targets: Annotated[bool, Meta(description="A declared attack names its target")] = False
    easy: Annotated[Score, Meta(description="The difficulty of an easy action")] = 4
    level: Annotated[Score, Meta(description="What each level of difficulty adds")] = 4
    skill_levels: Annotated[int, Meta(ge=0, le=5, description="Levels that a skill saves")] = 1
    cover: Annotated[Score, Meta(description="The material of the tag in cover"), ADDED] = 8
    hand_over_edge: Annotated[int, Meta(ge=1, le=10, description="A hand is Edge plus this")] = 2
    pushes: Annotated[int, Meta(ge=0, le=LARGEST_HAND, description="Allowed in one action")] = 1
    doom: Annotated[
        Literal["offer", "menu", "off"],
        Meta(description="Offer the bank when it could turn an action, only keep it, or have none"),
    ] = "offer"
    npc_healing: Annotated[
        Literal["positive", "always", "never"], Meta(description="On which Narrator's draws")
    ] = "positive"
    aura_wakes: Annotated[bool, Meta(description="The unconscious recover on a draw too")] = False
    npc_guard: Annotated[bool, Meta(description="The Narrator's card is an NPC's guard")] = True
    power_damage: Annotated[
        Literal["intensity", "score"], Meta(description="What a power's damage is")
    ] = "intensity"
    events: Annotated[
        Literal["calling", "always", "never"], Meta(description="When wrap-up offers the event")
    ] = "calling"
    timed: Annotated[list[Timed], Meta(description="Events set for a wrap-up")] = []
    rest_minutes: Annotated[int, Meta(ge=1, description="Rest that returns one card")] = 10
    deck: Annotated[list[Card], Meta(description="Your own cards, in place of the 96")] = []

    def check(self) -> None:
        if 0 < len(self.deck) < SMALLEST_DECK:
            raise Refused(f"deck has {len(self.deck)} cards, and needs at least {SMALLEST_DECK}")
        for name, copies in Counter(card.id for card in identified(self.deck)).items():
            if copies > 1:
                raise Refused(f"deck has two cards with the id {quoted(name)}")
            # That keeps a card's id apart from the key of every other option.
            if not any(map(str.isdigit, name)):
                raise Refused(f"deck: the id {quoted(name)} needs a digit in it")
