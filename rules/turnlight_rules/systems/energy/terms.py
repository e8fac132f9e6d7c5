"""What goes into a roll, worded so that the table never reads a foe's figure."""

from collections.abc import Iterable
from typing import NamedTuple

from turnlight_rules.systems.energy.sheet import Combatant
from turnlight_rules.text import Sum, secret


class Term(NamedTuple):
    amount: int
    why: str
    public: bool = True  # False if it comes from a foe's sheet.


class Score(NamedTuple):
    """The result of a check."""

    total: int
    seen: int  # As much of it as the table may add up.
    veiled: bool = False  # The table is told that there is more to it.

    def plus(self, amount: int) -> "Score":
        return Score(self.total + amount, self.seen + amount, self.veiled)

    def __str__(self) -> str:
        seen = f"{self.seen}+?" if self.veiled else str(self.seen)
        return secret(self.total, seen).replace("-", "−")


def between(one: Combatant, other: Combatant, text: str, instead: str = "") -> str:
    """Figures that come from both of their sheets."""
    return text if one.pc and other.pc else secret(text, instead)


def added(terms: Iterable[Term], base: int | None = None, why: str = "") -> tuple[Sum, Sum]:
    """The whole sum, and the part that the table may read."""
    whole, seen = Sum(base, why), Sum(base, why)
    for term in (term for term in terms if term.amount):
        whole.add(term.amount, term.why)
        seen.add(term.amount if term.public else 0, term.why)
    return whole, seen


def listed(terms: Iterable[Term], before: str = " (", after: str = ")") -> str:
    """For a table that rolls by itself: " (−4 range, −5 kneeling)"."""
    whole, seen = (f"{before}{one}{after}" if one.terms else "" for one in added(terms))
    return secret(whole, seen)


def against(score: Score, other: Score | int, more: str = "") -> str:
    """Why it went as it did: " (9 against 8)"."""
    if isinstance(other, int) and (score.seen >= other) != (score.total >= other):
        score = score._replace(veiled=True)  # The figures alone would say the opposite.
    return f" ({score} against {other}{more})"
