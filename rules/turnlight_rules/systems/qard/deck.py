"""The 96 cards. Printed cards and enrolled tags carry these ids, so an id never changes.

An id is the suit and the value, with a letter from the second card of that value on:
strength-7, strength-7b.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from turnlight_rules.state import AnyFight, Data

Ability = Literal["strength", "agility", "intellect", "willpower"]
Suit = Literal["strength", "agility", "intellect", "willpower", "doom"]
Aura = Literal["positive", "neutral", "negative"]
ABILITIES: tuple[Ability, ...] = ("strength", "agility", "intellect", "willpower")


class Card(Data):
    suit: Annotated[Suit, Meta(description="An ability, or doom")]
    value: Annotated[int, Meta(ge=1, le=99, description="What it adds")]
    aura: Annotated[Aura, Meta(description="Read on the Narrator's draw")] = "neutral"
    calling: Annotated[str, Meta(description="Whom its event points at")] = ""
    event: Annotated[str, Meta(description="What may happen when it is drawn")] = ""
    id: Annotated[str, Meta(description="Defaults to the suit and value")] = ""

    @property
    def face(self) -> str:
        return face_of(self.value, self.aura)

    @property
    def name(self) -> str:
        return f"{self.face} {self.suit.capitalize()}"


def face_of(value: int, aura: Aura) -> str:
    """The value and the aura: 5+, 5 or 5−."""
    return f"{value}{_SIGNS[aura]}"


_SIGNS = {"positive": "+", "neutral": "", "negative": "−"}
_AURAS: dict[str, Aura] = {"+": "positive", "o": "neutral", "-": "negative"}
_ABILITY_FACES = "1o 2+ 3- 3o 4+ 4- 4o 4+ 5- 5o 5+ 5- 6- 6o 6+ 6- 7- 7o 8+ 9-"
_DOOM_FACES = "1o 2+ 3- 3o 4+ 4- 5- 5o 6- 6o 7- 7o 8+ 8+ 9- 10-"
CALLINGS = (
    *("Warden", "Daredevil", "Seeker", "Rebel", "Healer", "Hunter"),
    *("Teacher", "Drifter", "Champion", "Trickster", "Maker", "Penitent"),
)
# One event for each face above, in the same order.
_EVENTS: dict[Suit, str] = {
    "strength": """A door jams|A handy lever|A strap snaps|The floor creaks|A second wind
        A shelf topples|Something heavy rolls loose|A wall gives a way out|Pinned by rubble
        A tug of war|A strong stranger helps|A weapon cracks|The roof sags|A pipe bursts
        The barricade holds|A vehicle runs wild|A pillar falls|The ground shakes
        A feat to be retold|The whole place comes down""",
    "agility": """A loose shoelace|A rope within reach|A slick floor|A startled animal
        A lucky stumble|Something is dropped|A crowd pushes through|A short cut|A ricochet
        A chase begins|A ride turns up|The ledge crumbles|A trap springs|A gust of wind
        Caught just in time|Someone slips away|A long fall|The gate is closing
        A perfect opening|No way out""",
    "intellect": """An odd detail|A useful scrap of paper|A false lead|A call comes in
        A pattern shows|A device fails|The lights flicker|A weak spot|An alarm goes off
        A familiar face|A code is cracked|The plan is overheard|A decoy|A machine wakes
        A hidden door|A countdown starts|It was a set-up|A secret comes out
        It all makes sense|Outwitted from the start""",
    "willpower": """A moment of quiet|A kind word|A cruel taunt|An old memory|Onlookers cheer
        A nagging doubt|An offer to talk|A foe hesitates|A cry for help|A promise is called in
        An old friend arrives|Panic spreads|A tempting bargain|The law turns up
        A foe changes sides|A hostage is taken|An ally wavers|A hard choice
        Hope against the odds|A betrayal""",
    "doom": """A bad omen|A warning in time|Smoke thickens|Someone is watching|Foes fall out
        Fire breaks out|Darkness falls|A storm rolls in|More foes arrive|A third party steps in
        Something explodes|An old enemy returns|A rescue, at a price|The villain gloats too long
        A greater threat wakes|The worst happens""",
}


def identified(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The same cards, each with an id."""
    seen: Counter[str] = Counter()
    deck = []
    for card in cards:
        plain = f"{card.suit}-{card.value}"
        seen[plain] += 1
        nth = seen[plain]
        letter = "" if nth == 1 else chr(ord("a") + nth - 1) if nth <= 26 else f"x{nth}"
        deck.append(card if card.id else replace(card, id=plain + letter))
    return tuple(deck)


def _standard() -> Iterable[Card]:
    nth = 0
    for suit, events in _EVENTS.items():
        faces = (_DOOM_FACES if suit == "doom" else _ABILITY_FACES).split()
        for face, event in zip(faces, events.replace("\n", "|").split("|"), strict=True):
            calling = CALLINGS[nth % len(CALLINGS)]
            yield Card(suit, int(face[:-1]), _AURAS[face[-1]], calling, event.strip())
            nth += 1


DECK = identified(_standard())
_BY_ID = {card.id: card for card in DECK}


def by_id(own: Sequence[Card]) -> dict[str, Card]:
    """A GM's own cards, or the standard deck if there are none."""
    return {card.id: card for card in identified(own)} if own else _BY_ID


def deck_of(fight: AnyFight) -> tuple[Card, ...]:
    """The deck that a qard fight is played with."""
    return identified(fight.house.deck) or DECK
