"""Merging a backup into a data folder. It only ever adds, and a second time it adds nothing."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from msgspec.structs import replace

from turnlight_device.campaign import campaign_file, stored_fights
from turnlight_device.campaign.archive import Backup
from turnlight_device.campaign.model import Campaign, named
from turnlight_device.campaign.store import Campaigns, toml_files
from turnlight_device.cards.book import Book
from turnlight_device.files import read_upload
from turnlight_device.files.found import name_key
from turnlight_device.files.library import Library
from turnlight_device.files.naming import free_path, numbered
from turnlight_device.folders import write_whole
from turnlight_device.saves import Saves
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import counted


def restore(backup: Backup, data: Path, saves: Saves | None = None) -> list[str]:
    """Returns what was done, a line each. A running table passes its own `saves`.

    Without them, new fights need the table to be stopped; all else can be restored beside it.
    """
    with ExitStack() as opened:
        if fights := backup.fights:
            reader = saves or opened.enter_context(closing(Saves(data, guest=True)))
            fights = [one for one in fights if not stored_fights.is_in(reader, one)]
        if fights and saves is None:
            try:
                saves = opened.enter_context(closing(Saves(data)))
            except Refused as error:
                advice = "stop it, restore from the GM's page, or give --no-fights"
                raise Refused(f"{error}: {advice}") from None
        try:
            done = [*_encounters(backup, data), *_campaigns(backup, data), *_cards(backup, data)]
        except OSError as error:
            raise Refused(f"can't write {error.filename}: {error.strerror}") from None
        if saves and fights:
            for fight in reversed(fights):
                stored_fights.shelve(saves, fight)
                if saves.fault:
                    raise Refused(f"the fights can't be saved: {saves.fault}")
            done.append(f"Added {counted(len(fights), 'fight')}")
    return (done or ["Everything in the backup is here already"]) + backup.notes


def _cards(backup: Backup, data: Path) -> Iterator[str]:
    book = Book(data)
    try:
        known = book.cards() if backup.cards else {}
    except BadFile as error:
        yield f"Left out the cards, for here {error}; move it away and restore again"
        return
    if cards := {tag: card for tag, card in backup.cards.items() if tag not in known}:
        book.change(cards)
        yield f"Added {counted(len(cards), 'card')}"
    if clashes := sum(known.get(tag, card) != card for tag, card in backup.cards.items()):
        yield f"Kept this table's meaning for {counted(clashes, 'tag')}"


def _missing(parts: dict[str, bytes], folder: Path) -> Iterator[tuple[str, bytes]]:
    here = {path.read_bytes() for path in toml_files(folder)}
    return ((stem, content) for stem, content in parts.items() if content not in here)


def _encounters(backup: Backup, data: Path) -> Iterator[str]:
    library = Library(data)
    for stem, content in _missing(backup.encounters, library.folder):
        path = free_path(library.folder, stem)
        try:
            found = read_upload(content, f"{stem}.toml")
        except BadFile:
            write_whole(path, content)
            yield f"Added {path.name}, which does not open"
            continue
        for name in numbered(found.name):
            encounter = found.encounter | {"name": name}
            if name not in library:
                if name == found.name:
                    write_whole(path, content)
                else:
                    library.save(encounter)
                yield f"Added the encounter {name}"
                break
            if library.load(name) == encounter:
                break


def _campaigns(backup: Backup, data: Path) -> Iterator[str]:
    campaigns = Campaigns(data)
    chosen = campaigns.chosen()
    for stem, content in _missing(backup.campaigns, campaigns.folder):
        path = free_path(campaigns.folder, stem)
        try:
            theirs = campaign_file.parse(content, stem)
        except Refused:
            write_whole(path, content)
            yield f"Added {path.name}, which does not open"
            continue
        if campaigns.free_name(theirs.name) != theirs.name:
            yield from _merge(campaigns, theirs)
            continue
        write_whole(path, content)
        yield f"Added the campaign {theirs.name}"
    # A lone campaign counts as chosen, and must stay so now that it may have company.
    if campaigns.choice() is None and (name := chosen.name if chosen else backup.chosen):
        with suppress(Refused):
            campaigns.choose(name)


def _merge(campaigns: Campaigns, theirs: Campaign) -> Iterator[str]:
    """Newcomers join the campaign that is here. Whatever disagrees with it is kept in a copy."""
    added = []
    with suppress(Refused):  # Their sheets may not fit the house rules here.
        with campaigns.editing(theirs.name) as ours:
            pairs = ((ours.party, theirs.party), (ours.monsters, theirs.monsters))
            new = [
                (own, one) for own, other in pairs for one in other if not named(own, one["name"])
            ]
            for own, one in new if ours.system == theirs.system else ():
                own.append(one)
        added = [one["name"] for own, one in new if one in own]
    ours = campaigns.load(theirs.name)
    if added:
        yield f"Added to {ours.name}: {', '.join(added)}"
    rules = [(one.system, one.level, one.timer, one.house) for one in (ours, theirs)]
    party_agrees = all(one in ours.party for one in theirs.party)
    if rules[0] == rules[1] and party_agrees and all(m in ours.monsters for m in theirs.monsters):
        return
    here = {name_key(name) for name in campaigns.names()}
    for name in numbered(f"{theirs.name[:60]} (restored)"):
        copy = replace(theirs, name=name)
        if name_key(name) not in here:
            campaigns.create(copy, choose=False)
            yield f"Kept {ours.name} as it is here; the backup's differs, and is now {name}"
            return
        if campaigns.load(name) == copy:
            return
