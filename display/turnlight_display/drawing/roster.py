"""The order: one row to a combatant, in columns that the rows in sight agree on."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from turnlight_display.drawing import tokens
from turnlight_display.drawing.pen import Pen, between, centred, part
from turnlight_display.drawing.style import Strip, Style
from turnlight_rules.summary import Row

_MORE = 32  # Less than a line: "+4 more" has no tails, and a fourth row then fits under a question.


class Columns(NamedTuple):
    mark: int
    badge: int
    badge_width: int
    name: int
    middle: int  # Where tags, or time bars, begin.
    bar_end: int  # Where a full time bar ends; 0 if there are none.
    health_bar: int  # Its width; 0 if there is no room for one.
    health: int


def strips(style: Style, rows: Sequence[Row], more: int, room: int) -> list[Strip]:
    heights = [_height(style, row) for row in rows[: room // style.row_height]]
    if more or len(heights) < len(rows) or sum(heights) > room:
        room -= style.px(_MORE)
    while heights and sum(heights) > room:
        heights.pop()
    shown = rows[: len(heights)]
    more += len(rows) - len(shown)
    result = []
    if shown:
        air = min((room - sum(heights)) // len(shown), style.px(6))
        columns = _columns(style, shown)
        for index, row in enumerate(shown):
            above = index > 0 and rows[index - 1].bracket == row.bracket
            below = index + 1 < len(rows) and rows[index + 1].bracket == row.bracket
            joins = (above, below) if row.bracket is not None else None
            result.append(Strip(heights[index] + air, _draw_row, (row, columns, joins)))
    if more:
        result.append(Strip(style.px(_MORE), _draw_more, (more,)))
    return result


def height(style: Style, rows: Sequence[Row]) -> int:
    return sum(_height(style, row) for row in rows)


def _height(style: Style, row: Row) -> int:
    """A narrow screen gives tags and time bars a line of their own."""
    second_line = style.narrow and (row.tags or row.pips or row.note or row.bar is not None)
    return style.row_height + (style.px(44) if second_line else 0)


def _columns(style: Style, rows: Sequence[Row]) -> Columns:
    # Columns move in coarse steps, so that most turns leave them, and the cached rows, alone.
    def stepped(width: int, least: int) -> int:
        return max(width + -width % style.px(24), style.px(least))

    mark = style.margin + style.px(12) * any(row.bracket is not None for row in rows)
    badge = mark + style.px(38) * any(row.mark for row in rows)
    badge_width = tokens.badge_width(style, [row.number for row in rows])
    name = badge + badge_width + style.gap * bool(badge_width)
    right = style.width - style.margin
    health_width = max([style.row.width(row.health) for row in rows])
    health = right - (health_width and min(stepped(health_width, 96), (right - name) * 2 // 5))
    room = health - name - style.gap
    names = stepped(max([style.row.width(row.name) for row in rows]), 168) + style.gap
    extras = max([tokens.extras_width(style, row) for row in rows])
    filled = any(row.fill is not None for row in rows)
    if any(row.bar is not None for row in rows):
        # Two kinds of bar confuse, so health gets one only where it has no figure.
        bar = style.px(56) * any(row.fill is not None and not row.health for row in rows)
        if style.narrow:
            middle, end = name, right
        else:
            middle = name + min(names, room * 9 // 20)
            end = health - style.gap - (bar and bar + style.gap)
        if extras:
            end -= min(stepped(extras, 0), (end - middle) // 2) + style.gap
        return Columns(mark, badge, badge_width, name, middle, end, bar, health)
    # The bar repeats the figure beside it, so it gives way to names and tags.
    wanted = [style.row.width(row.name) for row in rows if row.fill is not None]
    if not style.narrow:
        tagged = [tokens.extras_width(style, row) for row in rows if row.fill is not None]
        wanted += [min(names, room // 2) + width for width in tagged]
    spare = room - max(wanted, default=0) - style.gap
    bar = next((style.px(w) for w in (104, 56) if filled and spare >= style.px(w)), 0)
    return Columns(mark, badge, badge_width, name, name + min(names, room // 2), 0, bar, health)


def _draw_row(
    pen: Pen, style: Style, area: Rect, row: Row, at: Columns, joins: tuple[bool, bool] | None
) -> None:
    lines = centred(0, area, area.w, _height(style, row))
    if style.colour:
        rule = Rect(at.name, area.bottom - 1, style.width - style.margin - at.name, 1)
        pen.fill(rule, style.theme.raised)
    if joins:
        _bracket(pen, style, area, *joins)
    if row.bar is not None and at.bar_end:
        track = between(at.middle, at.bar_end, _second(style, lines) if style.narrow else area)
        _time_bar(pen, style, track, row.bar, row.cost, row.pc)
        row = replace(row, bar=None, cost=0.0)  # Bars move at every turn; the rest seldom does.
    _particulars(pen, style, lines, row, at)


def _second(style: Style, lines: Rect) -> Rect:
    return Rect(0, lines.y + style.row_height, lines.w, lines.h - style.row_height)


@part
def _particulars(pen: Pen, style: Style, lines: Rect, row: Row, at: Columns) -> None:
    theme, gap = style.theme, style.gap
    right = style.width - style.margin
    line = Rect(0, lines.y, lines.w, style.row_height)
    tokens.mark(pen, style, at.mark, line, row.mark)
    tokens.badge(pen, style, between(at.badge, at.badge + at.badge_width, line), row.number, row.pc)
    ink = theme.dim if row.out else theme.ink
    end = pen.text(style.row, row.health, between(at.health, right, line), ink, "right").x - gap
    if at.health_bar and row.fill is not None:
        bar = centred(at.health - gap - at.health_bar, line, at.health_bar, style.px(20))
        _health_bar(pen, style, bar, row.fill)
        end = bar.x - gap
    lower, lower_end = (_second(style, lines), right) if style.narrow else (line, end)
    extras = tokens.extras_width(style, row)
    if at.bar_end:
        name_end = end if style.narrow else at.middle - gap
        start = at.bar_end + gap
    elif style.narrow or not extras:
        name_end, start = end, at.name
    else:
        start = max(min(at.middle, end - extras), at.name + style.row.width(row.name) + gap)
        start = min(start, end - min(extras, (end - at.name) * 2 // 5))
        name_end = start - gap
    colour = theme.accent if row.mark == "active" else ink
    name = pen.text(style.row, row.name, between(at.name, name_end, line), colour)
    if row.out:
        pen.fill(centred(name.x, name, name.w, style.px(3)).move(0, style.px(3)), ink)
    if extras:
        tokens.extras(pen, style, between(start, lower_end, lower), row.pips, row.note, row.tags)


def _bracket(pen: Pen, style: Style, area: Rect, above: bool, below: bool) -> None:
    x, stroke, inset = style.px(7), style.px(4), style.px(8)
    top = area.y if above else area.y + inset
    bottom = area.bottom if below else area.bottom - inset
    pen.fill(Rect(x, top, stroke, bottom - top), style.theme.accent)
    for joined, y in ((above, top), (below, bottom - stroke)):
        if not joined:
            pen.fill(Rect(x, y, style.px(14), stroke), style.theme.accent)
    pen.note("shape", Rect(x, top, style.px(14), bottom - top))


def _part(width: int, share: float) -> int:
    """Anything above nothing is at least a pixel."""
    return max(1, round(width * min(share, 1))) if share > 0 else 0


@part
def _health_bar(pen: Pen, style: Style, rect: Rect, fill: float) -> None:
    theme, radius = style.theme, style.px(4) * style.colour
    colour = theme.good if fill > 0.5 else theme.accent if fill > 0.25 else theme.bad
    pen.frame(rect, theme.rule, theme.raised, radius, style.stroke)
    inside = rect if style.colour else rect.inflate(-2 * style.stroke, 0)
    pen.fill(Rect(inside.topleft, (_part(inside.w, fill), inside.h)), colour, radius)


def _time_bar(pen: Pen, style: Style, track: Rect, length: float, cost: float, pc: bool) -> None:
    theme = style.theme
    pen.fill(Rect(track.x, track.y, style.stroke, track.h), theme.dim)
    track = between(track.x + style.stroke, track.right, track)
    bar = centred(track.x, track, _part(track.w, length), style.px(26))
    pen.fill(bar, theme.pc if pc else theme.npc)
    pen.note("shape", bar)
    if width := min(_part(track.w, cost), track.w - bar.w):
        _cost(pen, style, between(bar.right, bar.right + width, bar))


@part
def _cost(pen: Pen, style: Style, rect: Rect) -> None:
    pen.hatch(rect, style.theme.accent, style.px(10), style.stroke)
    pen.outline(rect, style.theme.accent, style.stroke)


def _draw_more(pen: Pen, style: Style, area: Rect, count: int) -> None:
    box = between(style.margin, area.w - style.margin, area)
    pen.text(style.small, f"+{count} more", box, style.theme.dim)
