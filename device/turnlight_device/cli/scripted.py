"""`turnlight play --script`: reads the lines, and prints the fight after each."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

from turnlight_device.cli.wiring import FLOWS
from turnlight_device.decoding import decode
from turnlight_device.game import Game
from turnlight_device.run.logbook import warn
from turnlight_device.run.script import Script
from turnlight_device.table import language
from turnlight_display.screen import Screen
from turnlight_display.text import TerminalPanel
from turnlight_rules import limits
from turnlight_rules.errors import BadFile, Refused


def read_lines(name: str) -> Iterable[str]:
    if name == "-":
        return _piped()
    try:
        with open(name, "rb") as file:
            content = file.read(limits.IMPORT_BYTES + 1)
        if len(content) > limits.IMPORT_BYTES:
            raise Refused(f"it is over the limit of {limits.IMPORT_BYTES // 2**20} MB")
        return decode(content)[0].split("\n")
    except (OSError, Refused) as error:
        raise BadFile(f"{name}: {getattr(error, 'strerror', None) or error}") from None


def _piped() -> Iterator[str]:
    while line := (rest := sys.stdin.readline(language.LINE_LENGTH + 2)):
        while rest and not rest.endswith("\n"):  # An endless line must not fill the memory.
            rest = sys.stdin.readline(language.LINE_LENGTH)
        yield line.removeprefix("\ufeff").rstrip("\r\n")


def run(game: Game, lines: Iterable[str], args: Namespace) -> tuple[int, Screen]:
    """The exit status, and the last screen."""
    script = Script(game, FLOWS, None if args.json else TerminalPanel())
    loop, status = script.loop, 0
    if args.json:
        print(json.dumps(language.state(loop, args.gm)), flush=True)
    for number, line in enumerate(lines, 1):
        error = None
        try:
            if not (words := language.split(line)):
                continue
            script.obey(words)
        except Refused as refusal:
            error, status = str(refusal), 1
        state = language.state(loop, args.gm, error) if args.json or error else {}
        if args.json:
            print(json.dumps(state), flush=True)
        elif error:
            warn(f"line {number}: {state['error']}")
        if not loop.running:
            break
    for gear in loop.desk.gear:
        gear.close()
    return status, loop.screen
