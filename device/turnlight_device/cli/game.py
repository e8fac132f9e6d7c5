"""`turnlight game`: print one of classic's games, to copy and change."""

from turnlight_device.cli.arguments import Parser
from turnlight_rules.systems.classic.game import GAMES, game_text


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight game", description="Print a game's data, to copy and change.")
    parser.add_argument("name", type=str.casefold, choices=GAMES)
    print(game_text(parser.parse_args(argv).name), end="")
    return 0
