"""The lines that a Pico and the host exchange: `$TL1 word word*CRC32`. See docs/firmware.md."""

from binascii import crc32

VERSION = "TL1"
LINE_BYTES = 256
NO_TOKEN = "-"
BEAT_MS = 1000  # Each end speaks at least this often,
SILENCE_MS = 4000  # and gives the other up after this long.

OFF, ON, BLINK, HURRY = "0", "1", "2", "3"
CYCLE_MS = 1000  # Every blinking pattern repeats within this time.

KNOB_ROUND = 1000  # A knob's count wraps here.

# How a reader's PN532 is doing. Only READY comes with cards.
STARTING, READY, MISSING = "starting", "ready", "missing"

HEX = "0123456789ABCDEF"


def encode(words: list[str]) -> bytes:
    body = (VERSION + " " + " ".join(words)).encode()
    return b"$" + body + b"*" + _checksum(body) + b"\n"


def made_of(word: str, letters: str, shortest: int, longest: int) -> bool:
    return shortest <= len(word) <= longest and all(letter in letters for letter in word)


class Decoder:
    """Finds the sound lines in a stream. A `$` always starts afresh, so damage costs one line."""

    def __init__(self) -> None:
        self._line: bytearray | None = None

    def feed(self, data: bytes) -> list[list[str]]:
        """The words of each line that this data completes, the version first."""
        lines = []
        for byte in data:
            if byte == 0x24:  # $
                self._line = bytearray()
            elif self._line is None:
                continue
            elif byte in (0x0A, 0x0D):
                line, self._line = bytes(self._line), None
                body = line[:-9]
                if line[-9:] == b"*" + _checksum(body):
                    lines.append(body.decode().split(" "))
            elif 0x20 <= byte < 0x7F and len(self._line) < LINE_BYTES - 2:
                self._line.append(byte)
            else:
                self._line = None
        return lines


def _checksum(body: bytes) -> bytes:
    return f"{crc32(body):08X}".encode()
