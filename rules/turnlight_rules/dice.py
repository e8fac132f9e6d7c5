"""The device's dice, and dice written as "2d6+1"."""

import re
from typing import Annotated, NamedTuple

from msgspec import Meta

from turnlight_rules import limits
from turnlight_rules.errors import OverLimit, Refused

DiceText = Annotated[str, Meta(extra_json_schema={"format": "dice"})]  # A checked sheet field.
_WORD = (1 << 64) - 1
_NOTATION = re.compile(r"(?:(\d{0,7})d(\d{1,4}))?((?:^|[+-])\d{1,6})?")


def face(seed: int, nth: int, sides: int) -> int:
    """The `nth` die of a fight, by SplitMix64.

    A roll depends only on the saved seed and count, so undoing and doing the same again rolls the
    same. That makes this function part of the save format: it must never change.
    """
    mixed = (seed + (nth + 1) * 0x9E3779B97F4A7C15) & _WORD
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _WORD
    return ((mixed ^ mixed >> 31) * sides >> 64) + 1


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0

    @property
    def low(self) -> int:
        return self.number + self.bonus

    @property
    def high(self) -> int:
        return self.number * self.sides + self.bonus


def read_dice(text: str) -> Dice:
    plain = text.lower().replace(" ", "").replace("−", "-")
    found = _NOTATION.fullmatch(plain)
    if not plain or not found or (found[2] and int(found[2]) == 0):
        raise Refused(f"'{text[:40]}' is not dice such as 2d6+1")
    number = int(found[1] or 1) if found[2] else 0
    if number > limits.POOL_DICE:
        raise OverLimit(f"{number} dice is over the limit of {limits.POOL_DICE} dice in a pool")
    return Dice(number, int(found[2] or 1), int(found[3] or 0))
