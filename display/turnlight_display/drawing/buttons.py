"""What the buttons do. Their height never changes, and A, whose label says most, has the room."""

from pygame import Rect

from turnlight_display.drawing import tokens
from turnlight_display.drawing.pen import Pen, between
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.fitting import level
from turnlight_display.screen import Labels

Keys = tuple[tuple[str, str], ...]  # Each one's letter (none for DONE) and label.


def strips(style: Style, labels: Labels, width: int) -> list[Strip]:
    if not any(labels):
        return []
    keys = tuple(zip(("A", "B", "C", ""), labels, strict=True))
    if width >= style.px(1000):
        return [_row(style, keys, (46, 18, 18, 18), width, style.px(78))]
    return [
        _row(style, keys[:1], (100,), width, style.px(48)),
        _row(style, keys[1:], (37, 35, 28), width, style.px(44)),
    ]


def _edge(style: Style) -> int:
    return style.px(5 if style.tv else 2)


def _trim(style: Style, letter: str) -> int:
    """The part of a button's width that its label can't use."""
    return 2 * _edge(style) + style.px(52 if letter else 16) + style.px(10) * style.tv


def _row(style: Style, keys: Keys, shares: tuple[int, ...], width: int, height: int) -> Strip:
    """The buttons keep their widths while the labels allow."""
    room = width - 2 * style.px(4)
    widths = tuple(room * share // 100 for share in shares)
    wanted = [style.strong.width(label) + _trim(style, letter) for letter, label in keys]
    if any(want > have for want, have in zip(wanted, widths, strict=True)):
        widths = level(wanted, room)
    return Strip(height, _draw, (keys, widths))


def _draw(pen: Pen, style: Style, area: Rect, keys: Keys, widths: tuple[int, ...]) -> None:
    theme, edge, radius = style.theme, _edge(style), style.px(10)
    x = area.x + style.px(4)
    for (letter, label), width in zip(keys, widths, strict=True):
        rect = Rect(x, area.y, width, area.h).inflate(-2 * edge, -2 * edge)
        x += width
        room = width - _trim(style, letter)
        large = (letter == "A" or style.tv) and style.row.width(label) <= room
        font = style.row if large else style.strong
        inside = rect.inflate(0, -2 * style.stroke)
        if not label:
            pen.frame(rect, theme.rule, theme.paper, radius, 1)
        elif letter:
            pen.frame(rect, theme.rule, theme.raised, radius, style.stroke)
        else:
            pen.frame(rect, theme.keys[3], theme.keys[3], radius, 0)
            pen.text(font, label, inside.inflate(room - inside.w, 0), theme.on_accent, "centre")
        if letter:
            left = rect.x + style.px(14 if style.tv else 6)
            left = tokens.letter(pen, style, left, rect, letter, bool(label)) + style.px(8)
            pen.text(font, label, between(left, left + room, inside), theme.ink)
