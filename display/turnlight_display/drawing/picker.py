"""A list with a cursor. It turns by pages, so a click of the knob redraws only two rows."""

from pygame import Rect

from turnlight_display.drawing import icons, tokens
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style, blank
from turnlight_display.screen import Item, Picker
from turnlight_rules.summary import badge

Span = tuple[int, int]  # Of the scroll bar's thumb, from the top of one row.


def least_height(style: Style, picker: Picker) -> int:
    return min(len(picker.items), 3) * style.px(40) + style.px(8 if style.tv else 3)


def strips(style: Style, picker: Picker, room: int) -> list[Strip]:
    total = len(picker.items)
    if not total:
        return []
    above = style.px(8 if style.tv else 3)  # Or the cursor would melt into the header.
    room -= above
    count = min(total, max(1, room // style.px(46 if style.tv else 40)))
    height = min(room // count, style.px(54 if style.tv else 44))
    cursor = max(0, min(picker.cursor, total - 1))
    first = min(cursor - cursor % count, total - count)
    page = picker.items[first : first + count]
    badges = tokens.badge_width(style, map(_badge, page))
    length = max(height * count * count // total, style.px(16))
    top = (height * count - length) * first // max(total - count, 1)
    return [blank(above)] + [
        Strip(
            height,
            _draw,
            (
                item,
                first + at == cursor,
                badges,
                (top - at * height, length) if count < total else None,
            ),
        )
        for at, item in enumerate(page)
    ]


def _badge(item: Item) -> str:
    return "" if item.number is None else badge(item.label, item.number)


def _draw(
    pen: Pen, style: Style, area: Rect, item: Item, chosen: bool, badges: int, thumb: Span | None
) -> None:
    theme, gap = style.theme, style.px(8)
    ink, dim, paper = theme.ink, theme.dim, theme.paper
    if thumb:
        area = _scroll_bar(pen, style, area, thumb)
    if chosen:
        ink, dim, paper = theme.on_accent, theme.on_accent, theme.accent
        pen.frame(area.inflate(-2 * style.px(4), 0), paper, paper, style.px(8), 0)
    x, right = area.x + style.margin + style.stroke, area.right - style.margin - style.stroke
    if item.checked is not None:
        box = centred(x, area, style.px(30), style.px(30))
        pen.frame(box, ink, paper, style.px(6), style.px(3))
        if item.checked:
            pen.icon(box.inflate(-style.px(10), -style.px(10)), ink, icons.TICK)
        x = box.right + gap
    if label := _badge(item):
        colour = ink if chosen else theme.of(item.pc, None)
        tokens.badge(pen, style, between(x, x + badges, area), label, item.pc, colour, paper)
    x += badges and badges + gap
    if item.blocked:
        cross = centred(x, area, style.px(24), style.px(24))
        pen.icon(cross, ink if chosen else theme.bad, icons.CROSS)
        x = cross.right + gap
    font, wanted = style.row, style.small.width(item.detail)
    if font.width(item.label) + (wanted and wanted + 2 * gap) > right - x:
        font = style.strong
    if item.detail:
        room = max(right - x - font.width(item.label) - 2 * gap, (right - x) // 3)
        box = between(right - room, right, area)
        right = pen.text(style.small, item.detail, box, dim, "right").x - 2 * gap
    pen.text(font, item.label, between(x, right, area), dim if item.blocked else ink)


def _scroll_bar(pen: Pen, style: Style, area: Rect, thumb: Span) -> Rect:
    """This row's piece of it. Gives what is left of the row."""
    width = style.px(10)
    track = Rect(area.right - width - style.px(4), area.y, width, area.h)
    pen.fill(track.inflate(style.stroke - width, 0), style.theme.rule)
    if piece := Rect(track.x, area.y + thumb[0], width, thumb[1]).clip(track):
        pen.fill(piece, style.theme.dim)
    pen.note("shape", track)
    return between(area.x, track.x, area)
