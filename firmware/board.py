"""The loop that both kinds of Pico run: USB, the clock, the watchdog and the board's own LED."""

import select
import sys
from binascii import hexlify
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import machine
from uplink import Uplink

PASS_MS = 2
WATCHDOG_MS = 8000  # The RP2040 allows 8,388.
BYTES_A_PASS = 64  # A flood from the host must not starve the buttons or the watchdog.


class Role:
    name = ""

    def step(self, uplink: Uplink, elapsed_ms: int) -> list[str]:
        """Serve the hardware, and return its state as the last words of a report."""
        raise NotImplementedError

    def knob(self) -> list[str]:
        """The last words of its `knob` message, if it has one."""
        return []


def run(role: Role) -> None:
    """If this ever stops, by an error or by a stray Ctrl-C, the watchdog restarts the Pico."""
    watchdog = machine.WDT(timeout=WATCHDOG_MS)
    led = machine.Pin("LED", machine.Pin.OUT, value=0)
    uplink = Uplink(role.name, hexlify(machine.unique_id()).decode().upper())
    usb = select.poll()
    usb.register(sys.stdin, select.POLLIN)
    lit = False
    then = ticks_ms()
    while True:
        watchdog.feed()
        sleep_ms(PASS_MS)
        data = b""
        for _ in range(BYTES_A_PASS):
            if not usb.poll(0):
                break
            data += sys.stdin.buffer.read(1)
        now = ticks_ms()
        elapsed_ms, then = ticks_diff(now, then), now
        uplink.hear(data, elapsed_ms)
        state = role.step(uplink, elapsed_ms)
        lines = uplink.report_knob(role.knob()) + uplink.report(state)
        if lines:
            sys.stdout.buffer.write(lines)
        if lit != (uplink.hosted() or uplink.phase_ms < 100):
            lit = not lit
            led.value(lit)
