"""A TV's account of the fight: the latest results with their arithmetic, and what went before."""

from collections.abc import Sequence

from pygame import Rect

from turnlight_display.drawing import news, picture
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style, blank, total
from turnlight_display.drawing.theme import Colour
from turnlight_display.screen import Screen, Told


def latest(style: Style, screen: Screen, width: int, room: int) -> tuple[list[Strip], list[Told]]:
    """As much of the news as fits, from its end; and the lines that are left for the side.

    Results have the first claim, and then arithmetic, the last roll's first.
    """
    before = [told for told in screen.account if told.kind == "earlier"]
    fresh = [told for told in screen.account if told.kind != "earlier"]
    room -= news.height(style, 0) + style.gap
    large = sum(told.kind == "result" for told in fresh) <= 4
    shown: dict[int, list[Strip]] = {}
    for kind in ("result", "sum"):
        if kind == "sum":  # Beyond a few lines, it leaves the system's picture its room.
            room = max(room - picture.height(style, screen), min(room, 3 * style.px(28)))
        for at in reversed([at for at, told in enumerate(fresh) if told.kind == kind]):
            strips = _latest(style, fresh[at], width, large)
            if total(strips) > room:
                break
            shown[at], room = strips, room - total(strips)
    rest = [told for at, told in enumerate(fresh) if at not in shown and told.kind == "result"]
    strips = [strip for at in sorted(shown) for strip in shown[at]]
    rule = Strip(news.height(style, 0), news.draw_rule)
    return [rule, *strips, blank(style.gap)] if strips else [], before + rest


def _latest(style: Style, told: Told, width: int, large: bool) -> list[Strip]:
    if told.kind == "result" and large:
        return [blank(style.px(6)), *news.large(style, told.text, width)]
    font, ink, pitch = style.strong, style.theme.ink, style.line
    if told.kind == "sum":
        font, ink, pitch = style.fine, style.theme.dim, style.px(28)
    lines = news.hanging(style, font, told.text, width - 2 * style.margin)
    return [Strip(pitch, _draw_latest, (font, line, ink)) for line in lines]


def _draw_latest(
    pen: Pen, style: Style, area: Rect, font: Lettering, line: str, ink: Colour
) -> None:
    news.draw_line(pen, style, area.inflate(-2 * style.margin, 0), font, line, ink)


def strips(style: Style, story: Sequence[Told], width: int, room: int) -> list[Strip]:
    """The newest at the foot. Results that are still news are bright, and close up to fit."""
    room -= style.gap
    unread = sum(told.kind == "result" for told in story)
    for air in (style.px(8), 0):
        shown: list[Strip] = []
        for told in reversed(story):
            strip = _strip(style, told, width, air)
            if total(shown) + strip.height > room:
                break
            shown.append(strip)
        if len(shown) >= unread:
            break
    else:
        sign = Told(news.EARLIER.format(unread - len(shown) + 1))
        shown[-1:] = [_strip(style, sign, width, 0)]
    return [Strip(room - total(shown), _draw_edge), *reversed(shown), Strip(style.gap, _draw_edge)]


def _strip(style: Style, told: Told, width: int, air: int) -> Strip:
    lines = news.hanging(style, style.fine, told.text, width - 2 * style.margin)
    return Strip(style.px(26) * len(lines) + air, _draw, (tuple(lines), told))


def _draw_edge(pen: Pen, style: Style, area: Rect) -> None:
    pen.fill(Rect(area.x, area.y, style.stroke, area.h), style.theme.raised)


def _draw(pen: Pen, style: Style, area: Rect, lines: tuple[str, ...], told: Told) -> None:
    theme, box = style.theme, area.inflate(-2 * style.margin, 0)
    box = centred(box.x, box, box.w, style.px(26) * len(lines))
    _draw_edge(pen, style, area)
    if told.chapter and len(lines) == 1:
        left = pen.text(style.fine, lines[0], box, theme.accent).right + style.gap
        pen.fill(centred(left, box, between(left, box.right, box).w, style.stroke), theme.raised)
    else:
        ink, box.h = theme.ink if told.kind == "result" else theme.dim, style.px(26)
        for at, line in enumerate(lines):
            news.draw_line(pen, style, box.move(0, at * box.h), style.fine, line, ink)
