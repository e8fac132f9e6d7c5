"""A mob's members, under its row: a line each, or else chips with a gauge of three steps."""

from collections.abc import Sequence
from math import ceil

from pygame import Rect

from turnlight_display.drawing import icons, tokens
from turnlight_display.drawing.columns import Inks
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Style
from turnlight_rules.summary import Row

_STEPS = {"fresh": 3, "hurt": 2, "failing": 1}


def draw(
    pen: Pen, style: Style, line: Rect, members: Sequence[Row], lines: int, inks: Inks
) -> None:
    """`line` is the first of the `lines`."""
    if lines < len(members):
        return _chips(pen, style, line, members, lines, inks)
    whole = all(_wording(style, one, line.w, True)[2] >= _tags_width(style, one) for one in members)
    for at, one in enumerate(members):
        _line(pen, style, line.move(0, at * line.h), one, inks, whole)
    return None


def _tags_width(style: Style, one: Row) -> int:
    return 0 if one.out else tokens.tags_width(style, one.tags)


def _wording(style: Style, one: Row, width: int, whole: bool) -> tuple[str, str, int]:
    """Its name, `whole` or short, its health, and the room for tags, to which "fresh" yields."""
    tags = _tags_width(style, one)
    name = (one.name if whole else one.short) + (":" if tags else "")
    for health in (one.health, "" if one.health == "fresh" else one.health):
        room = width - style.small.width(name) - style.gap - style.small.width(health)
        room -= style.gap if health and tags else 0
        if room >= tags:
            break
    return name, health, room


def shows_tags(style: Style, one: Row, width: int) -> bool:
    return _wording(style, one, width, False)[2] >= _tags_width(style, one)


def _line(pen: Pen, style: Style, line: Rect, one: Row, inks: Inks, whole: bool) -> None:
    ink, side = inks.dim if one.out else inks.ink, style.px(22)
    if one.mark == "active":
        pen.icon(centred(line.x - side - style.gap, line, side, side), ink, icons.POINTER)
    name, health, room = _wording(style, one, line.w, whole)
    drawn = pen.text(style.small, name, line, ink)
    left = drawn.right + style.gap
    box = between(left, line.right, line)
    pen.text(style.small, health, box, inks.dim if health == "fresh" else ink, "right")
    if one.out:
        tokens.strike(pen, style, drawn, ink)
    else:
        tokens.tags(pen, style, between(left, left + room, line), one.tags, inks.tag)


def _chip_width(style: Style, members: Sequence[Row]) -> int:
    return max(style.strong.width(one.short) for one in members) + style.px(32)


def chip_lines(style: Style, members: Sequence[Row], width: int) -> int:
    return ceil(len(members) / max(1, width // _chip_width(style, members)))


def _chips(
    pen: Pen, style: Style, line: Rect, members: Sequence[Row], lines: int, inks: Inks
) -> None:
    """Of too many, the page with the one who is up, and a count of the rest."""
    width = _chip_width(style, members)
    across = max(1, line.w // width)
    count = len(members) if across * lines >= len(members) else max(1, across * lines - 1)
    up = next((at for at, one in enumerate(members) if one.mark == "active"), 0)
    first = min(up - up % count, len(members) - count)
    cells = (
        Rect(line.x + at % across * width, line.y + at // across * line.h, width, line.h)
        for at in range(across * lines)
    )
    for one, cell in zip(members[first : first + count], cells, strict=False):
        _chip(pen, style, between(cell.x, cell.right - style.px(8), cell), one, inks)
    if (rest := len(members) - count) and (last := next(cells, None)):
        pen.text(
            style.strong, f"+{rest}", between(last.x, line.right + style.px(6), last), inks.ink
        )


def _chip(pen: Pen, style: Style, chip: Rect, one: Row, inks: Inks) -> None:
    ink, gauge = inks.dim if one.out else inks.ink, style.px(9)
    if one.mark == "active":
        pen.frame(chip, ink, ink, style.px(5), 0)
        ink = inks.paper
    box = between(chip.x + style.px(2), chip.right - gauge - style.px(6), chip)
    pen.capital(style.strong, one.short, box, ink)
    if one.out:
        return tokens.strike(pen, style, chip, ink)
    for step in range(_STEPS.get(one.health, 2) if one.fill is None else ceil(3 * one.fill)):
        y = chip.centery + style.px(5) - step * style.px(8)
        pen.fill(Rect(box.right + style.px(3), y, gauge, style.px(6)), ink)
    return None
