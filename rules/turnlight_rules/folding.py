"""Shortens an order to the rows that a screen has, so that the players keep their places."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec.structs import replace

from turnlight_rules.summary import Row


def fold(rows: Sequence[Row], more: int, most: int) -> tuple[list[Row], int]:
    """The rows to show, and how many turns are left out. To say so takes one of the `most`."""
    rows = list(rows)

    def excess() -> int:
        return len(rows) + bool(more) - most

    while excess() > 0 and rows and rows[-1].out and not rows[-1].pc:
        rows.pop()  # A fallen foe has no turn to wait for.
    if excess() > 0:
        for run in _runs(rows, lambda row: "" if row.pc or row.out else row.kin):
            if excess() > 0:
                _join(rows, run, _alike(run))
    if excess() > 0:
        for run in _runs(rows, lambda row: not (row.pc or row.out or row.event or _in_play(row))):
            if (tail := run[-excess() - 1 :]) and excess() > 0:
                _join(rows, tail, _mixed(tail))
    if excess() <= 0:
        return rows, more
    now = next((at for at, row in enumerate(rows) if row.next), 0)

    def urgency(at: int) -> tuple[bool, bool, bool, int]:
        row = rows[at]
        return not _in_play(row), row.seat is None, not row.pc, (at - now) % len(rows)

    ranked = sorted(range(len(rows)), key=urgency)
    kept, left_out = sorted(ranked[: most - 1]), ranked[most - 1 :]
    return [rows[at] for at in kept], more + sum(rows[at].turns for at in left_out)


def _in_play(row: Row) -> bool:
    return row.mark == "active" or row.next or row.cost > 0


def _runs(rows: list[Row], key: Callable[[Row], object]) -> list[list[Row]]:
    """Neighbours that share a true key. The longest come first, wherever the turn has got to."""
    runs = (list(run) for shared, run in groupby(rows, key) if shared)
    return sorted((run for run in runs if len(run) > 1), key=len, reverse=True)


def _join(rows: list[Row], run: list[Row], joined: Row) -> None:
    at = next(at for at, row in enumerate(rows) if row is run[0])
    rows[at : at + len(run)] = [joined]


def _alike(run: list[Row]) -> Row:
    joined = _mixed(run)
    return replace(joined, name=f"{run[0].kin} ×{len(joined.members)}", kin=run[0].kin)


def _mixed(run: list[Row]) -> Row:
    members = tuple(
        replace(one, tags=row.tags + one.tags) if row.members else one
        for row in run
        for one in row.members or (row,)
    )
    marks = {row.mark for row in run}
    return Row(
        f"{len(members)} foes",
        run[0].who,
        bar=run[0].bar,
        cost=max(row.cost for row in run),
        second=run[0].second,
        mark="active" if "active" in marks else "waiting" if "waiting" in marks else run[0].mark,
        next=any(row.next for row in run),
        members=members,
        turns=sum(row.turns for row in run),
    )
