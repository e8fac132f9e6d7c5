"""Folding away the monsters and reviews that a change to a campaign's file leaves alone.

tomlkit keeps comments, but takes a second for 500 monsters. So it is given a text in which each
long run of unchanged tables is one stand-in table, and the runs are put back afterwards.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from turnlight_device.files.found import Fields

_HEADER = re.compile(r"^[ \t]*+\[(\[?)[ \t]*+(\w++)[ \t]*+([.\]])", re.MULTILINE)
Unfold = Callable[[str | None], str | None]


def folded(text: str, before: Fields, after: Fields) -> tuple[str, Fields, Unfold]:
    """The shorter text, what it should come to hold, and the way back (None if that fails)."""
    runs: dict[str, str] = {}
    after = dict(after)
    for kind in ("monster", "reviewed"):
        old, new = before.get(kind, []), list(after.get(kind, []))
        starts = _starts(text, kind)
        if len(starts) != len(old):
            continue
        head = _shared(old, new)
        tail = _shared(old[head:][::-1], new[head:][::-1])
        # A run's last table stays, for the comments below it are about what follows.
        for first, end, shift in ((len(old) - tail, len(old), len(new) - len(old)), (0, head, 0)):
            if end - first > 2:
                name = f"\ue000{len(runs)}"
                stand_in = f'[[{kind}]]\nname = "{name}"\n\n'
                runs[stand_in] = text[starts[first] : starts[end - 1]]
                text = text[: starts[first]] + stand_in + text[starts[end - 1] :]
                new[first + shift : end - 1 + shift] = [{"name": name}]
                after[kind] = new

    def unfolded(text: str | None) -> str | None:
        for stand_in, run in runs.items():
            text = text.replace(stand_in, run) if text and text.count(stand_in) == 1 else None
        return text

    return text, after, unfolded


def _starts(text: str, kind: str) -> list[int]:
    """Where each [[kind]] begins; nowhere, if other tables stand among them."""
    headers = enumerate(_HEADER.finditer(text))
    ours = [(at, found) for at, found in headers if found[2].lower() == kind]
    if any(later - at > 1 for (at, _), (later, _) in pairwise(ours)):
        return []
    return [found.start() for _, found in ours if found[1] and found[3] == "]"]


def _shared(old: list[Fields], new: list[Fields]) -> int:
    unlike = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(unlike, min(len(old), len(new)))
