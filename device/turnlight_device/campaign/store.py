"""The campaigns in a data folder, one TOML file each, and which of them is chosen."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from turnlight_device.cache import Cache
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.identities import keeping_identities
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.rewriting import rewritten
from turnlight_device.decoding import stem_of
from turnlight_device.folders import CAMPAIGNS, locked, toml_files, write_whole
from turnlight_device.names import file_stem, free_path, name_key, numbered
from turnlight_rules import limits
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import quoted, short

CHOSEN = "chosen.json"
_Source = tuple[str, bytes]  # A file's stem and its content.


class _Parsed(NamedTuple):
    name: str
    json: bytes

    @staticmethod
    def of(campaign: Campaign) -> "_Parsed":
        return _Parsed(campaign.name, msgspec.json.encode(campaign))

    def campaign(self) -> Campaign:
        return msgspec.json.decode(self.json, type=Campaign)


class Campaigns:
    """Safe from any thread or process. Each call reads the files again, for a GM may edit them.

    Where a name may be left out, it is the chosen campaign.
    """

    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / CAMPAIGNS
        self._cache = _cache(data)

    def names(self) -> list[str]:
        return sorted((one.name for _, one in self._scan()[0].values()), key=name_key)

    def problems(self) -> list[str]:
        """What is wrong with each file that `names` leaves out."""
        return self._scan()[1]

    def load(self, name: str = "") -> Campaign:
        """A copy. Raises Refused."""
        return self._find(name)[1].campaign()

    def path(self, name: str = "") -> Path:
        return self._find(name)[0]

    def chosen(self) -> Campaign | None:
        return self.load(name) if (name := self.chosen_name()) else None

    def chosen_name(self) -> str:
        """That of the one that the table plays, if any. Until one is chosen, a lone campaign is."""
        found, name = self._scan()[0], self.choice()
        key = next(iter(found)) if name is None and len(found) == 1 else name_key(name or "")
        return found[key][1].name if key in found else ""

    def choice(self) -> str | None:
        """The name that was last chosen, even if its file is now broken; "" for no campaign."""
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return str(json.loads((self.folder / CHOSEN).read_bytes())["campaign"])
        return None

    def choose(self, name: str | None) -> None:
        """None plays outside any campaign."""
        choice = {"format": 1, "campaign": self._find(name)[1].name if name else ""}
        with locked(self.data):
            _write(self.folder / CHOSEN, json.dumps(choice).encode())

    def create(self, campaign: Campaign, *, choose: bool = True) -> Path:
        """Raises Refused if it is faulty, or its name is taken."""
        with locked(self.data):
            campaign = campaign_file.rechecked(campaign)
            if not campaign.name:
                raise Refused("a campaign needs a name")
            if name_key(campaign.name) in self._scan()[0]:
                raise Refused(f"there is already a campaign called {quoted(campaign.name)}")
            path = free_path(self.folder, file_stem(campaign.name, "campaign"))
            self._store(path, rewritten(b"", None, campaign), campaign)
            if choose:
                self.choose(campaign.name)
        return path

    @contextmanager
    def editing(self, name: str = "") -> Iterator[Campaign]:
        """Stores the changes whole, or raises Refused and stores none. The name must stay."""
        with locked(self.data):
            path, parsed = self._find(name)
            old, before, campaign = _read(path), parsed.campaign(), parsed.campaign()
            with keeping_identities(campaign):
                yield campaign
            if campaign.name != before.name:
                raise Refused("a campaign keeps its name, for its fights refer to it")
            if campaign != before:
                if _read(path) != old:
                    raise Refused(f"{short(path.name)} has just been edited; try again")
                after = campaign_file.rechecked(campaign, before)
                self._store(path, rewritten(old, before, after), after)

    def _store(self, path: Path, content: bytes, campaign: Campaign) -> None:
        _write(path, content)
        self._scan({content: campaign})

    def delete(self, name: str) -> None:
        """Its file is only renamed, to end in .deleted."""
        if not name:
            raise Refused("deleting a campaign needs a name")
        with locked(self.data):
            path = self.path(name)
            try:
                path.rename(free_path(self.folder, path.stem, ".toml.deleted"))
            except OSError as error:
                raise Refused(f"can't delete {path}: {error.strerror}") from None

    def free_name(self, wanted: str) -> str:
        taken = self._scan()[0]
        return next(name for name in numbered(wanted) if name_key(name) not in taken)

    def _find(self, name: str) -> tuple[Path, _Parsed]:
        found, problems = self._scan()
        if not name:
            name = self.chosen_name() or self.choice() or ""
        if name_key(name) in found:
            return found[name_key(name)]
        missing = f"there is no campaign called {quoted(name)}" if name else "no campaign is chosen"
        hint = near_miss(name, [one.name for _, one in found.values()])
        raise Refused(f"{missing} ({problems[0]})" if problems else missing + hint)

    def _scan(
        self, known: Mapping[bytes, Campaign] = {}
    ) -> tuple[dict[str, tuple[Path, _Parsed]], list[str]]:
        def parse(source: _Source) -> _Parsed:
            stem, content = source
            return _Parsed.of(known.get(content) or campaign_file.parse(content, stem))

        sources: dict[Path, _Source] = {}
        problems: dict[Path, object] = {}
        for path in toml_files(self.folder):
            try:
                sources[path] = stem_of(path)[: limits.NAME_LENGTH - 5], _read(path)
            except Refused as error:
                problems[path] = error
        parsed, faults = self._cache.get(list(sources.values()), parse)
        found: dict[str, tuple[Path, _Parsed]] = {}
        for path, source in sources.items():
            if source in faults:
                problems[path] = faults[source]
                continue
            first, _ = found.setdefault(name_key(parsed[source].name), (path, parsed[source]))
            if first != path:
                problems[path] = f"{short(first.name)} has the same name inside; change one"
        return found, [f"{short(path.name)}: {why}" for path, why in problems.items()]


@lru_cache(maxsize=4)
def _cache(data: Path) -> Cache[_Source, _Parsed]:
    return Cache(data / "campaigns.cache", dict[_Source, _Parsed])


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.ENCOUNTER_BYTES + 1)
    except OSError as error:
        raise Refused(f"can't be read: {error.strerror}") from None


def _write(path: Path, content: bytes) -> None:
    try:
        write_whole(path, content)
    except OSError as error:
        raise Refused(f"can't write {path}: {error.strerror}") from None
