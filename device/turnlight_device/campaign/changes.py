"""A change to one character, as the GM is shown it."""

import re
from typing import Any

from msgspec import Struct

from turnlight_device.campaign.condition import TAGS, steps
from turnlight_device.folders import Age
from turnlight_device.wording import worded

JOINS = "joins"
ABSENT_HERE = "not"  # What a difference has here, if the backup's is wholly new.


class Change(Struct):
    """To adjust it, set `after`; to leave it out, clear `carried`."""

    path: str  # Such as hp, weapons.Bow.ammo or lasting.limp.
    before: Any  # What the campaign has now; None if nothing.
    after: Any
    carried: bool = True

    @property
    def label(self) -> str:
        top, *inner = steps(self.path)
        if top == JOINS:
            return "Joins the party"
        obvious = top in TAGS or (top == "weapons" and len(inner) > 1)
        words = inner if obvious else [top.replace("_", " "), *inner]
        label = " ".join(words[:1] + [word.replace("_", " ") for word in words[1:]])
        label = re.sub(r"\b(hp|ac)\b", lambda short: short[0].upper(), label)
        return label[:1].upper() + label[1:]

    @property
    def detail(self) -> str:
        """Such as "12 → 7"."""
        top = steps(self.path)[0]
        if top == JOINS:
            return ""
        if top in TAGS:
            return "ends" if not self.after else "lasting" if top == "lasting" else "stays"
        if self.before is None:
            return worded(self.after)
        return f"{worded(self.before)} → {worded(self.after)}"

    def __str__(self) -> str:
        return f"{self.label} {self.detail}".strip()


class Difference(Struct, frozen=True):
    """Something that a backup has otherwise than the data folder, as the GM is shown it."""

    what: str
    here: str
    there: str
    age: Age  # Unasked, only a newer one is taken.

    def __str__(self) -> str:
        return (
            f"{self.what[:1].upper()}{self.what[1:]}: {self.here} here, {self.there} in the backup"
        )


class Character(Struct):
    name: str
    changes: list[Change]

    def __str__(self) -> str:
        carried = [str(change) for change in self.changes if change.carried]
        return f"{self.name}: {', '.join(carried) or 'no change'}"
