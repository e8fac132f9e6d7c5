"""E-paper's refresh policy: which kind of refresh, when to clean ghosts and when to sleep."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any, Protocol

from turnlight_display.panels.bitmap import Bitmap, Window
from turnlight_display.panels.clock import Clock
from turnlight_display.panels.easel import Easel
from turnlight_display.panels.link import Link
from turnlight_display.panels.spec import PanelSpec
from turnlight_display.panels.ssd1683 import SSD1683
from turnlight_display.panels.uc8179 import UC8179
from turnlight_display.screen import Screen

CLEAN_AFTER = 5  # Partials, before a pause is used to clean.
HARD_CAP = 30  # Partials, before the next frame flashes whatever is going on.
DEEP_CLEAN_AFTER = 10  # Fast refreshes, before a long pause is used for a full one.
PAUSE = 3.0
SLEEP_AFTER = 10.0
LONG_PAUSE = 120.0
DAY = 24 * 3600.0
NOT_QUICK = 2.5  # A partial that takes this long is the ordinary waveform, on an early panel.
NO_QUICK_REFRESH = "This e-paper has no quick refresh, so every update is a full one"

Chore = tuple[float, Callable[[], str | None]]  # When it is due, and the work.


class Controller(Protocol):
    size: tuple[int, int]

    def rouse(self) -> None:
        """Wake from sleep and start the high voltage, without waiting for it."""

    def flash(self, picture: Bitmap, *, fast: bool) -> None:
        """Drive every pixel, which clears ghosts. Wakes if need be."""

    def patch(self, old: Bitmap, new: Bitmap, window: Window) -> None:
        """Drive only the pixels that differ, all inside the window. Wakes if need be."""

    def sleep(self) -> None:
        """High voltage off, then deep sleep."""

    def forget(self) -> None:
        """Its power was cut."""


class EPaper:
    settle = 0.2
    notice = ""

    def __init__(self, spec: PanelSpec, controller: Controller, link: Link) -> None:
        self._controller = controller
        self._link = link
        self._easel = Easel(controller.size, spec.rotate, colour=False)
        self._full_only = spec.full_refresh_only
        self._picture: Bitmap | None = None  # What the glass shows, if known.
        self._calm = True
        self._secret = False  # A peek, or its ghost, is on the glass.
        self._awake = False
        self._partials = 0  # Since the last flash.
        self._fasts = 0  # Since the last full refresh.
        self._drawn_at = self._refreshed_at = self._full_at = -inf

    def draw(self, screen: Screen) -> str | None:
        old, asleep, refresh = self._picture, not self._awake, None
        if old is not None and asleep and not self._full_only:
            self._controller.rouse()  # Painting is then free: the voltage takes longer to rise.
            self._awake = True
        new = self._easel.bitmap(screen)
        if old is None:
            refresh = self._flash(new, fast=False)
        elif self._secret and not screen.private:
            refresh = self._flash(new, fast=True)
        elif window := new.change_from(old):
            if self._full_only or self._partials >= HARD_CAP:
                refresh = self._flash(new, fast=True)
            else:
                self._patch(old, new, window)
                refresh = "partial from sleep" if asleep else "partial"
        self._calm, self._secret = screen.calm, screen.private
        self._drawn_at = self._link.clock.monotonic()
        return refresh

    def chore_due(self) -> float:
        return self._next_chore()[0]

    def do_chore(self) -> str | None:
        return self._next_chore()[1]()

    def forget(self) -> None:
        self._picture, self._awake = None, False
        self._controller.forget()
        self._link.cut_power()

    def leave(self, last: Screen) -> None:
        self._store(self._easel.bitmap(last))

    def blank(self) -> None:
        width, height = self._controller.size
        self._store(Bitmap(b"\xff" * (width // 8 * height), width // 8))

    def release(self) -> None:
        self._link.close()

    def _next_chore(self) -> Chore:
        chores: list[Chore] = [(inf, lambda: None)]
        if self._awake:
            chores.append((self._refreshed_at + SLEEP_AFTER, self._sleep))
        if self._picture is not None:
            fast = partial(self._flash, self._picture, fast=True)
            full = partial(self._flash, self._picture, fast=False)
            # Nobody takes a day over one decision.
            chores.append((max(self._full_at, self._drawn_at) + DAY, full))
            if self._calm:
                if self._partials >= CLEAN_AFTER:
                    chores.append((self._drawn_at + PAUSE, fast))
                stale_at = -inf if self._fasts >= DEEP_CLEAN_AFTER else self._full_at + DAY
                chores.append((max(stale_at, self._drawn_at + LONG_PAUSE), full))
        return min(chores, key=lambda chore: chore[0])

    def _patch(self, old: Bitmap, new: Bitmap, window: Window) -> None:
        self._controller.patch(old, new, window)
        self._partials += 1
        self._refreshed(new)
        if self._link.busy_for > NOT_QUICK:
            self._full_only, self.notice = True, NO_QUICK_REFRESH
            self._partials = CLEAN_AFTER  # That waveform was for another temperature.

    def _flash(self, picture: Bitmap, *, fast: bool) -> str:
        fast = fast and not self._full_only
        self._controller.flash(picture, fast=fast)
        self._refreshed(picture)
        self._partials = 0
        self._fasts = self._fasts + 1 if fast else 0
        if not fast:
            self._full_at = self._refreshed_at
        return "fast" if fast else "full"

    def _refreshed(self, picture: Bitmap) -> None:
        self._picture, self._awake = picture, True
        self._refreshed_at = self._link.clock.monotonic()

    def _sleep(self) -> None:
        self._controller.sleep()
        self._awake = False

    def _store(self, picture: Bitmap) -> None:
        """It may stand for weeks, so it gets the best refresh."""
        self._flash(picture, fast=False)
        self._sleep()


def open_epaper(spec: PanelSpec, pin_factory: Any, clock: Clock) -> EPaper:
    link = Link(spec, pin_factory, clock)
    return EPaper(spec, UC8179(link, spec) if spec.kind == "epd7in5v2" else SSD1683(link), link)
