"""Full screen on HDMI or DSI through SDL, with or without a desktop."""

import os
from math import inf

import pygame

from turnlight_display.panels.clock import Clock
from turnlight_display.panels.easel import Easel
from turnlight_display.panels.errors import PanelError
from turnlight_display.panels.spec import PanelSpec
from turnlight_display.screen import Screen

INVISIBLE_DRIVERS = ("dummy", "offscreen", "evdev")
LONGEST_SIDE = 1920  # A larger monitor gets an enlarged picture, which is quicker to paint.
REPEAT_AFTER = 2.0

_ADVICE = (
    "check that the screen is plugged in and this user is in the groups video and render; "
    "without a desktop, use apt's python3-pygame or pygame-ce, as pygame's wheel lacks KMSDRM"
)


class Monitor:
    settle = 0.0
    notice = ""

    def __init__(self, spec: PanelSpec, clock: Clock) -> None:
        self._spec = spec
        self._clock = clock
        self._shown_at = inf
        self._window: pygame.Surface | None = self._open()

    def draw(self, screen: Screen) -> str:
        if self._window is None:
            self._window = self._open()
        picture, size = self._easel.paint(screen), self._window.get_size()
        if picture.get_size() != size:
            picture = pygame.transform.scale(picture, size)
        self._window.blit(picture, (0, 0))
        self.do_chore()
        return "frame"

    def chore_due(self) -> float:
        return self._shown_at + REPEAT_AFTER

    def do_chore(self) -> None:
        """Present it again, for a monitor that was covered or switched off."""
        pygame.event.pump()  # Leaves the events for whoever reads keys and joysticks.
        pygame.display.flip()
        self._shown_at = self._clock.monotonic()

    def forget(self) -> None:
        self._window = None  # SDL's video stays up, because the event queue goes with it.

    def leave(self, last: Screen) -> None:
        """It holds no picture."""

    def release(self) -> None:
        pygame.display.quit()

    def _open(self) -> pygame.Surface:
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            # Left to choose, SDL 2.26 on KMSDRM reports no error and shows only black.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "opengles2")
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver.lower() in INVISIBLE_DRIVERS:
                pygame.display.quit()  # Or SDL keeps that driver when a screen is plugged in.
                forced = os.environ.get("SDL_VIDEODRIVER") == driver
                advice = "unset SDL_VIDEODRIVER" if forced else _ADVICE
                raise PanelError(f"hdmi: SDL's video driver {driver!r} shows nothing: {advice}")
            window = pygame.display.set_mode(self._spec.size or (0, 0), pygame.FULLSCREEN)
            pygame.display.set_caption("Turnlight")
            pygame.display.set_allow_screensaver(False)
            pygame.mouse.set_visible(False)
        except pygame.error as error:
            raise PanelError(f"hdmi: {error}: {_ADVICE}") from error
        width, height = window.get_size()
        shrink = -(-max(width, height) // LONGEST_SIDE)
        self._easel = Easel((width // shrink, height // shrink), self._spec.rotate, colour=True)
        return window
