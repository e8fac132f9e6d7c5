"""What the hub needs from the conversation on one port."""

from abc import ABC, abstractmethod


class Link(ABC):
    """Bytes and the time go in, bytes come out. A link has no I/O, thread or clock."""

    due = 0.0  # When it needs a step, even if no data has come.
    unwanted = False  # Whatever is on this port is not for us.
    unflashed = False  # It is a Pico that doesn't run this firmware.

    @abstractmethod
    def step(self, data: bytes, now: float) -> bytes:
        """Take what has arrived, and return what to send."""

    @abstractmethod
    def unplugged(self) -> None:
        """The port has gone."""

    def stale(self) -> bool:
        """Whether it has news to send before it is due."""
        return False

    def farewell(self) -> bytes:
        """What to send as Turnlight exits."""
        return b""
