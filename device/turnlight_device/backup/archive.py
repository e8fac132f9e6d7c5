"""A backup: one zip file, with a list of its parts and their checksums. It is never read whole."""

import re
import shutil
import zlib
from collections.abc import Mapping
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import msgspec
from msgspec import Meta, Struct

from turnlight_device.backup import stored_fights
from turnlight_device.backup.versions import Stamps
from turnlight_device.files import bestiary
from turnlight_device.folders import BESTIARY, CAMPAIGNS, CARDS, ENCOUNTERS
from turnlight_device.saves import FILE, FightRow
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import quoted

FORMAT = 2
MANIFEST = "turnlight-backup.json"
BACKUP_BYTES = 2000 << 20  # Packed and unpacked alike.
PREPARED_BYTES = 40 << 20  # All but the fights is held in memory.
_PARTS = 20_000
_TOML = re.compile(rf"({ENCOUNTERS}|{CAMPAIGNS})/[a-z0-9][a-z0-9-]{{0,79}}\.toml")


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1)]


class Manifest(Struct, kw_only=True):
    format: int = FORMAT
    sha256: dict[str, str]
    chosen: str = ""
    names: dict[str, str] = {}  # By part: the name inside, so that it needn't be parsed.
    folder: str = ""  # The id of the data folder that it was made from.
    stamps: dict[str, Stamps] = {}


class Backup(NamedTuple):
    """A backup that has been read and checked from end to end."""

    manifest: Manifest
    parts: dict[str, bytes]  # All but the fights,
    folder: Path  # whose save is in here.
    fights: list[FightRow]
    notes: list[str]


def write_backup(
    out: BinaryIO, manifest: Manifest, parts: Mapping[str, bytes], save: Path | None = None
) -> None:
    """It fills in the checksums. Raises Refused for what could not be restored."""
    manifest.sha256 = {name: sha256(content).hexdigest() for name, content in parts.items()}
    sizes = {name: len(content) for name, content in parts.items()}
    try:
        if save:
            stored_fights.check(save)
            with save.open("rb") as file:
                manifest.sha256[FILE] = file_digest(file, "sha256").hexdigest()
            sizes[FILE] = save.stat().st_size
        listed = msgspec.json.format(msgspec.json.encode(manifest))
        _check_sizes(sizes | {MANIFEST: len(listed)})
    except Refused as error:
        advice = "; try it without fights" if save else ""
        raise Refused(f"the backup could not be restored: {error}{advice}") from None
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        for name, content in ({MANIFEST: listed} | dict(parts)).items():
            archive.writestr(name, content)
        if save:
            archive.write(save, FILE)


def read_backup(file: BinaryIO, folder: Path, fights: bool = True) -> Backup:
    """Its save is unpacked into that empty folder. Raises BadFile."""
    try:
        manifest, parts = _unpacked(file, folder, fights)
        rows, notes = stored_fights.read(folder) if (folder / FILE).exists() else ([], [])
    except Refused as error:
        raise BadFile(f"the backup is refused: {error}") from None
    return Backup(manifest, parts, folder, rows, notes)


def _unpacked(file: BinaryIO, folder: Path, fights: bool) -> tuple[Manifest, dict[str, bytes]]:
    if file.read(2) != b"PK":
        raise Refused("it is not a Turnlight backup")
    if file.seek(0, 2) > BACKUP_BYTES:
        raise Refused(f"its size is over the limit of {BACKUP_BYTES >> 20} MB")
    try:
        with ZipFile(file) as archive:
            manifest = _manifest(archive)
            _check_sizes({part.filename: part.file_size for part in archive.infolist()})
            parts = {name: _read(archive, name) for name in manifest.sha256 if name != FILE}
            sums = {name: sha256(content).hexdigest() for name, content in parts.items()}
            if FILE in manifest.sha256:
                sums[FILE] = _unpack_save(archive, folder) if fights else manifest.sha256[FILE]
            extra = set(archive.namelist()) - {MANIFEST, *sums}
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError):
        raise Refused("it is damaged or cut short; copy it again") from None
    except OSError as error:
        raise Refused(f"it can't be unpacked: {error.strerror}") from None
    if extra or sums != manifest.sha256:
        raise Refused("it has been changed or damaged since it was made")
    return manifest, parts


def _manifest(archive: ZipFile) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise Refused("it is a zip file, but not a Turnlight backup")
    _check_sizes({MANIFEST: archive.getinfo(MANIFEST).file_size})
    content = _read(archive, MANIFEST)
    try:
        if (format := msgspec.json.decode(content, type=_Versioned).format) > FORMAT:
            raise Refused(f"format {format} is from a newer Turnlight; update this one to read it")
        return msgspec.json.decode(content, type=Manifest)
    except msgspec.DecodeError:
        raise Refused("its list of parts is damaged") from None


def _check_sizes(sizes: Mapping[str, int]) -> None:
    if len(sizes) > _PARTS:
        raise Refused(f"its parts are over the limit of {_PARTS}")
    if sum(sizes.values()) > BACKUP_BYTES:
        raise Refused(f"its unpacked size is over the limit of {BACKUP_BYTES >> 20} MB")
    if sizes.get(BESTIARY, 0) > bestiary.BYTES + (1 << 20):
        raise Refused(f"its bestiary is over the limit of {bestiary.BYTES >> 20} MB")
    if sum(sizes.values()) - sizes.get(FILE, 0) - sizes.get(BESTIARY, 0) > PREPARED_BYTES:
        raise Refused(f"what is prepared in it is over the limit of {PREPARED_BYTES >> 20} MB")
    for name in sizes.keys() - {MANIFEST, FILE, BESTIARY}:
        if name != CARDS and not _TOML.fullmatch(name):
            raise Refused(f"it holds {quoted(name)}, which has no place in a backup")
        if sizes[name] > limits.ENCOUNTER_BYTES:
            raise Refused(f"{quoted(name)} is over the limit of {limits.ENCOUNTER_BYTES >> 20} MB")


def _unpack_save(archive: ZipFile, folder: Path) -> str:
    """Returns its checksum."""
    with archive.open(_part(archive, FILE)) as packed, (folder / FILE).open("w+b") as save:
        shutil.copyfileobj(packed, save)  # A part never unpacks past the size that it claims.
        save.seek(0)
        return file_digest(save, "sha256").hexdigest()


def _read(archive: ZipFile, name: str) -> bytes:
    with archive.open(part := _part(archive, name)) as file:
        return file.read(part.file_size + 1)


def _part(archive: ZipFile, name: str) -> ZipInfo:
    part = archive.getinfo(name)
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused("it is packed as Turnlight never packs")
    return part
