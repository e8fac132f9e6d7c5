"""web.json: where the page listens, and which browsers are let in."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from turnlight_device.folders import write_whole
from turnlight_rules.errors import BadFile, Refused

FILE = "web.json"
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


class _Stamp(Struct):
    version: int = VERSION


def load(data: Path) -> Settings:
    """Raises BadFile. The defaults would listen more widely than the lost file may have."""
    try:
        text = (data / FILE).read_text("utf-8-sig")
        if msgspec.json.decode(text, type=_Stamp).version > VERSION:
            raise BadFile(f"{FILE} is from a newer Turnlight")
        return msgspec.json.decode(text, type=Settings)
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise BadFile(f"{FILE} can't be read: {getattr(error, 'strerror', error)}") from None


def store(data: Path, settings: Settings) -> None:
    try:
        write_whole(data / FILE, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")
    except OSError as error:
        raise Refused(f"can't write {FILE}: {error.strerror}") from None


def set_aside(data: Path) -> None:
    try:
        (data / FILE).replace(data / f"{FILE}.old")
    except OSError as error:
        raise Refused(f"can't move {FILE}: {error.strerror}") from None
