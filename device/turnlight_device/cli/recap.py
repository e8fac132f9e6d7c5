"""`turnlight recap`: a fight written up for the players, for the GM, or for paper."""

import sys
from pathlib import Path

from turnlight_device.cli.arguments import Parser, write_out
from turnlight_device.cli.fights import print_fights
from turnlight_device.folders import data_folder
from turnlight_device.operations.reporting import ReportKind, report
from turnlight_device.reports.document import FORMATS
from turnlight_device.reports.rendering import render
from turnlight_rules.errors import Refused


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight recap", description="Write up a fight, without spoilers.")
    add, what = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    what("--sheet", action="store_true", help="the state sheet, to go on with on paper")
    what("--party", action="store_true", help="the chosen campaign's party sheet")
    what("--list", action="store_true", help="list the fights with their numbers")
    add("--gm", action="store_true", help="the GM's: the full log, or the sheet with its secrets")
    add("--fight", metavar="N", type=int, help="else the one on the table")
    add("-o", "--out", metavar="FILE", type=Path, help="ending in .txt, .md, .html or .pdf")
    add("--format", choices=FORMATS, help="else by the file's name, or txt")
    add("--paper", type=str.casefold, choices=("a4", "letter"), default="a4")
    parser.add_data_option()
    args = parser.parse_args(argv)
    data = data_folder(args.data)
    if sys.__stdout__ is None and not args.out:
        raise Refused("standard output is closed; give --out")
    if args.list:
        print_fights(data)
        return 0
    kinds: tuple[ReportKind, ReportKind] = ("recap", "gm-log")
    if args.party or args.sheet:
        kinds = ("party", "gm-party") if args.party else ("sheet", "gm-sheet")
    document = report(data, kinds[args.gm], args.fight)
    format = args.format or (args.out.suffix[1:].casefold() if args.out else "") or "txt"
    if format == "pdf" and not args.out:
        raise Refused("a PDF needs a file: give --out")
    content = render(document, format, args.paper)
    if args.out:
        write_out(args.out, content)
    else:
        sys.stdout.write(content.decode())
    return 0
