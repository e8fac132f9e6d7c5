"""Keeping track of who is who while a campaign's members and monsters are renamed and removed."""

from collections.abc import Iterator
from contextlib import contextmanager

from turnlight_device.campaign.model import ID, Campaign, give_ids, identity
from turnlight_device.files.found import Fields
from turnlight_device.names import who_key

_Known = tuple[Fields, object, str | None]  # An entry itself, with the name and the id that it had.


@contextmanager
def keeping_identities(campaign: Campaign) -> Iterator[None]:
    """An entry stays who it was if it is changed in place, or replaced under the same name."""
    before = {
        kind: [(one, one["name"], one.get(ID)) for one in entries]
        for kind, entries in campaign.rosters().items()
    }
    yield
    for kind, entries in campaign.rosters().items():
        if [(one, one.get("name"), one.get(ID)) for one in entries] != before[kind]:
            gone = campaign.removed.pop(kind, []) + _follow(before[kind], entries)
            here = set(map(identity, entries))
            if gone := [one for one in dict.fromkeys(gone) if one not in here]:
                campaign.removed[kind] = gone


def _follow(before: list[_Known], entries: list[Fields]) -> list[str]:
    """Gives the renamed their ids, and returns all the ids that there were."""
    ids = [who_key(given or name) for _, name, given in before]
    staying = set(map(id, entries))
    same, replaced = {}, {}
    for (entry, name, _), was in zip(before, ids, strict=True):
        if id(entry) in staying:
            same[id(entry)] = was
        else:
            replaced[who_key(name)] = was
    for entry in entries:
        kept = same.get(id(entry)) or replaced.get(who_key(entry.get("name", "")))
        if kept and kept != identity(entry) and (ID not in entry or id(entry) in same):
            entry[ID] = kept
    give_ids(entries)
    return ids
