"""The host's end of the conversation with a Pico. See docs/firmware.md."""

import math
from collections.abc import Callable

from msgspec import Struct

from turnlight_device.inputs import SEAT_KEYS, Key, Notice, Post
from turnlight_device.usb.link import Link
from turnlight_device.usb.pods import Pods
from turnlight_device.usb.portable import wire
from turnlight_device.usb.readers import Reader

BEAT = wire.BEAT_MS / 1000
SILENCE = wire.SILENCE_MS / 1000
_DARK = wire.OFF * 4


class Report(Struct, frozen=True):
    """A Pico's main message: who it is, the last token that it heard, and its whole state."""

    role: str
    id: str
    token: str
    state: list[str]


def read_report(words: list[str]) -> Report | None:
    match words:
        case [wire.VERSION, "pod", _, _, keys]:
            sound = wire.made_of(keys, "01", 4, 4)
        case [wire.VERSION, "reader", _, _, wire.STARTING | wire.READY | wire.MISSING, *uids]:
            sound = len(set(uids)) == len(uids) and all(
                len(uid) in (8, 14, 20) and wire.made_of(uid, wire.HEX, 8, 20) for uid in uids
            )
        case _:
            return None
    if not sound or not wire.made_of(words[2], wire.HEX, 1, 32):
        return None
    return Report(words[1], words[2], words[3], words[4:])


class KnobReport(Struct, frozen=True):
    """A pod's second message, which older pods don't send and older hosts pass over."""

    id: str
    token: str
    count: int
    pushed: bool


def read_knob(words: list[str]) -> KnobReport | None:
    match words:
        case [wire.VERSION, "knob", pod, token, count, "0" | "1" as push]:
            if wire.made_of(count, "0123456789", 1, 3):
                return KnobReport(pod, token, int(count), push == "1")
    return None


class PicoLink(Link):
    """Writes nothing until it has heard the firmware, and believes only reports that echo its
    token: any other may have waited in a buffer, or come from a Pico that has restarted.

    `pods` and `reader_for` are None if that role isn't wanted. A port that the user `named` is
    never given up.
    """

    def __init__(
        self,
        path: str,
        now: float,
        *,
        named: bool,
        token: int,
        pods: Pods | None,
        reader_for: Callable[[str], Reader] | None,
        post: Post,
    ) -> None:
        self._path = path
        self._named = named
        self._token = token
        self._pods = pods
        self._reader_for = reader_for
        self._post = post
        self._decoder = wire.Decoder()
        self._peer: Report | None = None  # Its latest report.
        self._knob: KnobReport | None = None  # The latest with this token.
        self._joined = False
        self._known = False  # It has spoken the protocol, or has been complained of.
        self._gives_up = now + SILENCE
        self._next_beat = math.inf
        self._sent = self._lamps()

    def step(self, data: bytes, now: float) -> bytes:
        for words in self._decoder.feed(data):
            if report := read_report(words):
                self._heard(report, now)
            elif knob := read_knob(words):
                self._heard_knob(knob)
            elif words[0] != wire.VERSION and words[0].startswith("TL"):
                self.unflashed = True
                self._turn_down("has another version of the firmware; run turnlight flash")
        if now >= self._gives_up:
            self._fell_silent()
        line = b""
        if self._peer and (now >= self._next_beat or self.stale()):
            self._sent = self._lamps()
            self._next_beat = now + BEAT
            line = self._line(self._sent[0])
        self.due = min(self._gives_up, self._next_beat)
        if self._joined and self._pods and self._peer:
            self.due = min(self.due, now + self._pods.changes_in(self._peer.id))
        return line

    def stale(self) -> bool:
        return self._joined and self._lamps() != self._sent

    def unplugged(self) -> None:
        if self._joined and self._peer:
            if self._peer.role == "pod" and self._pods:
                self._pods.leave(self._peer.id)
            elif self._reader_for:
                self._reader_for(self._peer.id).lost()
            self._token += 1
        self._joined, self._knob = False, None

    def farewell(self) -> bytes:
        return self._line(_DARK) if self._joined else b""

    def _heard(self, report: Report, now: float) -> None:
        if not (self._pods if report.role == "pod" else self._reader_for):
            self.unwanted = not self._named
            if self._named:
                self._turn_down("is a seat pod, not a card reader")
            return
        same = self._peer and (self._peer.role, self._peer.id) == (report.role, report.id)
        if not same or report.token != self._spelled_token():
            self.unplugged()
        self._peer, self._known, self._gives_up = report, True, now + SILENCE
        if report.token != self._spelled_token():
            self._next_beat = now
            return
        if report.role == "pod" and self._pods:
            (self._pods.report if self._joined else self._pods.arrive)(report.id, self._held())
        elif self._reader_for:
            self._reader_for(report.id).report(report.state[0], report.state[1:])
        self._joined = True

    def _heard_knob(self, knob: KnobReport) -> None:
        """The first one only says where the count stands."""
        peer = self._peer
        if not (self._pods and peer and peer.role == "pod"):
            return
        if (knob.id, knob.token) != (peer.id, self._spelled_token()):
            return
        before, self._knob = self._knob or knob, knob
        if self._joined:
            half = wire.KNOB_ROUND // 2
            self._pods.turn(peer.id, (knob.count - before.count + half) % wire.KNOB_ROUND - half)
            self._pods.report(peer.id, self._held())

    def _held(self) -> set[Key]:
        assert self._peer
        held = {key for key, bit in zip(SEAT_KEYS, self._peer.state[0], strict=True) if bit == "1"}
        return held | {"knob"} if self._knob and self._knob.pushed else held

    def _fell_silent(self) -> None:
        self.unplugged()
        self._peer = None
        self._gives_up = self._next_beat = math.inf
        if self._named:
            self._turn_down("doesn't run Turnlight's firmware; run turnlight flash")
        elif not self._known:
            self.unwanted = self.unflashed = True

    def _turn_down(self, why: str) -> None:
        if not self._known:
            self._known = True
            self.unwanted = not self._named
            self._post(Notice(f"The Pico on {self._path} {why}"))

    def _lamps(self) -> tuple[str, float]:
        """The lamps' modes, and the start of their rhythm."""
        if self._joined and self._pods and self._peer and self._peer.role == "pod":
            return self._pods.modes(self._peer.id), self._pods.rhythm
        return _DARK, 0.0

    def _spelled_token(self) -> str:
        return f"{self._token & 0xFFFFFFFF:08X}"

    def _line(self, modes: str) -> bytes:
        phase = self._pods.phase() if self._pods else 0
        return wire.encode(["host", self._spelled_token(), modes, str(phase)])
