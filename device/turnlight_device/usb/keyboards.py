"""Finding what types: keyboards, and the scanners and number pads that pose as one.

Only the kernel's list is read, so nothing is opened unless it is to be taken.
"""

import re
import struct
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from turnlight_device.usb.ports import Port

# Hand Held Products, Symbol, PSC, Opticon, Datalogic, RFIDeas, Metrologic, Newland; Sycreader.
_READER_IDS = ("0536:", "05e0:", "05f9:", "065a:", "080c:", "0c27:", "0c2e:", "1eab:", "ffff:0035")
_READER = re.compile(r"bar ?code|scanner|rfid|\b(qr|nfc)\b|\b(ic|id) (card |usb )?reader", re.I)
_PAD = re.compile(r"\b(num(ber|eric)?|ten)[- ]?(key)?pad|\bkeypad", re.I)
_NOT_ALONE = re.compile("keyboard|gaming", re.I)  # As in "Keyboard with barcode reader".
_KEY_1, _KEY_A, _KEY_KP1 = 2, 30, 79


class Keyboard(NamedTuple):
    port: Port
    name: str
    kind: Literal["keyboard", "pad"] | None  # What it says that it is, as a Source's kind.


class KeyboardLister:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._seen: dict[Port, Keyboard | None] = {}

    def __call__(self) -> list[Keyboard]:
        seen = {}
        for node in sorted(self._root.glob("dev/input/event*")):
            with suppress(OSError):  # It was unplugged just now.
                port = Port(str(node), node.stat().st_ino)
                seen[port] = self._seen[port] if port in self._seen else self._describe(port)
        self._seen = seen
        return [keyboard for keyboard in seen.values() if keyboard]

    def _describe(self, port: Port) -> Keyboard | None:
        folder = self._root / "sys/class/input" / Path(port.path).name / "device"
        name, vendor, product, keys = (
            (folder / file).read_text(errors="replace").strip()
            for file in ("name", "id/vendor", "id/product", "capabilities/key")
        )
        # The kernel prints a bit for each key, the lowest in the last word.
        words = enumerate(reversed(keys.split()))
        bits = sum(int(word, 16) << at * 8 * struct.calcsize("L") for at, word in words)
        if not bits & (1 << _KEY_1 | 1 << _KEY_KP1):
            return None
        alone = not _NOT_ALONE.search(name)
        if f"{vendor}:{product}".startswith(_READER_IDS) or (alone and _READER.search(name)):
            return Keyboard(port, name, "keyboard")
        no_letters = bits >> _KEY_KP1 & 1 and not bits >> _KEY_A & 1
        return Keyboard(port, name, "pad" if no_letters or (alone and _PAD.search(name)) else None)
