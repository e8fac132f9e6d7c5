"""SDL's own virtual joystick, so that pygame reads it as it would a USB encoder or a gamepad."""

import ctypes
import re
import struct
from pathlib import Path

PAD_BUTTONS = ["a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick"]
PAD_BUTTONS += ["leftshoulder", "rightshoulder", "up", "down", "left", "right"]


class VirtualStick:
    def __init__(self, gamepad=None):
        """`gamepad` is the USB id of one that SDL has a layout for."""
        loaded = re.search(r"/\S*libSDL2-2\S*", Path("/proc/self/maps").read_text())[0]
        self._sdl = ctypes.CDLL(loaded)
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        if gamepad:
            # An SDL_VirtualJoystickDesc: version, kind, axes, buttons, hats and the id.
            fields = struct.pack("7H", 1, 1, 6, len(PAD_BUTTONS), 0, *gamepad)
            self._index = self._sdl.SDL_JoystickAttachVirtualEx(fields.ljust(128, b"\0"))
        else:
            self._index = self._sdl.SDL_JoystickAttachVirtual(3, 5, 12, 1)  # Axes, buttons, hats.
        assert self._index >= 0
        self._stick = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))

    def set(self, part, number, value):
        assert getattr(self._sdl, f"SDL_JoystickSetVirtual{part}")(self._stick, number, value) == 0

    def unplug(self):
        assert self._sdl.SDL_JoystickDetachVirtual(self._index) == 0
