"""The one queue and the one loop: input, controls, rules, save, then lamps, sound and screen."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

from msgspec.structs import replace

from turnlight_device.cards.codes import tag_id
from turnlight_device.cards.reader_state import ReaderState
from turnlight_device.controls.controls import Controls, Flows
from turnlight_device.controls.desk import Desk
from turnlight_device.controls.seat_screens import SeatScreens
from turnlight_device.game import Game
from turnlight_device.gear.switches import Switches
from turnlight_device.inputs import (
    Call,
    Clock,
    Edge,
    Held,
    Help,
    Input,
    Lift,
    Notice,
    Press,
    Quit,
    Tap,
    Touch,
    Turn,
    Typed,
)
from turnlight_device.outputs import Gear, Lamps
from turnlight_display.panel import Panel
from turnlight_display.screen import Message, Screen
from turnlight_rules.errors import BadFile, Refused

log = logging.getLogger(__name__)
T = TypeVar("T")
RETRY = 5.0  # Seconds between tries at a disk that has failed.
PAUSED = "PAUSED"
_LONGEST_WAIT = 1.0  # A panel's fault is only found by asking.
_BROKEN = Screen("Error", body=Message(("The screen can't be drawn. UNDO and MENU still work.",)))


class Loop:
    """Open the hardware with `post`, then `connect` it."""

    panel: Panel

    def __init__(self, game: Game, flows: Flows, clock: Clock) -> None:
        self.game, self.clock = game, clock
        self.desk = Desk(game, self.post, clock)
        self.controls = Controls(self.desk, flows)
        self.seat_screens = SeatScreens(self.controls, flows)
        self.screen = Screen("Turnlight")
        self.lamps: Lamps = {}
        self.running = True
        self.wake: Callable[[], None] | None = None  # For a wait that isn't on the queue.
        self._queue: SimpleQueue[Input] = SimpleQueue()
        self._switches = Switches(self._debounced)
        self._reader = ReaderState(game.data)
        self._stale = True
        self._retry_at = 0.0
        self._panel_fault = ""
        self._gear_faults: set[str] = set()

    def connect(self, gear: Sequence[Gear], panel: Panel) -> None:
        self.desk.plug_in(self._switches, *gear)
        self.panel = panel
        self.catch_up()

    def post(self, item: Input) -> None:
        """Safe from any thread, and from a signal handler."""
        self._queue.put(item)
        if self.wake:
            self.wake()

    def _debounced(self, item: Input) -> None:
        """A press keeps its edge's place in the queue, ahead of a knob that was turned later."""
        (self._handle if isinstance(item, Press) else self.post)(item)

    def run(self, wait: Callable[[float], None] | None = None) -> None:
        """Until a Quit. `wait` stands in for sleeping, as a window must; set `wake` to end it."""
        while True:
            due = self.settle()
            if not self.running:
                return
            seconds = _LONGEST_WAIT if due is None else min(due - self.clock(), _LONGEST_WAIT)
            if wait:
                wait(max(0.0, seconds))
            else:
                with suppress(Empty):
                    self._handle(self._queue.get(timeout=max(0.0, seconds)))

    def settle(self) -> float | None:
        """Do all that is waiting or due, and return when more will be."""
        while True:
            while not self._queue.empty():
                self._handle(self._queue.get())
            due = self.tick()
            self._light()
            if self._stale:
                self._show()
            now = self.clock()
            dues = [due, *(self._drive(gear.tick, now) for gear in self.desk.gear)]
            if self._queue.empty():
                return min((due for due in dues if due is not None), default=None)

    def tick(self) -> float | None:
        """Run the timers and look for faults."""
        now, saves, due = self.clock(), self.game.saves, None
        try:
            due = self.controls.timers.tick(now)
        except Exception as error:
            self._report(error)
        if due is not None and due <= now:
            self.catch_up()
            return self.tick()
        if now >= self._retry_at and saves.needs_flush():
            self._retry_at = now + RETRY
            with self.guarded():
                saves.flush()
        if (fault := self.panel.fault()) != self._panel_fault:
            log.warning("the screen: %s", fault or "working again")
            self._panel_fault = fault
            self.post(Notice(f"A screen has failed: {fault}" if fault else ""))
        return due

    def _handle(self, item: Input) -> None:
        match item:
            case Edge():
                self._switches.edge(item)
            case Press(seat, key):
                if self._stale:
                    self._show()
                with self.guarded():
                    self.controls.press(seat, key, self.panel.showing())
            case Held(seat, key):
                with self.guarded():
                    self.controls.held(seat, key)
            case Typed(sign, seat):
                with self.guarded():
                    self.controls.type(sign, seat)
            case Help():
                with self.guarded():
                    self.controls.help()
            case Turn():
                with self.guarded():
                    self.controls.turn(item)
            case Touch():
                with self.guarded():
                    self.seat_screens.touch(item)
            case Tap(uid):
                with self.guarded():
                    self._tap(uid)
            case Lift(uid):
                with self.guarded():
                    self._reader.left(tag_id(uid))
            case Notice(text):
                with self.guarded():
                    self.desk.tell(text)
            case Call(work):
                with self.guarded():
                    work()
            case Quit():
                self.running = False

    def _tap(self, uid: str) -> None:
        if self._reader.arrived(tag_id(uid)):
            self.controls.tap(uid)
        else:
            self.desk.tell("The card on the reader was already played; tap it again to repeat it")

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Around anything that may change the game. Whatever goes wrong, the frame stands."""
        try:
            yield
        except Exception as error:
            self._report(error)
        self.catch_up()

    def catch_up(self) -> None:
        """Bring the controls up to date with the game."""
        self._stale = True
        if news := self.game.saves.take_news():
            self.desk.tell(news)
        try:
            self.controls.settle()
        except Exception as error:
            self._report(error)

    def _report(self, error: Exception) -> None:
        self.desk.refuse(self.explain(error))

    def explain(self, error: Exception) -> str:
        """An error in words for the table, in marked text. One that is our own fault is logged."""
        if isinstance(error, Refused | BadFile):
            return str(error)
        log.error("an input failed", exc_info=error)
        # Its message could hold a secret, so only the log file gets that.
        return f"a rule failed ({type(error).__name__}); the fight stands. See turnlight.log"

    def _light(self) -> None:
        desk = self.desk
        try:
            lamps = self.controls.lamps()
        except Exception:
            lamps = {}  # The screen fails in the same way, and reports it.
        if lamps != self.lamps:
            self.lamps = lamps
            for gear in desk.gear:
                self._drive(gear.light, lamps)
        if sound := desk.take_sound():
            for gear in desk.gear:
                self._drive(gear.sound, sound)

    def _drive(self, output: Callable[[T], float | None], value: T) -> float | None:
        """A lamp or a buzzer that fails stops no fight. Each fault is told once."""
        try:
            return output(value)
        except OSError as error:
            if (fault := str(error)) not in self._gear_faults:
                self._gear_faults.add(fault)
                log.warning("a lamp or the buzzer: %s", fault)
                self.post(Notice(f"A lamp or the buzzer has failed: {fault}"))
            return None

    def _show(self) -> None:
        self._stale = False
        try:
            self.screen = self.controls.screen()
        except Exception as error:
            news = self.explain(error)
            page = self.controls.page
            body = page.body() if self.desk.dialogs else None
            self.screen = replace(_BROKEN, body=body or _BROKEN.body, news=news)
            self.screen = replace(self.screen, buttons=page.labels())
        self.panel.show(self.screen)
        for gear in self.desk.gear:
            gear.show(self.screen)
            try:
                if seats := gear.screens():
                    lamps = self.controls.lamps()
                    gear.show_seats({seat: self.seat_screens.screen(seat, lamps) for seat in seats})
            except Exception:
                log.exception("a seat's screen can't be worded")  # The console covers for it.

    def close(self) -> None:
        """Leaves the fight on the glass, marked as paused."""
        with self.guarded():
            self.desk.close_dialogs()
            self.desk.close_peek()
            self.desk.tell("")
        last = self.screen
        with suppress(Exception):
            last = self.controls.screen()
        try:
            self.panel.close(replace(last, alert=PAUSED, buttons=("", "", "", "")))
        finally:
            for gear in self.desk.gear:
                with suppress(OSError):
                    gear.close()
