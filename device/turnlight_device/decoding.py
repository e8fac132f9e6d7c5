"""From bytes to text, however an editor or a spreadsheet saved them."""

import os
from math import inf
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from turnlight_rules.errors import Refused

_NARROW = ["utf_8", "cp1252", "utf_16"]  # The library takes the last only by its mark.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_GUESSED = "read as Windows-1252; if a name looks wrong, save the file as UTF-8"


def decode(content: bytes, *, accents_matter: bool = True) -> tuple[str, list[str]]:
    """The text, its lines ending in LF, and a note if its encoding was a guess."""
    narrow = _NARROW if accents_matter else [*_NARROW, "latin_1"]  # That reads any bytes.
    # The library judges by how much a text looks like prose, which a short roster never does.
    readings = from_bytes(content, cp_isolation=_WIDE if 0 in content else narrow, threshold=inf)
    best = max(readings, key=_likelihood, default=None)
    if best is None or "\0" in str(best):
        raise Refused("it is not a text file, nor an xlsx workbook; save it again as UTF-8")
    if accents_matter and best.encoding == "cp1252":
        _refuse_a_mixture(content)
    text = str(best).lstrip("\ufeff").removesuffix("\x1a")
    notes = [_GUESSED] if best.encoding == "cp1252" else []
    return text.replace("\r\n", "\n").replace("\r", "\n"), notes


def stem_of(path: Path) -> str:
    """A file's name as text. One copied from an old disk may be in Latin-1."""
    try:
        return os.fsencode(path.stem).decode()
    except UnicodeError:
        return os.fsencode(path.stem).decode("cp1252", "replace")


def _refuse_a_mixture(content: bytes) -> None:
    """UTF-8 with a few other bytes in it would be read with every accent garbled."""
    text = content[: 1 << 16].decode("utf-8", "replace")
    broken = text.count("\ufffd")
    if 0 < broken <= sum(not letter.isascii() for letter in text) - broken:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise Refused(f"line {line} is not valid UTF-8; save it again as UTF-8")


def _likelihood(reading: CharsetMatch) -> tuple[int, int]:
    rank = {"latin_1": 0, "cp1252": 1}.get(reading.encoding, 2)
    return rank, sum(map(str.isascii, str(reading)[:400]))
