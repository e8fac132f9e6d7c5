"""The process in which one of the page's long jobs runs. It prints the result."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path

from turnlight_device.files import read_all
from turnlight_device.files.canonical import canonical
from turnlight_device.operations.backing_up import backup
from turnlight_device.operations.reporting import ReportKind, report
from turnlight_device.web.jobs import REFUSED
from turnlight_rules.errors import BadFile, Refused


def _read(filename: str, system: str | None) -> bytes:
    every = read_all(sys.stdin.buffer.read(), filename, system)
    found = [{"encounter": canonical(one.encounter), "notes": one.notes} for one in every]
    return json.dumps(found).encode()


def _report(data: str, kind: ReportKind, fight: int | None, format: str, paper: str) -> bytes:
    from turnlight_device.reports.rendering import render

    return render(report(Path(data), kind, fight), format, paper)


def _backup(data: str, out: str, fights: str | None) -> bytes:
    try:
        with open(out, "wb") as file:
            backup(Path(data), file, Path(out).parent, Path(fights) if fights else None)
    except OSError as error:
        raise Refused(f"the backup can't be made: {error.strerror}") from None
    return b""


_JOBS: dict[str, Callable[..., bytes]] = {"read": _read, "report": _report, "backup": _backup}

if __name__ == "__main__":
    if os.name == "posix":
        os.nice(10)
    try:
        sys.stdout.buffer.write(_JOBS[sys.argv[1]](**json.loads(sys.argv[2])))
    except (BadFile, Refused) as error:
        print(json.dumps(str(error)))
        sys.exit(REFUSED)
