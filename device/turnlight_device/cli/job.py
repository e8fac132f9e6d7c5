"""The process in which one of the page's long jobs runs. It prints the result."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from turnlight_device.files import Found, read_all
from turnlight_device.files.canonical import canonical
from turnlight_device.files.found import Fields
from turnlight_device.files.reading import read_contents
from turnlight_device.operations import bestiary, odds
from turnlight_device.operations.backing_up import backup
from turnlight_device.operations.reporting import ReportKind, report
from turnlight_device.web.jobs import REFUSED
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile, Refused

_ODDS_FIGHTS, _ODDS_SECONDS = 400, 3


def _read(filename: str, system: str | None) -> bytes:
    every = read_all(sys.stdin.buffer.read(), filename, system)
    return json.dumps(_shown(every)).encode()


def _contents(data: str, filename: str, system: str | None) -> bytes:
    every, monsters, notes, likely = read_contents(sys.stdin.buffer.read(), filename, system)
    about = {"names": [one.name for one in monsters[:6]], "count": len(monsters), "likely": likely}
    with suppress(Refused):  # Storing them will say why.
        about["differing"] = len(bestiary.compare(Path(data), monsters).differing)
    return json.dumps({"encounters": _shown(every), "monsters": about | {"notes": notes}}).encode()


def _shown(every: list[Found]) -> list[Fields]:
    return [{"encounter": canonical(one.encounter), "notes": one.notes} for one in every]


def _monsters(data: str, filename: str, system: str, overwrite: bool) -> bytes:
    found = read_contents(sys.stdin.buffer.read(), filename, system, as_bestiary=True)
    return " · ".join(bestiary.store(Path(data), found.monsters, overwrite)).encode()


def _odds() -> bytes:
    """From as many fights as a GM will wait for."""
    table, outcomes = set_up(json.load(sys.stdin.buffer)), []
    enough = time.monotonic() + _ODDS_SECONDS
    for outcome in islice(odds.fights(table, 0), _ODDS_FIGHTS):
        outcomes.append(outcome)
        if time.monotonic() > enough:
            break
    party = [who.name for who in table.fight.combatants if who.pc]
    return json.dumps(odds.summary(table, outcomes) | {"party": party}).encode()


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


_JOBS: dict[str, Callable[..., bytes]] = {
    "read": _read,
    "contents": _contents,
    "monsters": _monsters,
    "odds": _odds,
    "report": _report,
    "backup": _backup,
}

if __name__ == "__main__":
    if os.name == "posix":
        os.nice(10)
    try:
        sys.stdout.buffer.write(_JOBS[sys.argv[1]](**json.loads(sys.argv[2])))
    except (BadFile, Refused) as error:
        print(json.dumps(str(error)))
        sys.exit(REFUSED)
