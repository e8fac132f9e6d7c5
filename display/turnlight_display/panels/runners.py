"""The two ways to run a pacer as a Panel: on its own thread, or on the caller's."""

import threading
from math import inf

from turnlight_display.panels.health import Health
from turnlight_display.panels.pacer import Pacer
from turnlight_display.screen import Screen

CLOSE_TIMEOUT = 40.0  # Longer than a refresh in progress and the last one, both timing out.


class ThreadedPanel:
    """For slow panels. Only `close` waits."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._news = threading.Event()
        self._last: Screen | None = None
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    def show(self, screen: Screen) -> None:
        self._pacer.offer(screen)
        self._news.set()

    def showing(self) -> Screen | None:
        return self._pacer.showing

    def fault(self) -> str:
        return self._pacer.fault

    def health(self) -> tuple[Health, ...]:
        return (self._pacer.health,)

    def close(self, last: Screen) -> None:
        self._last = last
        self._news.set()
        self._thread.join(CLOSE_TIMEOUT)

    def _run(self) -> None:
        while True:
            self._news.clear()  # Before looking, so that no frame slips in unnoticed.
            if self._last is not None:
                self._pacer.finish(self._last)
                return
            self._pacer.step()
            wait = self._pacer.due() - self._pacer.clock.monotonic()
            self._news.wait(None if wait == inf else max(wait, 0))


class InlinePanel:
    """For SDL, which must stay on the main thread. Any call lets it retry after a fault."""

    def __init__(self, pacer: Pacer) -> None:
        self._pacer = pacer
        self._open = True

    def show(self, screen: Screen) -> None:
        self._pacer.offer(screen)
        self._catch_up()

    def showing(self) -> Screen | None:
        self._catch_up()
        return self._pacer.showing

    def fault(self) -> str:
        self._catch_up()
        return self._pacer.fault

    def health(self) -> tuple[Health, ...]:
        return (self._pacer.health,)

    def close(self, last: Screen) -> None:
        if self._open:
            self._open = False
            self._pacer.finish(last)

    def _catch_up(self) -> None:
        if self._open:
            self._pacer.step()
