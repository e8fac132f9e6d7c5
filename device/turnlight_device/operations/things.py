"""The encounters, campaigns and cards of a data folder or a backup, in one form to compare."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli_w

from turnlight_device.backup.archive import Backup
from turnlight_device.backup.versions import Versions
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.book import read_cards
from turnlight_device.cards.codes import Card, read_code
from turnlight_device.decoding import decode
from turnlight_device.files import read_upload, toml_file
from turnlight_device.files.bestiary import as_part
from turnlight_device.files.canonical import canonical
from turnlight_device.files.found import Fields
from turnlight_device.files.library import Library
from turnlight_device.files.monsters.monster import Monster
from turnlight_device.folders import BESTIARY, CAMPAIGNS, CARDS, ENCOUNTERS, toml_files
from turnlight_device.names import name_key, numbered
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import field_key
from turnlight_rules.text import counted

NOUNS = {ENCOUNTERS: "encounter", CAMPAIGNS: "campaign", CARDS: "tag"}


class Thing(NamedTuple):
    """An encounter, a campaign, the file of cards, or one tag in that."""

    kind: str  # The name of its folder or file.
    name: str  # Empty for the file of cards, and for a file that won't open.
    content: bytes
    path: Path  # In the data folder, or in the backup.

    @property
    def key(self) -> str:
        return f"{self.kind}/{name_key(self.name)}"

    @property
    def title(self) -> str:
        return f"the {NOUNS[self.kind]} {self.name}"

    def encounter(self) -> Fields:
        return canonical(read_upload(self.content, f"{self.path.stem}.toml").encounter)

    def campaign(self) -> Campaign:
        return campaign_file.parse(self.content, self.path.stem)

    def card(self) -> Card:
        card = read_code(self.content.decode())
        assert card  # It was made from one.
        return card

    def gist(self) -> str:
        """Enough to tell most copies apart by."""
        if self.kind == CARDS:
            return f"{self.card().kind} {self.card().name}"
        if self.kind == CAMPAIGNS:
            rosters = self.campaign().rosters().items()
            return " and ".join(counted(len(entries), kind) for kind, entries in rosters)
        told = []
        for entry in self.encounter()["combatant"][:4]:
            figures = [f"{key} {value}" for key, value in entry.items() if type(value) is int]
            told.append(" ".join([entry["name"], *figures[:3]]))
        return "; ".join(told) or "nobody"


def bestiary_thing(monsters: list[Monster]) -> list[Thing]:
    """They travel as one part, and are compared by `restore_plan` one by one."""
    return [Thing(BESTIARY, "", as_part(monsters), Path(BESTIARY))] if monsters else []


def things_in(backup: Backup) -> Iterator[Thing]:
    seen = set()
    for part, content in backup.parts.items():
        if part == BESTIARY:
            continue
        name = backup.manifest.names.get(part, "")
        thing = Thing(part.partition("/")[0], name, content, Path(part))
        if not name and part != CARDS:
            with suppress(BadFile, Refused):
                inside = (
                    thing.campaign().name if thing.kind == CAMPAIGNS else thing.encounter()["name"]
                )
                # Format 1 may hold a file that was copied by hand, and so repeats a name.
                name = next(
                    one for one in numbered(inside) if thing._replace(name=one).key not in seen
                )
                thing = thing._replace(name=name, content=_named(content, name))
        seen.add(thing.key)
        yield thing


def take_stock(data: Path) -> tuple[list[Thing], Versions]:
    """Every file that a backup holds but the save, and their versions, brought up to date."""
    try:
        things = list(_files(data))
    except OSError as error:
        raise Refused(f"can't read {error.filename}: {error.strerror}") from None
    versions, (now, unsure) = Versions(data), by_key(things)
    for key in versions.stamps.keys() | now.keys():
        if key in now:
            versions.observe(key, now[key].content)
        elif key.partition("/")[0] not in unsure:  # Else it may be the file that won't open.
            versions.observe(key, None)
    versions.remember(*(one.content for one in now.values() if one.kind == CAMPAIGNS))
    return things, versions


def by_key(things: list[Thing]) -> tuple[Mapping[str, Thing], set[str]]:
    """With the cards' file split into its tags; and the kinds that have a file that won't open."""
    found, unsure = {}, set()
    for thing in things:
        if thing.kind == CARDS:
            try:
                for tag, card in read_cards(thing.content, CARDS).items():
                    one = Thing(CARDS, tag, card.code.encode(), thing.path)
                    found[one.key] = one
            except BadFile:
                unsure.add(CARDS)
        elif thing.name:
            found[thing.key] = thing
        else:
            unsure.add(thing.kind)
    return found, unsure


def _files(data: Path) -> Iterator[Thing]:
    library, campaigns = Library(data), Campaigns(data)
    names = {library.path(one): one.name for one in library.listing() if not one.problem}
    names |= {campaigns.path(name): name for name in campaigns.names()}
    for kind in (ENCOUNTERS, CAMPAIGNS):
        for path in toml_files(data / kind):
            name, content = names.get(path, ""), path.read_bytes()
            yield Thing(kind, name, _named(content, name) if name else content, path)
    if (data / CARDS).is_file():
        yield Thing(CARDS, "", (data / CARDS).read_bytes(), data / CARDS)


def _named(content: bytes, name: str) -> bytes:
    """A file may go by its file's name, or be a copy that repeats one. Neither would travel."""
    line = tomli_w.dumps({"name": name})
    if line.encode() in content.partition(b"[")[0].splitlines(keepends=True):
        return content
    text, fields, _ = toml_file.load(decode(content)[0])
    inside = next((fields[key] for key in fields if field_key(key) == "name"), None)
    if inside is None:
        return (line + text).encode()
    if name_key(str(inside)) in (name_key(name), ""):
        return content
    others = {key: value for key, value in fields.items() if field_key(key) != "name"}
    return (line + tomli_w.dumps(others)).encode()
