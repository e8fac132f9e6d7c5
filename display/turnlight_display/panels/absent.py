"""Holds the place of a panel that can't be opened yet, such as a TV that is switched off."""

from collections.abc import Callable
from math import inf

from turnlight_display.panels.pacer import Glass
from turnlight_display.screen import Screen


class AbsentGlass:
    """Each `draw` tries to open it, so the pacer's retries after a fault bring it in."""

    def __init__(self, open_glass: Callable[[], Glass]) -> None:
        self.settle, self.notice = 0.0, ""
        self._open = open_glass
        self._glass: Glass | None = None

    def draw(self, screen: Screen) -> str | None:
        if self._glass is None:
            self._glass = self._open()
            self.settle = self._glass.settle
        refresh = self._glass.draw(screen)
        self.notice = self._glass.notice
        return refresh

    def chore_due(self) -> float:
        return self._glass.chore_due() if self._glass else inf

    def do_chore(self) -> str | None:
        return self._glass.do_chore() if self._glass else None

    def forget(self) -> None:
        if self._glass:
            self._glass.forget()

    def leave(self, last: Screen) -> None:
        if self._glass:
            self._glass.leave(last)

    def release(self) -> None:
        if self._glass:
            self._glass.release()
