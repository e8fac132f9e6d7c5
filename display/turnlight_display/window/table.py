"""The window itself: opens it, keeps it drawn, and waits for something to happen."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from math import inf

import pygame

from turnlight_display.screen import Picker, Screen
from turnlight_display.window import keys
from turnlight_display.window.glass import Glass
from turnlight_display.window.hands import Hands
from turnlight_display.window.plan import SIZE, Plan
from turnlight_display.window.scene import Scene
from turnlight_display.window.tv import Tv

_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
_UNSEEN_DESKTOP = (1920, 1080)
_GAMEPAD = range(pygame.JOYAXISMOTION, pygame.CONTROLLERDEVICEREMAPPED + 1)
_PASSIVE = (pygame.MOUSEMOTION, pygame.TEXTINPUT)
# pygame.event.wait polls a thousand times a second, so we do our own, slower, polling.
_POLL_IN_USE, _POLL_IDLE, _IDLE_AFTER = 0.008, 0.03, 2.0


class NoScreen(Exception):
    """There is nowhere to open a window that anybody would see."""


def _set_mode(headless: bool, tv: bool) -> None:
    desktop = _UNSEEN_DESKTOP if headless else pygame.display.get_desktop_sizes()[0]
    size = desktop if tv else (min(SIZE[0], desktop[0]), min(SIZE[1], desktop[1]))
    flags = pygame.FULLSCREEN if tv and not headless else pygame.RESIZABLE
    pygame.display.set_mode(size, flags | (pygame.HIDDEN if headless else 0))


def _open(headless: bool, tv: bool) -> None:
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # The GM may be elsewhere.
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "turnlight"
    try:
        pygame.display.init()
        if not headless and (driver := pygame.display.get_driver()) in _UNSEEN_DRIVERS:
            raise pygame.error(f"only the {driver} video driver is available")
        pygame.display.set_caption("Turnlight")
        _set_mode(headless, tv)
        pygame.joystick.init()
    except pygame.error as error:
        pygame.display.quit()
        if not headless or os.environ.get("SDL_VIDEODRIVER") == "dummy":
            raise NoScreen(f"no window can be opened: {error}") from error
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        _open(headless, tv)


class TableWindow:
    """A panel that is also the table's controls. Only `wake` may be called from another thread.

    Seat 0 is the console. Lamps are read, through `lit`, each time that `wait` is called.
    `on_sign` takes a click on a dial's − or +. A `tv` is only the screen.
    """

    def __init__(
        self,
        on_button: Callable[[int, str, bool], None],
        on_knob: Callable[[int], None],
        on_card: Callable[[str], None],
        on_quit: Callable[[], None],
        lit: Callable[[int, str], bool],
        eink: bool = False,
        *,
        on_type: Callable[[str], None] = lambda sign: None,
        on_help: Callable[[], None] = lambda: None,
        on_sign: Callable[[int], None] | None = None,
        on_gamepad: Callable[[pygame.event.Event], None] = lambda event: None,
        tv: bool = False,
        headless: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        _open(headless, tv)
        self._headless, self._as_tv = headless, tv
        self._tv: Tv | None = None
        self._on_sign, self._on_gamepad = on_sign or on_knob, on_gamepad
        self._on_quit = on_quit
        self._lit = lit
        self._glass = Glass(eink, clock)
        self._hands = Hands(on_button, on_knob, on_card, self._glass.toggle, on_type, on_help)
        self._seats: dict[int, str] = {}
        self._woken = threading.Event()
        self._last_used = -inf
        self._scene: Scene | None = None
        self._drawn: dict[object, tuple[object, ...]] = {}
        self._exposed = True

    @property
    def plan(self) -> Plan:
        """Where the buttons and cards are now."""
        return self._current_scene().plan

    def set_seats(self, seats: Mapping[int, str]) -> None:
        """Which seats there are, and the names on their plates."""
        if strange := [seat for seat in seats if not 1 <= seat <= 8]:
            raise ValueError(f"seats are numbered 1 to 8, not {strange[0]}")
        if seats.keys() != self._seats.keys():
            self._scene = None
        self._seats = dict(seats)

    def set_tray(self, cards: Iterable[tuple[str, str, str]]) -> None:
        """The cards to click, each as (group, uid, face). With none there is no tray."""
        before = self._hands.tray
        self._hands.tray = before.filled(cards)
        if bool(before.pages) != bool(self._hands.tray.pages):
            self._scene = None

    def show(self, screen: Screen) -> None:
        self._glass.show(screen)
        self._hands.typing = screen.typing
        self._hands.up = -1 if isinstance(screen.body, Picker) else 1

    def showing(self) -> Screen | None:
        return self._glass.look()[0]

    def fault(self) -> str:
        return ""

    def close(self, last: Screen) -> None:
        self._scene = None
        pygame.display.quit()

    def screenshot(self, path: str | os.PathLike[str]) -> None:
        self._redraw()
        pygame.image.save(pygame.display.get_surface(), os.fspath(path))

    def wake(self) -> None:
        """End the present `wait`, or else the next one."""
        self._woken.set()

    def wait(self, timeout: float | None) -> None:
        """Draw what changed; return after input, a `wake`, an e-ink change or the timeout."""
        self._redraw()
        limits = [limit for limit in (timeout, self._glass.changes_in()) if limit is not None]
        deadline = time.monotonic() + min(limits, default=inf)
        while not self._dispatch() and (now := time.monotonic()) < deadline:
            pause = _POLL_IN_USE if now - self._last_used < _IDLE_AFTER else _POLL_IDLE
            if self._woken.wait(min(pause, deadline - now)):
                break
        self._woken.clear()

    def _dispatch(self) -> bool:
        """Handle waiting events, and say whether any of them mattered."""
        detent = self._hands.detent
        events = pygame.event.get()
        for event in events:
            self._last_used = time.monotonic()
            if event.type == pygame.QUIT:
                self._on_quit()
            elif event.type == pygame.WINDOWEXPOSED:
                self._exposed = True
            elif event.type in _GAMEPAD:
                self._on_gamepad(event)
            elif event.type == pygame.KEYDOWN and event.key == keys.TV:
                self._switch_view()
            elif way := self._sign_under(event):
                self._on_sign(way)
            elif not (self._as_tv and event.type == pygame.MOUSEBUTTONDOWN):
                self._hands.handle(event, self.plan)
            if not pygame.display.get_init():  # A callback closed the window.
                return True
        return detent != self._hands.detent or any(e.type not in _PASSIVE for e in events)

    def _switch_view(self) -> None:
        self._as_tv = not self._as_tv
        _set_mode(self._headless, self._as_tv)
        self._drawn.clear()
        self._exposed = True

    def _sign_under(self, event: pygame.event.Event) -> int:
        """−1 or 1 for a click on a dial's − or +."""
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return 0
        return next((way for way, at in self.dial_signs().items() if at.collidepoint(event.pos)), 0)

    def dial_signs(self) -> dict[int, pygame.Rect]:
        """Where a dial's − and + are now, under −1 and 1."""
        if (screen := self.showing()) is None:
            return {}
        if self._as_tv:
            return self._current_tv().dial_signs(screen)
        return self._current_scene().dial_signs(screen, self._glass.eink)

    def _current_tv(self) -> Tv:
        size = pygame.display.get_window_size()
        if self._tv is None or self._tv.size != size:
            self._tv, self._exposed = Tv(size), True
        return self._tv

    def _current_scene(self) -> Scene:
        size = SIZE if self._as_tv else pygame.display.get_window_size()
        if self._scene is None or self._scene.plan.size != size:
            self._scene = Scene(Plan(size, sorted(self._seats), bool(self._hands.tray.pages)))
            self._drawn.clear()
            self._exposed = True
        return self._scene

    def _redraw(self) -> None:
        if self._as_tv:
            self._redraw_tv()
        else:
            self._redraw_table()

    def _redraw_tv(self) -> None:
        tv, screen, window = self._current_tv(), self.showing(), pygame.display.get_surface()
        if screen and (self._exposed or self._drawn.get("tv") != (screen,)):
            window.blit(tv.picture(screen), (0, 0))
            pygame.display.flip()
            self._drawn["tv"], self._exposed = (screen,), False

    def _redraw_table(self) -> None:
        scene, hands = self._current_scene(), self._hands
        changed = []

        def draw(name: object, paint: Callable[..., pygame.Rect], *state: object) -> None:
            if self._drawn.get(name) != state:
                changed.append(paint(*state))
                self._drawn[name] = state

        lamps = (*scene.plan.buttons, (0, "heartbeat"))
        lit: dict[int, set[str]] = {seat: set() for seat in scene.plan.boxes}
        for seat, name in lamps:
            if self._lit(seat, name):
                lit[seat].add(name)
        draw("screen", scene.screen, *self._glass.look(), self._glass.eink)
        draw("switch", scene.switch, self._glass.eink)
        draw("console", scene.console, lit[0], hands.down(0), hands.detent)
        for seat, names in self._seats.items():
            draw(seat, scene.seat, seat, names, lit[seat], hands.down(seat))
        if hands.tray.pages:
            draw("tray", scene.tray, hands.tray, hands.card)
        if self._exposed:
            changed, self._exposed = [scene.surface.get_rect()], False
        if changed and (window := pygame.display.get_surface()):
            for area in changed:
                window.blit(scene.surface, area, area)
            pygame.display.update(changed)
