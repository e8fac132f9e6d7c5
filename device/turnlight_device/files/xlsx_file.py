"""Rosters in an Excel workbook: each visible sheet with a Name column is an encounter."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from turnlight_device.files import grid, grid_monsters
from turnlight_device.files.columns import Columns
from turnlight_device.files.found import Draft, Offer, listed, refusal
from turnlight_device.files.header import find_header
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.rows import CELLS, TOO_MANY_CELLS, Row, filled
from turnlight_device.files.unzipping import repacked
from turnlight_rules.errors import Refused

_NO_RESULT = re.compile(rb"</f>\s*+(?:<v\s*+/>|<v></v>|</c>)")


def offers(content: bytes, system: str | None) -> list[Offer]:
    columns = Columns(system)
    sheets = _sheets(content)
    titles = [
        title
        for title, rows in sheets.items()
        if isinstance(rows, Refused) or find_header(rows, columns) is not None
    ] or list(sheets)
    if not titles:
        raise Refused("it is empty")
    others = [title for title in sheets if title not in titles]
    notes = [f"ignored sheets: {listed(others)}"] if others else []
    found = []
    for title in titles:
        try:
            if isinstance(rows := sheets[title], Refused):
                raise rows
            own = grid.offers(rows, columns)
        except Refused as error:
            own = [Offer("", refusal(error))]
        for offer in own:
            # A lone sheet is named after its file, as a CSV file is.
            name = offer.name or (title if len(titles) > 1 else "")
            found.append(Offer(name, partial(_noted, offer, notes)))
    return found


def monsters(content: bytes, system: str | None, stem: str) -> Gathered:
    columns, tables = Columns(system), []
    for rows in _sheets(content).values():
        if isinstance(rows, Refused):
            raise rows
        tables += [rows] if find_header(rows, columns) is not None else []
    return grid_monsters.monsters(tables, columns, stem)


def _noted(offer: Offer, notes: list[str]) -> Draft:
    draft = offer.read()
    return draft._replace(notes=draft.notes + notes)


def _sheets(content: bytes) -> dict[str, list[Row] | Refused]:
    """The rows of each visible sheet that has any, or why there are too many."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of features that openpyxl would not save.
            return _Workbook(repacked(content)).sheets()
    except Refused:
        raise
    except MemoryError:
        raise Refused("there is not enough memory to read it; save the roster as CSV") from None
    except Exception:  # openpyxl and zipfile meet damage with errors of every kind.
        raise Refused("the workbook is damaged; save it again as xlsx or CSV") from None


class _Workbook:
    def __init__(self, content: bytes) -> None:
        load = partial(load_workbook, read_only=True, keep_links=False)
        self._values = load(BytesIO(content), data_only=True)
        # A formula that was never worked out would pass for an empty cell.
        self._formulas = load(BytesIO(content)) if _NO_RESULT.search(content) else None
        self._cells = 0

    def sheets(self) -> dict[str, list[Row] | Refused]:
        sheets: dict[str, list[Row] | Refused] = {}
        for sheet in self._values.worksheets:
            try:
                if sheet.sheet_state == "visible" and (rows := filled(self._rows(sheet), "row")):
                    sheets[sheet.title] = rows
            except Refused as error:
                if self._cells > CELLS:
                    raise
                sheets[sheet.title] = error
        return sheets

    def _rows(self, sheet: Any) -> Iterator[tuple[int, list[str]]]:
        twin: Any = self._formulas[sheet.title] if self._formulas else sheet
        for one in (sheet, twin):
            one.reset_dimensions()  # Some programs state the wrong size.
        formulas = twin.iter_rows(values_only=True) if self._formulas else iter(())
        for number, row in enumerate(sheet.iter_rows(), 1):
            self._cells += len(row) or 1
            if self._cells > CELLS:
                raise Refused(TOO_MANY_CELLS)
            written = next(formulas, ())
            if row:
                texts = ["" if cell is EMPTY_CELL else _text(cell.value) for cell in row]
                for n, formula in enumerate(written):
                    if formula and not texts[n] and row[n].data_type != "str":
                        texts[n] = formula if isinstance(formula, str) else "="
                yield number, texts


def _text(value: object) -> str:
    if isinstance(value, float):
        # The fourth decimal keeps 1.125 from looking like a number with a thousands mark.
        return str(int(value)) if value.is_integer() else f"{value:.4f}"
    return "" if value is None else str(value)
