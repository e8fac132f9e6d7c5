"""Shares the order's column among its rows. Each has a line; tags and members get what is left."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnlight_display.drawing import members, tokens
from turnlight_display.drawing import rows as drawn
from turnlight_display.drawing.columns import Columns, pitch
from turnlight_display.drawing.rows import Lines
from turnlight_display.drawing.style import Strip, Style, total
from turnlight_display.screen import Roster
from turnlight_rules.summary import Row, badge

Untold = list[tuple[str, tuple[str, ...]]]  # Names, with the tags that their rows had no room for.


def strips(style: Style, order: Roster, width: int, room: int) -> tuple[list[Strip], Untold]:
    rows = order.rows
    more = [Strip(style.slot, drawn.draw_more, (order.more,))] if order.more else []
    spare = room - total(more) - style.slot * len(rows)
    at = _columns(style, rows, width, spare // len(rows))
    spare -= at.bar * len(rows)
    lines = _lines(style, rows, at, spare // pitch(style))
    spare -= pitch(style) * sum(own.count for own in lines)
    air = min(spare // len(rows), style.px(36 if style.tv else 24))
    bar = at.bar
    if style.colour and not at.timed and air >= style.px(8):
        # In one bit a health bar would only look like an underline.
        at = at._replace(bar=min(air // 2, style.px(8 if style.tv else 6)))
    result, untold = [], []
    for index, (row, own) in enumerate(zip(rows, lines, strict=True)):
        above = index > 0 and rows[index - 1].bracket == row.bracket
        below = index + 1 < len(rows) and rows[index + 1].bracket == row.bracket
        height = style.slot + bar + air + pitch(style) * own.count
        result.append(Strip(height, drawn.draw, (row, own, at, (above, below))))
        untold += _untold(style, row, own, at)
    return [*result, *more, Strip(room - total(result + more), drawn.draw_edge)], untold


def _columns(style: Style, rows: Sequence[Row], width: int, spare: int) -> Columns:
    left = style.px(18 if style.tv else 8)
    left += style.px(10) * any(row.bracket is not None for row in rows)
    badges = tokens.badge_width(style, (badge(row.name, row.number) for row in rows))
    name = left + badges + style.px(12 if style.tv else 7)
    # Time bars are the point of their system, so they come before any tag.
    timed = any(row.bar is not None for row in rows)
    bar = min(spare, style.px(24 if style.tv else 14)) if timed else 0
    return Columns(left, badges, name, width - style.px(20 if style.tv else 10), timed, bar)


def _lines(style: Style, rows: Sequence[Row], at: Columns, spare: int) -> list[Lines]:
    """Who gets the spare lines. It never depends on whose turn it is, so that no row jumps."""
    lines = [Lines() for _ in rows]

    def grant(wanted: list[int], **change: int) -> None:
        """To all of them or to none."""
        nonlocal spare
        new = {index: replace(lines[index], **change) for index in wanted}
        cost = sum(own.count - lines[index].count for index, own in new.items())
        if cost <= spare:
            spare -= cost
            for index, own in new.items():
                lines[index] = own

    if not spare:
        return lines
    players_first = sorted(enumerate(rows), key=lambda pair: not pair[1].pc)
    standing = [(index, row) for index, row in players_first if not row.out]
    mobs = [(index, row.members) for index, row in standing if row.members and row.kin]
    for index, _ in mobs:
        grant([index], members=1)
    for index, row in players_first:
        if row.tags and _shows_tags(row):
            grant([index], extras=True)
    for index, each in mobs:
        chips = min(members.chip_lines(style, each, at.right - at.name), 1 + spare // 2)
        grant([index], members=chips)
        grant([index], members=len(each))
    for index, row in standing:
        if drawn.is_cramped(style, row, at):
            grant([index], extras=True)
    grant([index for index, row in standing if row.note], extras=True)
    spare -= 0 if style.tv else 1  # The header has the pips too, so on a panel air comes first.
    grant([index for index, row in standing if row.pips or (style.tv and row.seat)], extras=True)
    return lines


def _shows_tags(row: Row) -> bool:
    """A fallen player's say how near they are to death."""
    return row.pc or not row.out


def _untold(style: Style, row: Row, lines: Lines, at: Columns) -> Untold:
    if not _shows_tags(row):
        return []
    own = (*row.tags, row.note) if row.note else row.tags
    if own and lines.extras:
        fits = tokens.tags_width(style, own) + style.px(6) * bool(row.tags and row.note)
        room = drawn.room_for_tags(style, row, at)
        if fits <= room:
            own = ()
        elif row.tags and tokens.tags_width(style, row.tags) <= room:
            own = own[len(row.tags) :]
    untold = [(row.name, own)] if own else []
    listed = lines.members == len(row.members)
    for one in row.members:
        if one.tags and not (
            one.out or (listed and members.shows_tags(style, one, at.right - at.name))
        ):
            untold.append((one.name, one.tags))
    return untold
