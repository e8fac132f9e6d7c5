"""`turnlight simulate`: play an encounter many times, and report the odds."""

import json
from itertools import islice
from pathlib import Path
from typing import Any

from tqdm import tqdm

from turnlight_device import files
from turnlight_device.cli.arguments import Parser
from turnlight_device.cli.mustered import mustered
from turnlight_device.folders import data_folder
from turnlight_device.operations import odds
from turnlight_rules import limits
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import counted

_SIDES = {"pc": "The party wins", "npc": "The foes win", "draw": "A draw"}


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight simulate", description="Report an encounter's odds.")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--fights", metavar="N", type=int, default=1000, help="1000 by default")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="0 by default")
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    files.add_options(parser)
    parser.add_data_option()
    args = parser.parse_args(argv)
    if not 1 <= args.fights <= limits.NUMBER:
        raise Refused(f"--fights must be from 1 to {limits.NUMBER}, not {args.fights}")
    found = files.read_encounter(args.file, choice=args.encounter, system=args.system)
    table = set_up(mustered(found.encounter, data_folder(args.data)))
    try:
        fights = islice(odds.fights(table, args.seed), args.fights)
    except Refused as error:
        raise BadFile(f"{args.file}: {error}") from None
    outcomes = list(tqdm(fights, total=args.fights, unit=" fights", leave=False, disable=None))
    result = odds.summary(table, outcomes) | {"seed": args.seed}
    print(json.dumps(result) if args.json else _as_text(result))
    return 0


def _as_text(result: dict[str, Any]) -> str:
    fights, length = result["fights"], result["length"]
    width = max(map(len, [*result["falls"], *_SIDES.values()]))

    def line(label: str, hits: int, error: float) -> str:
        return f"  {label:{width}} {hits / fights:6.1%} ± {error:.1%}"

    error = "" if length["margin"] is None else f" ± {length['margin']}"
    lines = [
        f"{result['name']} ({result['system']}): {counted(fights, 'fight')}, seed {result['seed']}",
        f"Tactic: {result['tactic']}",
        "",
        *(line(text, result["wins"][s], result["margins"][s]) for s, text in _SIDES.items()),
        f"\nA fight lasts {length['mean']}{error} {length['unit']}. Who falls:",
        *(line(name, one["fights"], one["margin"]) for name, one in result["falls"].items()),
        "\nMargins are at 95% confidence. They cover the dice, not the players' cunning.",
    ]
    if assumed := [f"{what} {value}" for what, value in result["assumed"].items()]:
        more = f", and {len(assumed) - 12} more" if len(assumed) > 12 else ""
        lines.append(f"Missing from the file, so assumed: {', '.join(assumed[:12])}{more}.")
    lines += [f"Warning: {told}." for told in result["warnings"]]
    return "\n".join(lines)
