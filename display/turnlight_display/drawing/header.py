"""The top of the screen: the alert, who is asked, their reminders and the question."""

from pygame import Rect

from turnlight_display.drawing import tokens
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.drawing.theme import BLACK
from turnlight_rules.summary import Headline, Pips


def alert(style: Style, text: str) -> list[Strip]:
    if not text:
        return []
    room = style.inner - 2 * style.px(30)
    font = style.row if style.row.width(text) <= room else style.strong
    lines = font.wrap(text, room, 2 if style.narrow else 1)
    return [Strip(style.px(12) + style.line * len(lines), _draw_alert, (font, lines))]


def _draw_alert(
    pen: Pen, style: Style, area: Rect, font: Lettering, lines: tuple[str, ...]
) -> None:
    theme = style.theme
    pen.fill(area, theme.alert)
    side = (style.inner - max(map(font.width, lines), default=0)) // 2
    for x in (0, area.w - side):
        stripes = between(x, x + side, area)
        pen.hatch(stripes, theme.accent, style.px(32), style.px(15))
        pen.note("shape", stripes)
    pen.lines(font, lines, area, theme.ink, "centre")


def title(style: Style, name: str, headline: Headline, next_up: str) -> tuple[Strip, list[Strip]]:
    """The band with the name in it, and the strips for whatever did not fit there."""
    room = style.inner - _card_width(style, headline.card)
    beside = room - style.title.width(name) - 2 * style.gap
    corner, status, facts = headline.corner, headline.status, headline.facts
    if style.narrow:
        side = style.inner
        lower = side - min(style.small.width(corner) + style.gap, side // 2)
    else:
        # The name comes first: what would crowd it moves to the line below.
        lower = side = max(beside, room // 4)
        if style.small.width(corner) > side:
            corner, facts = "", (corner, *facts)
    if style.row.width(status) > lower:
        status, facts = "", (status, *facts)
    supplies = headline.pips
    while _status_width(style, status, supplies) > lower:
        supplies, facts = supplies[:-1], (tokens.pips_figure(supplies[-1]), *facts)
    upcoming = f"Next: {next_up}" if next_up else ""
    for lifted in () if style.narrow else (facts, ()):
        joined = " · ".join(filter(None, (*lifted, upcoming, corner)))
        if style.small.width(joined) <= beside:
            corner, facts, upcoming = joined, facts[len(lifted) :], ""
            break
    shown = Headline(corner, status, supplies, headline.card)
    second_line = style.narrow and bool(corner or status or supplies)
    band = Strip(style.px(104) + style.row_height * second_line, _draw_title, (name, shown))
    if style.narrow and facts and upcoming:
        notes = [(facts, ""), ((), upcoming)]
    else:
        notes = [(facts, upcoming)] if facts or upcoming else []
    return band, [Strip(style.px(40), _draw_facts, note) for note in notes]


def _card_width(style: Style, face: str) -> int:
    if not face:
        return 0
    return min(max(style.row.width(face) + style.px(20), style.px(64)), style.px(150)) + style.gap


def _status_width(style: Style, status: str, supplies: tuple[Pips, ...]) -> int:
    widths = [tokens.pips_width(style, supply, style.px(28)) for supply in supplies]
    widths += [style.row.width(status)] if status else []
    return sum(widths) + style.px(20) * max(len(widths) - 1, 0)


def _draw_title(pen: Pen, style: Style, area: Rect, name: str, headline: Headline) -> None:
    theme = style.theme
    pen.fill(area, theme.band)
    top = Rect(style.margin, area.y, style.inner, style.px(104))
    if width := _card_width(style, headline.card):
        top.w -= width
        card = centred(top.right + style.gap, top, width - style.gap, style.px(86))
        pen.frame(card, theme.card, theme.card, style.px(9), 0)
        pen.text(style.row, headline.card, card.inflate(-style.px(12), 0), BLACK, "centre")
    status_width = _status_width(style, headline.status, headline.pips)
    if style.narrow:
        lower = Rect(style.margin, top.bottom - style.px(4), style.inner, style.row_height)
        upper = between(lower.x + status_width + style.gap * bool(status_width), lower.right, lower)
        top.h = lower.y - top.y
    else:
        side = max(status_width, style.small.width(headline.corner))
        upper = Rect(top.right - side, top.y + style.px(6), side, style.px(42))
        lower = Rect(top.right - status_width, upper.bottom, status_width, style.px(52))
        top.w -= side + 2 * style.gap * bool(side)
    pen.text(style.title, name, top, theme.title)
    pen.text(style.small, headline.corner, upper, theme.band_dim, "right")
    x = lower.x
    if headline.status:
        x = pen.text(style.row, headline.status, lower, theme.band_ink).right + style.px(20)
    for supply in headline.pips:
        box = between(x, x + tokens.pips_width(style, supply, style.px(28)), lower)
        tokens.pips(pen, style, box, supply, style.px(28), theme.band_ink, theme.band)
        x = box.right + style.px(20)


def _draw_facts(pen: Pen, style: Style, area: Rect, facts: tuple[str, ...], upcoming: str) -> None:
    theme, gap = style.theme, style.px(26)
    pen.fill(area, theme.band)
    line = Rect(style.margin, area.y, style.inner, area.h - style.px(4))
    wanted = [style.small.width(fact) for fact in facts]
    if upcoming:
        room = max(line.w - sum(wanted) - gap * len(wanted), line.w * 2 // 5)
        box = between(line.right - room, line.right, line)
        line.w -= pen.text(style.strong, upcoming, box, theme.band_ink, "right").w + gap
    widths = tokens.share(style, wanted, line.w, gap)
    x, dot = line.x, style.px(6)
    for index, width in enumerate(widths):
        if index:
            pen.fill(centred(x - (gap + dot) // 2, line, dot, dot), theme.band_dim, dot)
        pen.text(style.small, facts[index], between(x, x + width, line), theme.band_ink)
        x += width + gap
    if rest := len(facts) - len(widths):
        pen.text(style.strong, f"+{rest}", between(x, line.right, line), theme.band_ink)


def question(style: Style, text: str, most: int) -> list[Strip]:
    if not text:
        return []
    font = style.row if style.row.width(text) <= style.inner else style.strong
    lines = font.wrap(text, style.inner, most)
    height = max(style.px(52), style.px(10) + style.line * len(lines))
    return [Strip(height, _draw_question, (font, lines))]


def _draw_question(
    pen: Pen, style: Style, area: Rect, font: Lettering, lines: tuple[str, ...]
) -> None:
    theme, rule = style.theme, style.px(3)
    pen.fill(area, theme.asking)
    pen.fill(Rect(0, area.bottom - rule, area.w, rule), theme.accent)
    box = Rect(style.margin, area.y + rule, style.inner, area.h - 2 * rule)
    pen.lines(font, lines, box, theme.ink)
