"""Shares the panel's height among the parts of a screen."""

from functools import lru_cache
from operator import attrgetter

from turnlight_display.drawing import dial, footer, header, legend, message, picker, roster
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.screen import Body, Dial, Legend, Message, Picker, Roster, Screen

_HEIGHT = attrgetter("height")


def _blank(*_: object) -> None:
    """Bare paper."""


def _total(strips: list[Strip]) -> int:
    return sum(map(_HEIGHT, strips))


class Layout:
    def __init__(self, style: Style) -> None:
        self._style = style
        self._title = lru_cache(64)(header.title)
        self._buttons = lru_cache(64)(footer.buttons)
        self._question = lru_cache(64)(header.question)
        self._news = lru_cache(64)(footer.news)
        self._body = lru_cache(32)(_body)

    def strips(self, screen: Screen) -> list[Strip]:
        """Strips that fill the panel from top to bottom."""
        style = self._style
        band, facts = self._title(style, screen.title, screen.headline, screen.next_up)
        top = [*header.alert(style, screen.alert), band]
        buttons = self._buttons(style, screen.buttons)
        free = style.height - _total(top) - _total(buttons)
        least = _least_height(style, screen.body)
        ample = max(least, 3 * style.row_height + style.line)
        long = 4 if style.narrow else 2
        # On a crowded screen the news shortens first, then the reminders go, then the question
        # shortens; the news goes only when the body could not be used otherwise.
        for wanted, news_lines, notes, question_lines in (
            (ample, long, facts, long + 1),
            (ample, long // 2, facts, long + 1),
            (least, 1, facts, long),
            (least, 1, [], long),
            (least, 1, [], 1),
            (least, 0, [], 1),
        ):
            asked = notes + self._question(style, screen.tip or screen.question, question_lines)
            news = self._news(style, screen.news, news_lines) if news_lines else []
            room = free - _total(asked) - _total(news)
            if room >= wanted:
                break
        body = self._body(style, screen.body, room)
        spare = room - _total(body)
        above = min(spare // 2, style.px(4))
        middle = [Strip(above, _blank), *body, Strip(spare - above, _blank)]
        return [strip for strip in top + asked + middle + news + buttons if strip.height > 0]


def _least_height(style: Style, body: Body) -> int:
    match body:
        case Legend():
            return legend.least_height(style, body)
        case Message():
            return message.least_height(style, body)
        case Dial():
            return style.px(100)
    return style.px(92 if style.narrow else 48) + style.line


def _body(style: Style, body: Body, room: int) -> list[Strip]:
    match body:
        case Roster():
            return roster.strips(style, body.rows, body.more, room)
        case Picker():
            return picker.strips(style, body, room)
        case Dial():
            return dial.strips(style, body, room)
        case Legend():
            return legend.strips(style, body, room)
        case Message():
            return message.strips(style, body, room)
