"""Cuts and wraps text to a width, in whatever unit `measure` counts."""

import re
import unicodedata
from collections.abc import Callable

Measure = Callable[[str], int]
ELLIPSIS = "…"
_VARIANTS = re.compile("[\ufe00-\ufe0f]")  # Selectors, which no font draws.
_NUMBER = re.compile(r" [×#]?\d{1,3}$")


def tidy(text: str) -> str:
    """One line of printable text, with accents composed and single spaces."""
    if not text.isascii():
        text = _VARIANTS.sub("", unicodedata.normalize("NFC", text))
    if not text.isprintable():
        text = "".join(filter(str.isprintable, " ".join(text.split())))
    return " ".join(text.split())


def _longest(text: str, ending: str, room: int, measure: Measure) -> int:
    """How many characters of the text fit before the ending."""
    low, high = 0, min(len(text), max(room, 0) * 2)
    while low < high:
        middle = (low + high + 1) // 2
        if measure(text[:middle].rstrip() + ending) <= room:
            low = middle
        else:
            high = middle - 1
    return low


def cut(text: str, room: int, measure: Measure, prose: bool = False) -> str:
    """Shorten with an ellipsis. A trailing number stays: it tells one raider from the next.

    In `prose` it goes too, or it would seem to belong to the words that are left.
    """
    if measure(text) <= room:
        return text
    number = None if prose else _NUMBER.search(text)
    if number and measure(text[0] + ELLIPSIS + number[0]) <= room:
        text, ending = text[: number.start()], ELLIPSIS + number[0]
    else:
        ending = ELLIPSIS
    short = text[: _longest(text, ending, room, measure)].rstrip() + ending
    return short if measure(short) <= room else ""


def wrap(text: str, room: int, most: int, measure: Measure, prose: bool = False) -> tuple[str, ...]:
    """Break into at most `most` lines; the last is cut if the text goes on."""
    lines: list[str] = []
    while len(lines) < most - 1 and measure(text) > room:
        end = 0
        for word in re.finditer(r"[^ ]+", text):
            if measure(text[: word.end()]) > room:
                break
            end = word.end()
        if not end:  # One long word, or an address: break it at a joint if there is one.
            end = max(1, _longest(text, "", room, measure))
            joint = max(text.rfind(mark, end // 2, end) for mark in "/-")
            end = joint + 1 or end
        lines.append(text[:end])
        text = text[end:].lstrip()
    return (*lines, cut(text, room, measure, prose)) if text else tuple(lines)


def level(wanted: list[int], room: int) -> tuple[int, ...]:
    """Widths as equal as they can be: spare room goes to the narrow, cuts fall on the wide."""
    roomy = sum(wanted) <= room
    widths = list(wanted)
    order = sorted(range(len(wanted)), key=wanted.__getitem__, reverse=roomy)
    for done, index in enumerate(order):
        widths[index] = (max if roomy else min)(wanted[index], room // (len(order) - done))
        room -= widths[index]
    return tuple(widths)
