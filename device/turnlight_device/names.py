"""Names: when two are the same, and finding one that no other has taken."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def name_key(name: str) -> str:
    """The names of encounters and campaigns match in any letter case and spacing."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def who_key(name: object) -> str:
    """Those of people match with either kind of apostrophe, too."""
    return name_key(str(name).replace("’", "'"))


def search_key(text: str) -> str:
    """Its words, without accents, capitals or punctuation. 1/4 stays one."""
    letters = unicodedata.normalize("NFKD", who_key(text).replace("'", ""))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"\d+/\d+|[^\W_]+", bare))


def file_stem(name: str, instead: str = "encounter") -> str:
    """ASCII alone, so that the file can be copied to any disk."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z0-9]+", letters.lower().replace("'", "")))[:60] or instead
    return f"{stem}-fight" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def free_path(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    taken = {path.name.casefold() for path in folder.glob("*")}
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    return folder / next(name for name in names if name.casefold() not in taken)


def numbered(name: str) -> Iterator[str]:
    return (name if n == 1 else f"{name[:72].strip()} ({n})" for n in count(1))
