"""Reads USB arcade encoders through pygame, and prints what happens as lines of JSON.

It runs as a process of its own. pygame has one event queue and one video driver a process, so
beside an HDMI panel the two would take each other's events, and e-ink has no display at all.
"""

import json
import os
import select
import sys
import time
from collections.abc import Iterator

import pygame

POLL, POLL_UNPLUGGED = 0.012, 0.25  # The kernel queues events, so polling loses none.
PUSHED, CENTRED = 0.6, 0.4  # Apart, so that a stick on the threshold doesn't chatter.

# The board, what happened, and whether it is now so. What happened is "plugged", a button's
# number from 0, or the stick's "left" or "right", which stand for up and down too.
Report = tuple[int, int | str, bool]


class Boards:
    """Turns pygame's joystick events into reports."""

    def __init__(self) -> None:
        self.boards: dict[int, object] = {}  # A joystick reports only while it is held open.
        self._leans: dict[tuple[int, int | str], int] = {}

    def reports(self, event: pygame.event.Event) -> Iterator[Report]:
        if event.type == pygame.JOYDEVICEADDED:
            try:
                stick = pygame.joystick.Joystick(event.device_index)
            except pygame.error:
                return  # Pulled out again already.
            if (board := stick.get_instance_id()) not in self.boards:
                self.boards[board] = stick
                yield board, "plugged", True
        elif event.type == pygame.JOYDEVICEREMOVED:
            if self.boards.pop(event.instance_id, None) is not None:
                yield event.instance_id, "plugged", False
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            yield event.instance_id, event.button, event.type == pygame.JOYBUTTONDOWN
        elif event.type == pygame.JOYHATMOTION:
            yield from self._lean(event.instance_id, "hat", event.value[0] or -event.value[1])
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:  # Spare axes float.
            yield from self._lean(event.instance_id, event.axis, event.value)

    def _lean(self, board: int, axis: int | str, value: float) -> Iterator[Report]:
        was = self._leans.get((board, axis), 0)
        far = abs(value) >= PUSHED or value * was > CENTRED
        now = self._leans[board, axis] = (1 if value > 0 else -1) if far else 0
        if now != was:
            for lean, pushed in ((was, False), (now, True)):
                if lean:
                    yield board, "right" if lean > 0 else "left", pushed


class Watch(Boards):
    def __init__(self) -> None:
        super().__init__()
        os.environ.update(
            SDL_VIDEODRIVER="dummy",
            SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS="1",
            SDL_NO_SIGNAL_HANDLERS="1",
        )
        pygame.display.init()
        pygame.joystick.init()

    def poll(self) -> Iterator[Report]:
        for event in pygame.event.get():
            yield from self.reports(event)


def serve(watch: Watch) -> None:
    """Report until standard input closes, as it does when the table stops or dies."""
    while not select.select([sys.stdin], [], [], POLL if watch.boards else POLL_UNPLUGGED)[0]:
        for report in watch.poll():
            print(json.dumps([*report, time.monotonic()]), flush=True)


if __name__ == "__main__":
    serve(Watch())
