"""The cards that there are, and how each reads: for the printer, enrolment and mock mode's tray."""

from collections.abc import Iterable
from typing import NamedTuple

from turnlight_device.cards.codes import Card, Kind
from turnlight_rules.cards import DeckCard
from turnlight_rules.effects import known_tags
from turnlight_rules.prompts import Option
from turnlight_rules.state import AnyFight
from turnlight_rules.system import AnySystem
from turnlight_rules.systems import SYSTEMS, load_system
from turnlight_rules.text import for_table
from turnlight_rules.view import View


class Face(NamedTuple):
    card: Card
    title: str
    text: str = ""
    of_deck: DeckCard | None = None

    @property
    def label(self) -> str:
        return f"{self.title}, seat {self.card.seat}" if self.card.seat else self.title


def deck(view: View | None = None) -> list[Face]:
    """The fight's own deck if it has one, else the standard one."""
    return (deck_of(view.system, view.fight) if view else []) or deck_of(system_with_a_deck())


def deck_of(system: AnySystem, fight: AnyFight | None = None) -> list[Face]:
    return [Face(Card("deck", card.id), card.name, card.event, card) for card in system.deck(fight)]


def system_with_a_deck() -> AnySystem:
    return next(system for system in map(load_system, SYSTEMS) if system.deck())


def stances(system: str, seat: int = 0, view: View | None = None) -> list[Face]:
    """A card for each sealed option of a system, and for any other that is on offer just now."""
    options = list(load_system(system).stances)
    if view and view.system.id == system:
        open_now = [prompt for prompt in view.moment.frame.prompts[:1] if prompt.kind == "sealed"]
        options += [option for prompt in open_now for option in prompt.choices]
    faces = {
        stance_name(option): (for_table(option.label, ()), for_table(option.hint, ()))
        for option in options
    }
    return [Face(Card("stance", name, seat), *words) for name, words in faces.items()]


def stance_name(option: Option) -> str:
    """The name of the card that makes this sealed choice."""
    return option.card.removeprefix("stance:") or option.key


def conditions(system: AnySystem, fight: AnyFight) -> list[Face]:
    return named("condition", known_tags(system, fight))


def named(kind: Kind, names: Iterable[str]) -> list[Face]:
    cards = [Card(kind, name) for name in dict.fromkeys(names)]
    return [Face(card, _capital(card.name) if kind == "condition" else card.name) for card in cards]


def label(card: Card, view: View | None) -> str:
    """What the table calls a card."""
    if card.kind == "deck":
        return next((face.title for face in deck(view) if face.card == card), card.name)
    return Face(card, _capital(card.name)).label


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]
