"""`turnlight cards watch`: print each card that arrives on a reader or leaves it."""

import sys
import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

from turnlight_device.cli.arguments import Parser
from turnlight_device.inputs import Input, Lift, Notice, Tap
from turnlight_device.usb import open_usb


def main(argv: list[str]) -> int:
    parser = Parser(
        prog="turnlight cards watch", description='Print "on UID" and "off UID" until Ctrl-C.'
    )
    parser.add_argument(
        "--reader",
        action="append",
        metavar="KIND:PORT",
        help="pico:auto (the default), pico:PORT, pn532:PORT, line:PORT[@BAUD], keyboard:auto or "
        "keyboard:PATH; may be repeated",
    )
    readers = parser.parse_args(argv).reader or ["pico:auto"]
    inputs: SimpleQueue[Input] = SimpleQueue()
    with closing(open_usb(readers, False, Path(), inputs.put, time.monotonic)):
        if sys.stderr.isatty():
            print(f"Watching {', '.join(readers)}. Ctrl-C stops.", file=sys.stderr)
        while True:
            match inputs.get():
                case Tap(uid):
                    print("on", uid, flush=True)
                case Lift(uid):
                    print("off", uid, flush=True)
                case Notice(text):
                    print(f"turnlight: {text}", file=sys.stderr, flush=True)
