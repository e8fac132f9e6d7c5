"""The one thread that serves every USB port, and the main loop's handle on it."""

import os
import select
import socket
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from turnlight_device.inputs import Clock, Input, Notice, Post
from turnlight_device.outputs import Fault, Gear, Lamps
from turnlight_device.usb.hub import Hub, Lead
from turnlight_device.usb.pods import Pod, Pods
from turnlight_device.usb.ports import PortLister, Source
from turnlight_device.usb.seating import Seating
from turnlight_rules.errors import Refused
from turnlight_rules.limits import SEATS


class UsbGear(Gear):
    """Only the thread touches ports and the disk. The main loop leaves it errands."""

    def __init__(
        self,
        readers: Sequence[Source],
        pods: bool,
        data: Path,
        post: Post,
        clock: Clock,
        list_ports: PortLister,
    ) -> None:
        self._post, self.has_pods = post, pods
        self._inputs: list[Input] = []
        collect = self._inputs.append
        self._pods = Pods(Seating(data, collect), collect, clock) if pods else None
        self._hub = Hub(readers, self._pods, collect, list_ports)
        self._listed = self._pods.listed() if self._pods else ()
        self._lamps: Lamps = {}
        self._errands: deque[Callable[[], None]] = deque()
        self._closing = False
        self._bell, self._bell_push = socket.socketpair()
        self._bell_push.setblocking(False)
        self._thread = threading.Thread(target=self._run, name="usb", daemon=True)
        self._thread.start()

    def pods(self) -> tuple[Pod, ...]:
        """Every pod that is plugged in or remembered, by seat."""
        return self._listed

    def claim(self, seat: int | None) -> None:
        """All pods blink, and the next one pressed within 30 s takes this seat. None cancels."""
        if seat is not None and not 1 <= seat <= SEATS:
            raise Refused(f"there is no seat {seat}; seats run from 1 to {SEATS}")
        if self._pods:
            self._ask(partial(self._pods.claim, seat))

    def seats(self) -> set[int]:
        return {pod.seat for pod in self._listed if pod.seat and pod.plugged_in}

    def faults(self) -> list[Fault]:
        fix = "check its cable, its firmware (turnlight flash reader), and readers in table.toml"
        faults = [Fault("reader", trouble, fix) for trouble in self._hub.troubles()]
        for path in self._hub.unflashed():
            detail = f"the Pico on {path} doesn't run this version of Turnlight's firmware"
            faults.append(Fault("picos", detail, "run turnlight flash, or unplug it"))
        return faults

    def light(self, lamps: Lamps) -> None:
        if self._pods and lamps != self._lamps:
            self._lamps = dict(lamps)
            self._ask(partial(self._pods.light, self._lamps))

    def close(self) -> None:
        self._closing = True
        self._ring()
        self._thread.join(timeout=2)  # A hung driver must not keep Turnlight from exiting.
        self._bell_push.close()

    def _ask(self, errand: Callable[[], None]) -> None:
        self._errands.append(errand)
        self._ring()

    def _ring(self) -> None:
        with suppress(OSError):  # It is ringing already, or the thread has ended.
            self._bell_push.send(b"!")

    def _run(self) -> None:
        try:
            readable: list[Lead] = []
            while not self._closing:
                news = False
                while self._errands:
                    self._errands.popleft()()
                    news = True
                due = self._hub.step(time.monotonic(), readable, news)
                if self._inputs:
                    self._hub.step(time.monotonic(), (), news=True)  # A pod may have moved.
                    self._deliver()
                readable = self._wait(max(0.0, due - time.monotonic()))
        except Exception as error:
            self._listed = ()
            self._post(Notice(f"Pods and card readers have stopped: {error!r}"))
            raise
        finally:
            self._hub.close()
            self._bell.close()

    def _deliver(self) -> None:
        """Whoever reads an input then finds `seats` up to date."""
        if self._pods:
            self._listed = self._pods.listed()
        for item in self._inputs:
            self._post(item)
        self._inputs.clear()

    def _wait(self, seconds: float) -> list[Lead]:
        cables = self._hub.cables()
        watched: list[socket.socket | Lead] = [self._bell]
        if os.name == "posix":
            watched += cables
        elif cables:  # Windows can't wait on a serial port.
            seconds = min(seconds, 0.01)
        ready = select.select(watched, [], [], seconds)[0]
        if self._bell in ready:
            self._bell.recv(4096)
        return [cable for cable in cables if cable in ready or cable not in watched]
