"""Rosters as text, with commas, semicolons, tabs or bars between the cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from turnlight_device.files import grid, grid_monsters, header
from turnlight_device.files.cells import is_number
from turnlight_device.files.columns import Columns
from turnlight_device.files.found import Offer
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.rows import CELLS, TOO_MANY_CELLS, Row, filled
from turnlight_rules.errors import Refused

_SEPARATORS = ",;\t|"
_LINES = 100_000
_LINE_LENGTH = 100_000
_LINE = re.compile(rf"[^\n]{{1,{_LINE_LENGTH + 1}}}+\n?|\n")  # Enough to show it too long.
_SAMPLE = 1 << 15
_DECLARED = re.compile(r'"?sep=([^\w\n"])"?[,;\t ]*+$', re.IGNORECASE | re.MULTILINE)


def offers(text: str, system: str | None) -> list[Offer]:
    columns = Columns(system)
    return grid.offers(_rows(text, columns), columns)


def monsters(text: str, system: str | None, stem: str) -> Gathered:
    columns = Columns(system)
    return grid_monsters.monsters([_rows(text, columns)], columns, stem)


def _rows(text: str, columns: Columns) -> list[Row]:
    text = text.rstrip(f"{_SEPARATORS} \n")  # Spreadsheets may add a million empty rows.
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:_SAMPLE]
        separator = max(_SEPARATORS, key=lambda one: _fit(sample, one, columns))
    return filled(_records(text, separator), "line")


def _fit(sample: str, separator: str, columns: Columns) -> tuple[int, int, int]:
    """How well it splits out a header, then a name and a number, then anything."""
    rows: list[Row] = []
    with suppress(Refused):
        for record in islice(_records(sample, separator), 1000):
            rows += filled([record], "line")
    rows = [row for row in rows[: header.WITHIN] if row.width > 1]
    fields = max((header.score(row, columns) for row in rows), default=0)
    pairs = sum(len(row.cells) == 2 and is_number(row.cells[max(row.cells)]) for row in rows)
    return fields, pairs, len(rows)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on."""
    ended: list[bool] = []
    reader = csv.reader(_lines(text, separator, ended), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if ended:  # The reader ran out of text inside a cell.
                raise csv.Error
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise Refused(f"line {start}: a closing quote is missing") from None


def _lines(text: str, separator: str, ended: list[bool]) -> Iterator[str]:
    cells = 0
    for number, found in enumerate(_LINE.finditer(text), 1):
        if number > _LINES:
            raise Refused(f"its lines are over the limit of {_LINES}")
        if found.end() - found.start() > _LINE_LENGTH:
            raise Refused(f"line {number} is over the limit of {_LINE_LENGTH} characters")
        if (cells := cells + found[0].count(separator)) > CELLS:
            raise Refused(TOO_MANY_CELLS)
        yield found[0]
    ended.append(True)
