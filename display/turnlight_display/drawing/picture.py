"""A TV's picture of the system's state: time bars on a scale, supplies, targets and the card."""

from pygame import Rect

from turnlight_display.drawing import rows as drawn
from turnlight_display.drawing import tokens
from turnlight_display.drawing.columns import Inks
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style, blank
from turnlight_display.drawing.theme import BLACK
from turnlight_display.screen import Screen
from turnlight_rules.summary import Row


def height(style: Style, screen: Screen) -> int:
    """What it needs to be whole."""
    rows = sum(row.pictured for row in screen.roster.rows)
    rows = max(rows, 3) if screen.headline.card else rows
    return rows and rows * style.px(34) + style.px(30) + 2 * style.gap


def strips(style: Style, screen: Screen, room: int) -> list[Strip]:
    """As much of it as the question and the news leave room for."""
    rows = [row for row in screen.roster.rows if row.pictured]
    second, card = max((row.second for row in rows), default=0), screen.headline.card
    room -= 2 * style.gap
    scale = [Strip(style.px(30), _draw_scale, (second,))] if second else []
    room -= style.px(30) * len(scale)
    most = room // style.px(34)
    if not (rows or card) or most < min(max(len(rows), 3 * bool(card)), 4):
        return []
    pitch = min(room // max(min(len(rows), most), 1), style.px(46))
    height = max(pitch * min(len(rows), most), min(room, style.px(200)) if card else 0)
    if len(rows) > most:
        rows[most - 1 :] = [Row(f"+{len(rows) - most + 1} more")]
    return [blank(style.gap), *scale, Strip(height, _draw, (tuple(rows), pitch, card))]


def _track(style: Style, area: Rect) -> Rect:
    return between(area.x + style.margin + style.px(150), area.right - style.margin, area)


def _draw_scale(pen: Pen, style: Style, area: Rect, second: float) -> None:
    track = _track(style, area)
    marks = list(enumerate(drawn.seconds(track, second)))
    for count, x in marks[:: 1 if len(marks) <= 6 else 2]:
        label = Rect(x - style.px(24), area.y, style.px(48), area.h)
        pen.text(
            style.fine,
            f"{count} s" if count else "now",
            label.clamp(area),
            style.theme.dim,
            "centre",
        )


def _draw(pen: Pen, style: Style, area: Rect, rows: tuple[Row, ...], pitch: int, card: str) -> None:
    theme, track = style.theme, _track(style, area)
    if card:
        face = Rect(0, area.y, min(area.h, style.px(200)) * 7 // 10, min(area.h, style.px(200)))
        face.right = track.right
        pen.frame(face, theme.card, theme.card, style.px(12), 0)
        font = style.title if style.title.width(card) <= face.w - style.gap else style.row
        pen.capital(font, card, face.inflate(-style.gap, 0), BLACK)
        track.w -= face.w + style.gap
    if second := max((row.second for row in rows), default=0):
        for x in drawn.seconds(track, second):
            pen.fill(Rect(x, area.y, style.stroke, area.h), theme.rule)
    for at, row in enumerate(rows):
        line = Rect(track.x, area.y + at * pitch, track.w, pitch)
        own = theme.of(row.pc, row.seat) if row.pictured else theme.dim
        name = between(area.x + style.margin, track.x - style.gap, line)
        pen.text(style.strong, row.name, name, own)
        if row.bar is None:
            _particulars(pen, style, line, row)
        else:
            inks = Inks(theme.paper, theme.ink, theme.dim, own, theme.accent)
            drawn.time_bar(pen, style, centred(line.x, line, line.w, pitch * 3 // 4), row, inks)


def _particulars(pen: Pen, style: Style, line: Rect, row: Row) -> None:
    theme, x, gap = style.theme, line.x, style.px(16)
    for supply in row.pips:
        if x + (width := tokens.pips_width(style, supply)) <= line.right:
            tokens.pips(pen, style, between(x, line.right, line), supply, theme.ink, theme.paper)
            x += width + gap
    for text, ink in ((row.note, theme.ink), (row.against and f"→ {row.against}", theme.dim)):
        if text and line.right - x >= min(style.small.width(text), style.px(110)):
            x = pen.text(style.small, text, between(x, line.right, line), ink).right + gap
