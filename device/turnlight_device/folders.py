"""Where Turnlight keeps its data, and how a small file there is replaced safely."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

CAMPAIGNS, ENCOUNTERS, CARDS = "campaigns", "encounters", "cards.json"
WEB_ON = "web.on"  # While this file is in the data folder, the GM's page starts with the table.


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


def write_whole(path: Path, content: bytes) -> None:
    """After a power cut the file holds the old content or the new, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    if os.name == "posix":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
