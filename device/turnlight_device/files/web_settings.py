"""web.json and phones.json: where the page listens, and which browsers are let in."""

from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from turnlight_device.folders import write_whole
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused

FILE, PHONES = "web.json", "phones.json"
VERSION = 1
EVERYWHERE = "0.0.0.0"


class Browser(Struct, frozen=True):
    sha256: str  # Of its token. The token itself is only in the browser.
    name: str
    since: str = ""

    @property
    def mark(self) -> str:
        """Shown on the console and in the browser's own menu, to tell two alike apart."""
        return self.sha256[:4].upper()


class Settings(Struct, forbid_unknown_fields=True):
    version: int = VERSION
    host: str = EVERYWHERE
    port: Annotated[int, Meta(ge=0, le=65535)] = 8420
    names: list[str] = []  # Further host names that the page answers to.
    browsers: list[Browser] = []


class Phone(Browser, frozen=True):
    seat: Annotated[int, Meta(ge=1, le=limits.SEATS)] = 1
    character: str = ""  # Whom its player picked. It follows them from seat to seat.


class Seated(Struct, forbid_unknown_fields=True):
    """Apart from the GM's browsers, so that no release can take one for the other."""

    version: int = VERSION
    browsers: list[Phone] = []


K = TypeVar("K", Settings, Seated)


class _Stamp(Struct):
    version: int = VERSION


def load(data: Path) -> Settings:
    """Raises BadFile. The defaults would listen more widely than the lost file may have."""
    return _load(data / FILE, Settings)


def load_phones(data: Path) -> Seated:
    return _load(data / PHONES, Seated)


def _load(path: Path, kind: type[K]) -> K:
    try:
        text = path.read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Stamp).version > VERSION:
            raise BadFile(f"{path.name} is from a newer Turnlight")
        return msgspec.json.decode(text, type=kind)
    except FileNotFoundError:
        return kind()
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadFile(f"{path.name} can't be read: {getattr(error, 'strerror', error)}") from None


def store(data: Path, kept: Settings | Seated) -> None:
    name = PHONES if isinstance(kept, Seated) else FILE
    try:
        write_whole(data / name, msgspec.json.format(msgspec.json.encode(kept)) + b"\n")
    except OSError as error:
        raise Refused(f"can't write {name}: {error.strerror}") from None


def set_aside(data: Path) -> None:
    """Whichever can't be read."""
    for name, read in ((FILE, load), (PHONES, load_phones)):
        try:
            read(data)
        except BadFile:
            try:
                (data / name).replace(data / f"{name}.old")
            except OSError as error:
                raise Refused(f"can't move {name}: {error.strerror}") from None
