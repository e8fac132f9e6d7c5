"""The Pico's end of the conversation with the host. See docs/firmware.md."""

from turnlight_device.usb.portable import wire

GREET_MS = 250  # The host writes to no port until it has heard one of our reports.
_DARK = wire.OFF * 4
_MODES = wire.OFF + wire.ON + wire.BLINK + wire.HURRY


class Uplink:
    def __init__(self, role: str, board_id: str) -> None:
        self.modes = _DARK  # What the host wants of the lamps.
        self.phase_ms = 0  # Where the host is in the blinking cycle.
        self._name = [role, board_id]
        self._token = wire.NO_TOKEN
        self._decoder = wire.Decoder()
        self._patience_ms = 0
        self._beat_ms = 0
        self._reported: list[str] = []
        self._knob_reported: list[str] = []

    def hosted(self) -> bool:
        return self._token != wire.NO_TOKEN

    def hear(self, data: bytes, elapsed_ms: int) -> None:
        self.phase_ms = (self.phase_ms + elapsed_ms) % wire.CYCLE_MS
        self._beat_ms -= elapsed_ms
        if self.hosted():
            self._patience_ms -= elapsed_ms
            if self._patience_ms <= 0:
                self._token, self.modes = wire.NO_TOKEN, _DARK
        if data:
            for words in self._decoder.feed(data):
                self._obey(words)

    def report(self, state: list[str]) -> bytes:
        """The line to send, if the state has changed or a heartbeat is due."""
        if self._beat_ms > 0 and state == self._reported:
            return b""
        self._reported = state
        self._beat_ms = wire.BEAT_MS if self.hosted() else GREET_MS
        return wire.encode(self._name + [self._token] + state)  # noqa: RUF005 (not in MicroPython)

    def report_knob(self, state: list[str]) -> bytes:
        """Call it before `report`, whose heartbeat it shares, so that clicks lead a press."""
        if not (state and self.hosted()) or (self._beat_ms > 0 and state == self._knob_reported):
            return b""
        self._knob_reported = state
        return wire.encode(["knob", self._name[1], self._token] + state)  # noqa: RUF005

    def _obey(self, words: list[str]) -> None:
        if len(words) != 5:
            return
        version, sender, token, modes, phase = words
        if (
            (version, sender) == (wire.VERSION, "host")
            and wire.made_of(token, wire.HEX, 8, 8)
            and wire.made_of(modes, _MODES, 4, 4)
            and wire.made_of(phase, "0123456789", 1, 3)
        ):
            if token != self._token:
                self._beat_ms = 0
            self._token, self.modes, self.phase_ms = token, modes, int(phase)
            self._patience_ms = wire.SILENCE_MS
