"""Divides a screen into columns. The order has its own, so no question can move or hide it."""

from pygame import Rect

from turnlight_display.drawing import buttons, header, history, news, roster, stage
from turnlight_display.drawing.style import Strip, Style, Tile, blank, total
from turnlight_display.drawing.theme import Colour
from turnlight_display.screen import PANEL_ROWS, Roster, Screen
from turnlight_rules.folding import fold


def tiles(style: Style, screen: Screen) -> list[Tile]:
    """They cover the panel."""
    return _tv(style, screen) if style.tv else _panel(style, screen)


def _panel(style: Style, screen: Screen) -> list[Tile]:
    area, theme = Rect(0, 0, style.width, style.height), style.theme
    roomy = style.scale >= 1 and not style.upright
    order = screen.shown_order(style.height // style.slot if roomy else PANEL_ROWS)
    placed: list[Tile] = []
    untold: roster.Untold = []
    if order.rows:
        columns, area = _split(style, area, order)
        for column, part in columns:
            strips, left_out = roster.strips(style, part, column.w, column.h)
            placed += _stack(strips, column, theme.panel)
            untold += left_out
    top = header.strips(style, screen, area.w, with_next=order != screen.roster and not order.rows)
    keys = buttons.strips(style, screen.buttons, area.w)
    middle = stage.strips(style, screen, untold, area.w, area.h - total(top + keys))
    return placed + _stack(top + middle + keys, area, theme.paper)


def _split(style: Style, area: Rect, order: Roster) -> tuple[list[tuple[Rect, Roster]], Rect]:
    """The order's columns, each with its rows, and the area that is left."""
    if not style.upright:
        left, right = _cut(area, min(area.w * 2 // 5, max(area.w - style.px(528), style.px(240))))
        return [(left, order)], right
    height = max(style.slot * PANEL_ROWS // 2, (area.h - style.px(480)) // style.slot * style.slot)
    top, rest = Rect(0, 0, area.w, height), Rect(0, height, area.w, area.h - height)
    count = len(order.rows) + bool(order.more)
    if count * style.slot <= height:
        return [(top, order)], rest
    half = -(-count // 2)
    parts = Roster(order.rows[:half]), Roster(order.rows[half:], order.more)
    return list(zip(_cut(top, top.w // 2), parts, strict=True)), rest


def _tv(style: Style, screen: Screen) -> list[Tile]:
    area, theme = Rect(0, 0, style.width, style.height), style.theme
    placed: list[Tile] = []
    untold: roster.Untold = []
    if screen.roster.rows:
        column, area = _cut(area, area.w * 31 // 100)
        rows, more = fold(screen.roster.rows, screen.roster.more, column.h // style.slot)
        strips, untold = roster.strips(style, Roster(tuple(rows), more), column.w, column.h)
        placed = _stack(strips, column, theme.panel)
    top = header.strips(style, screen, area.w, with_next=False)
    keys = buttons.strips(style, screen.buttons, area.w)
    height = area.h - total(top + keys)
    middle = Rect(area.x, total(top), area.w, height)
    placed += _stack(top, Rect(area.x, 0, area.w, middle.y), theme.paper)
    placed += _stack(keys, Rect(area.x, middle.bottom, area.w, total(keys)), theme.paper)
    if not screen.roster.rows:
        centre, side = _cut(middle, area.w * 2 // 3)  # Or a list's details would stray far off.
        strips = stage.strips(style, screen, [], centre.w, height)
        return placed + _stack(strips, centre, theme.paper) + _stack([], side, theme.paper)
    centre, side = _cut(middle, area.w * 57 // 100)
    asked = stage.asking(style, screen, centre.w, height, news.height(style, 4), large=True)
    latest, earlier = history.latest(style, screen, centre.w, height - total(asked))
    strips = stage.joined(style, screen, asked, untold, latest, centre.w, height)
    placed += _stack(strips, centre, theme.paper)
    return placed + _stack(history.strips(style, earlier, side.w, height), side, theme.paper)


def _cut(area: Rect, width: int) -> tuple[Rect, Rect]:
    """Left and right. They meet between two bytes of a packed picture."""
    width -= width % 8
    return Rect(area.x, area.y, width, area.h), Rect(area.x + width, area.y, area.w - width, area.h)


def _stack(strips: list[Strip], area: Rect, paper: Colour) -> list[Tile]:
    placed, y = [], area.y
    for strip in (*strips, blank(area.h - total(strips))):
        if strip.height > 0:
            placed.append(Tile(area.x, y, area.w, paper, strip))
            y += strip.height
    return placed
