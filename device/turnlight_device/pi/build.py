"""How one table is built, and what that asks of the Pi's header."""

from collections.abc import Iterator

from msgspec import Struct

from turnlight_device.gear.wiring import Wiring
from turnlight_device.usb.ports import parse_reader
from turnlight_display.panels.catalog import PanelSpec, pins

# The pins that the kernel keeps for itself while each of these is switched on.
BUSES = {"spi": {7, 8, 9, 10, 11}, "i2c": {2, 3}, "uart": {14, 15}}
HEADER_PORTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")


class Build(Struct, frozen=True):
    panels: tuple[PanelSpec, ...]
    wiring: Wiring
    gpio: str
    encoders: bool
    encoder_console: tuple[str, ...]  # Empty if the console is wired to GPIO.
    pods: bool
    readers: tuple[str, ...]
    gamepads: bool
    number_pad: str  # "auto", a path, or empty for none.

    def uses(self) -> Iterator[tuple[str, int]]:
        """Each pin in use, after what it is used for."""
        for number, spec in enumerate(self.panels, 1):
            name = f"panel {number}" if len(self.panels) > 1 else "the panel"
            for role, pin in pins(spec).items():
                yield f"{name}'s {role} ({spec.kind})", pin
        yield from self.wiring.uses()
        for reader in self._header_readers():
            for pin in sorted(BUSES["uart"]):
                yield f"reader {reader}", pin

    def needs_gpio(self) -> bool:
        return any(self.wiring.uses()) or any(map(pins, self.panels))

    def has_hdmi(self) -> bool:
        return any(spec.kind == "hdmi" for spec in self.panels)

    def buses(self) -> dict[str, bool]:
        """Which buses must be on, and which off. Those left out don't matter."""
        used = {pin for _, pin in self.uses()}
        wanted = {"spi": any(map(pins, self.panels)), "uart": bool(self._header_readers())}
        return {bus: wanted.get(bus, False) for bus, held in BUSES.items() if held & used}

    def _header_readers(self) -> list[str]:
        return [reader for reader in self.readers if parse_reader(reader).path in HEADER_PORTS]
