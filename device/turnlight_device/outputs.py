"""What the main loop needs from lamps, buzzers and anything else that is plugged in."""

from collections.abc import Mapping
from enum import Enum
from typing import Literal, NamedTuple

from turnlight_display.screen import Item, Labels, Screen


class Lamp(Enum):
    OFF = "off"
    ON = "on"  # It does something.
    BLINK = "blink"  # The table waits for you.
    HURRY = "hurry"  # The turn timer is running out.
    NEXT = "next"  # Your turn comes after this one.


SeatLamps = tuple[Lamp, Lamp, Lamp, Lamp]  # A, B, C and DONE.
DARK: SeatLamps = (Lamp.OFF, Lamp.OFF, Lamp.OFF, Lamp.OFF)
Lamps = Mapping[int, SeatLamps]  # By seat. A seat left out is dark.
Sound = Literal["click", "turn", "refused", "time"]
_GLOW, _WINK = 2.0, 0.25


def glow(now: float) -> tuple[bool, float]:
    """Whether a NEXT lamp is lit just now, and when that will change. It winks every 2 s."""
    began = (now + 1e-6) // _GLOW * _GLOW  # The nudge keeps rounding from asking for a tick twice.
    lit = now + 1e-6 < began + _GLOW - _WINK
    return lit, began + _GLOW - (_WINK if lit else 0)


class Fault(NamedTuple):
    """Something that is wrong just now, as `doctor` reports it."""

    part: str
    detail: str
    fix: str


class SeatScreen(NamedTuple):
    """What one seat's own screen shows, which may be for that player alone."""

    stamp: str
    lamps: SeatLamps
    labels: Labels
    asked: bool = False
    title: str = ""
    question: str = ""
    entries: tuple[Item, ...] = ()
    pad: bool = False  # Whether it takes a number.
    signed: bool = False  # Whether that may be below zero.
    number: str = ""
    lines: tuple[str, ...] = ()
    notice: str = ""


class Gear:
    """A piece of hardware. It posts its own inputs, and overrides what it has a use for.

    The main loop calls all of these, and none of them may block.
    """

    has_pods = False

    def seats(self) -> set[int]:
        """The players' seats that it serves just now."""
        return set()

    def screens(self) -> set[int]:
        """The seats to which it gives a screen of their own, whether or not they are here."""
        return set()

    def show_seats(self, screens: Mapping[int, SeatScreen]) -> None:
        """Take note of what those say."""

    def claim(self, seat: int | None) -> None:
        """Give this seat to the next pod that is pressed. None cancels."""

    def light(self, lamps: Lamps) -> None:
        """Set the lamps."""

    def show(self, screen: Screen) -> None:
        """Take note of what the table's screen says."""

    def sound(self, sound: Sound) -> None:
        """Start a sound."""

    def tick(self, now: float) -> float | None:
        """Do what is due, and return when it next needs a tick. Called after each input too."""
        return None

    def faults(self) -> list[Fault]:
        return []

    def close(self) -> None:
        """Let go of the hardware."""
