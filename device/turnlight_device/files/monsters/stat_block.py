"""A monster as a book prints it, whatever file it came from."""

import re
from collections.abc import Iterable
from html import unescape

from msgspec import Struct

from turnlight_device.files.found import Fields
from turnlight_rules.errors import Refused

TRAITS, ACTIONS, BONUS, REACTIONS = "Traits", "Actions", "Bonus actions", "Reactions"
LEGENDARY, MYTHIC, LAIR = "Legendary actions", "Mythic actions", "Lair actions"
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
LENGTH = 30_000  # Characters in one stat block.
TOO_LONG = f"its stat block is over the limit of {LENGTH} characters"
_DICE = re.compile(r"(?<![\w])\d{1,3} ?d\d{1,3}(?: ?[-+−–] ?\d{1,4}(?![\dd]))?")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_MARKUP = (
    (re.compile(r"\[\[(?:[^\[\]|]{0,300}\|)?([^\[\]]{0,200})\]\]"), r"\1"),
    (re.compile(r"\[((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,200})\]\([^()]{0,300}\)"), r"\1"),
    (re.compile(r"<br ?/?>|</p>"), "\n"),
    (re.compile(r"`pf2:(\d)`"), r"[\1]"),
    (re.compile(r"`pf2:r`"), "[reaction]"),
    (re.compile(r"</?[a-z]{1,6}>|[*`]|(?<!\w)_++|_++(?!\w)"), ""),
)


class Feature(Struct):
    """A trait or an action. Its limit, such as (Recharge 5-6), is part of its name."""

    name: str
    text: str


class StatBlock(Struct):
    name: str
    base: str = ""  # The monster that it is a variation of.
    kind: str = ""  # Such as Huge dragon, chaotic evil.
    rank: str = ""  # Such as CR 17.
    ac: str = ""  # These two begin with their figure, and may go on: 19 (natural armor).
    hp: str = ""
    initiative: int | None = None
    scores: list[int | None] = []
    resists: str = ""
    vulnerable: str = ""
    immune: str = ""
    facts: dict[str, str] = {}  # Further lines, such as Speed.
    features: dict[str, list[Feature]] = {}  # By heading.
    legendary_uses: int | None = None
    notes: list[str] = []  # On what could not be read.

    def as_text(self) -> str:
        scores = (
            f"{ability[:3].title()} {score} ({modifier(score):+})"
            for ability, score in zip(ABILITIES, self.scores, strict=False)
            if score is not None
        )
        facts = {"AC": self.ac, "HP": self.hp, "Scores": ", ".join(scores)} | self.facts
        facts |= {"Resists": self.resists, "Vulnerable": self.vulnerable, "Immune": self.immune}
        lines = [joined([self.kind, self.rank], "; ")]
        lines += [f"{label}: {text}" for label, text in facts.items() if text]
        parts = ["\n".join(filter(None, lines))]
        for heading, features in self.features.items():
            told = (joined([one.name, one.text], ": ") for one in features)
            parts += ["\n".join([heading, *told])] if features else []
        if len(text := "\n\n".join(filter(None, parts))) > LENGTH:
            raise Refused(TOO_LONG)
        return printable(text)


def printable(text: str) -> str:
    return _CONTROL.sub("", text)


def modifier(score: int) -> int:
    return (score - 10) // 2


def dice_in(text: str) -> str | None:
    found = _DICE.search(text)
    return found and re.sub("[−–]", "-", found[0].replace(" ", ""))


# Other programs' files hold anything anywhere, so each value is taken for what it can give.


def table(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def items(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def words(value: object, between: str = ", ") -> str:
    """As plain text, without Markdown's marks or Obsidian's links."""
    if isinstance(value, list):
        return joined((words(item) for item in value), between)
    if isinstance(value, dict):
        return joined(f"{words(key)} {words(item)}".strip() for key, item in value.items())
    if value is None or isinstance(value, bool):
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if len(text := str(value)) > LENGTH:
        raise Refused(TOO_LONG)
    for mark, plain in _MARKUP if re.search(r"[\[<`*_]", text) else ():
        text = mark.sub(plain, text)
    return joined((" ".join(line.split()) for line in unescape(text).splitlines()), "\n")


def figure(value: object) -> int | None:
    """The whole number that it begins with."""
    found = re.match(r"[-+−–]?\d{1,9}(?!\d|d\d|[.,]0*[1-9]|,\d)", words(value))
    return int(re.sub("[−–]", "-", found[0])) if found else None


def bonus(value: object) -> str:
    number = figure(value)
    return words(value) if number is None else f"{number:+}"


def remarked(value: object, remark: object) -> str:
    """Such as 15 (chain shirt)."""
    said, more = words(value), words(remark)
    return f"{said} ({more.strip('()')})".strip() if more and "(" not in said else said


def joined(parts: Iterable[str], between: str = ", ") -> str:
    return between.join(filter(None, parts))
