"""A list with a cursor. It turns by pages, so a click of the knob redraws only two rows."""

from pygame import Rect

from turnlight_display.drawing import icons, tokens
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.screen import Item, Picker


def strips(style: Style, picker: Picker, room: int) -> list[Strip]:
    total = len(picker.items)
    if not total:
        return []
    least = style.px(46)
    scrolls = total * least > room
    room -= style.line * scrolls
    count = min(total, max(1, room // least))
    height = min(room // count, style.row_height + style.px(6))
    cursor = max(0, min(picker.cursor, total - 1))
    first = min(cursor - cursor % count, total - count)
    page = picker.items[first : first + count]
    badge = tokens.badge_width(style, [item.number for item in page])
    result = [
        Strip(height, _draw_item, (item, index == cursor, badge))
        for index, item in enumerate(page, first)
    ]
    if scrolls:
        result.append(Strip(style.line, _draw_hint, (first, total - first - count)))
    return result


def _draw_item(pen: Pen, style: Style, area: Rect, item: Item, chosen: bool, badge: int) -> None:
    theme, gap = style.theme, style.gap
    ink, dim, paper = theme.ink, theme.dim, theme.paper
    area = area.inflate(0, -2)
    if chosen:
        ink, dim, paper = theme.on_accent, theme.on_accent, theme.accent
        pen.frame(area.inflate(-2 * style.px(6), 0), paper, paper, style.px(10), 0)
    x, right = style.margin + style.px(4), area.w - style.margin - style.px(4)
    if item.checked is not None:
        box = centred(x, area, style.px(34), style.px(34))
        pen.frame(box, ink, paper, style.px(6), style.px(3))
        if item.checked:
            pen.icon(box.inflate(-style.px(12), -style.px(12)), ink, icons.TICK)
        x = box.right + gap
    if badge:
        if chosen and item.number is not None:  # A rim, or the badge would melt into the cursor.
            rim = centred(x, area, badge, style.px(40)).inflate(2 * style.stroke, 2 * style.stroke)
            pen.fill(rim, theme.paper, rim.h if item.pc else style.px(8))
        tokens.badge(pen, style, between(x, x + badge, area), item.number, item.pc)
        x += badge + gap
    if item.blocked:
        cross = centred(x, area, style.px(26), style.px(26))
        pen.icon(cross, ink if chosen else theme.bad, icons.CROSS)
        x = cross.right + style.px(8)
    if item.detail:
        room = max(right - x - style.row.width(item.label) - 2 * gap, (right - x) // 3)
        box = between(right - room, right, area)
        right = pen.text(style.small, item.detail, box, dim, "right").x - 2 * gap
    pen.text(style.row, item.label, between(x, right, area), dim if item.blocked else ink)


def _draw_hint(pen: Pen, style: Style, area: Rect, above: int, below: int) -> None:
    x, size = style.margin + style.px(4), style.px(22)
    for icon, count in ((icons.UP, above), (icons.DOWN, below)):
        if count:
            pen.icon(centred(x, area, size, size), style.theme.dim, icon)
            box = between(x + size + style.px(8), area.right, area)
            x = pen.text(style.small, f"{count} more", box, style.theme.dim).right + 2 * style.gap
