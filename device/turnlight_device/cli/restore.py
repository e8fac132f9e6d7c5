"""`turnlight restore`: add what a backup holds to what is here."""

from pathlib import Path

from turnlight_device.backup.archive import BACKUP_BYTES, read_backup
from turnlight_device.cli.arguments import Parser
from turnlight_device.folders import data_folder
from turnlight_device.operations.restoring import restore
from turnlight_rules.errors import BadFile


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight restore", description="Add a backup to what is here.")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--no-fights", action="store_true", help="only what is prepared")
    parser.add_data_option()
    args = parser.parse_args(argv)
    try:
        with args.file.open("rb") as file:
            backup = read_backup(file.read(BACKUP_BYTES + 1))
    except (OSError, BadFile) as error:
        raise BadFile(f"{args.file}: {getattr(error, 'strerror', None) or error}") from None
    if args.no_fights:
        backup = backup._replace(fights=[])
    print("\n".join(restore(backup, data_folder(args.data))))
    return 0
