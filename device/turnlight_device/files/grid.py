"""A roster: rows from a CSV file or a worksheet, with one combatant to a row."""

from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from turnlight_device.files.cells import SIDES, fill_or_note, is_number, is_unticked
from turnlight_device.files.columns import NAMES, Columns, squeezed
from turnlight_device.files.found import Draft, Fields, Offer, by_place, check_crowd, listed
from turnlight_device.files.header import Header, find_header, read_header, score
from turnlight_device.files.quick import COUNTED, quick_fields
from turnlight_device.files.rows import COLUMNS, Row
from turnlight_device.names import name_key
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted

_HEADERS = 200
_TOTALS = ("total", "totals", "grandtotal", "subtotal")
_ADD_HEADER = "add a header row, such as Name, HP, Init Bonus"


class Line(NamedTuple):
    row: Row
    header: Header
    side: str = ""

    @property
    def place(self) -> str:
        who = self.row.cells.get(self.header.name)
        return f"{self.row.place} ({quoted(who)})" if who else self.row.place


def offers(rows: list[Row], columns: Columns) -> list[Offer]:
    notes: list[str] = []
    every = groups(rows, columns, notes).items()
    return [Offer(name, partial(_draft, name, own, columns, notes)) for name, own in every]


def groups(rows: list[Row], columns: Columns, notes: list[str]) -> dict[str, list[Line]]:
    """The rows that hold somebody, by the name of their encounter."""
    top = find_header(rows, columns)
    lines = _bare(rows, columns, notes) if top is None else _headed(rows, top, columns, notes)
    if not lines:
        raise Refused("it lists no combatants")
    named: dict[str, tuple[str, list[Line]]] = {}
    name = ""
    for line in lines:
        if line.header.encounter is not None:
            name = " ".join(line.row.cells.get(line.header.encounter, name).split())
        named.setdefault(name_key(name), (name, []))[1].append(line)
    return dict(named.values())


def _headed(rows: list[Row], top: int, columns: Columns, notes: list[str]) -> list[Line]:
    """One table may follow another, each with its own header or subheading."""
    # With no other subheading, one above the header is only a title.
    side = _section(rows[top - 1]) if top and any(map(_section, rows[top:])) else ""
    rows = [rows[top], *_without_extras(rows[top + 1 :], notes)]
    headers = (n for n, row in enumerate(rows) if _is_header(row, rows[0], columns))
    starts = list(islice(headers, _HEADERS + 1))
    if len(starts) > _HEADERS:
        raise Refused(f"its header rows are over the limit of {_HEADERS}")
    lines = []
    for start, end in pairwise([*starts, len(rows)]):
        below = rows[start + 1 : end]
        header = read_header(rows[start], below, columns)
        notes += header.notes
        for row in below:
            if section := _section(row):
                side = section
            elif not _is_spare(row, header):
                lines.append(Line(row, header, side or header.side))
    return lines


def _bare(rows: list[Row], known: Columns, notes: list[str]) -> list[Line]:
    """With no header, a row is a name and an initiative bonus."""
    rows = _without_extras(rows, notes)
    start = next((n for n, row in enumerate(rows) if row.has_number), 0)
    if start and rows[start - 1].number + 1 < rows[start].number:
        notes.append(f"took {listed(row.first for row in rows[:start])} for a title")
        rows = rows[start:]
    elif start and len(rows[0].cells) == 1:
        raise Refused(
            f"{rows[0].place}: {quoted(rows[0].first)} may be a title or a name; "
            "put # before it, or give it an initiative bonus"
        )
    left = min((min(row.cells) for row in rows), default=0)
    found = map(known.find, ("name", "initiative_bonus"))
    columns = {left + n: column for n, column in enumerate(found) if column}
    for row in rows:
        if row.cells.keys() - columns.keys() or is_number(row.first):
            hints = (known.hint(text) for text in row.cells.values())
            hint = next((hint for hint in hints if "'name'" in hint), f"; {_ADD_HEADER}")
            raise Refused(f"{row.place}: no column is headed Name{hint}")
        if not is_number(bonus := row.cells.get(left + 1, "0")):
            reason = f"{quoted(bonus)} is not an initiative bonus, and no column is headed Name"
            raise Refused(f"{row.place}: {reason}; correct it, or {_ADD_HEADER}")
    if any(left + 1 in row.cells for row in rows):
        notes.append("it has no header, so the numbers were read as initiative bonuses")
    header = Header(left, columns, {}, left + 2, [])
    return [Line(row, header) for row in rows]


def _without_extras(rows: list[Row], notes: list[str]) -> list[Row]:
    kept = []
    for row in rows:
        if squeezed(row.first) in _TOTALS and not row.is_comment:
            notes.append(f"{row.place}: left out the totals")
        elif not row.is_comment:
            kept.append(row)
    return kept


def _is_header(row: Row, top: Row, columns: Columns) -> bool:
    if row.cells == top.cells:
        return True
    return squeezed(row.first) in NAMES and not row.has_number and score(row, columns) > 1


def _section(row: Row) -> str:
    """The side that a subheading such as Monsters announces."""
    word = squeezed(row.first)
    plural = word.endswith("s") or word == "party"
    return SIDES.get(word, "") if len(row.cells) == 1 and plural else ""


def _is_spare(row: Row, header: Header) -> bool:
    """A template's unused row holds only a row number, zeros and unticked boxes."""
    if header.name in row.cells or header.encounter in row.cells:
        return False
    return all(is_unticked(text) for n, text in row.cells.items() if n in header.columns)


def _draft(name: str, lines: list[Line], columns: Columns, notes: list[str]) -> Draft:
    check_crowd(len(lines))
    entries, places = [], []
    ignored: dict[str, None] = {}
    for line in lines:
        row, header = line.row, line.header
        places.append(line.place)
        remarks: list[str] = []
        try:
            entries.append(entry_of(line, columns, remarks))
        except Refused as error:
            raise Refused(f"{line.place}: {error}") from None
        notes = notes + [f"{line.place}: {remark}" for remark in remarks]
        headed = {*header.columns, *header.headings}
        ignored |= dict.fromkeys(header.ignored.values())
        ignored |= dict.fromkeys(f"column {n + 1}" for n in row.cells if n not in headed)
    encounter = {"system": columns.system.id, "combatant": entries}
    notes = list(dict.fromkeys(notes + _remarks(entries, list(ignored), columns)))
    return Draft(encounter | ({"name": name} if name else {}), notes, by_place(places))


def entry_of(line: Line, columns: Columns, notes: list[str]) -> Fields:
    row, header = line.row, line.header
    if row.unit == "line" and max(row.cells) >= header.width:
        raise Refused("it has more cells than the header; quote any that holds the separator")
    if list(row.cells) == [header.name] and COUNTED.match(row.first):
        entry = quick_fields(row.first, columns)
    else:
        entry = {}
        for n, column in sorted(header.columns.items(), key=lambda one: len(one[1].path)):
            if n in row.cells:
                fill_or_note(entry, column, row.cells[n], notes)
    for field in () if "owner" in entry else ("lasts", "needs"):
        if entry.pop(field, None):
            notes.append(f"{field} is for a summons, which has an owner; left it out")
    if line.side and "seat" not in entry:
        entry.setdefault("side", line.side)
    return entry


def _remarks(entries: list[Fields], ignored: list[str], columns: Columns) -> list[str]:
    notes = [f"ignored columns: {listed(ignored, COLUMNS)}"] if ignored else []
    for heading in ignored[:COLUMNS]:
        unknown = not heading.startswith("column ") and not columns.find(heading)
        if unknown and (hint := columns.hint(heading)):
            notes.append(f"{quoted(heading)} is no field of {columns.system.id}{hint}")
    if not any("side" in entry or "seat" in entry for entry in entries):
        notes.append("everyone is an NPC; add a Side column to mark the PCs")
    return notes
