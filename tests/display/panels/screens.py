"""Screens to play on the panels."""

import random

from turnlight_display.screen import Dial, Item, Picker, Roster, Screen
from turnlight_rules.summary import Headline, Row

NAMES = ("Tamsin", "Raider 1", "Oru", "Raider 2", "Bryn", "Wolf")


def turn(number):
    """A new turn changes nearly the whole picture."""
    order = [NAMES[(number + place) % len(NAMES)] for place in range(len(NAMES))]
    return Screen(
        order[0],
        Headline(corner=f"Round {number // len(NAMES) + 1}", status=f"{number % 12 + 1}/12"),
        body=Roster(tuple(Row(name, number=NAMES.index(name) + 1) for name in order[1:])),
        news=f"{order[-1]} hits for {number % 7 + 1}",
        buttons=(("Attack", "Move", "More", "Done"), ("Cast", "Hide", "More", "Pass"))[number % 2],
    )


def dial(value):
    body = Dial(str(value), "damage")
    return Screen("GM", question="How much?", body=body, buttons=("", "", "", "OK"), calm=False)


def peek(cursor=0, who="Tamsin"):
    cards = Picker(tuple(Item(f"{who}'s {card}") for card in ("Feint", "Lunge", "Parry")), cursor)
    return Screen(who, question="Your hand", body=cards, calm=False, private=True)


def jumble(seed, length):
    rng = random.Random(seed)
    makers = (turn, turn, turn, dial, dial, lambda number: peek(number % 3))
    return [rng.choice(makers)(rng.randrange(40)) for _ in range(length)]
