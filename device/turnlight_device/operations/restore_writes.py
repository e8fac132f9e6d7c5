"""The changes that a restore makes to all but the fights: gathered, then made."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from turnlight_device.backup.archive import write_backup
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.book import Book, as_file
from turnlight_device.cards.codes import Card
from turnlight_device.files import bestiary
from turnlight_device.files.library import Library
from turnlight_device.files.monsters.monster import Monster
from turnlight_device.folders import BESTIARY, CAMPAIGNS, CARDS, ENCOUNTERS, replacing, write_whole
from turnlight_device.names import free_path
from turnlight_device.operations import importing
from turnlight_device.operations.backing_up import packed
from turnlight_device.operations.renaming import following_renames
from turnlight_device.operations.things import Thing, bestiary_thing
from turnlight_rules.text import counted

REPLACED = "replaced"  # The folder of small backups, each of what lost in one restore.


class Writes:
    def __init__(self, data: Path, here: list[Thing]) -> None:
        self.told: list[str] = []
        self._data = data
        self._files = {f"{one.kind}/{one.path.name}".casefold() for one in here}
        # Encounters come last, so that their files have the last word on a rename.
        self._steps: dict[str, list[Callable[[], object]]] = {
            BESTIARY: [],
            CAMPAIGNS: [],
            ENCOUNTERS: [],
        }
        self._cards: dict[str, Card | None] = {}
        self._new_cards = 0
        self._replaced: list[Thing] = []
        self._declined: list[Thing] = []
        self._copies: list[Thing] = []

    def add(self, theirs: Thing) -> None:
        if theirs.kind == CARDS:
            self._cards[theirs.name] = theirs.card()
            self._new_cards += 1
            return
        stem = f"{theirs.kind}/{theirs.path.stem}"
        names = (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml" for n in count(1))
        self._files.add(name := next(one for one in names if one not in self._files))
        self._steps[theirs.kind].append(partial(write_whole, self._data / name, theirs.content))
        broken = f"{Path(name).name}, which does not open"
        self.told.append(f"Added {theirs.title if theirs.name else broken}")

    def change(self, ours: Thing, theirs: Thing | None, loses: bool = True) -> None:
        """None removes it. If it `loses` anything, it is kept in a backup first."""
        if loses:
            self._replaced.append(ours)
        if ours.kind == CARDS:
            self._cards[ours.name] = theirs and theirs.card()
        elif theirs is None:
            self._steps[ours.kind].append(ours.path.unlink)
        else:
            self._steps[ours.kind].append(partial(self._rewrite, ours, theirs.content))

    def put_monsters(self, theirs: list[Monster], instead_of: list[Monster]) -> None:
        self._replaced += bestiary_thing(instead_of)
        self._steps[BESTIARY].append(partial(bestiary.put, self._data, theirs))
        self.told.append(
            f"{'Replaced' if instead_of else 'Added'} {counted(len(theirs), 'monster')}"
        )

    def decline(self, theirs: Thing, asked: bool) -> None:
        """Where nobody was asked, the backup's stays in sight, under another name."""
        (self._declined if asked or theirs.kind == CARDS else self._copies).append(theirs)

    def make(self) -> list[str]:
        """Returns what was done. Raises OSError."""
        kept = [
            f"What was {fate} can be restored from {self._keep(things, fate)}"
            for fate, things in (("replaced", self._replaced), ("declined", self._declined))
            if things
        ]
        for steps in self._steps.values():
            for step in steps:
                step()
        told = self.told + [line for one in self._copies for line in self._copy(one)]
        if self._cards:
            Book(self._data).change(self._cards)
        if self._new_cards:
            told.append(f"Added {counted(self._new_cards, 'card')}")
        if clashes := sum(one.kind == CARDS for one in self._declined):
            told.append(f"Kept this table's meaning for {counted(clashes, 'tag')}")
        return told + kept

    def _rewrite(self, ours: Thing, content: bytes) -> None:
        if ours.kind == ENCOUNTERS:
            return write_whole(ours.path, content)
        with following_renames(Campaigns(self._data), ours.name):
            return write_whole(ours.path, content)

    def _keep(self, things: list[Thing], fate: str) -> Path:
        files = [one for one in things if one.kind != CARDS]
        if cards := {one.name: one.card() for one in things if one.kind == CARDS}:
            files.append(Thing(CARDS, "", as_file(cards), Path(CARDS)))
        path = free_path(self._data / REPLACED, f"{date.today()}-{fate}", ".zip")
        with replacing(path) as file:
            write_backup(file, *packed(files))
        return path

    def _copy(self, theirs: Thing) -> Iterator[str]:
        if theirs.kind == ENCOUNTERS:
            name, _, path = importing.store(Library(self._data), theirs.encounter())
            if path:
                yield f"Added the encounter {name}"
            return
        campaigns, copy = Campaigns(self._data), theirs.campaign()
        if any(replace(campaigns.load(one), name=copy.name) == copy for one in campaigns.names()):
            return  # An earlier restore has set it aside.
        name = campaigns.free_name(f"{theirs.name[:60]} (restored)")
        campaigns.create(replace(copy, name=name), choose=False)
        yield f"Kept {theirs.name} as it is here where both had changed; the backup's is now {name}"
