"""The seat pods as a group: their buttons become edges of seats, and seats' lamps become theirs."""

from collections import defaultdict
from math import inf

from msgspec import Struct

from turnlight_device.inputs import PLAYER_KEYS, Clock, Edge, Key, Notice, Post
from turnlight_device.outputs import DARK, Lamp, Lamps, SeatLamps, glow
from turnlight_device.spin import Spin
from turnlight_device.usb.portable import wire
from turnlight_device.usb.seating import Seating
from turnlight_rules.limits import SEATS

CLAIM_LASTS = 30.0
_MODES = {Lamp.OFF: wire.OFF, Lamp.ON: wire.ON, Lamp.BLINK: wire.BLINK, Lamp.HURRY: wire.HURRY}


class Pod(Struct, frozen=True):
    id: str
    seat: int | None  # None if every seat is taken.
    plugged_in: bool


class Pods:
    def __init__(self, seating: Seating, post: Post, clock: Clock) -> None:
        self.rhythm = 0.0  # When the one rhythm that every blinking lamp keeps began.
        self._lamps: Lamps = {}
        self._seating = seating
        self._post = post
        self._clock = clock
        self._held: dict[str, set[Key]] = {}  # By pod, for those that are plugged in.
        self._posted: dict[str, dict[Key, int]] = {}  # Held keys that went down as an edge: seat.
        self._spins: dict[str, Spin] = defaultdict(Spin)
        self._claimed: int | None = None
        self._claim_ends = 0.0

    def listed(self) -> tuple[Pod, ...]:
        seats = self._seating.seats
        ids = sorted({*seats, *self._held}, key=lambda pod: (seats.get(pod, SEATS + 1), pod))
        return tuple(Pod(pod, seats.get(pod), pod in self._held) for pod in ids)

    def light(self, lamps: Lamps) -> None:
        for seat, wanted in lamps.items():
            for new, old in zip(wanted, self._lamps.get(seat, DARK), strict=True):
                if new is not old and new in (Lamp.BLINK, Lamp.HURRY):
                    self.rhythm = self._clock()  # Whoever is newly asked must not start dark.
        self._lamps = lamps

    def claim(self, seat: int | None) -> None:
        self._claimed = seat
        self._claim_ends = self._clock() + CLAIM_LASTS

    def modes(self, pod: str) -> str:
        """The pod's four lamps, as the protocol spells them."""
        if self._open_claim():
            return wire.BLINK * 4
        # The protocol has no mode for NEXT, so the host switches that lamp on and off itself.
        modes = _MODES | {Lamp.NEXT: wire.ON if glow(self._clock())[0] else wire.OFF}
        return "".join([modes[lamp] for lamp in self._lamps_of(pod)])

    def changes_in(self, pod: str) -> float:
        """Seconds until its modes change by themselves."""
        now = self._clock()
        return glow(now)[1] - now if Lamp.NEXT in self._lamps_of(pod) else inf

    def _lamps_of(self, pod: str) -> SeatLamps:
        seat = self._seating.seats.get(pod)
        return self._lamps.get(seat, DARK) if seat else DARK

    def phase(self) -> int:
        """How far the blinking cycle has run, in milliseconds."""
        return int((self._clock() - self.rhythm) * 1000) % wire.CYCLE_MS

    def arrive(self, pod: str, held: set[Key]) -> None:
        """A button that is already down is no press."""
        self._release(pod, set(PLAYER_KEYS))
        self._held[pod] = held
        self._seating.admit(pod, self._held)
        seat = self._seating.seats.get(pod)
        text = f"Seat {seat}'s pod is plugged in" if seat else f"All {SEATS} seats have a pod"
        if held:
            text += f", with {' and '.join(key.upper() for key in sorted(held))} held down"
        self._post(Notice(text))

    def leave(self, pod: str) -> None:
        self._release(pod, set(PLAYER_KEYS))
        self._held.pop(pod, None)
        if seat := self._seating.seats.get(pod):
            self._post(Notice(f"Seat {seat}'s pod is unplugged; the console answers for it"))

    def report(self, pod: str, held: set[Key]) -> None:
        before = self._held.get(pod, held)
        self._held[pod] = held
        self._release(pod, before - held)
        for key in sorted(held - before):
            if claimed := self._open_claim():
                self._claimed = None
                self._seating.move(pod, claimed)
                self._post(Notice(f"That pod is now seat {claimed}"))
                return
            if seat := self._seating.seats.get(pod):
                self._posted.setdefault(pod, {})[key] = seat
                self._post(Edge(seat, key, True, self._clock()))

    def turn(self, pod: str, clicks: int) -> None:
        """A knob that is pushed in slips easily, so its clicks don't count."""
        seat = self._seating.seats.get(pod)
        if seat and "knob" not in self._held[pod]:
            for _ in range(abs(clicks)):
                self._post(self._spins[pod].click(1 if clicks > 0 else -1, self._clock(), seat))

    def _release(self, pod: str, keys: set[Key]) -> None:
        """A key comes up at the seat where it went down, even if the pod has moved since."""
        posted = self._posted.get(pod, {})
        for key in sorted(keys & posted.keys()):
            self._post(Edge(posted.pop(key), key, False, self._clock()))

    def _open_claim(self) -> int | None:
        return self._claimed if self._claimed and self._clock() < self._claim_ends else None
