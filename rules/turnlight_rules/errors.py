"""The two ways that input is turned down. Each message is one line, written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refused(Exception):
    """A command or an answer that can't be carried out. Nothing has changed."""


class BadFile(Exception):
    """A file that can't be used. Nothing has changed."""


def near_miss(word: str, known: Iterable[str]) -> str:
    """The tail of an error message: the likely intended word, else a few that would do."""
    spelled = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold()[:80], spelled, n=1):
        return f"; did you mean '{spelled[close[0]]}'?"
    names = list(spelled.values())
    if not names:
        return ""
    return f"; choose from {', '.join(names[:20])}{', …' if len(names) > 20 else ''}"
