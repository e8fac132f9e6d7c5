"""Small text under the question: what just happened, a tip, and tags that the order left out."""

import re
from collections.abc import Sequence

from pygame import Rect

from turnlight_display.drawing import icons, tokens
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.roster import Untold
from turnlight_display.drawing.style import Strip, Style, blank, total
from turnlight_display.drawing.theme import Colour
from turnlight_display.fitting import tidy

_DOT, _INDENT = " · ", "\t"
EARLIER = "+{} earlier in MENU › Log"


def height(style: Style, lines: int) -> int:
    return style.px(6) + lines * style.line


def strips(style: Style, results: Sequence[str], width: int, room: int) -> list[Strip]:
    most = (room - height(style, 0)) // style.line
    if not results or most < 1:
        return []
    rule = Strip(height(style, 0), draw_rule)
    inner = width - 2 * style.margin
    # In large type only a result's first line would tell where it begins.
    if len(results) == 1 or all(style.row.width(_what_and_why(r)[0]) <= inner for r in results[:5]):
        strips = [rule, *(strip for result in results for strip in large(style, result, width))]
        if total(strips) <= min(room, height(style, 5)):
            return strips
    lines = _lines(style, results, inner, most)
    return [rule, *(Strip(style.line, _draw, (style.small, line)) for line in lines)]


def _what_and_why(text: str) -> tuple[str, str]:
    """Brackets in the middle of a sentence are no place to break it."""
    found = re.fullmatch(r"([^(]+) (\([^)]*\)(?:[:;].*)?)", text)
    return (found[1], found[2]) if found else (text, "")


def large(style: Style, result: str, width: int) -> list[Strip]:
    """What happened in large type, and under it the brackets that say why."""
    width -= 2 * style.margin
    what, why = (result, "") if style.row.width(result) <= width else _what_and_why(result)
    return [
        *(Strip(style.slot, _draw, (style.row, line)) for line in style.row.wrap(what, width, 99)),
        *(
            Strip(style.line, _draw, (style.small, line))
            for line in style.small.wrap(why, width, 99)
        ),
    ]


def _lines(style: Style, results: Sequence[str], width: int, most: int) -> Sequence[str]:
    """As many of the latest as fit, after a count of the rest.

    Each has its own lines, unless running them together shows all of them, or two more.
    """
    skipped, together = _together(style.small, results, width, most)
    for left_out in (skipped, skipped + 1) if skipped else (0,):
        apart = [EARLIER.format(left_out)] if left_out else []
        for result in results[left_out:]:
            apart += hanging(style, style.small, result, width)
        if len(apart) <= most and left_out < len(results):
            return apart
    return together


def _together(
    font: Lettering, results: Sequence[str], width: int, most: int
) -> tuple[int, list[str]]:
    """How many must be left out, and the lines. With little room the count is shorter."""
    for skipped in range(max(0, len(results) - 3 * most), len(results)):
        text, lines = _DOT.join(results[skipped:]), []
        if skipped and most > 2:
            lines = [EARLIER.format(skipped)]
        elif skipped:
            text = f"+{skipped}{' in MENU › Log' if most == 2 else ' earlier'}{_DOT}{text}"
        lines += font.wrap(text, width, most - len(lines), prose=True)
        if " ".join(lines).endswith(tidy(text)):
            break
    return skipped, lines


def hanging(style: Style, font: Lettering, text: str, width: int) -> Sequence[str]:
    """With its later lines indented. It breaks, if it can, between what happened and why."""
    what, why = _what_and_why(text)
    if font.width(text) <= width:
        return (text,)
    first = what if why and font.width(what) <= width else font.wrap(text, width, 2)[0]
    rest = font.wrap(tidy(text)[len(tidy(first)) :], width - style.px(24), 99)
    return first, *(_INDENT + line for line in rest)


def draw_rule(pen: Pen, style: Style, area: Rect) -> None:
    rule = Rect(area.x + style.margin, area.y + 1, area.w - 2 * style.margin, style.stroke)
    pen.fill(rule, style.theme.rule)


def _draw(pen: Pen, style: Style, area: Rect, font: Lettering, line: str) -> None:
    draw_line(pen, style, area.inflate(-2 * style.margin, 0), font, line, style.theme.ink)


def draw_line(pen: Pen, style: Style, box: Rect, font: Lettering, line: str, ink: Colour) -> None:
    """One of those that `hanging` gave."""
    box = between(box.x + style.px(24), box.right, box) if line.startswith(_INDENT) else box
    pen.text(font, line, box, ink)


def tip(style: Style, text: str, width: int, most: int) -> list[Strip]:
    if not (text and most):
        return []
    lines = style.small.wrap(text, width - 2 * style.margin - style.px(16), most, prose=True)
    return [Strip(style.px(16) + style.line * len(lines), _draw_tip, (lines,))]


def _draw_tip(pen: Pen, style: Style, area: Rect, lines: tuple[str, ...]) -> None:
    theme = style.theme
    box = area.inflate(-2 * style.margin + style.px(8), -2 * style.px(4))
    pen.frame(box, theme.good, theme.good, style.px(10), 0)
    inside = area.inflate(-2 * style.margin - style.px(16), -style.px(16))
    pen.lines(style.small, lines, inside, theme.on_accent)


def next_up(style: Style, name: str, room: int) -> list[Strip]:
    """In words what the order marks with a sign."""
    return [Strip(style.px(48), _draw_next, (name,))] if name and room >= style.px(56) else []


def _draw_next(pen: Pen, style: Style, area: Rect, name: str) -> None:
    theme, side = style.theme, style.px(28)
    line = Rect(
        area.x + style.margin, area.bottom - style.slot, area.w - 2 * style.margin, style.slot
    )
    pen.icon(centred(line.x, line, side, side), theme.dim, icons.NEXT)
    box = between(line.x + side + style.gap, line.right, line)
    pen.text(style.row, f"Next: {name}", box, theme.dim)


def untold(style: Style, notes: Untold, width: int, room: int) -> list[Strip]:
    most = (room - style.px(8)) // style.line
    if not notes or most < 1:
        return []
    if len(notes) > most:
        notes = [*notes[: most - 1], (f"+{len(notes) - most + 1} more with tags", ())]
    return [blank(style.px(4)), *(Strip(style.line, _draw_note, note) for note in notes)]


def _draw_note(pen: Pen, style: Style, area: Rect, name: str, tags: tuple[str, ...]) -> None:
    line = area.inflate(-2 * style.margin, 0)
    room = between(line.x, line.x + line.w * 3 // 5 if tags else line.right, line)
    left = (
        pen.text(style.strong, f"{name}:" if tags else name, room, style.theme.ink).right
        + style.gap
    )
    tokens.tags(pen, style, between(left, line.right, line), tags, style.theme.accent)
