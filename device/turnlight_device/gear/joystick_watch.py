"""Reads USB arcade encoders and gamepads through pygame, and prints what happens as lines of JSON.

It runs as a process of its own. pygame has one event queue and one video driver a process, so
beside an HDMI panel the two would take each other's events, and e-ink has no display at all.
"""

import json
import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

POLL, POLL_UNPLUGGED = 0.012, 0.25  # The kernel queues events, so polling loses none.
PUSHED, CENTRED = 0.6, 0.4  # Apart, so that a stick on the threshold doesn't chatter.

# The board, what happened, and whether it is now so. What happened is "plugged", a button's
# number from 0, or the stick's "left" or "right", which stand for up and down too.
# A gamepad arrives as "gamepad", its buttons go by SDL's names, and it has "up" and "down".
Report = tuple[int, int | str, bool]

# SDL takes these arcade encoders (DragonRise, Xin-Mo) for gamepads. As in its GUIDs.
_ENCODER_IDS = ("790000000600", "c0160000e105")
_NAMES: tuple[str, ...] = ("a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick")
_NAMES += ("leftshoulder", "rightshoulder", "up", "down", "left", "right")
_SIDES = ("left", "right")


class Boards:
    """Turns pygame's joystick events into reports. Unless `gamepads`, every board is an encoder."""

    def __init__(self, gamepads: bool) -> None:
        self._gamepads = gamepads
        self._pads: dict[int, controller.Controller] = {}
        self.boards: dict[int, object] = {}  # A joystick reports only while it is held open.
        self._leans: dict[tuple[int, int | str], int] = {}

    def reports(self, event: pygame.event.Event) -> Iterator[Report]:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(RuntimeError):  # Either of pygame's errors: pulled out again already.
                yield from self._open(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            if pad := self._pads.pop(event.instance_id, None):
                pad.quit()
            if self.boards.pop(event.instance_id, None) is not None:
                yield event.instance_id, "plugged", False
        elif getattr(event, "instance_id", None) in self._pads:
            yield from self._from_pad(event)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            yield event.instance_id, event.button, event.type == pygame.JOYBUTTONDOWN
        elif event.type == pygame.JOYHATMOTION:
            yield from self._lean(event.instance_id, "hat", event.value[0] or -event.value[1])
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:  # Spare axes float.
            yield from self._lean(event.instance_id, event.axis, event.value)

    def _open(self, index: int) -> Iterator[Report]:
        stick = pygame.joystick.Joystick(index)
        if (board := stick.get_instance_id()) in self.boards:
            return
        if self._gamepads and stick.get_guid()[8:20] not in _ENCODER_IDS:
            controller.init()
            if controller.is_controller(index):
                self._pads[board] = controller.Controller(index)
        self.boards[board] = stick
        yield board, "gamepad" if board in self._pads else "plugged", True

    def _from_pad(self, event: pygame.event.Event) -> Iterator[Report]:
        """SDL tells of each press twice. Only its controller events are alike on every make."""
        board = event.instance_id
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            if event.button < len(_NAMES):
                yield board, _NAMES[event.button], event.type == pygame.CONTROLLERBUTTONDOWN
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis < 2:
            sides = ("up", "down") if event.axis else _SIDES
            yield from self._lean(board, event.axis, event.value / 32768, sides)

    def _lean(
        self, board: int, axis: int | str, value: float, sides: tuple[str, str] = _SIDES
    ) -> Iterator[Report]:
        was = self._leans.get((board, axis), 0)
        far = abs(value) >= PUSHED or value * was > CENTRED
        now = self._leans[board, axis] = (1 if value > 0 else -1) if far else 0
        if now != was:
            for lean, pushed in ((was, False), (now, True)):
                if lean:
                    yield board, sides[lean > 0], pushed


class Watch(Boards):
    def __init__(self, gamepads: bool = False) -> None:
        super().__init__(gamepads)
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
    serve(Watch("--gamepads" in sys.argv))
