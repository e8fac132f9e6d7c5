"""A sealed choice's button codes. The order shows who has chosen."""

from math import ceil

from pygame import Rect

from turnlight_display.drawing import tokens
from turnlight_display.drawing.pen import Pen, between
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.fitting import level
from turnlight_display.screen import Legend

Codes = tuple[tuple[str, str], ...]


def _columns(style: Style, width: int) -> int:
    return 3 if width >= style.px(700) else 2


def least_height(style: Style, legend: Legend, width: int) -> int:
    return ceil(len(legend.codes) / _columns(style, width)) * style.px(35)


def strips(style: Style, legend: Legend, width: int, room: int) -> list[Strip]:
    codes, columns = legend.codes, _columns(style, width)
    if not codes:
        return []
    lines = ceil(len(codes) / columns)
    height = min(room // lines, style.px(56 if style.tv else 44))
    # Down the first column, then the next, so that the codes that begin alike stand together.
    parts = [codes[start : start + lines] for start in range(0, len(codes), lines)]
    wanted = [
        max(style.strong.width(label) + (style.px(32) + 1) * len(code) for code, label in part)
        for part in parts
    ]
    widths = level([want + style.px(6) + style.px(4) for want in wanted], width - 2 * style.margin)
    return [Strip(height, _draw, (codes[line::lines], widths)) for line in range(lines)]


def _draw(pen: Pen, style: Style, area: Rect, codes: Codes, widths: tuple[int, ...]) -> None:
    for index, (code, label) in enumerate(codes):
        x = left = area.x + style.margin + sum(widths[:index])
        for letter in code:
            x = tokens.letter(pen, style, x, area, letter) + 1
        box = between(x + style.px(6), left + widths[index] - style.px(4), area)
        pen.text(style.strong, label, box, style.theme.ink)
