"""Talking to systemd: the watchdog, and switching the Pi off."""

import os
import socket
from contextlib import suppress
from pathlib import Path

from turnlight_device.outputs import Gear
from turnlight_rules.errors import Refused

POWER_OFF = "TURNLIGHT_POWER_OFF"  # The service names a file; root switches off when it appears.


class Watchdog(Gear):
    """Tells systemd that the main loop is turning. If it stops, systemd starts us afresh."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._every = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / 4
        self._due: float | None = None

    def tick(self, now: float) -> float | None:
        if self._due is None or (self._every and now >= self._due):
            # READY goes with every beat, in case the first was lost.
            self._send(b"READY=1\nWATCHDOG=1")
            self._due = now + self._every
        return self._due if self._every and self._address else None

    def _send(self, message: bytes) -> None:
        if self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.sendto(message, socket.MSG_DONTWAIT, self._address)

    def close(self) -> None:
        self._send(b"STOPPING=1")


def can_power_off() -> bool:
    return bool(os.environ.get(POWER_OFF))


def power_off() -> None:
    """Ask for a clean shutdown, which begins by sending this process SIGTERM."""
    if not can_power_off():
        raise Refused("only the installed service can switch the Pi off; use sudo poweroff")
    try:
        Path(os.environ[POWER_OFF]).touch()
    except OSError as error:
        raise Refused(f"can't switch off: {error.strerror}") from error
