"""`turnlight play`: the table itself, on a Pi, in a window, in a terminal or by script."""

import gc
import logging
import os
import signal
import time
from argparse import ArgumentTypeError, Namespace
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from turnlight_device import pi
from turnlight_device.cli.arguments import Parser
from turnlight_device.cli.mustered import mustered
from turnlight_device.cli.pygame_import import import_pygame
from turnlight_device.cli.wiring import FLOWS, serve_page
from turnlight_device.controls.desk import Desk
from turnlight_device.files import add_options, read_encounter
from turnlight_device.files.demos import demo
from turnlight_device.folders import WEB_ON, data_folder
from turnlight_device.game import Game
from turnlight_device.inputs import Call, Quit
from turnlight_device.run.logbook import Logbook, warn
from turnlight_device.saves import Saves
from turnlight_device.table.loop import Loop
from turnlight_display.screen import Screen
from turnlight_rules.encounter import Encounter
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.systems import SYSTEMS

if TYPE_CHECKING:
    from turnlight_device.pi.build import Build

log = logging.getLogger(__name__)

SHOT, TV_SHOT = (800, 480), (1920, 1080)
_USUAL_PORT = -1  # A bare --web.


def main(argv: list[str]) -> int:
    args = _parser().parse_args(argv)
    data = data_folder(args.data)
    if os.path.exists(data) and not os.path.isdir(data):
        raise Refused(f"--data: {data} is not a folder")
    if args.shot and not args.shot.parent.is_dir():
        raise Refused(f"--shot: there is no folder {args.shot.parent}")
    if args.web is not None and (args.script or args.json):
        raise Refused("--web needs a live table, so it can't go with --script or --json")
    if args.tv and (args.table or args.eink):
        raise Refused("--tv is a PC's own screen, so it can't go with --table or --eink")
    # Whatever can be refused comes first, so that a mistake shelves no fight.
    if (encounter := _encounter(args)) is not None:
        encounter = mustered(encounter, data)
    if args.script or args.json:
        from turnlight_device.cli import scripted

        lines = scripted.read_lines(args.script or "-")
    else:
        lines, build = None, _real_table(args, data)
    with Logbook(data), closing(Saves(data)) as saves:
        game = Game(saves, args.seed, "brisk" if lines is None else "steady")
        if encounter is not None:
            game.start(encounter)
        if lines is None:
            return _at_the_table(game, data, build, args)
        status, screen = scripted.run(game, lines, args)
    _shoot(screen, args.shot, args.tv)
    return status


def _parser() -> Parser:
    parser = Parser(prog="turnlight play", description="Start a fight, or resume the running one.")
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", type=Path, help="an encounter; the old fight is kept")
    add("--demo", metavar="SYSTEM", type=str.casefold, choices=SYSTEMS, help="start a demo")
    add_options(parser)
    parser.add_data_option()
    add("--seed", metavar="N", type=int, help="fix the device's dice for a new fight")
    add("--script", metavar="FILE|-", help="run these commands, with no window")
    add("--json", action="store_true", help="print the fight as JSON after each command")
    add("--gm", action="store_true", help="print the GM's view, secrets and all")
    add("--shot", metavar="OUT.png", type=Path, help="save a picture of the last screen")
    add("--table", metavar="FILE", help="the table.toml of a real table")
    add("--mock", action="store_true", help="open the window, even on a Pi")
    add("--eink", action="store_true", help="make the window imitate e-ink")
    add("--tv", action="store_true", help="show only the table's screen, full screen, on a PC")
    add(
        "--web",
        metavar="PORT",
        nargs="?",
        type=_port,
        const=_USUAL_PORT,
        help="serve the GM's page",
    )
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) < 6 and int(text) < 2**16):
        raise ArgumentTypeError(f"'{text}' is not a port from 0 to 65535 (a FILE goes first)")
    return int(text)


def _encounter(args: Namespace) -> Encounter | None:
    if args.file and args.demo:
        raise Refused("give a FILE or --demo, not both")
    if not args.file and (args.system or args.encounter):
        raise Refused("--system and --encounter go with a FILE")
    if args.demo:
        return demo(args.demo)
    if args.file is None:
        return None
    found = read_encounter(args.file, choice=args.encounter, system=args.system)
    for note in found.notes:
        warn(f"note: {note}")
    return found.encounter


def _real_table(args: Namespace, data: Path) -> "Build | None":
    """What its table.toml describes; None for a PC."""
    if args.mock or args.tv or not (args.table or pi.is_pi()):
        return None
    from turnlight_device.pi.table_file import read_table

    if (path := pi.find_table_file(args.table, data)) is None:
        raise Refused("this Pi has no table.toml: run the installer, or give --table or --mock")
    return read_table(path)


def _at_the_table(game: Game, data: Path, build: "Build | None", args: Namespace) -> int:
    import_pygame()
    loop = Loop(game, FLOWS, time.monotonic)
    loop.post(Call(gc.freeze))  # What start-up made is here to stay: no press need pay to sweep it.
    for name in (signal.SIGTERM, signal.SIGINT):
        signal.signal(name, lambda *_: loop.post(Quit()))
    if args.web is not None or (data / WEB_ON).exists():
        loop.post(Call(lambda: _serve(loop.desk, args.web)))
    with ExitStack() as opened:
        opened.callback(lambda: loop.close() if loop.desk.gear else None)
        if build is not None:
            from turnlight_device.cli.real_table import run_real_table

            run_real_table(loop, build, data)
        else:
            _on_a_pc(loop, args.eink, args.tv)
        _shoot(loop.screen, args.shot, args.tv)
    return 0


def _serve(desk: Desk, port: int | None) -> None:
    """On the loop, where a refusal is only a notice. `port` is the one that --web gave, if any."""
    try:
        site = serve_page(desk, None if port == _USUAL_PORT else port)
    except (BadFile, Refused) as error:
        log.warning("%s", error)
        raise
    if port is not None:
        print(f"The GM's page is at {site.urls()[0]}", flush=True)


def _on_a_pc(loop: Loop, eink: bool, tv: bool) -> None:
    from turnlight_device.run.window import connect
    from turnlight_display.window import NoScreen

    try:
        window = connect(loop, eink, tv=tv)
    except NoScreen as why:
        from turnlight_device.run import terminal

        print(f"There is no screen, so Turnlight runs in this terminal ({why}).")
        terminal.run(loop)
    else:
        loop.run(window.wait)


def _shoot(screen: Screen, path: Path | None, tv: bool) -> None:
    if path:
        import_pygame()
        import pygame

        from turnlight_display.painter import Painter

        try:
            with path.open("wb") as file:
                pygame.image.save(
                    Painter(TV_SHOT if tv else SHOT, colour=tv).paint(screen), file, "png"
                )
        except (OSError, pygame.error) as error:
            raise Refused(f"--shot: can't write {path}: {error}") from None
