"""Shares the height between the header and the buttons: question and body above, news below."""

from turnlight_display.drawing import dial, header, legend, message, news, picker, picture, roster
from turnlight_display.drawing.style import Strip, Style, blank, total
from turnlight_display.screen import Body, Dial, Legend, Message, Picker, Roster, Screen


def strips(
    style: Style, screen: Screen, untold: roster.Untold, width: int, height: int
) -> list[Strip]:
    # The news is sure of two lines, if the body can spare them, and gets whatever else is left.
    wanted = total(news.strips(style, screen.results, width, news.height(style, 2)))
    asked = asking(style, screen, width, height, wanted)
    told = news.strips(style, screen.results, width, height - total(asked))
    if isinstance(screen.body, Dial):
        asked = asking(style, screen, width, height, total(told), large=True)
        told = news.strips(style, screen.results, width, height - total(asked))
    return joined(style, screen, asked, untold, told, width, height)


def asking(
    style: Style, screen: Screen, width: int, height: int, spare: int = 0, large: bool = False
) -> list[Strip]:
    """The question, the body and the tip, leaving `spare` free if they can."""
    least = _least_height(style, screen.body, width)
    line = min(spare, news.height(style, 1))
    # On a crowded screen the news shortens first, then the tip goes, then the question shortens;
    # the news goes only when the body could not be used otherwise.
    for kept, tip_lines, question_lines in (
        (spare, 3, 4),
        (line, 3, 3),
        (line, 0, 3),
        (line, 0, 2),
        (line, 0, 1),
        (0, 0, 1),
    ):
        question = header.question(style, screen.question, width, question_lines)
        tip = news.tip(style, screen.tip, width, tip_lines)
        room = height - total(question + tip) - kept
        if room >= least:
            break
    return question + _body(style, screen.body, width, room, large) + tip


def joined(
    style: Style,
    screen: Screen,
    top: list[Strip],
    untold: roster.Untold,
    foot: list[Strip],
    width: int,
    room: int,
) -> list[Strip]:
    """The news stands on the buttons, so that it stays put as questions come and go."""
    room -= total(top + foot)
    if style.tv:  # The picture has the notes too, so only tags are left to tell.
        drawn = picture.strips(style, screen, room)
        told = {row.note for row in screen.roster.rows if drawn and row.bar is None}
        untold = [(name, tags) for name, tags in untold if not told.issuperset(tags)]
        notes = news.untold(style, untold, width, room)
        notes += picture.strips(style, screen, room - total(notes)) if notes else drawn
    else:
        notes = news.untold(style, untold, width, room)
        if isinstance(screen.body, Roster):
            notes = news.next_up(style, screen.next_up, room - total(notes)) + notes
    return [*top, *notes, blank(room - total(notes)), *foot]


def _least_height(style: Style, body: Body, width: int) -> int:
    match body:
        case Legend():
            return legend.least_height(style, body, width)
        case Message():
            return message.least_height(style, body, width)
        case Dial():
            return dial.least_height(style, body)
        case Picker():
            return picker.least_height(style, body)
    return 0


def _body(style: Style, body: Body, width: int, room: int, large: bool) -> list[Strip]:
    match body:
        case Picker():
            return picker.strips(style, body, room)
        case Dial():
            return dial.strips(style, body, width, room, large)
        case Legend():
            return legend.strips(style, body, width, room)
        case Message():
            return message.strips(style, body, width, room)
    return []
