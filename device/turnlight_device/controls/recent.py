"""The last lines of the log, for a screen that has room for them."""

from itertools import islice

from turnlight_device.game import Game
from turnlight_device.saves.history import frames_from
from turnlight_rules.state import Line

LINES = 24  # Of results. A TV shows no more.
_FRAMES = 32  # Remembered, so that undo need not read the save either.


class Recent:
    """Each frame's follow from its parent's, so play never reads them back from the save."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._settled: dict[int | None, list[Line]] = {}  # By frame.

    def before_the_news(self) -> list[Line]:
        """Oldest first, with no arithmetic and nothing that was secret."""
        head, frame = self._game.head, self._game.now.frame
        if head.id not in self._settled:
            if head.parent in self._settled:
                lines = self._settled[head.parent] + _results(frame.settled)
            else:
                frames = frames_from(self._game.saves, head.id)
                newest = (line for one in frames for line in reversed(_results(one.settled)))
                lines = list(islice(newest, LINES))[::-1]
            self._settled = dict(list(self._settled.items())[-_FRAMES:]) | {head.id: lines[-LINES:]}
        lines = self._settled[head.id] + _results(frame.unsettled)
        for line in reversed(_results(frame.news)):
            if lines and lines[-1] == line:
                lines.pop()
        return lines


def _results(lines: list[Line]) -> list[Line]:
    return [line for line in lines if not (line.detail or line.secret)]
