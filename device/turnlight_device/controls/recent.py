"""The last lines of the log, for a screen that has room for them."""

from collections.abc import Iterable
from itertools import islice

from turnlight_device.game import Game
from turnlight_device.saves.history import frames_from
from turnlight_display.screen import Told
from turnlight_rules.state import Line
from turnlight_rules.view import View

LINES = 24  # Of results. A TV shows no more.
_FRAMES = 32  # Remembered, so that undo need not read the save either.


class Recent:
    """Each frame's lines follow from its parent's, so play never reads them back from the save."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._settled: dict[int | None, list[Told]] = {}  # By frame.
        self._hidden: set[int] = set()  # Those whom the lines leave out.

    def before_the_news(self, table: View) -> list[Told]:
        """Oldest first, as the table may read them, and with no arithmetic."""
        head, frame = self._game.head, table.moment.frame
        if table.hidden != self._hidden:
            self._settled, self._hidden = {}, table.hidden
        if head.id not in self._settled:
            if head.parent in self._settled:
                lines = self._settled[head.parent] + earlier(table, frame.settled)
            else:
                frames = frames_from(self._game.saves, head.id)
                newest = (line for one in frames for line in earlier(table, one.settled)[::-1])
                lines = list(islice(newest, LINES))[::-1]
            self._settled[head.id] = lines[-LINES:]
            if len(self._settled) > _FRAMES:
                del self._settled[next(iter(self._settled))]
        lines = self._settled[head.id] + earlier(table, frame.unsettled)
        for line in reversed(earlier(table, frame.news)):
            if lines and lines[-1] == line:
                lines.pop()
        return lines


def earlier(view: View, lines: Iterable[Line]) -> list[Told]:
    results = view.lines(line for line in lines if not line.detail)
    return [Told(line.text, "earlier", line.chapter) for line in results]
