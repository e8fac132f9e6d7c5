"""`turnlight fights`: list the stored fights, or delete some."""

from contextlib import closing
from pathlib import Path

from turnlight_device.campaign.reviewing import waiting
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cli.arguments import Parser
from turnlight_device.folders import data_folder
from turnlight_device.game import Game
from turnlight_device.names import who_key
from turnlight_device.saves import Saves, visiting
from turnlight_device.saves.listing import other_copies, started_on
from turnlight_rules.errors import Refused


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight fights", description="List the stored fights, or delete some.")
    what = parser.add_mutually_exclusive_group().add_argument
    what("text", metavar="TEXT", nargs="?", default="", help="only lines that have this in them")
    what("--delete", metavar="N", type=int, nargs="+", help="delete these, for good")
    parser.add_data_option()
    args = parser.parse_args(argv)
    if args.delete:
        _delete(data_folder(args.data), args.delete)
    else:
        print_fights(data_folder(args.data), args.text)
    return 0


def print_fights(data: Path, text: str = "") -> None:
    with visiting(data) as saves:
        copies = other_copies(saves.fights.values())
        for id, row in sorted(saves.fights.items()):
            facts = [
                started_on(row),
                row.reached,
                row.campaign,
                "other copy" if id in copies else "",
            ]
            line = f"{id:4}  {row.name} ({row.system}, {'over' if row.over else 'paused'})  "
            if who_key(text) in who_key(line := line + " · ".join(filter(None, facts))):
                print(line)


def _delete(data: Path, fights: list[int]) -> None:
    try:
        saves = Saves(data)
    except Refused as error:
        raise Refused(f"{error}: stop it, or delete from its menu or the GM's page") from None
    with closing(saves):
        game = Game(saves)
        doomed = [game.deletable(id) for id in dict.fromkeys(fights)]
        unreviewed = {one.fight for one in waiting(Campaigns(data), saves)}
        for fight_row in doomed:
            game.delete(fight_row.id)
            lost = ", which was never carried over" if fight_row.id in unreviewed else ""
            print(f"Deleted {fight_row.name}{lost}")
