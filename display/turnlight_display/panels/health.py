"""How a panel has fared since it was opened."""

from typing import Protocol

from msgspec import Struct

from turnlight_display.panel import Panel


class Health(Struct, frozen=True):
    working: bool = False  # It has finished a picture, and has not failed since.
    failures: int = 0
    last_fault: str = ""  # Kept after it has recovered.
    fix: str = ""  # For that fault, if the fault doesn't say.
    notice: str = ""  # It works, but not as it was set to.
    # The latest few times, from taking a frame to its finished picture, by kind of refresh.
    seconds: dict[str, tuple[float, ...]] = {}


class RealPanel(Panel, Protocol):
    def health(self) -> tuple[Health, ...]:
        """Of each of its screens."""
