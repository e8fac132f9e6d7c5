"""One file that tells the project how a real table fares. It holds no fight, key or name."""

import platform
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from statistics import median

import msgspec
from msgspec import Struct

from turnlight_device.pi import board
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.machine import USER, Machine

VERSION = 1
_PACKAGES = "turnlight pygame pygame-ce gpiozero lgpio adafruit-lgpio RPi.GPIO spidev luma.lcd"
# Paths may hold a person's name, and a device's lasting name has a serial number in it.
_OWN_PATH = re.compile(r"(?<![\w.])(?:/dev/\w+/by-id/|/(?!(?:dev|etc|var|opt|run)/))[^\s,;:']+")


class Times(Struct):
    count: int
    median_ms: float
    worst_ms: float


class Report(Struct):
    version: int
    board: dict[str, str]
    versions: dict[str, str]
    ok: bool
    checks: list[Finding]
    times: dict[str, Times]


def make_report(
    machine: Machine, findings: Sequence[Finding], seconds: Mapping[str, Sequence[float]]
) -> bytes:
    seconds = {**seconds, **dict(_service_times(machine))}
    for finding in findings:
        seconds |= finding.seconds or {}
    report = Report(
        version=VERSION,
        board=_board(machine),
        versions=dict(_versions(machine)),
        ok=all(finding.status != "fault" for finding in findings),
        checks=[_anonymous(finding, machine.user) for finding in findings],
        times={name: _summary(times) for name, times in seconds.items() if times},
    )
    return msgspec.json.format(msgspec.json.encode(report)) + b"\n"


def _board(machine: Machine) -> dict[str, str]:
    memory = re.search(r"MemTotal:\s*(.*)", machine.read("/proc/meminfo"))
    facts = {
        "model": board.model(machine.root),
        "processor": platform.machine(),
        "memory": memory[1] if memory else "",
        "card": machine.read("/sys/block/mmcblk0/device/name"),
        "millidegrees": machine.read("/sys/class/thermal/thermal_zone0/temp"),
    }
    return {name: fact for name, fact in facts.items() if fact}


def _versions(machine: Machine) -> Iterable[tuple[str, str]]:
    system = re.search('PRETTY_NAME="(.*)"', machine.read("/etc/os-release"))
    yield "system", system[1] if system else platform.system()
    # The installer's checksum, which tells two commits of one version apart.
    if source := re.search("[0-9a-f]{64}", machine.read("/opt/turnlight/made-from")):
        yield "source", source[0]
    yield "kernel", platform.release()
    yield "python", platform.python_version()
    for package in _PACKAGES.split():
        with suppress(PackageNotFoundError):
            yield package, version(package)


def _service_times(machine: Machine) -> Iterable[tuple[str, list[float]]]:
    began, ready = "ExecMainStartTimestampMonotonic", "ActiveEnterTimestampMonotonic"
    micros = {name: int(value) for name, value in machine.service(began, ready).items()}
    if micros.get(ready, 0) > micros.get(began, 0) > 0:
        yield "launch of the service", [(micros[ready] - micros[began]) / 1e6]


def _anonymous(finding: Finding, user: str) -> Finding:
    def hide(text: str) -> str:
        text = _OWN_PATH.sub("PATH", text)
        return text if user == USER else re.sub(rf"(?<!\w){re.escape(user)}(?!\w)", "USER", text)

    return Finding(finding.name, finding.status, hide(finding.detail), hide(finding.fix))


def _summary(seconds: Sequence[float]) -> Times:
    return Times(len(seconds), round(median(seconds) * 1000, 2), round(max(seconds) * 1000, 2))
