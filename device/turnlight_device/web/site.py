"""The page as a piece of the table's gear: switching it on and off, and its way to the loop."""

import logging
import socket
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from threading import Event, Lock, Thread
from typing import TypeVar

from turnlight_device.controls import hands
from turnlight_device.controls.desk import Desk
from turnlight_device.files import web_settings
from turnlight_device.inputs import Call, Notice
from turnlight_device.menus.pairing import ServedPage
from turnlight_device.operations.pairing import Pairing
from turnlight_device.operations.seating import following
from turnlight_device.outputs import SeatScreen
from turnlight_device.web import addresses
from turnlight_device.web.board import Board, Snapshot
from turnlight_display.screen import Screen
from turnlight_rules.errors import Refused

log = logging.getLogger(__name__)
R = TypeVar("R")
_LOOP_PATIENCE = 10.0
AWAY = 8.0  # Seconds of silence after which a phone is taken to be away.


class Shutdown:
    """How the main loop stops the server, which has a thread of its own."""

    def __init__(self) -> None:
        self.wanted = False
        self.deaf = Event()  # Set once the port is free again.
        self._wake: Callable[[], None] | None = None
        self._lock = Lock()

    def wake_with(self, wake: Callable[[], None] | None) -> None:
        with self._lock:
            self._wake = wake

    def ask(self) -> None:
        with self._lock:
            self.wanted = True
            if self._wake:
                self._wake()


class Site(ServedPage):
    """Raises BadFile for a bad web.json, and Refused if it can't listen.

    `server` answers the `listener` until the `shutdown`. It runs on a thread, where it may take
    its time to load the web library.
    """

    def __init__(self, desk: Desk, server: Callable[["Site"], None], port: int | None) -> None:
        kept, seated = web_settings.load(desk.data), web_settings.load_phones(desk.data)
        self.desk, self.board = desk, Board()
        self.pairing = Pairing(desk.data, kept, desk.clock, self.board.wake)
        self.phones = Pairing(desk.data, seated, desk.clock, self.board.wake)
        self._here: dict[int, float] = {}  # The seats whose phones are awake, and until when.
        self._seats: Mapping[int, SeatScreen] = {}
        port = kept.port if port is None else port
        family = socket.AF_INET6 if ":" in kept.host else socket.AF_INET
        try:
            self.listener = socket.create_server((kept.host, port), family=family)
        except (OSError, ValueError, TypeError) as error:
            why = str(getattr(error, "strerror", error)).partition(" (")[0]
            raise Refused(f"the GM's page can't use port {port} on {kept.host}: {why}") from None
        self.port: int = self.listener.getsockname()[1]
        self.cookie = f"turnlight-{self.port}"  # Cookies ignore ports, and a PC may run two tables.
        self.shutdown = Shutdown()
        self._screen = self.board.snapshot.screen
        self._thread = Thread(target=self._run, args=[server], name="web", daemon=True)

    def _run(self, server: Callable[["Site"], None]) -> None:
        try:
            server(self)
        except Exception:
            log.exception("the GM's page has stopped")
            self.desk.post(Notice("The GM's page has stopped. See turnlight.log"))
        finally:
            self.listener.close()
            self.shutdown.deaf.set()

    def urls(self) -> list[str]:
        return addresses.urls(self.pairing.settings.host, self.port)

    def show(self, screen: Screen) -> None:
        if not (screen.private or screen.local):
            self._screen = screen

    def seats(self) -> set[int]:
        return self.screens() & self._here.keys()

    def screens(self) -> set[int]:
        return {phone.seat for phone in self.phones.settings.browsers}

    def show_seats(self, screens: Mapping[int, SeatScreen]) -> None:
        self._seats = screens

    def heard_from(self, seat: int) -> None:
        """From a worker. Only a phone's coming back troubles the loop."""
        back, self._here[seat] = seat not in self._here, self.desk.clock() + AWAY
        if back:
            self.on_loop(lambda: None)

    def gone(self, seat: int) -> None:
        """The console covers for it. Any call has the table's screen drawn anew."""
        if self._here.pop(seat, None) is not None:
            self.desk.post(Call(lambda: None))

    def tick(self, now: float) -> None:
        for seat, until in list(self._here.items()):
            if now > until:
                self.gone(seat)
        self._pin()
        # Not before now, so that loading the web library holds up no picture.
        if self._thread.ident is None:
            self._thread.start()

    def _pin(self) -> None:
        desk, game = self.desk, self.desk.game
        self._follow_characters()
        snapshot = Snapshot(
            game.moment,
            fault=game.saves.fault,
            revision=desk.revision,
            screen=self._screen,
            seats=self._seats,
        )
        if game.moment:
            snapshot = snapshot._replace(
                fight=game.head.fight,
                frame=game.head.id,
                can_undo=game.head.undo is not None,
                can_redo=game.head.redo is not None,
                hands=tuple(who.id for seat in hands.raised(desk).values() for who in seat),
            )
        self.board.pin(snapshot)

    def _follow_characters(self) -> None:
        """Before a pin, so that no phone sees a seat that has become another's."""
        phones, moment = self.phones.settings.browsers, self.desk.game.moment
        if not (phones and moment) or set(moved := following(phones, moment)) == set(phones):
            return
        try:
            self.phones.reseat(moved)
        except Refused as why:
            self.desk.post(Notice(str(why)))
        self.desk.post(Call(lambda: None))  # Their screens are worded anew.

    def on_loop(self, work: Callable[[], R]) -> R:
        """From a worker. What the work raises goes to the browser, and never to the table."""
        outcome: Future[R] = Future()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    if self.board.closed:
                        raise Refused("the page has been switched off")
                    result = work()
                    self._pin()  # Or the browser could hear that it is done, and not yet see it.
                    outcome.set_result(result)
                except Exception as error:
                    outcome.set_exception(error)

        self.desk.post(Call(run))
        try:
            return outcome.result(_LOOP_PATIENCE)
        except TimeoutError:
            if outcome.cancel():
                raise Refused("the table is not answering; nothing was done") from None
            return outcome.result()

    def play(self, work: Callable[[], R]) -> R:
        """As `on_loop`, for a move in the fight. One that is taken clears the table's notice."""
        return self.on_loop(lambda: self.desk.directly(work))

    def prepared(self) -> None:
        """What can be started has changed: the console's start menu and other browsers follow."""
        self.desk.post(Call(self.desk.prepared))

    def close(self) -> None:
        self.board.close()
        self.shutdown.ask()
        if self._thread.ident is None:
            self.listener.close()
        else:
            self.shutdown.deaf.wait(2)
