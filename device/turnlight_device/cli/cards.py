"""`turnlight cards`."""

from turnlight_device.cli.commands import dispatch
from turnlight_rules.errors import Refused

COMMANDS = {
    "watch": ("cards_watch", "print each card that arrives on a reader or leaves it"),
    "print": ("cards_print", "make a PDF of cards with QR codes"),
    "export": ("cards_export", "write out which tag is which card"),
    "load": ("cards_load", "take in the tags of an exported file"),
}


def main(argv: list[str]) -> int:
    if not argv:
        raise Refused(f"cards needs a command: {', '.join(COMMANDS)}")
    return dispatch(COMMANDS, "turnlight cards COMMAND [--help]", argv[0], argv[1:], "cards ")
