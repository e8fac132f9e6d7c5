"""The two ways that input is turned down. Each message is one line, written for the user."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refused(Exception):
    """A command or an answer that can't be carried out. Nothing has changed."""


class OverLimit(Refused):
    """A value that makes sense, but is too large."""


class BadFile(Exception):
    """A file that can't be used. Nothing has changed."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The tail of an error message: the likely intended word. Empty if none is close."""
    spelled = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:80], spelled, n=1)
    return f"; did you mean '{spelled[close[0]]}'?" if close else ""


def near_miss(word: str, known: Iterable[str]) -> str:
    """The tail of an error message: the likely intended word, else a few that would do."""
    names = list({name.casefold(): name for name in known}.values())
    if (hint := did_you_mean(word, names)) or not names:
        return hint
    return f"; choose from {', '.join(names[:20])}{', …' if len(names) > 20 else ''}"
