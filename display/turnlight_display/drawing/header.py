"""The top of the screen: the alert, who is asked, their reminders and the question."""

from pygame import Rect

from turnlight_display.drawing import tokens
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.drawing.theme import BLACK
from turnlight_display.screen import Roster, Screen
from turnlight_rules.summary import Pips

Fact = str | Pips


def strips(style: Style, screen: Screen, width: int, with_next: bool) -> list[Strip]:
    headline, inner = screen.headline, width - 2 * style.margin
    corner, status = headline.corner, headline.status
    facts: list[Fact] = [*headline.pips, *headline.facts]
    if style.tv and screen.seat:
        corner = " · ".join(filter(None, (f"Seat {screen.seat}", corner)))
    # The name comes first: what would crowd it moves to the line below.
    beside = inner - _card_width(style, headline.card) - style.title.width(screen.title) - style.gap
    if style.small.width(corner) > beside:
        corner, facts = "", [corner, *facts]
    if style.row.width(status) > beside:
        status, facts = "", [status, *facts]
    if with_next and screen.next_up:
        facts.append(f"Next: {screen.next_up}")
    band = Strip(
        style.px(136 if style.tv else 80),
        _draw_title,
        (screen.title, corner, status, headline.card, screen.seat),
    )
    plain = isinstance(screen.body, Roster) and not (screen.alert or style.tv)
    lines = _fact_lines(style, [fact for fact in facts if fact], inner, 2 if plain else 1)
    return [*_alert(style, screen.alert, inner), band, *lines]


def _alert(style: Style, text: str, width: int) -> list[Strip]:
    if not text:
        return []
    room = width - 2 * style.px(20)
    font = style.row if style.row.width(text) <= room else style.strong
    return [Strip(style.px(42), _draw_alert, (font, font.cut(text, room)[0]))]


def _draw_alert(pen: Pen, style: Style, area: Rect, font: Lettering, text: str) -> None:
    theme = style.theme
    pen.fill(area, theme.alert)
    side = (area.w - font.width(text)) // 2 - style.margin
    for x in (area.x, area.right - side):
        stripes = between(x, x + side, area)
        pen.hatch(stripes, theme.accent, style.px(32), style.px(15))
        pen.note("shape", stripes)
    pen.text(font, text, area, theme.ink, "centre")


def _card_width(style: Style, face: str) -> int:
    if not face:
        return 0
    least = style.px(88 if style.tv else 48)
    return min(max(style.row.width(face) + style.px(14), least), style.px(120)) + style.gap


def _draw_title(
    pen: Pen,
    style: Style,
    area: Rect,
    name: str,
    corner: str,
    status: str,
    card: str,
    seat: int | None,
) -> None:
    theme = style.theme
    pen.fill(area, theme.band)
    line = area.inflate(-2 * style.margin, 0)
    if width := _card_width(style, card):
        line.w -= width
        face = centred(line.right + style.gap, line, width - style.gap, area.h - style.px(12))
        pen.frame(face, theme.card, theme.card, style.px(7), 0)
        pen.text(style.row, card, face.inflate(-style.px(10), 0), BLACK, "centre")
    ink = theme.of(True, seat) if seat and style.colour else theme.title
    pen.text(style.title, name, line, ink)
    side = centred(line.x, line, line.w, style.px(90 if style.tv else 72))
    upper = Rect(side.x, side.y, side.w, side.h * 4 // 9)
    lower = Rect(side.x, upper.bottom, side.w, side.h - upper.h)
    pen.text(style.small, corner, upper, theme.band_dim, "right")
    pen.text(style.row, status, lower, theme.band_ink, "right")


def _fact_width(style: Style, fact: Fact) -> int:
    return style.small.width(fact) if isinstance(fact, str) else tokens.pips_width(style, fact)


def _fact_lines(style: Style, facts: list[Fact], width: int, most: int) -> list[Strip]:
    lines: list[Strip] = []
    gap = style.px(22)
    while facts and len(lines) < most:
        count, used = 1, _fact_width(style, facts[0])
        while (
            count < len(facts) and (used := used + gap + _fact_width(style, facts[count])) <= width
        ):
            count += 1
        count = len(facts) if len(lines) == most - 1 else count
        lines.append(Strip(style.line + style.px(8) * style.tv, _draw_facts, (*facts[:count],)))
        facts = facts[count:]
    return lines


def _draw_facts(pen: Pen, style: Style, area: Rect, *facts: Fact) -> None:
    theme, gap, dot = style.theme, style.px(22), style.px(5)
    pen.fill(area, theme.band)
    line = Rect(area.x + style.margin, area.y, area.w - 2 * style.margin, style.line)
    widths = tokens.share(style, [_fact_width(style, fact) for fact in facts], line.w, gap)
    x = line.x
    for index, (fact, width) in enumerate(zip(facts, widths, strict=False)):
        if index:
            pen.fill(centred(x - (gap + dot) // 2, line, dot, dot), theme.band_dim, dot)
        box = between(x, x + width, line)
        if isinstance(fact, str):
            pen.text(style.small, fact, box, theme.band_ink)
        else:
            tokens.pips(pen, style, box, fact, theme.band_ink, theme.band)
        x += width + gap
    if rest := len(facts) - len(widths):
        pen.text(style.strong, f"+{rest}", between(x, line.right, line), theme.band_ink)


def question(style: Style, text: str, width: int, most: int) -> list[Strip]:
    if not text:
        return []
    width -= 2 * style.margin
    large = style.row.fits(text, width, min(most, 3) if style.tv else 1)
    font, pitch = (
        (style.row, style.px(44 if style.tv else 38)) if large else (style.strong, style.line)
    )
    lines = font.wrap(text, width, most)
    height = max(style.px(38), pitch * len(lines)) + style.px(24 if style.tv else 6)
    return [Strip(height, _draw_question, (font, lines))]


def _draw_question(
    pen: Pen, style: Style, area: Rect, font: Lettering, lines: tuple[str, ...]
) -> None:
    theme, rule = style.theme, style.px(3)
    pen.fill(area, theme.asking)
    pen.fill(Rect(area.x, area.bottom - rule, area.w, rule), theme.accent)
    box = area.inflate(-2 * style.margin, -style.px(24 if style.tv else 6))
    pen.lines(font, lines, box, theme.ink)
