"""Small things that several parts draw: badges, button letters, pips and tags."""

from collections.abc import Iterable, Sequence

from pygame import Rect

from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Style
from turnlight_display.drawing.theme import Colour
from turnlight_rules.summary import Pips


def badge_width(style: Style, labels: Iterable[str]) -> int:
    """The width that suits all of these; none if there are none."""
    length = max(map(len, labels), default=0)
    return length and max(style.px(34), style.strong.width("0" * length) + style.px(8))


def badge(
    pen: Pen, style: Style, area: Rect, label: str, pc: bool, colour: Colour, paper: Colour
) -> None:
    """A player's is a ring, a foe's a solid square."""
    rect = centred(area.x, area, area.w, min(area.h - 2, style.px(34)))
    if pc:
        pen.frame(rect, colour, paper, rect.h, style.px(2.6))
    else:
        pen.frame(rect, colour, colour, style.px(5), 0)
    pen.capital(style.strong, label, rect, colour if pc else paper)


def letter(pen: Pen, style: Style, x: int, area: Rect, name: str, lit: bool = True) -> int:
    """A button's letter on a disc. Gives its right edge."""
    theme, side = style.theme, style.px(32)
    rect, colour = centred(x, area, side, side), theme.keys["ABC".find(name)]
    if lit:
        pen.frame(rect, colour, colour, rect.h, 0)
    else:
        pen.frame(rect, theme.rule, theme.paper, rect.h, style.px(1))
    pen.capital(style.strong, name, rect, theme.on_accent if lit else theme.rule)
    return rect.right


def strike(pen: Pen, style: Style, text: Rect, ink: Colour) -> None:
    """Through the name of someone who is out."""
    pen.fill(centred(text.x, text, text.w, style.px(3)), ink)


def _figure(supply: Pips) -> str:
    return f"{supply.label} {supply.left}/{supply.of}".strip()


def _dotted(style: Style, supply: Pips) -> bool:
    return 0 <= supply.left <= supply.of and 0 < supply.of <= (10 if style.tv else 7)


def _dot(style: Style) -> tuple[int, int]:
    """Its size, and its pitch."""
    return style.px(16), style.px(16) + style.px(3)


def pips_width(style: Style, supply: Pips) -> int:
    if not _dotted(style, supply):
        return style.small.width(_figure(supply))
    label = style.small.width(supply.label) + style.px(4) if supply.label else 0
    return label + supply.of * _dot(style)[1]


def pips(pen: Pen, style: Style, area: Rect, supply: Pips, ink: Colour, paper: Colour) -> None:
    """Dots, or a figure where dots would be too many or too wide."""
    width, (dot, pitch) = pips_width(style, supply), _dot(style)
    if not _dotted(style, supply) or width > area.w:
        pen.text(style.small, _figure(supply), area, ink)
        return
    pen.text(style.small, supply.label, area, ink)
    for index in range(supply.of):
        x = area.x + width - dot - (supply.of - 1 - index) * pitch
        inside = ink if index < supply.left else paper
        pen.frame(centred(x, area, dot, dot), ink, inside, dot, style.stroke)


def share(style: Style, widths: Sequence[int], room: int, gap: int) -> list[int]:
    """Widths for the leading things that fit, leaving room to count the rest as "+2"."""
    for count in range(len(widths), 0, -1):
        rest = len(widths) - count
        spare = room - (style.strong.width(f"+{rest}") + gap if rest else 0)
        spare -= sum(widths[: count - 1]) + gap * (count - 1)
        if spare >= min(widths[count - 1], style.px(190 if count > 1 else 70)):
            return [*widths[: count - 1], min(widths[count - 1], spare)]
    return []


def tags_width(style: Style, names: Sequence[str]) -> int:
    return style.small.width(", ".join(names))


def tags(pen: Pen, style: Style, area: Rect, names: Sequence[str], ink: Colour) -> int:
    """As many as fit, and a count of the rest. Gives their right edge."""
    if not names:
        return area.x
    texts = [f"{name}," for name in names[:-1]] + [names[-1]]
    gap, x = (
        tags_width(style, ("a", "a")) - style.small.width("a,") - style.small.width("a"),
        area.x,
    )
    widths = share(style, [style.small.width(text) for text in texts], area.w, gap)
    for text, width in zip(texts, widths, strict=False):
        x = pen.text(style.small, text, between(x, x + width, area), ink).right + gap
    rest = f"+{len(texts) - len(widths)}"
    if len(widths) < len(texts) and x + style.strong.width(rest) <= area.right:
        return pen.text(style.strong, rest, between(x, area.right, area), ink).right
    return x - gap
