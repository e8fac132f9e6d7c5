"""Mock mode: the whole table in a window, on gpiozero's mock pins."""

from typing import Any, cast

from pygame.event import Event

from turnlight_device.gear.gamepads import Gamepads
from turnlight_device.gear.joystick_watch import Boards
from turnlight_device.gear.mock import MockTable
from turnlight_device.inputs import Help, Key, Lift, Notice, Quit, Tap, Typed
from turnlight_device.outputs import Gear
from turnlight_device.run.tray import tray
from turnlight_device.table.loop import Loop
from turnlight_display.window import TableWindow
from turnlight_rules.engine import Moment

_USUAL_SEATS = range(1, 5)
_TV_KEYS = "Keys 1, 2, 3 and Space are A, B, C and DONE (Esc is MENU; F11 shows the other keys)"


class _Plates(Gear):
    """Keeps the window's seats, the names on them and its tray in step with the fight."""

    def __init__(self, loop: Loop, window: TableWindow) -> None:
        self._loop, self._window = loop, window
        self._seen: Moment | object | None = object()

    def tick(self, now: float) -> None:
        moment = self._loop.game.moment
        if moment is self._seen:
            return
        self._seen = moment
        names: dict[int, list[str]] = {seat: [] for seat in _USUAL_SEATS}
        for who in moment.fight.combatants if moment else ():
            if who.seat:
                names.setdefault(who.seat, []).extend([] if who.hidden else [who.name])
        self._window.set_seats({seat: ", ".join(names[seat]) for seat in sorted(names)})
        self._window.set_tray(tray(self._loop.desk))


def connect(
    loop: Loop, eink: bool = False, headless: bool = False, tv: bool = False
) -> TableWindow:
    """Raises NoScreen, having connected nothing. Run the loop with the window's `wait`."""

    def tap(uid: str) -> None:
        loop.post(Tap(uid))
        loop.post(Lift(uid))

    boards, gamepads = Boards(gamepads=True), Gamepads((), set, loop.post, may_be_gm=True)

    def gamepad(event: Event) -> None:
        for report in boards.reports(event):
            gamepads.report(*report, loop.clock())

    window = TableWindow(
        on_button=lambda seat, key, down: pins.button(seat, cast(Key, key), down),
        on_knob=lambda clicks: pins.knob(clicks, accelerate=abs(clicks) == 1),
        on_sign=lambda way: pins.knob(way, accelerate=False),
        on_gamepad=gamepad,
        on_card=tap,
        on_type=lambda sign: loop.post(Typed(sign)),
        on_help=lambda: loop.post(Help()),
        on_quit=lambda: loop.post(Quit()),
        lit=lambda seat, name: pins.lit(seat, cast(Any, name)),
        eink=eink,
        tv=tv,
        headless=headless,
        clock=loop.clock,
    )
    pins = MockTable(loop.post, loop.clock)
    loop.wake = window.wake
    loop.connect([pins, gamepads, _Plates(loop, window)], window)
    if tv and not loop.desk.notice:
        loop.post(Notice(_TV_KEYS))
    return window
