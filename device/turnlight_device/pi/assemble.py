"""Opens the hardware that a build names."""

import logging
from contextlib import ExitStack
from pathlib import Path

from gpiozero import Factory

from turnlight_device.gear.gamepads import Gamepads
from turnlight_device.gear.gpio import GpioTable
from turnlight_device.gear.joysticks import WATCH, Joysticks
from turnlight_device.inputs import Clock, Notice, Post
from turnlight_device.outputs import Gear
from turnlight_device.pi.backend import open_pins
from turnlight_device.pi.board import ROOT
from turnlight_device.pi.build import Build
from turnlight_device.pi.service import Watchdog
from turnlight_device.usb import open_usb
from turnlight_display.panels.catalog import PanelError, open_panels
from turnlight_display.panels.health import RealPanel
from turnlight_rules.errors import Refused

log = logging.getLogger(__name__)


def assemble(
    build: Build, data: Path, post: Post, clock: Clock, root: Path = ROOT
) -> tuple[list[Gear], RealPanel]:
    factory = None
    if build.needs_gpio():
        # It is never closed: e-paper needs its pins to the very end, and exiting frees them.
        factory, passed_over = open_pins(build.gpio, root)
        if passed_over:
            log.warning("polling the buttons with RPi.GPIO (%s)", passed_over)
            post(Notice("Buttons are on the slower RPi.GPIO; run turnlight doctor"))
    gear: list[Gear] = []
    with ExitStack() as opened:

        def add(piece: Gear) -> None:
            gear.append(piece)
            opened.callback(piece.close)

        if any(build.wiring.uses()):
            add(_wired(build, factory, post, clock))
        if build.pods or build.readers or build.number_pad:
            add(open_usb(build.readers, build.pods, data, post, clock, None, build.number_pad))
        if build.encoders or build.gamepads:
            add(_encoders(build, gear.copy(), post, clock))
        try:
            panel = open_panels(build.panels, factory)
        except PanelError as error:
            raise Refused(str(error)) from error
        opened.pop_all()
    return [*gear, Watchdog()], panel


def _wired(build: Build, factory: Factory, post: Post, clock: Clock) -> Gear:
    try:
        return GpioTable(build.wiring, factory, post, clock)
    except Exception as error:  # lgpio's errors share no base class with gpiozero's.
        raise Refused(f"can't claim the buttons' pins ({error}); run turnlight doctor") from error


def _encoders(build: Build, others: list[Gear], post: Post, clock: Clock) -> Gear:
    def taken() -> set[int]:
        return {seat for other in others for seat in other.seats()}

    boards = Gamepads(build.encoder_console, taken, post, may_be_gm=bool(build.encoder_console))
    return Joysticks(boards, post, clock, (*WATCH, "--gamepads") if build.gamepads else WATCH)
