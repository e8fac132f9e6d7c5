"""`turnlight doctor`: check the Pi and its wiring."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory

import msgspec

from turnlight_device.cli.arguments import Parser, write_out
from turnlight_device.folders import data_folder
from turnlight_device.inputs import Input
from turnlight_device.pi import find_table_file
from turnlight_device.pi.assemble import assemble
from turnlight_device.pi.build import Build
from turnlight_device.pi.checks import examine
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.machine import DATA, TABLE, Machine
from turnlight_device.pi.probes import STOP_FIRST, blank_paper
from turnlight_device.pi.self_test import SelfTest
from turnlight_device.pi.table_file import read_table
from turnlight_display.screen import Screen
from turnlight_rules.errors import Refused


def main(argv: list[str], machine: Machine | None = None) -> int:
    parser = Parser(prog="turnlight doctor", description="Check the Pi and its wiring.")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")
    parser.add_argument("--table", metavar="FILE", help="the table.toml that describes the build")
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument(
        "--self-test", action="store_true", help="try each button and lamp, and draw a test card"
    )
    jobs.add_argument("--blank", action="store_true", help="leave the e-paper white, for storage")
    parser.add_argument(
        "--report",
        metavar="FILE",
        nargs="?",
        type=Path,
        const=Path("turnlight-report.json"),
        help="also time this machine, and write all to a file that is safe to share",
    )
    parser.add_data_option()
    args = parser.parse_args(argv)
    if args.report and not (args.report.parent.is_dir() and os.access(args.report.parent, os.W_OK)):
        raise Refused(
            f"--report: {args.report.parent.absolute()} is no folder that you can write to"
        )
    if args.report and args.report.is_dir():
        raise Refused(f"--report: {args.report.absolute()} is a folder; name a file in it")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    machine, data, table = machine or Machine(), data_folder(args.data), args.table
    if machine.installed and not args.data:  # Check what the service will use.
        data, table = machine.path(DATA), table or str(machine.path(TABLE))
    findings = []
    job = _self_test if args.self_test else _blank if args.blank else examine
    for finding in job(machine, table, data):
        findings.append(finding)
        if not args.json:
            print(finding, flush=True)
    faults = sum(finding.status == "fault" for finding in findings)
    if args.json:
        print(msgspec.json.encode({"ok": not faults, "checks": findings}).decode())
    else:
        print(f"\n{faults or 'No'} fault{'' if faults == 1 else 's'} found.")
    if args.report:
        with redirect_stdout(sys.stderr if args.json else sys.stdout):
            _report(machine, findings, args.report)
    return 1 if faults else 0


def _report(machine: Machine, findings: list[Finding], path: Path) -> None:
    from turnlight_device.cli.wiring import FLOWS
    from turnlight_device.pi.report import make_report
    from turnlight_device.run.timing import measure

    print("Timing a demo fight…", flush=True)
    # Beside the report: the usual temporary folder may be in memory, where a commit is free.
    with TemporaryDirectory(dir=path.parent) as folder:
        seconds = measure(Path(folder), FLOWS)
    write_out(path, make_report(machine, findings, seconds))


def _stopped_table(machine: Machine, given: str | None, data: Path) -> Build:
    if machine.running:
        raise Refused(f"the running table has the buttons and panel; first run: {STOP_FIRST}")
    path = find_table_file(given, data, machine.root)
    if path is None:
        raise Refused("there is no table.toml to describe the table; name one with --table")
    return read_table(path)


def _blank(machine: Machine, given: str | None, data: Path) -> Iterator[Finding]:
    yield blank_paper(machine, _stopped_table(machine, given, data))


def _self_test(machine: Machine, given: str | None, data: Path) -> Iterator[Finding]:
    build = _stopped_table(machine, given, data)
    queue: SimpleQueue[Input] = SimpleQueue()

    def take(seconds: float) -> Input | None:
        try:
            return queue.get(timeout=seconds)
        except Empty:
            return None

    def say(text: str) -> None:
        print(f"> {text}", file=sys.stderr, flush=True)

    gear, panel = assemble(build, data, queue.put, time.monotonic, machine.root)
    with ExitStack() as opened:
        opened.callback(panel.close, Screen("Self-test ended"))
        for piece in gear:
            opened.callback(piece.close)
        yield from SelfTest(build, gear, panel, queue.put, take, time.monotonic, say).run()
