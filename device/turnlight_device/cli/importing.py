"""`turnlight import`: store a file's encounters and monsters."""

import sys
from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace
from tqdm import tqdm

from turnlight_device import files
from turnlight_device.cli.arguments import Parser
from turnlight_device.files.library import Library
from turnlight_device.files.reading import Contents, NoEncounterIn, read_bytes, read_contents
from turnlight_device.folders import data_folder
from turnlight_device.names import name_key
from turnlight_device.operations import bestiary
from turnlight_device.operations.importing import store
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.text import counted


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight import", description="Store encounters and monsters.")
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="or a folder of notes")
    parser.add_argument("--name", help="store it under this name")
    parser.add_argument("--replace", action="store_true", help="overwrite one of the same name")
    parser.add_argument("--bestiary", action="store_true", help="take only its monsters")
    files.add_options(parser)
    parser.add_data_option()
    args = parser.parse_args(argv)
    # Everything is read first, so that a bad file stores nothing.
    contents = [one for path in args.files for one in _read(path, args)]
    every = [found for one in contents for found in one.encounters]
    if args.name and not every:
        raise Refused("--name is for an encounter, and there is none")
    if args.name and len(every) > 1:
        raise Refused(f"--name fits one encounter, not {len(every)}; pick it with --encounter")
    library = Library(data_folder(args.data))
    if monsters := [monster for one in contents for monster in one.monsters]:
        for line in bestiary.store(library.data, monsters, args.replace, " (--replace overwrites)"):
            print(line)
    told = {note: None for one in contents for note in one.notes}
    for note in told:
        print(f"note: {note}", file=sys.stderr)
    stored: set[str] = set()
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
        told |= dict.fromkeys(found.notes)
    return 0


def _read(path: Path, args: Namespace) -> list[Contents]:
    if path.is_dir():
        return _read_folder(path, args.system)
    if args.encounter is not None:
        found = files.read_encounter(path, choice=args.encounter, system=args.system)
        return [Contents([found], [], [])]
    contents = read_contents(read_bytes(path), str(path), args.system, as_bestiary=args.bestiary)
    return [contents if contents.likely else Contents(contents.encounters, [], [])]


def _read_folder(folder: Path, system: str | None) -> list[Contents]:
    """The stat blocks in a vault's notes. Most notes have none."""
    every = []
    notes = sorted(path for path in folder.rglob("*.md") if path.is_file())
    shown = [
        path for path in notes if not any(part[0] == "." for part in path.relative_to(folder).parts)
    ]
    for path in tqdm(shown, unit=" notes", delay=1, leave=False, disable=None):
        try:
            if b"statblock" in (content := read_bytes(path)).replace(b"\0", b"").lower():
                found = read_contents(content, str(path), system, as_bestiary=True)
                monsters = [replace(one, source=folder.resolve().name) for one in found.monsters]
                every.append(Contents([], monsters, [f"{path}: {note}" for note in found.notes]))
        except NoEncounterIn:
            continue
        except BadFile as error:
            every.append(Contents([], [], [f"left out {error}"]))
    if not any(one.monsters for one in every):
        raise BadFile(
            f"{folder}: it is a folder, and no note in it has a stat block that can be read"
        )
    return every
