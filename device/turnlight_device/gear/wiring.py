"""Which GPIO pin does what. Pins go by their BCM numbers."""

from collections.abc import Iterator

from msgspec import Struct

from turnlight_device.gear.switches import button_name
from turnlight_device.inputs import GM, Key
from turnlight_rules import limits

SEATS = range(1, limits.SEATS + 1)
ButtonId = tuple[int, Key]  # A seat and one of its buttons.


class Wiring(Struct, frozen=True):
    buttons: dict[ButtonId, int] = {}  # Each between its pin and ground.
    lamps: dict[ButtonId, int] = {}  # Lit when high.
    knob: tuple[int, int] | None = None  # The first leads when turned clockwise.
    buzzer: int | None = None
    passive_buzzer: bool = False  # A bare piezo, which must be fed its tone.
    heartbeat: int | None = None

    def seats(self) -> set[int]:
        return {seat for seat, _ in self.buttons} - {GM}

    def uses(self) -> Iterator[tuple[str, int]]:
        """Each pin in use, after what it is used for."""
        for place, pin in self.buttons.items():
            yield f"{button_name(*place)} button", pin
        for place, pin in self.lamps.items():
            yield f"{button_name(*place)} lamp", pin
        for side, pin in zip(("first", "second"), self.knob or (), strict=False):
            yield f"the knob's {side} contact", pin
        if self.buzzer is not None:
            yield "the buzzer", self.buzzer
        if self.heartbeat is not None:
            yield "the heartbeat lamp", self.heartbeat
