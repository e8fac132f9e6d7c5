"""`turnlight restore`: bring what a backup holds together with what is here."""

import sys
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from turnlight_device.campaign.changes import ABSENT_HERE, Difference
from turnlight_device.cli.arguments import Parser
from turnlight_device.folders import data_folder
from turnlight_device.names import who_key
from turnlight_device.operations import restoring
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.fields import quoted

_HEADINGS = {
    True: "Taken from the backup:",
    False: "Kept as it is here:",
    None: "Changed on both sides:",
}


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight restore", description="Bring in what is newer in a backup.")
    add = parser.add_argument
    add("file", metavar="FILE", type=Path)
    add("--no-fights", action="store_true", help="only what is prepared")
    add("--preview", action="store_true", help="only show what it would do")
    add("--prefer", choices=("here", "backup"), help="who wins where both have changed")
    for flag, whose in (("--take", "the backup's"), ("--keep", "what is here")):
        text = f"{whose}, for each line of the preview with this text in it; or for all"
        add(flag, metavar="TEXT", action="append", default=[], help=text)
    parser.add_data_option()
    args = parser.parse_args(argv)
    data = data_folder(args.data)
    with ExitStack() as held:
        try:
            file = held.enter_context(args.file.open("rb"))
            backup = held.enter_context(restoring.opened(file, data, fights=not args.no_fights))
        except (OSError, BadFile) as error:
            raise BadFile(f"{args.file}: {getattr(error, 'strerror', None) or error}") from None
        answers: dict[Difference, bool] = {}
        attended = sys.stdin.isatty() and sys.stdout.isatty()
        if attended or args.preview or args.prefer or args.take or args.keep:
            differences = restoring.preview(backup, data)
            answers = _given(differences, args)
            if args.preview:
                _show(differences, answers)
                return 0
            if attended and not _agreed(differences, answers):
                print("Nothing was restored")
                return 0
        print("\n".join(restoring.restore(backup, data, answers)))
    return 0


def _given(differences: list[Difference], args: Namespace) -> dict[Difference, bool]:
    conflicts = [one for one in differences if one.age == "conflict" and args.prefer]
    answers = dict.fromkeys(conflicts, args.prefer == "backup")
    texts = [(text, True) for text in args.take] + [(text, False) for text in args.keep]
    for text, take in sorted(texts, key=lambda pair: pair[0] != "all"):
        meant = [one for one in differences if text == "all" or who_key(text) in who_key(one.what)]
        if not meant and text != "all":
            raise Refused(f"no line of the preview has {quoted(text)} in it; see --preview")
        answers |= dict.fromkeys(meant, take)
    return answers


def _show(differences: list[Difference], answers: dict[Difference, bool]) -> None:
    usual = {"newer": True, "older": False, "conflict": None}
    for outcome, heading in _HEADINGS.items():
        if lines := [
            f"  {one}" for one in differences if answers.get(one, usual[one.age]) is outcome
        ]:
            print(heading, *lines, sep="\n")
    if not differences:
        print("Everything in the backup is here already")


def _agreed(differences: list[Difference], answers: dict[Difference, bool]) -> bool:
    """Asks about each open conflict. A restore that only adds needs no asking."""
    if all(one in answers or one.age == "older" or one.here == ABSENT_HERE for one in differences):
        return True
    _show(differences, answers)
    try:
        for one in differences:
            while one.age == "conflict" and one not in answers:
                reply = input(f"{one}. Keep [h]ere's, or take the [b]ackup's? ").strip()[:1].lower()
                answers |= {one: reply == "b"} if reply in ("h", "b") else {}
        return input("Restore? [Y/n] ").strip()[:1].lower() in ("", "y")
    except EOFError:
        return False
