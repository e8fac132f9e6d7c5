"""Which tag is which card, kept in the data folder."""

import json
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from turnlight_device.cards.codes import Card, read_code, tag_id
from turnlight_device.folders import CARDS, locked, write_whole
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import quoted

VERSION = 1
Changes = Mapping[str, Card | None]  # By tag. None forgets it.


class _Versioned(Struct):
    version: Annotated[int, Meta(ge=1)]


class _Stored(_Versioned):
    cards: dict[str, str]


class Book:
    """Read again whenever the file has changed. While it can't be read, all use raises BadFile."""

    def __init__(self, data: Path) -> None:
        self.path = data / CARDS
        self._cards: dict[str, Card] = {}
        self._mark: object = None

    def cards(self) -> Mapping[str, Card]:
        try:
            stat = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise BadFile(f"{CARDS} can't be read: {error.strerror}") from None
        if (mark := (stat.st_ino, stat.st_mtime_ns, stat.st_size)) != self._mark:
            self._cards, self._mark = read_file(self.path), mark
        return self._cards

    def tags_of(self, card: Card) -> list[str]:
        return [tag for tag, meant in self.cards().items() if meant == card]

    def change(self, changes: Changes) -> Changes:
        """Save the changes, and return those that would take them back."""
        with locked(self.path.parent):
            self._mark = None
            before = self.cards()
            after = {tag: card for tag, card in {**before, **changes}.items() if card}
            try:
                write_whole(self.path, as_file(after))
            except OSError as error:
                raise Refused(f"the cards can't be saved: {error.strerror}") from None
        self._mark = None
        return {tag: before.get(tag) for tag in changes}

    def set_aside(self) -> Path:
        """Start afresh, keeping the old file under a name that is free."""
        names = (self.path.with_name(f"cards-old-{n}.json") for n in count(1))
        try:
            with locked(self.path.parent):
                return self.path.rename(next(name for name in names if not name.exists()))
        except OSError as error:
            raise Refused(f"{CARDS} can't be moved: {error.strerror}") from None


def as_file(cards: Mapping[str, Card]) -> bytes:
    stored = _Stored(VERSION, {tag: card.code for tag, card in cards.items()})
    return msgspec.json.format(msgspec.json.encode(stored)) + b"\n"


def read_file(path: Path) -> dict[str, Card]:
    """Raises BadFile."""
    try:
        with path.open("rb") as file:
            content = file.read(limits.ENCOUNTER_BYTES + 1)
    except OSError as error:
        raise BadFile(f"{path.name} can't be read: {error.strerror}") from None
    return read_cards(content, path.name)


def read_cards(content: bytes, name: str) -> dict[str, Card]:
    """Raises BadFile."""
    if len(content) > limits.ENCOUNTER_BYTES:
        raise BadFile(f"{name} is over the limit of {limits.ENCOUNTER_BYTES // 2**20} MB")
    try:
        text = content.decode(json.detect_encoding(content))
        if msgspec.json.decode(text, type=_Versioned, strict=False).version > VERSION:
            raise BadFile(f"{name} is from a newer Turnlight")
        return _meanings(msgspec.json.decode(text, type=_Stored, strict=False).cards)
    except (msgspec.DecodeError, UnicodeError, RecursionError, Refused) as error:
        raise BadFile(f"{name} is damaged, or no list of cards: {error}") from None


def _meanings(codes: dict[str, str]) -> dict[str, Card]:
    cards: dict[str, Card] = {}
    for tag, code in codes.items():
        if (card := read_code(code)) is None:
            raise Refused(f"tag {quoted(tag)} has {quoted(code)}, which is no card code")
        if cards.setdefault(tag_id(tag), card) != card:
            raise Refused(f"tag {quoted(tag)} is given twice")
    return cards
