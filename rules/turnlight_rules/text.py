"""Text that knows what the table may not see.

Rules write one sentence for everybody. A combatant in an f-string leaves a marked name, and
`secret` marks a stretch for the GM alone; `for_table` and `for_gm` resolve the marks when the text
is shown. The marks are control characters, which no user's text may contain.
"""

import re
from collections.abc import Container

_NAME = re.compile("\x01(\\d+)\x06([^\x02]*)\x02")
_SECRET = re.compile("\x03([^\x04]*)\x04([^\x05]*)\x05")


def mention(who: int, name: str) -> str:
    return f"\x01{who}\x06{name}\x02"


def secret(text: object, instead: str = "") -> str:
    """Only the GM reads `text`; the table reads `instead`."""
    told = _SECRET.sub(r"\1", str(text))
    return f"\x03{told}\x04{instead}\x05"


def for_gm(text: str) -> str:
    return _NAME.sub(r"\2", _SECRET.sub(r"\1", text))


def for_table(text: str, hidden: Container[int]) -> str:
    public = _SECRET.sub(r"\2", text)
    return _NAME.sub(lambda name: "someone" if int(name[1]) in hidden else name[2], public)


def gives_away(text: str, hidden: Container[int]) -> bool:
    """Whether the table's part of the text names a hidden combatant."""
    return any(int(name[1]) in hidden for name in _NAME.finditer(_SECRET.sub(r"\2", text)))


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


class Sum:
    """A number that explains itself: "7, −2 third defence"."""

    def __init__(self, base: int | None = None, why: str = "") -> None:
        self.total = base or 0
        self.terms = [] if base is None else [f"{base} {why}".rstrip()]

    def add(self, amount: int, why: str) -> "Sum":
        if amount:
            self.total += amount
            self.terms.append(f"{signed(amount)} {why}")
        return self

    def __str__(self) -> str:
        return ", ".join(self.terms)
