"""Where Turnlight keeps its data, and how a file there is changed safely."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, Literal

from platformdirs import user_data_path

from turnlight_rules.errors import Refused

CAMPAIGNS, ENCOUNTERS, CARDS = "campaigns", "encounters", "cards.json"
BESTIARY = "bestiary.json"  # In a backup.
WEB_ON = "web.on"  # While this file is in the data folder, the GM's page starts with the table.
LOCK = "files.lock"
Age = Literal[
    "newer", "older", "conflict"
]  # How a backup's copy of a thing stands to the one here.
_SCRATCH, _DAY = ".turnlight-scratch-", 86400
_PATIENCE = 20  # Seconds. The service's watchdog allows the loop 30.


def data_folder(given: str | None = None) -> Path:
    """The folder named by --data, else by TURNLIGHT_DATA, else the user's own."""
    if chosen := given or os.environ.get("TURNLIGHT_DATA"):
        return Path(chosen)
    return user_data_path("turnlight", appauthor=False)


def toml_files(folder: Path) -> list[Path]:
    with suppress(OSError):
        paths = (path for path in folder.iterdir() if path.suffix.lower() == ".toml")
        shown = (path for path in paths if path.name[0] != "." and path.is_file())
        return sorted(shown, key=lambda path: path.stem)
    return []


@contextmanager
def locked(data: Path) -> Iterator[None]:
    """Held from reading a file to storing it, against other threads and processes. It nests."""
    from filelock import FileLock, Timeout  # noqa: PLC0415 (4 MiB, which most fights never need)

    with ExitStack() as held:
        try:
            data.mkdir(parents=True, exist_ok=True)
            # The service and its owner's shell are two users.
            held.enter_context(FileLock(data / LOCK, _PATIENCE, 0o666, is_singleton=True))
        except Timeout:
            raise Refused(f"another Turnlight is still writing to {data}; try again") from None
        except OSError as error:
            raise Refused(f"can't write to {data}: {error.strerror}") from None
        yield


def scratch(near: Path, room: int = 0) -> TemporaryDirectory[str]:
    """A folder for large drafts. The system's own is the last resort: on a Pi it is memory."""
    with suppress(OSError):
        for left in near.glob(f"{_SCRATCH}*"):  # By a power cut.
            if time.time() - left.stat().st_mtime > _DAY:
                shutil.rmtree(left)
        if shutil.disk_usage(near).free > room + (1 << 20):
            return TemporaryDirectory(prefix=_SCRATCH, dir=near, ignore_cleanup_errors=True)
    return TemporaryDirectory(prefix=_SCRATCH, ignore_cleanup_errors=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """After a failure or a power cut, the file holds the old content or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
