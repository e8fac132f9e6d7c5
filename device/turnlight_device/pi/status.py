"""The file in which the running table tells `doctor` how it fares. It lives in memory."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from turnlight_device.folders import write_whole
from turnlight_device.inputs import Notice, Post
from turnlight_device.outputs import Fault, Gear
from turnlight_device.pi.build import Build
from turnlight_display.panels.catalog import PanelSpec
from turnlight_display.panels.health import Health, RealPanel
from turnlight_rules.errors import BadFile, Refused

STATUS = "TURNLIGHT_STATUS"  # The service names the file.
VERSION = 1


class Status(Struct, frozen=True):
    version: int = VERSION
    # systemd's name for this run, since the file outlasts it.
    invocation: str = field(default_factory=lambda: os.environ.get("INVOCATION_ID", ""))
    stopped_by: str = ""
    faults: tuple[Fault, ...] = ()
    panels: tuple[tuple[PanelSpec, Health], ...] = ()
    build: str = ""  # What table.toml said at the start. Only ever compared.


class StatusWriter(Gear):
    """It also tells the table of a panel's notice, which is no fault."""

    def __init__(
        self,
        build: Build,
        panel: RealPanel,
        find_faults: Callable[[], Iterable[Fault]],
        post: Post,
    ) -> None:
        self._build, self._panel, self._find_faults, self._post = build, panel, find_faults, post
        self._status = Status()
        self._told = {""}

    def tick(self, now: float) -> None:
        panels = tuple(zip(self._build.panels, self._panel.health(), strict=True))
        for _, health in panels:
            if health.notice not in self._told:
                self._told.add(health.notice)
                self._post(Notice(health.notice))
        faults = tuple(self._find_faults())
        if (faults, panels) != (self._status.faults, self._status.panels):
            self._status = Status(faults=faults, panels=panels, build=repr(self._build))
            _write(self._status)


@contextmanager
def noting_why_it_stops() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Any other message could hold a secret.
        known = isinstance(error, Refused | BadFile)
        _write(Status(stopped_by=str(error) if known else type(error).__name__))
        raise


def _write(status: Status) -> None:
    if path := os.environ.get(STATUS):
        with suppress(OSError):  # Play goes on, and doctor says that it has no word.
            write_whole(Path(path), msgspec.json.encode(status))


def read_status(path: Path) -> Status | None:
    """Raises PermissionError."""
    try:
        status = msgspec.json.decode(path.read_bytes(), type=Status)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    return status if status.version == VERSION else None
