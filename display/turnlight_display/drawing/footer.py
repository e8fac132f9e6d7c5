"""The bottom of the screen: what just happened, and what the buttons do."""

from pygame import Rect

from turnlight_display.drawing import tokens
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.fitting import level
from turnlight_display.screen import Labels


def news(style: Style, text: str, most: int) -> list[Strip]:
    if not text:
        return []
    lines = style.small.wrap(text, style.inner, most, prose=True)
    return [Strip(style.px(6) + style.line * len(lines), _draw_news, (lines,))]


def _draw_news(pen: Pen, style: Style, area: Rect, lines: tuple[str, ...]) -> None:
    pen.fill(Rect(0, area.y, area.w, style.stroke), style.theme.rule)
    box = Rect(style.margin, area.y + style.px(4), style.inner, style.line * len(lines))
    pen.lines(style.small, lines, box, style.theme.ink)


def buttons(style: Style, labels: Labels) -> list[Strip]:
    if not any(labels):
        return []
    keys = tuple(zip(("A", "B", "C", ""), labels, strict=True))
    groups = (keys[:2], keys[2:]) if style.narrow else (keys,)
    return [_button_row(style, group) for group in groups]


def _trim(style: Style, letter: str) -> int:
    """The part of a button's width that its label can't use."""
    return style.px(69 if letter else 28)


def _button_row(style: Style, keys: tuple[tuple[str, str], ...]) -> Strip:
    """Equal buttons if the labels allow; then unequal ones; then two lines."""
    room = style.width - 2 * style.px(3)
    even = room // len(keys)
    for font in (style.row, style.strong):
        wanted = [font.width(label) + _trim(style, letter) for letter, label in keys]
        if max(wanted) <= even:
            return Strip(style.px(58), _draw_buttons, (keys, font, (even,) * len(keys), 1))
    lines = 1 if sum(wanted) <= room else 2
    if lines == 2:
        wanted = [_folded(font, label) + _trim(style, letter) for letter, label in keys]
    widths = level(wanted, room)
    return Strip(style.px(58 if lines == 1 else 86), _draw_buttons, (keys, font, widths, lines))


def _folded(font: Lettering, label: str) -> int:
    """The least width at which a label fits on two lines."""
    words = label.split()
    halves = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words) + 1))
    return min(max(font.width(first), font.width(second)) for first, second in halves)


def _draw_buttons(
    pen: Pen,
    style: Style,
    area: Rect,
    keys: tuple[tuple[str, str], ...],
    font: Lettering,
    widths: tuple[int, ...],
    lines: int,
) -> None:
    theme, edge = style.theme, style.px(3)
    x = edge
    for (letter, label), width in zip(keys, widths, strict=True):
        rect = Rect(x + edge, area.y + 1, width - 2 * edge, area.h - style.px(4) - 1)
        x += width
        room = width - _trim(style, letter)
        text = font.wrap(label, room, lines)
        inside = rect.inflate(0, -2 * edge)
        if not label:
            pen.frame(rect, theme.rule, theme.paper, style.px(12), 1)
        elif letter:
            pen.frame(rect, theme.rule, theme.raised, style.px(12), style.px(2.6))
        else:
            pen.frame(rect, theme.keys[3], theme.keys[3], style.px(12), 0)
            box = centred(rect.centerx - room // 2, inside, room, inside.h)
            pen.lines(font, text, box, theme.on_accent, "centre")
        if letter:
            left = tokens.letter(pen, style, rect.x + style.px(8), rect, letter, bool(label))
            left += style.px(8)
            pen.lines(font, text, between(left, left + room, inside), theme.ink)
