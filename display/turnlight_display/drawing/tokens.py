"""Small things that several parts draw: number badges, button letters, marks, pips and pills."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect

from turnlight_display.drawing import icons
from turnlight_display.drawing.pen import Pen, between, centred, part
from turnlight_display.drawing.style import Style
from turnlight_display.drawing.theme import BLACK, Colour
from turnlight_rules.summary import Mark, Pips, Row

MOST_DOTS = 6


def badge_width(style: Style, numbers: Sequence[int | None]) -> int:
    """The width that suits all these numbers; none if nobody has one."""
    digits = max([len(str(number)) for number in numbers if number is not None], default=0)
    return digits and max(style.px(40), style.strong.width("0" * digits) + style.px(14))


@part
def badge(pen: Pen, style: Style, area: Rect, number: int | None, pc: bool) -> None:
    """A player's number is in a ring, a foe's on a solid square."""
    if number is None:
        return
    theme = style.theme
    rect = centred(area.x, area, area.w, style.px(40))
    if pc:
        pen.frame(rect, theme.pc, theme.paper, rect.h, style.px(2.6))
    else:
        pen.frame(rect, theme.npc, theme.npc, style.px(6), 0)
    pen.text(style.strong, str(number), rect, theme.ink if pc else theme.paper, "centre")


def letter(pen: Pen, style: Style, x: int, area: Rect, name: str, lit: bool = True) -> int:
    """A button's letter on a disc. Gives its right edge."""
    rect = centred(x, area, style.px(36), style.px(36))
    _disc(pen, style, rect, name, lit)
    return rect.right


@part
def _disc(pen: Pen, style: Style, rect: Rect, name: str, lit: bool) -> None:
    theme = style.theme
    colour = theme.keys["ABC".find(name)]
    if lit:
        pen.frame(rect, colour, colour, rect.h, 0)
    else:
        pen.frame(rect, theme.rule, theme.paper, rect.h, style.px(1))
    pen.text(style.strong, name, rect, theme.on_accent if lit else theme.rule, "centre")


def mark(pen: Pen, style: Style, x: int, area: Rect, kind: Mark) -> None:
    if kind:
        theme = style.theme
        colour = {"ready": theme.good, "waiting": theme.dim}.get(kind, theme.accent)
        pen.icon(centred(x, area, style.px(30), style.px(30)), colour, icons.MARKS[kind])


def pips_figure(supply: Pips) -> str:
    return f"{supply.label} {supply.left}/{supply.of}".strip()


def _dotted(supply: Pips) -> bool:
    return 0 <= supply.left <= supply.of and 0 < supply.of <= MOST_DOTS


def pips_width(style: Style, supply: Pips, dot: int) -> int:
    if not _dotted(supply):
        return style.small.width(pips_figure(supply))
    label = style.small.width(supply.label) + style.px(8) if supply.label else 0
    return label + supply.of * (dot + dot // 4) - dot // 4


def pips(
    pen: Pen, style: Style, area: Rect, supply: Pips, dot: int, ink: Colour, paper: Colour
) -> None:
    """Dots, or a figure where dots would be too many or too wide."""
    pen.part(_pips, style, area, (supply, dot, ink, paper), paper == BLACK)


def _pips(
    pen: Pen, style: Style, area: Rect, supply: Pips, dot: int, ink: Colour, paper: Colour
) -> None:
    width = pips_width(style, supply, dot)
    if not _dotted(supply) or width > area.w:
        pen.text(style.small, pips_figure(supply), area, ink)
        return
    pen.text(style.small, supply.label, area, ink)
    colour = style.theme.accent if style.colour else ink
    for index in range(supply.of):
        x = area.x + width - dot - (supply.of - 1 - index) * (dot + dot // 4)
        inside = colour if index < supply.left else paper
        pen.frame(centred(x, area, dot, dot), colour, inside, dot, style.px(2.6))


def share(style: Style, widths: Sequence[int], room: int, gap: int) -> list[int]:
    """Widths for the leading things that fit, leaving room to count the rest as "+2"."""
    for count in range(len(widths), 0, -1):
        rest = len(widths) - count
        spare = room - (style.strong.width(f"+{rest}") + gap if rest else 0)
        spare -= sum(widths[: count - 1]) + gap * (count - 1)
        if spare >= min(widths[count - 1], style.px(190 if count > 1 else 100)):
            return [*widths[: count - 1], min(widths[count - 1], spare)]
    return []


@lru_cache(256)
def _widths(
    style: Style, supplies: tuple[Pips, ...], note: str, tags: tuple[str, ...]
) -> list[int]:
    widths = [pips_width(style, supply, style.px(20)) for supply in supplies]
    if note:
        widths.append(style.small.width(note))
    return widths + [style.small.width(tag) + 2 * style.px(12) for tag in tags]


def extras_width(style: Style, row: Row) -> int:
    if not (row.tags or row.note or row.pips):
        return 0
    widths = _widths(style, row.pips, row.note, row.tags)
    return sum(widths) + style.px(8) * (len(widths) - 1)


@part
def extras(
    pen: Pen, style: Style, area: Rect, supplies: tuple[Pips, ...], note: str, tags: tuple[str, ...]
) -> None:
    """A row's pips, note and tags."""
    theme, gap = style.theme, style.px(8)
    wanted = _widths(style, supplies, note, tags)
    widths = share(style, wanted, area.w, gap)
    first_tag = len(wanted) - len(tags)
    x = area.x
    for index, width in enumerate(widths):
        box = between(x, x + width, area)
        if index < len(supplies):
            pips(pen, style, box, supplies[index], style.px(20), theme.dim, theme.paper)
        elif index < first_tag:
            pen.text(style.small, note, box, theme.dim)
        else:
            pill = centred(x, area, width, style.px(40))
            pen.frame(pill, theme.rule, theme.raised, style.px(16), style.stroke)
            inside = pill.inflate(-2 * style.px(12), -2 * style.stroke - 2)
            pen.text(style.small, tags[index - first_tag], inside, theme.ink)
        x += width + gap
    if rest := len(wanted) - len(widths):
        pen.text(style.strong, f"+{rest}", between(x, area.right, area), theme.ink)
