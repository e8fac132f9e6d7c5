"""A number being dialled."""

from pygame import Rect

from turnlight_display.drawing import icons
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.screen import Dial


def least_height(style: Style, dial: Dial) -> int:
    return style.px(72) + style.line * bool(dial.caption)


def strips(style: Style, dial: Dial, width: int, room: int, large: bool) -> list[Strip]:
    most = min(3, (room - style.px(72)) // style.line)
    lines = style.small.wrap(dial.caption, width - 2 * style.margin, most) if most > 0 else ()
    room -= style.line * len(lines)
    height = style.px(150 if style.tv else 136)
    height = height if large and room >= height else min(room, style.px(80))
    captions = (Strip(style.line, _draw_caption, (line,)) for line in lines)
    return [Strip(height, draw_value, (dial.value,)), *captions]


def signs(style: Style, area: Rect) -> dict[int, Rect]:
    """They stay put as the number grows."""
    side, reach = style.px(60 if style.tv else 48), style.px(220 if style.tv else 180)
    return {
        way: centred(area.centerx + way * reach - side // 2, area, side, side) for way in (-1, 1)
    }


def draw_value(pen: Pen, style: Style, area: Rect, value: str) -> None:
    theme, rings = style.theme, signs(style, area)
    box = between(rings[-1].right + style.gap, rings[1].x - style.gap, area)
    fonts = (style.huge, style.title)
    font = next((f for f in fonts if f.width(value) <= box.w and f.cap * 1.25 <= area.h), style.row)
    pen.capital(font, value, box, theme.accent)
    for icon, ring in zip((icons.MINUS, icons.PLUS), rings.values(), strict=True):
        pen.frame(ring, theme.dim, theme.paper, ring.w, style.px(3))
        pen.icon(ring.inflate(-ring.w // 2, -ring.w // 2), theme.dim, icon)


def _draw_caption(pen: Pen, style: Style, area: Rect, line: str) -> None:
    pen.text(style.small, line, area.inflate(-2 * style.margin, 0), style.theme.ink, "centre")
