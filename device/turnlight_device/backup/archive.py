"""A backup: one zip file, with a list of its parts and their checksums."""

import re
import zlib
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Annotated, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
import tomli_w
from msgspec import Meta, Struct

from turnlight_device.backup import stored_fights
from turnlight_device.decoding import decode
from turnlight_device.files import toml_file
from turnlight_device.folders import CAMPAIGNS, CARDS, ENCOUNTERS, toml_files
from turnlight_device.names import file_stem
from turnlight_device.saves import FILE
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import field_key, quoted

FORMAT = 1
MANIFEST = "turnlight-backup.json"
BACKUP_BYTES = 100 * 1024 * 1024  # Packed and unpacked alike. It is held in memory.
FOLDERS = (ENCOUNTERS, CAMPAIGNS)
_PARTS = 5000
_TOML = re.compile(rf"({'|'.join(FOLDERS)})/[a-z0-9][a-z0-9-]{{0,79}}\.toml")


class _Versioned(Struct):
    format: Annotated[int, Meta(ge=1)]


class _Manifest(_Versioned):
    sha256: dict[str, str]
    chosen: str = ""


class Backup(NamedTuple):
    """A backup that has been read and checked from end to end."""

    encounters: dict[str, bytes]  # By the stem of the file's name.
    campaigns: dict[str, bytes]
    chosen: str
    cards: bytes | None
    fights: list[stored_fights.StoredFight]
    notes: list[str]


def make_backup(data: Path, chosen: str, fights: bool) -> bytes:
    """Safe beside a running table. Settings, pods, logs and the GM page's secrets stay behind."""
    try:
        parts = _parts(data, fights)
    except OSError as error:
        raise Refused(f"can't read {error.filename}: {error.strerror}") from None
    if not parts:
        raise Refused(f"there is nothing to back up in {data}")
    sums = {name: sha256(content).hexdigest() for name, content in parts.items()}
    manifest = msgspec.json.encode(_Manifest(FORMAT, sums, chosen))
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in ({MANIFEST: msgspec.json.format(manifest)} | parts).items():
            archive.writestr(name, content)
    try:
        _unpacked(file.getvalue())
    except Refused as error:
        raise Refused(f"the backup could not be restored: {error}; try it without fights") from None
    return file.getvalue()


def _parts(data: Path, fights: bool) -> dict[str, bytes]:
    parts: dict[str, bytes] = {}
    for folder in FOLDERS:
        for path in toml_files(data / folder):
            name = f"{folder}/{file_stem(path.stem, folder[:-1])}"
            if f"{name}.toml" in parts:
                name += f"-{len(parts)}"
            parts[f"{name}.toml"] = _named(path)
    if (data / CARDS).is_file():
        parts[CARDS] = (data / CARDS).read_bytes()
    if fights and (data / FILE).is_file():
        parts[FILE] = stored_fights.snapshot(data / FILE)
    return parts


def _named(path: Path) -> bytes:
    """A file with no name inside goes by its file's name, which may be another when restored."""
    content = path.read_bytes()
    with suppress(Refused):
        text, fields, _ = toml_file.load(decode(content)[0])
        if fields and "name" not in map(field_key, fields):
            return (tomli_w.dumps({"name": path.stem[: limits.NAME_LENGTH - 5]}) + text).encode()
    return content


def read_backup(content: bytes) -> Backup:
    """Raises BadFile. It touches no data folder."""
    try:
        manifest, parts = _unpacked(content)
        fights, notes = stored_fights.read(parts[FILE]) if FILE in parts else ([], [])
    except Refused as error:
        raise BadFile(f"the backup is refused: {error}") from None
    encounters, campaigns = (
        {Path(name).stem: part for name, part in parts.items() if name.startswith(f"{folder}/")}
        for folder in FOLDERS
    )
    return Backup(encounters, campaigns, manifest.chosen, parts.get(CARDS), fights, notes)


def _unpacked(content: bytes) -> tuple[_Manifest, dict[str, bytes]]:
    if len(content) > BACKUP_BYTES:
        raise Refused(f"its size is over the limit of {BACKUP_BYTES >> 20} MB")
    if not content.startswith(b"PK"):
        raise Refused("it is not a Turnlight backup")
    if content.count(b"PK\x01\x02") > _PARTS:
        raise Refused(f"its parts are over the limit of {_PARTS}")
    try:
        with ZipFile(BytesIO(content)) as archive:
            manifest = _manifest(archive)
            _check_parts(archive)
            parts = {name: _part(archive, name) for name in manifest.sha256}
            extra = set(archive.namelist()) - {MANIFEST, *parts}
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OverflowError):
        raise Refused("it is damaged or cut short; copy it again") from None
    if extra or any(sha256(part).hexdigest() != manifest.sha256[at] for at, part in parts.items()):
        raise Refused("it has been changed or damaged since it was made")
    parts.pop(MANIFEST, None)
    return manifest, parts


def _manifest(archive: ZipFile) -> _Manifest:
    if MANIFEST not in archive.namelist():
        raise Refused("it is a zip file, but not a Turnlight backup")
    content = _part(archive, MANIFEST)
    try:
        if (format := msgspec.json.decode(content, type=_Versioned).format) > FORMAT:
            raise Refused(f"format {format} is from a newer Turnlight; update this one to read it")
        return msgspec.json.decode(content, type=_Manifest)
    except msgspec.DecodeError:
        raise Refused("its list of parts is damaged") from None


def _check_parts(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > BACKUP_BYTES:
        raise Refused(f"its unpacked size is over the limit of {BACKUP_BYTES >> 20} MB")
    for name in archive.namelist():
        if name not in (MANIFEST, FILE, CARDS) and not _TOML.fullmatch(name):
            raise Refused(f"it holds {quoted(name)}, which has no place in a backup")


def _part(archive: ZipFile, name: str) -> bytes:
    part = archive.getinfo(name)
    most = BACKUP_BYTES if name == FILE else limits.ENCOUNTER_BYTES
    if part.file_size > most:
        raise Refused(f"{quoted(name)} is over the limit of {most >> 20} MB")
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refused("it is packed as Turnlight never packs")
    with archive.open(part) as file:
        return file.read(part.file_size + 1)  # Never unpacks past the size that it claims.
