"""Making a backup."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO

from turnlight_device.backup.archive import Manifest, write_backup
from turnlight_device.campaign.store import Campaigns
from turnlight_device.decoding import stem_of
from turnlight_device.files import bestiary
from turnlight_device.folders import BESTIARY, CARDS, locked, scratch
from turnlight_device.names import file_stem
from turnlight_device.operations.things import Thing, bestiary_thing, take_stock
from turnlight_device.saves import FILE, visiting
from turnlight_rules.errors import BadFile, Refused


def backup(data: Path, out: BinaryIO, near: Path, fights: Path | None) -> None:
    """Safe beside a running table. Settings, pods, logs and the GM page's secrets stay behind.

    The save in the folder `fights`, if any, is copied `near` some folder on its way.
    """
    fights = fights if fights and (fights / FILE).is_file() else None
    with ExitStack() as held:
        with suppress(Refused):  # A disk that takes no lock takes no other write either.
            if data.is_dir():
                held.enter_context(locked(data))
        things, versions = take_stock(data)
        things += bestiary_thing(bestiary.everything(data))
        if not (things or fights):
            raise Refused(f"there is nothing to back up in {data}")
        with suppress(OSError):  # Then a later restore has more to ask.
            versions.store()
        chosen = Campaigns(data).chosen_name()
    manifest, parts = packed(things)
    manifest.chosen, manifest.folder, manifest.stamps = chosen, versions.folder, versions.stamps
    if not fights:
        return write_backup(out, manifest, parts)
    with scratch(near, room_for(fights)) as folder:
        try:
            with visiting(fights) as saves:
                saves.copy_to(Path(folder))
        except (BadFile, Refused) as error:
            raise Refused(f"{error}; try it without fights") from None
        return write_backup(out, manifest, parts, Path(folder, FILE))


def room_for(data: Path) -> int:
    """Bytes enough for a copy of the save, and for a backup of that."""
    return 2 * sum(path.stat().st_size for path in data.glob(f"{FILE}*"))


def packed(things: list[Thing]) -> tuple[Manifest, dict[str, bytes]]:
    manifest = Manifest(sha256={})
    parts: dict[str, bytes] = {}
    for thing in things:
        part = thing.kind
        if thing.kind not in (CARDS, BESTIARY):
            stem = f"{thing.kind}/{file_stem(stem_of(thing.path), thing.kind[:-1])}"
            part = f"{stem}-{len(parts)}.toml" if f"{stem}.toml" in parts else f"{stem}.toml"
            manifest.names |= {part: thing.name} if thing.name else {}
        parts[part] = thing.content
    return manifest, parts
