"""The panels that a table can be built with, and how to open one. Cheap to import."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from turnlight_display.panels.absent import AbsentGlass
from turnlight_display.panels.both import Both
from turnlight_display.panels.clock import Clock
from turnlight_display.panels.errors import PanelError
from turnlight_display.panels.health import RealPanel
from turnlight_display.panels.pacer import Glass, Pacer
from turnlight_display.panels.runners import InlinePanel, ThreadedPanel
from turnlight_display.panels.spec import EPAPER, KINDS, PanelSpec, check, pins

__all__ = [
    "EPAPER",
    "KINDS",
    "PanelError",
    "PanelSpec",
    "blank_for_storage",
    "check",
    "open_panel",
    "open_panels",
    "pins",
]


def open_panel(spec: PanelSpec, pin_factory: Any) -> RealPanel:
    """Claim the panel's pins and bus, or raise PanelError.

    An SPI panel is first spoken to by `show`, so one that doesn't answer is told by `fault`.
    HDMI needs no pin factory, and must be opened and used on the main thread.
    """
    return _run(spec, open_glass(spec, pin_factory, time))


def open_panels(specs: Sequence[PanelSpec], pin_factory: Any) -> RealPanel:
    """A table's panels as one. Raises PanelError only if none of them can be opened.

    One that can't keeps its place, so that the next never inherits its peeks. It is a `fault`
    until a retry opens it.
    """
    glasses: list[Glass] = []
    faults = []
    for spec in specs:
        opener = partial(open_glass, spec, pin_factory, time)
        try:
            glasses.append(opener())
        except PanelError as error:
            faults.append(str(error))
            glasses.append(AbsentGlass(opener))
    if len(faults) == len(specs):
        raise PanelError("; ".join(faults))
    panels = list(map(_run, specs, glasses))
    return panels[0] if len(panels) == 1 else Both(panels)


def _run(spec: PanelSpec, glass: Glass) -> RealPanel:
    pacer = Pacer(glass, time)
    return InlinePanel(pacer) if spec.kind == "hdmi" else ThreadedPanel(pacer)


def blank_for_storage(spec: PanelSpec, pin_factory: Any, clock: Clock = time) -> None:
    """Leave e-paper white: a picture left for months can burn in. Other panels need nothing."""
    if spec.kind in EPAPER:
        from turnlight_display.panels.epaper import open_epaper

        paper = open_epaper(spec, pin_factory, clock)
        try:
            paper.blank()
        except OSError as error:
            raise PanelError(f"{spec.kind}: {error}") from error
        finally:
            paper.release()


def open_glass(spec: PanelSpec, pin_factory: Any, clock: Clock) -> Glass:
    """The panel without its thread."""
    check(spec)
    if spec.kind == "hdmi":
        from turnlight_display.panels.hdmi import Monitor

        return Monitor(spec, clock)
    if spec.kind in EPAPER:
        from turnlight_display.panels.epaper import open_epaper

        return open_epaper(spec, pin_factory, clock)
    from turnlight_display.panels.lcd import Lcd

    return Lcd(spec, pin_factory, clock)
