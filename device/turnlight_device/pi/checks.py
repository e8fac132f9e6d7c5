"""`doctor`'s checks. Each says what it found and, for a fault, how to put it right."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from turnlight_device.pi import board, find_table_file
from turnlight_device.pi.build import BUSES, Build
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.machine import Machine
from turnlight_device.pi.probes import probe_hardware
from turnlight_device.pi.running import INSTALL, check_service
from turnlight_device.pi.table_file import read_table
from turnlight_device.pi.usb_checks import check_usb, taken_keyboards
from turnlight_device.usb.ports import parse_reader
from turnlight_rules.errors import BadFile

LEAST_SPACE = 20_000_000
HAS_SAGGED = 1 << 16  # One of the firmware's flags.


def examine(machine: Machine, given: str | None, data: Path) -> Iterator[Finding]:
    model = board.model(machine.root)
    if model:
        yield Finding("board", "ok", model)
        yield from _power(machine)
    else:
        fix = "run this on the table's Pi; on a PC, turnlight alone opens mock mode"
        yield Finding("board", "fault", "this is no Raspberry Pi", fix)
    yield _data(machine, data)
    path = find_table_file(given, data, machine.root)
    if path is None:
        if model:
            yield Finding("table file", "fault", "there is no table.toml", f"{INSTALL} writes one")
        return
    try:
        build = read_table(path)
    except BadFile as error:
        yield Finding("table file", "fault", str(error), "correct the file; see docs/pi.md")
        return
    yield Finding("table file", "ok", str(path))
    if model:
        yield from _buses(machine, build)
        yield from _permissions(machine, build)
        yield from check_usb(machine, build)
        yield from _desktop(machine, build)
        yield from probe_hardware(machine, build)
        yield check_service(machine)


def _power(machine: Machine) -> Iterator[Finding]:
    fix = "use the official power supply, and a powered hub for the pods"
    flags = re.search("0x[0-9a-f]+", machine.run("vcgencmd", "get_throttled"))
    for alarm in machine.glob("/sys/class/hwmon/*/in0_lcrit_alarm"):
        if board.read(alarm) == "1":
            yield Finding("power", "fault", "the voltage is too low", fix)
        elif flags and int(flags[0], 16) & HAS_SAGGED:
            yield Finding("power", "warning", "the voltage has been too low since boot", fix)
        else:
            yield Finding("power", "ok", "the voltage is high enough")


def _data(machine: Machine, data: Path) -> Finding:
    folder = next(
        path for path in (data.absolute(), *data.absolute().parents) if os.path.exists(path)
    )
    if not folder.is_dir():
        return Finding("data", "fault", f"{folder} is not a folder", "choose another with --data")
    if hasattr(os, "statvfs") and os.statvfs(folder).f_flag & os.ST_RDONLY:
        return Finding("data", "fault", f"{folder} is read-only", "check or replace the SD card")
    made_by_systemd = machine.installed and folder != data.absolute()
    for path in [] if made_by_systemd else [folder, *_databases(data)]:
        if not machine.may_use(path):
            fix = f"sudo chown -R {machine.user} {data}"
            return Finding("data", "fault", f"{machine.user} can't write to {path}", fix)
    free = shutil.disk_usage(folder).free
    detail = f"{data}, {free // 1_000_000} MB free"
    if free < LEAST_SPACE:
        return Finding("data", "fault", detail, "free some space, as with sudo apt clean")
    return Finding("data", "ok", detail)


def _databases(data: Path) -> list[Path]:
    """Saves are changed in place, so one that was made under sudo stops all saving."""
    return [path for kind in ("*.db*", "*.sqlite*") for path in data.glob(kind) if path.is_file()]


def _buses(machine: Machine, build: Build) -> Iterator[Finding]:
    # On a Pi 5, serial0 may be the debug connector, which takes no pin of the header.
    uart = "/dev/ttyAMA0" if board.has_rp1(machine.root) else "/dev/serial0"
    on = {
        "spi": bool(machine.glob("/dev/spidev0.*")),
        "i2c": machine.has("/sys/bus/i2c/devices/i2c-1"),
        "uart": machine.has(uart),
    }
    fix = f"run {INSTALL}, which sets it in config.txt, and reboot"
    for bus, wanted in build.buses().items():
        user, pin = next((user, pin) for user, pin in build.uses() if pin in BUSES[bus])
        state = "on" if on[bus] else "off"
        if on[bus] and not wanted:
            yield Finding(bus, "fault", f"on, so it holds GPIO {pin}, which is {user}", fix)
        elif wanted and not on[bus]:
            yield Finding(bus, "fault", f"off, but {user} needs it", fix)
        elif bus == "uart" and wanted and _serial_console(machine):
            yield Finding(bus, "fault", f"the serial console shares it with {user}", fix)
        else:
            yield Finding(bus, "ok", f"{state}, as the table needs")


def _serial_console(machine: Machine) -> bool:
    return bool(re.search(r"\bconsole=(serial0|ttyAMA0|ttyS0)\b", machine.read("/proc/cmdline")))


def _permissions(machine: Machine, build: Build) -> Iterator[Finding]:
    devices = [machine.path(parse_reader(reader).path) for reader in build.readers]
    if build.needs_gpio():
        devices += machine.glob("/dev/gpiomem" if build.gpio == "polled" else "/dev/gpiochip*")
    if build.buses().get("spi"):
        devices += machine.glob("/dev/spidev0.*")
    if build.has_hdmi():
        devices += machine.glob("/dev/dri/card*") + machine.glob("/dev/dri/render*")
    devices += taken_keyboards(machine, build)
    if build.encoders or build.gamepads:
        devices += machine.joysticks()
    if build.pods or build.readers:
        devices += machine.glob("/dev/ttyACM*")
    present = [device for device in dict.fromkeys(devices) if os.path.exists(device)]
    barred = [device for device in present if not machine.may_use(device)]
    for device in barred:
        name, group = f"/{device.relative_to(machine.root)}", machine.group_of(device)
        fix = f"sudo usermod -aG {group} {machine.user}, and reboot"
        if group == "root":
            fix = "it should belong to a group such as gpio; reinstall Raspberry Pi OS's udev rules"
        yield Finding("permissions", "fault", f"{machine.user} may not use {name}", fix)
    if not barred:
        yield Finding("permissions", "ok", f"{machine.user} may use the table's devices")


def _desktop(machine: Machine, build: Build) -> Iterator[Finding]:
    wanted = machine.installed and build.has_hdmi()
    if wanted and machine.run("systemctl", "is-active", "display-manager").strip() == "active":
        fix = "sudo systemctl set-default multi-user.target, and reboot"
        yield Finding("desktop", "fault", "it keeps the HDMI screen from the service", fix)
