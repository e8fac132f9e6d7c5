"""`turnlight simulate`: play an encounter many times, and report the odds."""

import json
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from tqdm import tqdm

from turnlight_device import files
from turnlight_device.cli.arguments import Parser
from turnlight_device.cli.mustered import mustered
from turnlight_device.folders import data_folder
from turnlight_rules import limits
from turnlight_rules.autoplay import Outcome, play_out, warnings
from turnlight_rules.dice import face
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.frame import freeze
from turnlight_rules.table import AnyTable
from turnlight_rules.text import counted

_Z = 1.96  # For 95% confidence.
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
    if len({who.side for who in table.fight.combatants}) < 2:
        raise BadFile(f'{args.file}: a fight needs both sides; give the party side = "pc"')
    opening = freeze(table.fight)
    fights = tqdm(range(args.fights), unit=" fights", leave=False, disable=None)
    outcomes = [play_out(table.system, opening, face(args.seed, n, 2**62)) for n in fights]
    result = _summary(table, outcomes) | {"seed": args.seed}
    print(json.dumps(result) if args.json else _as_text(result))
    return 0


def margin(hits: int, tries: int) -> float:
    """How far the true share may lie from hits / tries: the far end of Wilson's interval."""
    share, spread = hits / tries, _Z**2 / tries
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(abs(middle - share) + half, 4)


def _summary(table: AnyTable, outcomes: list[Outcome]) -> dict[str, Any]:
    fights = len(outcomes)
    wins = Counter(outcome.winner for outcome in outcomes)
    falls = Counter(name for outcome in outcomes for name in outcome.fallen)
    lengths = [outcome.length for outcome in outcomes]
    return {
        "name": table.scene.name,
        "system": table.system.id,
        "tactic": table.system.tactics,
        "fights": fights,
        "wins": {side: wins[side] for side in _SIDES},
        "margins": {side: margin(wins[side], fights) for side in _SIDES},
        "length": {
            "mean": round(fmean(lengths), 2),
            "margin": round(_Z * stdev(lengths) / sqrt(fights), 2) if fights > 1 else None,
            "unit": "seconds" if table.system.round(table.fight) is None else "rounds",
        },
        "falls": {
            who.name: {"fights": falls[who.name], "margin": margin(falls[who.name], fights)}
            for who in sorted(table.fight.combatants, key=lambda who: -falls[who.name])
        },
        "assumed": {what: value for one in outcomes for what, value in one.assumed.items()},
        "warnings": warnings(table.fight, outcomes),
    }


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
    lines += [f"Warning: {told}. Check weapons against armour." for told in result["warnings"]]
    return "\n".join(lines)
