"""Those of `doctor`'s checks that open the hardware."""

import time
from collections.abc import Iterator

from gpiozero import Factory

from turnlight_device.gear.gpio import GpioTable
from turnlight_device.gear.switches import STUCK_FIX, button_name
from turnlight_device.inputs import Edge, Input
from turnlight_device.pi.backend import open_pins
from turnlight_device.pi.build import Build
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.machine import Machine
from turnlight_device.pi.panel_findings import RESEAT, judge
from turnlight_device.pi.running import ask_the_table
from turnlight_display.panels.catalog import EPAPER, PanelError, blank_for_storage
from turnlight_display.panels.trial import try_panel
from turnlight_rules.errors import Refused

STOP_FIRST = "sudo systemctl stop turnlight"


def probe_hardware(machine: Machine, build: Build) -> Iterator[Finding]:
    factory = None
    if build.needs_gpio():
        fix = "sudo apt install python3-lgpio, and run sudo hardware/install.sh again"
        try:
            factory, passed_over = open_pins(build.gpio, machine.root)
        except Refused as error:
            yield Finding("gpio", "fault", str(error), fix)
        else:
            if passed_over:
                yield Finding("gpio", "warning", f"polling with RPi.GPIO ({passed_over})", fix)
            else:
                yield Finding("gpio", "ok", "RPi.GPIO" if build.gpio == "polled" else "lgpio")
    if machine.running:
        yield from ask_the_table(machine, build)
        return
    if factory and any(build.wiring.uses()):
        yield _wiring(build, factory)
    for spec in build.panels:
        if spec.kind == "hdmi":
            video = _video(machine)
            yield video
            ready = video.status == "ok"
        else:
            ready = factory is not None
        if ready:
            yield from judge(spec, try_panel(spec, factory, machine.clock))
        else:
            yield Finding("panel", "skipped", f"{spec.kind} waits for the fault above")


def _wiring(build: Build, factory: Factory) -> Finding:
    heard: list[Input] = []
    try:
        GpioTable(build.wiring, factory, heard.append, time.monotonic).close()
    except Exception as error:
        fix = "stop whatever has the pin; gpioinfo names it"
        return Finding("buttons", "fault", f"a pin can't be claimed: {error}", fix)
    held = {button_name(e.seat, e.key) for e in heard if isinstance(e, Edge) and e.down}
    if held:
        return Finding("buttons", "fault", f"held down: {', '.join(sorted(held))}", STUCK_FIX)
    return Finding("buttons", "ok", f"all {len(build.wiring.buttons)} are free and up")


def _video(machine: Machine) -> Finding:
    monitors = machine.monitors()
    if not monitors:
        fix = "plug it in and switch it on; config.txt needs dtoverlay=vc4-kms-v3d"
        return Finding("video", "fault", "no screen is connected", fix)
    try:
        driver = machine.video_driver()
    except OSError as error:
        fix = "pip's pygame lacks KMSDRM: use apt's python3-pygame, as hardware/install.sh does"
        return Finding("video", "fault", f"SDL can't drive the screen: {error}", fix)
    return Finding("video", "ok", f"{driver} on {', '.join(monitors)}")


def blank_paper(machine: Machine, build: Build) -> Finding:
    spec = next((spec for spec in build.panels if spec.kind in EPAPER), None)
    if spec is None:
        raise Refused("this table has no e-paper, and other screens need no blanking")
    factory, _ = open_pins(build.gpio, machine.root)
    try:
        blank_for_storage(spec, factory, machine.clock)
    except PanelError as error:
        return Finding("panel", "fault", str(error), error.fix or RESEAT)
    return Finding("panel", "ok", f"{spec.kind} is white; switch off with sudo poweroff")
