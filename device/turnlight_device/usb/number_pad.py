"""A USB number pad, which types for the console and so for whoever is asked."""

from math import inf

from turnlight_device.inputs import ERASE, GM, Input, Notice, Post, Press, Typed
from turnlight_device.usb.link import Link

_MEANINGS: dict[str, Input] = {sign: Typed(sign) for sign in "0123456789-"}
_MEANINGS |= {"\b": Typed(ERASE), ".": Typed(ERASE), "\r": Press(GM, "knob")}  # "." is also Del.


class PadLink(Link):
    due = inf

    def __init__(self, post: Post) -> None:
        self._post = post

    def step(self, data: bytes, now: float) -> bytes:
        for byte in data:
            if meaning := _MEANINGS.get(chr(byte)):
                self._post(meaning)
        return b""

    def unplugged(self) -> None:
        self._post(Notice("The number pad is unplugged"))
