"""Several outputs as one panel, such as e-paper and a TV."""

from collections.abc import Sequence
from contextlib import ExitStack

from turnlight_display.panels.health import Health, RealPanel
from turnlight_display.panels.peek import PeekGuard
from turnlight_display.screen import Message, Screen

NO_PEEK = Screen(
    "Peek",
    body=Message(("Secrets show only on screen 1, which isn't working.", "UNDO goes back.")),
    calm=False,
)


class Both:
    """A peek reaches only the first panel; the others keep the last public screen."""

    def __init__(self, panels: Sequence[RealPanel]) -> None:
        if not panels:
            raise ValueError("Both needs at least one panel")
        self._panels = tuple(panels)
        self._guard = PeekGuard()
        self._newest: Screen | None = None

    def show(self, screen: Screen) -> None:
        self._newest = screen
        self._guard.note(screen)
        for panel in self._audience():
            panel.show(screen)
        if screen.private and self._panels[0].fault():
            for panel in self._panels[1:]:  # Or the table would seem to have hung.
                panel.show(NO_PEEK)

    def showing(self) -> Screen | None:
        """What the panel that lags shows, since somebody may be reading it. Dead ones aside."""
        seen = [screen for panel in self._audience() if (screen := panel.showing()) is not None]
        if self._newest is not None:
            labels, newest = self._newest.buttons, self._newest
            seen.sort(key=lambda screen: (screen.buttons == labels, screen == newest))
        return seen[0] if seen else None

    def fault(self) -> str:
        faults = enumerate((panel.fault() for panel in self._panels), 1)
        return "; ".join(f"screen {number}: {fault}" for number, fault in faults if fault)

    def health(self) -> tuple[Health, ...]:
        return tuple(health for panel in self._panels for health in panel.health())

    def close(self, last: Screen) -> None:
        with ExitStack() as closing:  # One that fails must not leave the others open.
            for panel in reversed(self._panels):
                closing.callback(panel.close, self._guard.fit_to_leave(last))

    def _audience(self) -> tuple[RealPanel, ...]:
        peek = self._newest is not None and self._newest.private
        return self._panels[:1] if peek else self._panels
