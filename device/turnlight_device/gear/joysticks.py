"""Runs the process that reads USB encoders and gamepads, and starts it again if it dies."""

import json
import logging
import sys
import time
from collections.abc import Sequence
from functools import partial
from subprocess import PIPE, Popen
from threading import Thread

from turnlight_device.gear.gamepads import Gamepads
from turnlight_device.inputs import Call, Clock, Notice, Post
from turnlight_device.outputs import Fault, Gear
from turnlight_display.screen import Screen

WATCH = (sys.executable, "-P", "-m", "turnlight_device.gear.joystick_watch")
FIRST_RETRY, LAST_RETRY = 1.0, 60.0
log = logging.getLogger(__name__)


class Joysticks(Gear):
    def __init__(
        self, boards: Gamepads, post: Post, clock: Clock, command: Sequence[str] = WATCH
    ) -> None:
        self._boards, self._post, self._clock, self._command = boards, post, clock, command
        self._process: Popen[bytes] | None = None
        self._start_at: float | None = clock()  # By a tick, so that the first screen isn't kept.
        self._retry = FIRST_RETRY

    def seats(self) -> set[int]:
        return self._boards.seats()

    def show(self, screen: Screen) -> None:
        self._boards.show(screen)

    def faults(self) -> list[Fault]:
        lost = Fault("encoders", "their reader has stopped", "journalctl -u turnlight says why")
        return [lost] if self._start_at is not None and self._retry > FIRST_RETRY else []

    def tick(self, now: float) -> float | None:
        if self._start_at is not None and now >= self._start_at:
            self._start_at = None
            try:
                self._process = Popen(self._command, stdin=PIPE, stdout=PIPE, process_group=0)
            except OSError:
                log.exception("can't start the USB button reader")
                self._lost()
            else:
                Thread(target=self._read, args=[self._process], daemon=True).start()
        return self._boards.tick(now) if self._start_at is None else self._start_at

    def _read(self, process: Popen[bytes]) -> None:
        with process:
            for line in process.stdout or ():
                try:
                    board, what, down, stamp = json.loads(line)
                except (ValueError, TypeError):
                    continue  # SDL's own chatter.
                at = self._clock() - (time.monotonic() - stamp)
                self._post(Call(partial(self._report, board, what, down, at)))
        if process is self._process:
            self._post(Call(self._lost))

    def _report(self, board: int, what: int | str, down: bool, at: float) -> None:
        self._retry = FIRST_RETRY
        self._boards.report(board, what, down, at)

    def _lost(self) -> None:
        self._boards.unplug_all(self._clock())
        if self._retry == FIRST_RETRY:
            self._post(Notice("USB buttons have stopped; trying again"))
        self._start_at = self._clock() + self._retry
        self._retry = min(self._retry * 2, LAST_RETRY)

    def close(self) -> None:
        process, self._process, self._start_at = self._process, None, None
        if process:
            process.kill()
            process.wait()
