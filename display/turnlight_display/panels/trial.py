"""Puts a panel through each kind of refresh that play would ask of it."""

import time
from typing import Any

from msgspec.structs import replace

from turnlight_display.panels.catalog import EPAPER, PanelError, PanelSpec, open_glass
from turnlight_display.panels.clock import Clock
from turnlight_display.panels.health import Health
from turnlight_display.panels.pacer import Pacer
from turnlight_display.screen import Message, Screen

_BOARD = tuple(bytes((x // 3 + y // 3) % 2 for x in range(21)) for y in range(21))
TEST_CARD = Screen(
    "Test card",
    body=Message(("The squares should be even, and the text black, sharp and upright.",), _BOARD),
    news="Àéîõü Ωμέγα Жизнь 0123456789",
    buttons=("A", "B", "C", "DONE"),
    calm=False,
)
# Each changes as much of the picture as a new turn does.
CHANGES = tuple(
    replace(TEST_CARD, title=f"Change {n}", buttons=(str(n), "", "", str(n))) for n in range(1, 5)
)
# E-paper flashes when this leaves the glass, as it does after any peek.
BEFORE_A_FLASH = replace(TEST_CARD, title="Flashing", private=True)


def try_panel(spec: PanelSpec, pin_factory: Any, clock: Clock = time) -> Health:
    """Stops at the first fault."""
    try:
        glass = open_glass(spec, pin_factory, clock)
    except PanelError as error:
        return Health(failures=1, last_fault=str(error))
    pacer = Pacer(glass, clock)
    try:
        for screen in (TEST_CARD, *CHANGES, BEFORE_A_FLASH, TEST_CARD, CHANGES[0]):
            pacer.offer(screen)
            _step(pacer)
            if pacer.fault:
                return pacer.health
        if spec.kind in EPAPER:
            _step(pacer)  # It falls asleep, and waking is a test of its own.
        pacer.offer(TEST_CARD)
        _step(pacer)
    finally:
        pacer.finish(TEST_CARD)
    return pacer.health


def _step(pacer: Pacer) -> None:
    while (wait := pacer.due() - pacer.clock.monotonic()) > 0:
        pacer.clock.sleep(wait + 0.001)
    pacer.step()
