"""A sealed choice: the button codes, and who has chosen."""

from math import ceil

from pygame import Rect

from turnlight_display.drawing import roster, tokens
from turnlight_display.drawing.pen import Pen, between
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.fitting import level
from turnlight_display.screen import Legend
from turnlight_rules.summary import Row

Codes = tuple[tuple[str, str], ...]


def _most_columns(style: Style) -> int:
    return 2 if style.narrow else 3


def least_height(style: Style, legend: Legend) -> int:
    lines = ceil(len(legend.codes) / _most_columns(style)) + bool(legend.rows)
    return max(lines * style.px(40), style.row_height + style.line)


def strips(style: Style, legend: Legend, room: int) -> list[Strip]:
    codes, rows = legend.codes, legend.rows
    if not codes:
        return roster.strips(style, rows, 0, room)
    least = style.px(40)
    lines = max(1, room // least - bool(rows))
    wanted = [style.strong.width(label) + least * len(code) + style.gap for code, label in codes]
    columns = min(_most_columns(style), len(codes), style.inner // max(wanted))
    columns = max(columns, ceil(len(codes) / lines))
    lines = ceil(len(codes) / columns)
    height = min((room - least * bool(rows)) // lines, style.px(52))
    widths = level([max(wanted[column::columns]) for column in range(columns)], style.inner)
    result = [
        Strip(height, _draw_codes, (codes[start : start + columns], widths))
        for start in range(0, len(codes), columns)
    ]
    room -= height * lines
    if roster.height(style, rows) <= room:
        return result + roster.strips(style, rows, 0, room)
    # Too many for a row each: names only, with those whom the table waits for first.
    rest = tuple(sorted(rows, key=lambda row: row.mark != "waiting"))
    while rest and room >= least:
        room -= least
        fitted = tokens.share(style, _widths(style, rest), style.inner, 2 * style.gap)
        count = max(1, len(fitted)) if room >= least else len(rest)
        result.append(Strip(least, _draw_names, (rest[:count],)))
        rest = rest[count:]
    return result


def _draw_codes(pen: Pen, style: Style, area: Rect, codes: Codes, widths: tuple[int, ...]) -> None:
    for index, (code, label) in enumerate(codes):
        x = left = style.margin + sum(widths[:index])
        for letter in code:
            x = tokens.letter(pen, style, x, area, letter) + style.stroke
        box = between(x + style.px(6), left + widths[index] - style.px(6), area)
        pen.text(style.strong, label, box, style.theme.ink)


def _widths(style: Style, rows: tuple[Row, ...]) -> list[int]:
    return [style.small.width(row.name) + style.px(38) * bool(row.mark) for row in rows]


def _draw_names(pen: Pen, style: Style, area: Rect, rows: tuple[Row, ...]) -> None:
    gap, x = 2 * style.gap, style.margin
    widths = tokens.share(style, _widths(style, rows), style.inner, gap)
    for row, width in zip(rows, widths, strict=False):
        tokens.mark(pen, style, x, area, row.mark)
        box = between(x + style.px(38) * bool(row.mark), x + width, area)
        pen.text(style.small, row.name, box, style.theme.dim)
        x += width + gap
    if rest := len(rows) - len(widths):
        pen.text(style.strong, f"+{rest}", between(x, area.right, area), style.theme.ink)
