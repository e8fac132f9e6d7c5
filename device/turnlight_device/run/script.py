"""A table on mock pins and a virtual clock, worked by lines of the command language."""

from turnlight_device.controls.controls import Flows
from turnlight_device.game import Game
from turnlight_device.gear.mock import MockTable
from turnlight_device.table import language
from turnlight_device.table.loop import Loop
from turnlight_display.panel import Panel
from turnlight_display.screen import Screen

GAP = 1.0  # Seconds between two lines, unless a `wait` stands between them.


class Unseen:
    """A panel that only remembers."""

    def __init__(self) -> None:
        self._screen: Screen | None = None

    def show(self, screen: Screen) -> None:
        self._screen = screen

    def showing(self) -> Screen | None:
        return self._screen

    def fault(self) -> str:
        return ""

    def close(self, last: Screen) -> None:
        self._screen = last


class Script:
    def __init__(self, game: Game, flows: Flows, panel: Panel | None = None) -> None:
        self.now = 0.0
        self.loop = Loop(game, flows, lambda: self.now)
        self.pins = MockTable(self.loop.post, self.loop.clock)
        self.loop.connect([self.pins], panel or Unseen())
        self.loop.settle()
        self._waited = False

    def obey(self, words: list[str]) -> None:
        """Raises Refused, whose message may hold marked text."""
        if words[0].casefold() == "wait":
            self.pass_time(language.seconds(words))
            self._waited = True
            return
        self.pass_time(0 if self._waited else GAP)
        self._waited = False
        try:
            language.obey(self.loop, words, self.pins)
        finally:
            self.loop.settle()

    def pass_time(self, seconds: float) -> None:
        end = round(self.now + seconds, 6)
        while (due := self.loop.tick()) is not None and due < end:
            self.now = due
        self.now = end
        self.loop.settle()
