"""Decides when a panel draws: the newest frame only, and again after a fault.

There is no thread here. Whoever runs the panel calls `step` when `due` comes.
"""

import logging
from collections.abc import Callable
from math import inf
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from turnlight_display.panels.clock import Clock
from turnlight_display.panels.errors import PanelError
from turnlight_display.panels.health import Health
from turnlight_display.panels.peek import PeekGuard
from turnlight_display.screen import Screen

log = logging.getLogger(__name__)

LONGEST_HOLD = 2.0  # A knob that never rests still gets a picture this often.
FIRST_RETRY = 1.0
LAST_RETRY = 30.0
TIMES_KEPT = 25  # Of each kind of refresh.


class Glass(Protocol):
    """A panel's hardware. Every call may block, and may raise."""

    settle: float  # Frames closer together than this are one gesture, whose end is awaited.
    notice: str  # Why it isn't working as it was set to, or nothing.

    def draw(self, screen: Screen) -> str | None:
        """Finish the picture, and return the kind of refresh, if it took one."""

    def chore_due(self) -> float:
        """When it next wants `do_chore`, if no frame comes first."""

    def do_chore(self) -> str | None:
        """Upkeep that leaves the picture as it is. Returns as `draw` does."""

    def forget(self) -> None:
        """After a fault: make the hardware safe, and start afresh at the next `draw`."""

    def leave(self, last: Screen) -> None:
        """Get ready to be without power."""

    def release(self) -> None:
        """Let go of pins and bus."""


class _Frame(NamedTuple):
    screen: Screen
    arrived: float
    in_gesture: bool
    peeks: int  # How many have begun so far.


class Pacer:
    """One thread may call `offer` and read the attributes while another steps."""

    def __init__(self, glass: Glass, clock: Clock) -> None:
        self.clock = clock
        self.showing: Screen | None = None
        self.fault = ""
        self.health = Health()
        self._glass = glass
        self._guard = PeekGuard()
        self._newest: _Frame | None = None  # Replaced whole, so that it needs no lock.
        self._tried: Screen | None = None
        self._tried_at = -inf
        self._retry = FIRST_RETRY
        self._peeks_drawn = 0

    def offer(self, screen: Screen) -> None:
        before, now = self._newest, self.clock.monotonic()
        if before is not None and before.screen == screen:
            return
        self._guard.note(screen)
        in_gesture = before is not None and now - before.arrived < self._glass.settle
        peeks = 0 if before is None else before.peeks + (screen.private > before.screen.private)
        self._newest = _Frame(screen, now, in_gesture, peeks)

    def due(self) -> float:
        """The clock's time at which `step` next has work."""
        return self._due(self._newest)

    def step(self) -> None:
        """Draw one frame or do one chore, if it is due. A fault is recorded, not raised."""
        frame = self._newest
        if frame is None or self._due(frame) > self.clock.monotonic():
            return
        try:
            if frame.screen == self.showing:
                self._timed(self._glass.do_chore)
                return
            self._draw(frame)
        except Exception as error:  # Whatever broke, play goes on.
            self._fail(error)
        else:
            if self.fault:
                log.info("The panel works again")
            self.showing, self.fault = frame.screen, ""
        self._tried_at = self.clock.monotonic()

    def finish(self, last: Screen) -> None:
        try:
            self._glass.leave(self._guard.fit_to_leave(last))
            self.fault = ""
        except Exception as error:
            self._fail(error)
        finally:
            self.showing = None
            self._glass.release()

    def _draw(self, frame: _Frame) -> None:
        self._tried = frame.screen
        peek_to_peek = self.showing is not None and self.showing.private and frame.screen.private
        if peek_to_peek and frame.peeks != self._peeks_drawn:
            # The one frame that is never skipped: it wipes one player's secret for the next.
            self._timed(lambda: self._glass.draw(self._guard.public))
            self.showing = self._guard.public
        self._timed(lambda: self._glass.draw(frame.screen))
        self._peeks_drawn = frame.peeks

    def _timed(self, work: Callable[[], str | None]) -> None:
        began, seconds = self.clock.monotonic(), self.health.seconds
        if kind := work():
            times = (*seconds.get(kind, ()), round(self.clock.monotonic() - began, 4))
            seconds = seconds | {kind: times[-TIMES_KEPT:]}
        if self._glass.notice != self.health.notice:
            log.warning("%s", self._glass.notice)
        self.health = replace(self.health, working=True, notice=self._glass.notice, seconds=seconds)

    def _due(self, frame: _Frame | None) -> float:
        if frame is None:
            return inf
        if self.fault:
            # Somebody is playing if frames still come, so don't keep them waiting.
            return self._tried_at + (self._retry if frame.screen == self._tried else FIRST_RETRY)
        if frame.screen == self.showing:
            return self._glass.chore_due()
        if frame.in_gesture:
            return min(frame.arrived + self._glass.settle, self._tried_at + LONGEST_HOLD)
        return frame.arrived

    def _fail(self, error: Exception) -> None:
        expected = isinstance(error, PanelError | OSError)
        fault = str(error) if isinstance(error, PanelError) else f"{type(error).__name__}: {error}"
        if fault != self.fault:
            log.error("Panel fault: %s", fault, exc_info=not expected)
        self._retry = min(self._retry * 2, LAST_RETRY) if self.fault else FIRST_RETRY
        self.showing, self.fault = None, fault
        self.health = replace(
            self.health,
            working=False,
            failures=self.health.failures + 1,
            last_fault=fault,
            fix=error.fix if isinstance(error, PanelError) else "",
        )
        try:
            self._glass.forget()
        except Exception:
            log.exception("The panel could not be switched off")
