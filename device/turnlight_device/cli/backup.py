"""`turnlight backup`: fights, encounters, campaigns and cards in one file."""

import os
from datetime import date
from pathlib import Path

from turnlight_device.cli.arguments import Parser, writing_out
from turnlight_device.folders import data_folder
from turnlight_device.names import free_path
from turnlight_device.operations.backing_up import backup
from turnlight_rules.errors import Refused


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight backup", description="Save all that you have made in one file.")
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", default=".", help="a new file, or a folder")
    add("--no-fights", action="store_true", help="only what is prepared")
    add("--replace", action="store_true", help="overwrite FILE")
    parser.add_data_option()
    args = parser.parse_args(argv)
    path = Path(args.file)
    if path.is_dir():
        path = free_path(path, f"turnlight-{date.today()}", ".zip")
    elif args.file.endswith(("/", os.sep)):  # Such as a memory stick that is not mounted.
        raise Refused(f"there is no folder {path}")
    elif path.exists() and not args.replace:
        raise Refused(f"{path} is already there; give another name, or --replace")
    data = data_folder(args.data)
    with writing_out(path) as file:
        backup(data, file, path.parent, None if args.no_fights else data)
    return 0
