"""Restoring a backup: what is only newer comes forward, and the GM settles the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from operator import call
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from turnlight_device.backup import stored_fights
from turnlight_device.backup.archive import BACKUP_BYTES, Backup, read_backup
from turnlight_device.backup.stored_fights import Standing
from turnlight_device.campaign.changes import ABSENT_HERE, Difference
from turnlight_device.folders import locked, scratch
from turnlight_device.operations.errors import Stale
from turnlight_device.operations.restore_plan import Plan
from turnlight_device.saves import FightRow, Saves, visiting
from turnlight_device.saves.listing import described, started_on
from turnlight_rules.errors import Refused
from turnlight_rules.text import counted

OnLoop = Callable[[Callable[[], Standing]], Standing]
Answers = Mapping[Difference, bool]  # Whether to take the backup's.


@contextmanager
def opened(file: BinaryIO, data: Path, *, fights: bool = True) -> Iterator[Backup]:
    """Raises BadFile, with nothing in the data folder changed."""
    with scratch(data) as folder, TemporaryFile(dir=folder) as spool:
        if not file.seekable():  # A pipe. A zip is read from its end.
            while spool.tell() <= BACKUP_BYTES and (piece := file.read(1 << 20)):
                spool.write(piece)
            spool.seek(0)
        yield read_backup(file if file.seekable() else spool, Path(folder), fights)


def preview(backup: Backup, data: Path) -> list[Difference]:
    plan = Plan(backup, data, {})
    _plan_fights(backup, data, plan)
    return plan.differences


def restore(
    backup: Backup,
    data: Path,
    answers: Answers,
    saves: Saves | None = None,
    on_loop: OnLoop = call,
) -> list[str]:
    """Returns what was done, a line each. A conflict with no answer keeps both.

    A running table passes its own `saves`, and a way onto the thread that owns them. Without
    them, new fights need the table to be stopped; all else can be restored beside it.
    """
    with ExitStack() as held:
        with locked(data):
            plan = Plan(backup, data, answers)
            fights = _plan_fights(backup, data, plan)
            if answers.keys() - set(plan.differences):
                raise Stale("something here has changed since the preview; look at it again")
            if fights and saves is None:
                try:
                    saves = held.enter_context(closing(Saves(data)))
                except Refused as error:
                    advice = "stop it, restore from the GM's page, or give --no-fights"
                    raise Refused(f"{error}: {advice}") from None
            done = plan.carry_out()
        # With the lock let go, which the loop may want; and one by one, so that presses get in.
        if saves and fights:
            done += _shelve(backup, fights, saves, on_loop)
    return (done or ["Everything in the backup is here already"]) + plan.remarks() + backup.notes


def _plan_fights(backup: Backup, data: Path, plan: Plan) -> list[tuple[FightRow, bool]]:
    """Those to shelve, each with whether it stands instead of a fork that is here."""
    if not backup.fights:
        return []
    new, chosen = [], []
    with visiting(data) as ours, visiting(backup.folder) as theirs:
        deleted, seen = ours.deleted(), set()
        for row in backup.fights:
            standing, copy = stored_fights.compare(ours, stored_fights.load(theirs, row))
            what = f"the fight {row.name} ({started_on(row)})"
            here, there = described(copy) if copy else "deleted", described(row)
            if standing == "forked":
                # One that was set aside there is set aside here, and needs no second asking.
                fork = Difference(what, here, f"{there}, played otherwise", "conflict")
                chosen.append((row, row.uid not in seen and plan.wants(fork)))
            elif standing == "further":
                if plan.wants(Difference(what, here, there, "newer")):
                    chosen.append((row, False))
            elif standing == "new" and row.uid in deleted and not plan.is_recovery:
                if plan.wants(Difference(what, here, there, "older")):
                    chosen.append((row, False))
            elif standing == "new":
                new.append((row, False))
            seen.add(row.uid)
    if new and plan.wants(Difference(counted(len(new), "fight"), ABSENT_HERE, "new", "newer")):
        chosen += new
    return chosen


def _shelve(
    backup: Backup, fights: list[tuple[FightRow, bool]], saves: Saves, on_loop: OnLoop
) -> list[str]:
    outcomes: Counter[Standing] = Counter()
    with visiting(backup.folder) as theirs:
        for row, instead in fights:
            fight = stored_fights.load(theirs, row)
            outcomes[on_loop(partial(stored_fights.shelve, saves, fight, instead))] += 1
    wordings: dict[Standing, str] = {
        "new": "Added {}",
        "further": "Brought {} forward",
        "forked": "Kept both copies of {} that went differently",
    }
    told = ((wording, outcomes[standing]) for standing, wording in wordings.items())
    return [wording.format(counted(count, "fight")) for wording, count in told if count]
