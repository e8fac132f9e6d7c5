"""One row of the order: a line with the name, and under it a bar, tags and a mob's members."""

from msgspec import Struct
from pygame import Rect

from turnlight_display.drawing import icons, members, tokens
from turnlight_display.drawing.columns import Columns, Inks, pitch
from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, between, centred
from turnlight_display.drawing.style import Style
from turnlight_display.drawing.theme import mix
from turnlight_rules.summary import BAR_LEAD, Row, badge


class Lines(Struct, frozen=True):
    """What a row has under its name."""

    extras: bool = False  # Tags, the note, pips, and health if the name leaves it no room.
    members: int = 0  # So many lines: one each, or else fewer, of chips.

    @property
    def count(self) -> int:
        return self.extras + self.members


def draw_edge(pen: Pen, style: Style, area: Rect) -> None:
    if not style.colour:
        pen.fill(Rect(area.right - style.stroke, area.y, style.stroke, area.h), style.theme.rule)


def draw_more(pen: Pen, style: Style, area: Rect, count: int) -> None:
    draw_edge(pen, style, area)
    pen.text(style.small, f"+{count} more", area.inflate(-2 * style.margin, 0), style.theme.dim)


def draw(
    pen: Pen,
    style: Style,
    area: Rect,
    row: Row,
    lines: Lines,
    at: Columns,
    joins: tuple[bool, bool],
) -> None:
    inks = _background(pen, style, area, row)
    if row.bracket is not None:
        _bracket(pen, style, area, inks, *joins)
    has_bar = row.bar is not None if at.timed else row.fill is not None
    step, bar = pitch(style), at.bar if has_bar or at.timed else 0
    block = centred(area.x, area, area.w, style.slot + bar + step * lines.count)
    left, right = area.x + at.name, area.x + at.right
    line = Rect(left, block.y, right - left, style.slot)
    if at.timed and bar < style.px(
        7
    ):  # In the tightest order, the bar takes from the name's tails.
        line.h, bar = style.slot + bar - style.px(7), style.px(7)
    box = Rect(area.x + at.badge, block.y, at.badge_width, style.slot)
    if row.next and not style.tv:
        pen.icon(centred(box.x + style.px(3), box, *[style.px(28)] * 2), inks.own, icons.NEXT)
    else:
        tokens.badge(pen, style, box, badge(row.name, row.number), row.pc, inks.own, inks.paper)
    below = lines.extras and is_cramped(style, row, at)
    _name_line(pen, style, line, row, inks, "" if below or lines.members else row.health)
    if has_bar and bar:
        track = Rect(left, line.bottom, line.w, bar)
        (time_bar if at.timed else _health_bar)(pen, style, track, row, inks)
    line = Rect(left, line.bottom + bar, line.w, step)
    if lines.extras:
        pen.text(*_aside(style, row, at), line, inks.ink if below else inks.own, "right")
        _extras(pen, style, between(left, left + room_for_tags(style, row, at), line), row, inks)
        line.y += step
    if lines.members:
        members.draw(pen, style, line, row.members, lines.members, inks)


def is_cramped(style: Style, row: Row, at: Columns) -> bool:
    """Whether health that is worth a look can't share a line with the name."""
    if row.members or row.health in ("", "fresh"):
        return False
    health, room = (style.row if style.tv else style.small).width(row.health), at.right - at.name
    return health <= room // 2 and style.row.width(row.name) + style.px(6) + health > room


def _aside(style: Style, row: Row, at: Columns) -> tuple[Lettering, str]:
    """What stands at the right of the line under the name."""
    if is_cramped(style, row, at):
        return style.small, row.health
    return (style.fine, f"Seat {row.seat}") if style.tv and row.seat else (style.small, "")


def room_for_tags(style: Style, row: Row, at: Columns) -> int:
    font, text = _aside(style, row, at)
    return at.right - at.name - (font.width(text) + style.gap if text else 0)


def _background(pen: Pen, style: Style, area: Rect, row: Row) -> Inks:
    """Whoever has the turn is in negative, and whoever is next in a frame."""
    theme = style.theme
    own = theme.of(row.pc, row.seat)
    draw_edge(pen, style, area)
    rect = area.inflate(-style.px(12), -style.px(4)) if style.tv else area
    radius = style.px(10) * style.tv
    if row.mark == "active":
        pen.fill(rect, own, radius)
        return Inks(own, *[theme.on_accent] * 4)
    if row.next:
        pen.fill(rect, own, radius)
        pen.fill(rect.inflate(-2 * style.px(4), -2 * style.px(2.6)), theme.panel, radius * 3 // 4)
    elif style.colour:
        pen.fill(Rect(rect.x + radius, area.bottom - 1, rect.w - 2 * radius, 1), theme.raised)
    else:
        pen.hatch(Rect(area.x, area.bottom - 1, area.w, 1), theme.rule, 5, 1)
    if row.out:
        return Inks(theme.panel, *[theme.dim] * 4)
    return Inks(theme.panel, theme.ink, theme.dim, own, theme.accent)


def _name_line(pen: Pen, style: Style, line: Rect, row: Row, inks: Inks, health: str) -> None:
    gap, side, font = (
        style.px(12 if style.tv else 6),
        style.px(26),
        style.row if style.tv else style.small,
    )
    if icon := icons.MARKS.get(row.mark):
        colour = style.theme.good if row.mark == "ready" else inks.tag
        pen.icon(centred(line.right - side, line, side, side), colour, icon)
        line = between(line.x, line.right - side - gap, line)
    # The name comes first, but health that is worth a look may take its last letters.
    wanted = style.row.width(row.name)
    least = wanted if icon or health == "fresh" else min(wanted, line.w * 11 // 20)
    if health and least + gap + font.width(health) <= line.w:
        told = pen.text(font, health, line, inks.dim if health == "fresh" else inks.ink, "right")
        line = between(line.x, told.x - gap, line)
    name = pen.text(style.row, row.name, line, inks.ink)
    if row.out:
        tokens.strike(pen, style, name, inks.ink)
    if style.tv and row.next:
        pill = centred(name.right + gap, line, style.strong.width("NEXT") + gap, style.px(30))
        if pill.right <= line.right:
            pen.frame(pill, inks.own, inks.own, style.px(6), 0)
            pen.capital(style.strong, "NEXT", pill, inks.paper)


def _extras(pen: Pen, style: Style, line: Rect, row: Row, inks: Inks) -> None:
    """Tags first. The rest is there when it fits whole; the header has it on their turn."""
    x, gap, right = line.x, style.px(16), line.right
    if row.tags:
        x = tokens.tags(pen, style, line, row.tags, inks.tag) + gap
    if row.note and (x == line.x or x + style.small.width(row.note) <= right):
        x = pen.text(style.small, row.note, between(x, right, line), inks.dim).right + gap
    for supply in row.pips:
        if x + (width := tokens.pips_width(style, supply)) <= right or x == line.x:
            tokens.pips(pen, style, between(x, right, line), supply, inks.dim, inks.paper)
            x += width + gap


def _bracket(pen: Pen, style: Style, area: Rect, inks: Inks, above: bool, below: bool) -> None:
    x, stroke, inset = area.x + style.px(12 if style.tv else 5), style.px(4), style.px(12)
    top = area.y if above else area.y + inset
    bottom = area.bottom if below else area.bottom - inset
    pen.fill(Rect(x, top, stroke, bottom - top), inks.tag)
    for joined, y in ((above, top), (below, bottom - stroke)):
        if not joined:
            pen.fill(Rect(x, y, style.px(11), stroke), inks.tag)
    pen.note("shape", Rect(x, top, style.px(11), bottom - top))


def _part(width: int, share: float) -> int:
    """Anything above nothing is at least a pixel."""
    return max(1, round(width * min(share, 1))) if share > 0 else 0


def _health_bar(pen: Pen, style: Style, track: Rect, row: Row, inks: Inks) -> None:
    theme, fill = style.theme, row.fill or 0
    colour = theme.good if fill > 0.5 else theme.accent if fill > 0.25 else theme.bad
    active = row.mark == "active"
    pen.fill(track, mix(inks.paper, inks.ink, 0.15), track.h)
    left = Rect(track.topleft, (_part(track.w, fill), track.h))
    pen.fill(left, inks.ink if active else colour, track.h)
    pen.note("shape", track)


def seconds(track: Rect, second: float) -> list[int]:
    """Where the present, and each second after it, falls on a time bar's track."""
    count = int(1 / second - BAR_LEAD) + 1 if second * track.w >= 4 else 0
    return [track.x + round((n + BAR_LEAD) * second * track.w) for n in range(count)]


def time_bar(pen: Pen, style: Style, track: Rect, row: Row, inks: Inks) -> None:
    """With a notch at each second, and the cost of the choice hatched on its end."""
    track.h -= style.stroke
    bar = Rect(track.topleft, (_part(track.w, row.bar or 0), track.h))
    pen.fill(bar, inks.own)
    if width := min(_part(track.w, row.cost), track.w - bar.w):
        cost = between(bar.right, bar.right + width, bar)
        pen.hatch(cost, inks.tag, style.px(8), style.stroke)
        pen.outline(cost, inks.tag, style.px(1))
    for x in seconds(track, row.second)[1:]:
        if x < bar.right:
            pen.fill(Rect(x, bar.y, style.stroke, bar.h).clip(bar), inks.paper)
    pen.note("shape", bar)
