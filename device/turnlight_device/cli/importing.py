"""`turnlight import`: store a file's encounters in the library."""

import sys
from pathlib import Path

from tqdm import tqdm

from turnlight_device import files
from turnlight_device.cli.arguments import Parser
from turnlight_device.files.library import Library
from turnlight_device.files.reading import read_bytes
from turnlight_device.folders import data_folder
from turnlight_device.names import name_key
from turnlight_device.operations.importing import store
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import Refused
from turnlight_rules.text import counted


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight import", description="Store encounters for the start menu.")
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+")
    parser.add_argument("--name", help="store it under this name")
    parser.add_argument("--replace", action="store_true", help="overwrite one of the same name")
    files.add_options(parser)
    parser.add_data_option()
    args = parser.parse_args(argv)
    # Everything is read first, so that a bad file stores nothing.
    every = [found for path in args.files for found in _read(path, args.encounter, args.system)]
    if args.name and len(every) > 1:
        raise Refused(f"--name fits one encounter, not {len(every)}; pick it with --encounter")
    library = Library(data_folder(args.data))
    stored: set[str] = set()
    told: set[str] = set()
    for found in tqdm(every, unit=" encounters", delay=1, leave=False, disable=None):
        encounter = found.encounter | {"name": args.name or found.name}
        name, outcome, path = store(library, encounter, args.replace, stored)
        stored.add(name_key(name))
        if path:
            size = counted(len(set_up(encounter).fight.combatants), "combatant")
            outcome += f": {size}, in {path}"
            if name != encounter["name"] and not args.replace:
                outcome += f" ({encounter['name']} is another encounter; --replace overwrites)"
        tqdm.write(outcome)
        for note in found.notes:
            if note not in told:
                tqdm.write(f"note: {note}", file=sys.stderr)
        told.update(found.notes)
    return 0


def _read(path: Path, choice: str | None, system: str | None) -> list[files.Found]:
    if choice is None:
        return files.read_all(read_bytes(path), str(path), system)
    return [files.read_encounter(path, choice=choice, system=system)]
