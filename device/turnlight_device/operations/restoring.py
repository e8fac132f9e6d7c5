"""Backing up and restoring. A restore only ever adds, and a second time it adds nothing."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from operator import call
from pathlib import Path

from msgspec.structs import replace

from turnlight_device.backup import stored_fights
from turnlight_device.backup.archive import Backup, make_backup
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import Campaign, named
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.book import Book, read_cards
from turnlight_device.files import read_upload
from turnlight_device.files.library import Library
from turnlight_device.folders import CARDS, toml_files, write_whole
from turnlight_device.names import free_path, name_key, numbered
from turnlight_device.operations.importing import free_name
from turnlight_device.saves import Saves, visiting
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import counted

OnLoop = Callable[[Callable[[], bool]], bool]


def backup(data: Path, *, fights: bool = True) -> bytes:
    """Safe beside a running table."""
    chosen = Campaigns(data).chosen()
    return make_backup(data, chosen.name if chosen else "", fights)


def restore(
    backup: Backup, data: Path, saves: Saves | None = None, on_loop: OnLoop = call
) -> list[str]:
    """Returns what was done, a line each.

    A running table passes its own `saves`, and a way onto the thread that owns them. Without
    them, new fights need the table to be stopped; all else can be restored beside it.
    """
    with ExitStack() as opened:
        if saves is None and _has_new_fights(backup, data):
            try:
                saves = opened.enter_context(closing(Saves(data)))
            except Refused as error:
                advice = "stop it, restore from the GM's page, or give --no-fights"
                raise Refused(f"{error}: {advice}") from None
        try:
            done = [*_encounters(backup, data), *_campaigns(backup, data), *_cards(backup, data)]
        except OSError as error:
            raise Refused(f"can't write {error.filename}: {error.strerror}") from None
        # One fight at a time, so that presses get in between.
        shelvings = [partial(_shelve, saves, one) for one in backup.fights[::-1]] if saves else []
        if added := sum(map(on_loop, shelvings)):
            done.append(f"Added {counted(added, 'fight')}")
    return (done or ["Everything in the backup is here already"]) + backup.notes


def _has_new_fights(backup: Backup, data: Path) -> bool:
    if not backup.fights:
        return False
    with visiting(data) as saves:
        return not all(stored_fights.is_in(saves, fight) for fight in backup.fights)


def _shelve(saves: Saves, fight: stored_fights.StoredFight) -> bool:
    if stored_fights.is_in(saves, fight):
        return False
    stored_fights.shelve(saves, fight)
    if saves.fault:
        raise Refused(f"the fights can't be saved: {saves.fault}")
    return True


def _cards(backup: Backup, data: Path) -> Iterator[str]:
    try:
        theirs = {} if backup.cards is None else read_cards(backup.cards, CARDS)
    except BadFile as error:  # It was so when it was backed up, and the rest is sound.
        yield f"Left out the cards: {error}"
        return
    book = Book(data)
    try:
        known = book.cards() if theirs else {}
    except BadFile as error:
        yield f"Left out the cards, for here {error}; move it away and restore again"
        return
    if cards := {tag: card for tag, card in theirs.items() if tag not in known}:
        book.change(cards)
        yield f"Added {counted(len(cards), 'card')}"
    if clashes := sum(known.get(tag, card) != card for tag, card in theirs.items()):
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
        name, here = free_name(library, found.encounter)
        if not here:
            if name == found.name:
                write_whole(path, content)  # As it was, with the GM's comments.
            else:
                library.save(found.encounter | {"name": name})
            yield f"Added the encounter {name}"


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
