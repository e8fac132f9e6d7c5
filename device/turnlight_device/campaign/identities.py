"""Keeping track of who is who while a campaign's members and monsters are renamed and removed."""

from collections.abc import Iterator
from contextlib import contextmanager

from turnlight_device.campaign.model import ID, Campaign, give_ids, identity
from turnlight_device.files.found import Fields
from turnlight_device.names import who_key

_Known = tuple[Fields, object, str | None]  # An entry itself, with the name and the id that it had.


@contextmanager
def keeping_identities(campaign: Campaign) -> Iterator[None]:
    """An entry that is changed in place stays who it was."""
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
    ids = {id(entry): who_key(given or name) for entry, name, given in before}
    for entry in entries:
        if ids.get(id(entry), identity(entry)) != identity(entry):
            entry[ID] = ids[id(entry)]
    give_ids(entries)
    return list(ids.values())
