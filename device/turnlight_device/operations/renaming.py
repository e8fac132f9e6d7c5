"""A member or a monster that is renamed stays in its encounters."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from turnlight_device.campaign.model import Campaign, entries_of, identity, with_id
from turnlight_device.campaign.mustering import Link, campaign_for, links
from turnlight_device.campaign.rewriting import with_names
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.found import Fields
from turnlight_device.files.library import Library, Listed
from turnlight_device.folders import locked, write_whole
from turnlight_rules.errors import BadFile


@contextmanager
def following_renames(campaigns: Campaigns, which: str) -> Iterator[None]:
    """Around a change to a campaign. The library's files get the new names."""
    with locked(campaigns.data):
        before = campaigns.load(which)
        yield
        after, library = campaigns.load(before.name), Library(campaigns.data)
        names: dict[Listed, dict[int, str]] = {}
        for kind, entries in before.rosters().items():
            now = after.rosters()[kind]
            for old in entries if entries != now else ():
                new = with_id(now, identity(old))
                if new and new["name"] != old["name"]:
                    for item, places in uses(campaigns, before, kind, old):
                        names.setdefault(item, {}).update(dict.fromkeys(places, str(new["name"])))
        for item, changes in names.items():
            with suppress(OSError):  # The old name still finds them, by their id.
                path = library.path(item)
                write_whole(path, with_names(path.read_bytes(), changes))


def uses(
    campaigns: Campaigns, campaign: Campaign, kind: str, entry: Fields
) -> Iterator[tuple[Listed, list[int]]]:
    """Each prepared encounter that draws on it, with the positions of those lines."""
    library = Library(campaigns.data)
    spellings = dict.fromkeys((entry["name"].casefold(), identity(entry)))
    for item, encounter in {k: v for s in spellings for k, v in library.mentioning(s)}.items():
        with suppress(BadFile):
            own = campaign_for(campaigns, encounter, adopt=True)
            if own and own.name == campaign.name:
                found = links(campaign, entries_of(encounter, campaign.field_names()))
                if places := [at for at, link in enumerate(found) if link == Link(kind, entry)]:
                    yield item, places
