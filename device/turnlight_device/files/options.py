"""The options that go with a FILE."""

from argparse import ArgumentParser


def add_options(parser: ArgumentParser) -> None:
    """Pass `args.encounter` on as `choice`, and `args.system` as `system`."""
    parser.add_argument("--encounter", metavar="NAME|N", help="which one, if the file has several")
    parser.add_argument("--system", help="the rule system that a roster is for (default: classic)")
