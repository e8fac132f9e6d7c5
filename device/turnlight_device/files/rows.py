"""The rows of a CSV file or a worksheet, as text and within limits."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from turnlight_device.files.cells import ERROR, is_number
from turnlight_rules.errors import Refused

CELLS = 2_000_000  # In a file, blank ones too.
TOO_MANY_CELLS = f"its cells are over the limit of {CELLS}"
COLUMNS = 256  # That hold anything,
_ROWS = 5000  # and rows,
_HEADINGS = 250  # besides those that may be titles and headers.
_INVISIBLE = " \t\n\xa0\u200b\ufeff"


class Row(NamedTuple):
    unit: str  # What the user's program calls it: a line, or a row.
    number: int
    cells: dict[int, str]  # Those that hold anything, by position.
    width: int

    @property
    def place(self) -> str:
        return f"{self.unit} {self.number}"

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def has_number(self) -> bool:
        return any(map(is_number, self.cells.values()))

    @property
    def is_comment(self) -> bool:
        """Or the fence of a table that was copied from a chat."""
        if self.first == "#":  # The heading of a column of row numbers, if others follow.
            return len(self.cells) == 1
        return bool(re.match(r"#\D|```", self.first)) and not ERROR.fullmatch(self.first)


def filled(records: Iterable[tuple[int, list[str]]], unit: str) -> list[Row]:
    """The rows that hold anything."""
    kept = []
    for number, cells in records:
        if not any(cells):
            continue
        texts = {n: text for n, cell in enumerate(cells) if (text := cell.strip(_INVISIBLE))}
        if len(texts) > COLUMNS:
            raise Refused(f"{unit} {number}: its columns are over the limit of {COLUMNS}")
        if texts:
            kept.append(Row(unit, number, texts, len(cells)))
        if len(kept) > _ROWS + _HEADINGS:
            raise Refused(f"its rows are over the limit of {_ROWS}")
    return kept
