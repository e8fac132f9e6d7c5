"""The campaigns in a data folder, one TOML file each, and which of them is chosen."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path

from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.rewriting import rewritten
from turnlight_device.folders import CAMPAIGNS, locked, toml_files, write_whole
from turnlight_device.names import file_stem, free_path, name_key, numbered
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import quoted, short

CHOSEN = "chosen.json"
_parse = lru_cache(maxsize=16)(campaign_file.parse)


class Campaigns:
    """Safe from any thread or process. Each call reads the files again, for a GM may edit them.

    Where a name may be left out, it is the chosen campaign.
    """

    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / CAMPAIGNS

    def names(self) -> list[str]:
        return sorted((one.name for _, one in self._scan()[0].values()), key=name_key)

    def problems(self) -> list[str]:
        """What is wrong with each file that `names` leaves out."""
        return self._scan()[1]

    def load(self, name: str = "") -> Campaign:
        """A copy. Raises Refused."""
        return deepcopy(self._find(name)[1])

    def path(self, name: str = "") -> Path:
        return self._find(name)[0]

    def chosen(self) -> Campaign | None:
        """The one that the table plays. Until one is chosen, a lone campaign is."""
        found, name = self._scan()[0], self.choice()
        key = next(iter(found)) if name is None and len(found) == 1 else name_key(name or "")
        return deepcopy(found[key][1]) if key in found else None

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
            content, name = _content(campaign, b"")
            if name_key(name) in self._scan()[0]:
                raise Refused(f"there is already a campaign called {quoted(name)}")
            _write(path := free_path(self.folder, file_stem(name, "campaign")), content)
            if choose:
                self.choose(name)
        return path

    @contextmanager
    def editing(self, name: str = "") -> Iterator[Campaign]:
        """Stores the changes whole, or raises Refused and stores none. The name must stay."""
        with locked(self.data):
            path, before = self._find(name)
            yield (campaign := deepcopy(before))
            if campaign.name != before.name:
                raise Refused("a campaign keeps its name, for its fights refer to it")
            if campaign != before:
                _write(path, _content(campaign, _read(path))[0])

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

    def _find(self, name: str) -> tuple[Path, Campaign]:
        found, problems = self._scan()
        if not name:
            name = chosen.name if (chosen := self.chosen()) else self.choice() or ""
        if name_key(name) in found:
            return found[name_key(name)]
        missing = f"there is no campaign called {quoted(name)}" if name else "no campaign is chosen"
        hint = near_miss(name, [one.name for _, one in found.values()])
        raise Refused(f"{missing} ({problems[0]})" if problems else missing + hint)

    def _scan(self) -> tuple[dict[str, tuple[Path, Campaign]], list[str]]:
        found: dict[str, tuple[Path, Campaign]] = {}
        problems = []
        for path in toml_files(self.folder):
            try:
                campaign = _parse(_read(path), path.stem[: limits.NAME_LENGTH - 5])
                first, _ = found.setdefault(name_key(campaign.name), (path, campaign))
                if first != path:
                    raise Refused(f"{short(first.name)} has the same name inside; change one")
            except (Refused, BadFile) as error:
                problems.append(f"{short(path.name)}: {error}")
        return found, problems


def _content(campaign: Campaign, old: bytes) -> tuple[bytes, str]:
    """Only what will open again is stored. Also returns the name as it will be read."""
    campaign = campaign_file.checked(campaign_file.fields_of(campaign), "")
    if not campaign.name:
        raise Refused("a campaign needs a name")
    content = rewritten(old, campaign_file.fields_of(campaign))
    return content, campaign_file.parse(content, "").name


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
