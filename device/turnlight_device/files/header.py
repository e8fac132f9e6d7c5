"""A roster's header: which row it is, and what each column holds."""

from typing import NamedTuple

from turnlight_device.files.cells import SIDES
from turnlight_device.files.columns import (
    ASIDES,
    FULLER,
    NAMES,
    Column,
    Columns,
    name_rank,
    squeezed,
)
from turnlight_device.files.rows import Row
from turnlight_device.names import who_key
from turnlight_rules.errors import Refused
from turnlight_rules.fields import quoted

WITHIN = 50  # Rows from the top.


class Header(NamedTuple):
    name: int  # The position of the names.
    columns: dict[int, Column]
    ignored: dict[int, str]
    width: int
    notes: list[str]
    side: str = ""  # Implied by a heading such as Player.
    encounter: int | None = None  # The column that shares the rows out among encounters.
    headings: dict[int, str] = {}


def score(row: Row, columns: Columns) -> int:
    """How many fields the row names; 0 unless the combatant's name is one."""
    ranks = {name_rank(text) for text in row.cells.values()} - {None}
    # No Name may be somebody's, and Party Name a title's.
    if not ranks or (ranks == {len(NAMES)} and (row.has_number or len(row.cells) == 1)):
        return 0
    found = (columns.find(text) or columns.guess(text) for text in row.cells.values())
    return len({("name",), *(column.path for column in found if column)})


def find_header(rows: list[Row], columns: Columns) -> int | None:
    """The first row to name several fields, else just the name, else a comment of only fields."""
    scores = [(n, row, score(row, columns)) for n, row in enumerate(rows[:WITHIN])]
    real = [(n, points) for n, row, points in scores if points and not row.is_comment]
    likely = [n for n, points in real if points > 1]
    # Among numbers, a lone Monster or Hero is somebody's name.
    likely += [n for n, _ in real if rows[n].first.casefold() == "name" or not _figured(rows, n)]
    likely += [n for n, row, points in scores if points == len(row.cells) > 1]
    return likely[0] if likely else None


def _figured(rows: list[Row], last: int) -> bool:
    return any(row.has_number and not row.is_comment for row in rows[: last + 1])


def read_header(row: Row, below: list[Row], known: Columns) -> Header:
    words = {n: squeezed(text) for n, text in row.cells.items()}
    ranks = {n: rank for n, text in row.cells.items() if (rank := name_rank(text)) is not None}
    name = min(ranks, key=ranks.__getitem__)
    columns: dict[int, Column] = {}
    notes: list[str] = []
    unfit: set[int] = set()
    for n, text in row.cells.items():
        column = known.find("name" if n == name else text)
        if not column or (n in ranks and words[n] != words[name]):
            continue
        twins = [row.cells[at] for at in columns if columns[at].path == column.path]
        why = _unfit(column, _cells(below, n), _cells(below, name))
        if words[n] in FULLER:
            why = f"it could mean many things; for the field, head it {quoted(FULLER[words[n]])}"
        elif twins and column.path[0] in ASIDES:
            why = f"{quoted(twins[0])} gives {column.path[0]} already"
        if why:
            notes.append(f"ignored the column {quoted(text)}, since {why}")
            unfit.add(n)
        elif twins:
            both = f"{quoted(twins[0])} and {quoted(text)}"
            raise Refused(f"{row.place}: {both} both give {column.path[0]}; rename one")
        else:
            columns[n] = column
    side, bonus = known.find("side"), known.find("initiative_bonus")
    for n, text in row.cells.items():
        guess = None if n in ranks or known.find(text) else known.guess(text)
        taken = (one.path for one in columns.values())
        if guess and guess.path not in taken and not _unfit(guess, _cells(below, n), []):
            columns[n] = guess
            notes.append(f"read {quoted(text)} as {guess.path[0]}")
        if words[n] in ("type", "role") and side and side not in columns.values():
            # Such a column may say PC and NPC, or beast and undead.
            if (said := set(map(squeezed, _cells(below, n)))) and said <= SIDES.keys():
                columns[n] = side
        elif n in columns and columns[n].path == ("initiative",):
            # A character sheet's Initiative +3 is a bonus, not a place in the order.
            signs = {cell.lstrip("'")[:1] for cell in _cells(below, n)}
            if "+" in signs and signs <= set("+-−–0") and bonus and bonus not in columns.values():
                columns[n] = bonus
                notes.append(f"read {quoted(text)} as a bonus, since it has signs")
    group = next((n for n, word in words.items() if word in ("encounter", "fight")), None)
    ignored = {n: text for n, text in row.cells.items() if n not in {*columns, *unfit, group}}
    implied = SIDES.get(words[name].removesuffix("name"), "")
    return Header(name, columns, ignored, row.width, notes, implied, group, row.cells)


def _unfit(column: Column, cells: list[str], names: list[str]) -> str:
    """Why a column can't mean the field that its heading names."""
    if column.path == ("side",) and cells and not any(squeezed(one) in SIDES for one in cells):
        return "it names no sides, such as PC and NPC"
    if column.path == ("initiative",) and cells and set(cells) <= {"0", "0.0"}:
        return "a column of zeros was never rolled"
    if column.path == ("owner",) and not set(map(who_key, cells)) <= set(map(who_key, names)):
        return "it names people who are not in the fight"
    return ""


def _cells(rows: list[Row], position: int) -> list[str]:
    return [row.cells[position] for row in rows if position in row.cells]
