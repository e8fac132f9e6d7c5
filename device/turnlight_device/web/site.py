"""The page as a piece of the table's gear: switching it on and off, and its way to the loop."""

import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from turnlight_device.controls import hands
from turnlight_device.controls.desk import Desk
from turnlight_device.folders import WEB_ON, write_whole
from turnlight_device.inputs import Call
from turnlight_device.outputs import Gear
from turnlight_device.web import addresses, settings
from turnlight_device.web.board import Board, Snapshot
from turnlight_device.web.door import Door
from turnlight_device.web.server import Server
from turnlight_rules.errors import BadFile, Refused

log = logging.getLogger(__name__)
R = TypeVar("R")
USUAL_PORT = -1  # Whichever web.json names.
_LOOP_PATIENCE = 10.0


class Site(Gear):
    """Raises BadFile for a bad web.json, and Refused if it can't listen."""

    def __init__(self, desk: Desk, port: int = USUAL_PORT) -> None:
        kept = settings.load(desk.data)
        self.desk, self.board = desk, Board()
        self.door = Door(desk.data, kept, desk.clock, self.board.wake)
        port = kept.port if port == USUAL_PORT else port
        family = socket.AF_INET6 if ":" in kept.host else socket.AF_INET
        try:
            listener = socket.create_server((kept.host, port), family=family)
        except (OSError, ValueError, TypeError) as error:
            why = str(getattr(error, "strerror", error)).partition(" (")[0]
            raise Refused(f"the GM's page can't use port {port} on {kept.host}: {why}") from None
        self.port: int = listener.getsockname()[1]
        self.cookie = f"turnlight-{self.port}"  # Cookies ignore ports, and a PC may run two tables.
        self._server = Server(self, listener)

    def urls(self) -> list[str]:
        return addresses.urls(self.door.settings.host, self.port)

    def tick(self, now: float) -> None:
        desk, game = self.desk, self.desk.game
        snapshot = Snapshot(game.moment, fault=game.saves.fault, revision=desk.revision)
        if game.moment:
            snapshot = snapshot._replace(
                fight=game.head.fight,
                frame=game.head.id,
                can_undo=game.head.undo is not None,
                can_redo=game.head.redo is not None,
                hands=tuple(who.id for seat in hands.raised(desk).values() for who in seat),
            )
        self.board.pin(snapshot)
        # Not before now, so that loading the web library holds up no picture.
        self._server.start()

    def on_loop(self, work: Callable[[], R]) -> R:
        """From a worker. What the work raises goes to the browser, and never to the table."""
        outcome: Future[R] = Future()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    if self.board.closed:
                        raise Refused("the page has been switched off")
                    outcome.set_result(work())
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

        def move() -> R:
            notice, self.desk.notice = self.desk.notice, ""
            try:
                result = work()
            except Exception:
                self.desk.notice = notice
                raise
            self.desk.attended()
            return result

        return self.on_loop(move)

    def prepared(self) -> None:
        """What can be started has changed: the console's start menu and other browsers follow."""

        def count() -> None:
            self.desk.revision += 1

        self.desk.post(Call(count))

    def close(self) -> None:
        self.board.close()
        self._server.stop()


def running(desk: Desk) -> Site | None:
    return next((gear for gear in desk.gear if isinstance(gear, Site)), None)


def serve(desk: Desk, port: int = USUAL_PORT) -> Site:
    """For this run only."""
    desk.gear.append(site := Site(desk, port))
    return site


def at_start(desk: Desk, port: int | None) -> None:
    """On the loop, where a refusal is only a notice. `port` is the one that --web gave, if any."""
    try:
        site = serve(desk, USUAL_PORT if port is None else port)
    except (BadFile, Refused) as error:
        log.warning("%s", error)
        raise
    if port is not None:
        print(f"The GM's page is at {site.urls()[0]}", flush=True)


def switch_on(desk: Desk) -> Site:
    site = serve(desk)
    try:
        write_whole(desk.data / WEB_ON, b"")
    except OSError as error:
        desk.tell(f"on, but only until a restart: {error.strerror}")
    return site


def switch_off(desk: Desk, site: Site) -> None:
    desk.gear.remove(site)
    site.close()
    try:
        (desk.data / WEB_ON).unlink(missing_ok=True)
    except OSError as error:
        raise Refused(f"off, but only until a restart: {error.strerror}") from None
