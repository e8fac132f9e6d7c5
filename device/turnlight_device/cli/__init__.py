"""The `turnlight` command."""

import io
import os
import sys

from turnlight_device.cli.commands import dispatch
from turnlight_device.run.logbook import warn
from turnlight_rules.errors import BadFile, Refused

COMMANDS = {
    "play": ("play", "start a fight from a file, or resume the running one"),
    "check": ("check", "read an encounter; print it, or what is wrong"),
    "import": ("importing", "store a file's encounters and monsters"),
    "bestiary": ("bestiary", "search the imported monsters; print or delete one"),
    "campaign": ("campaign", "keep a party and its monsters from fight to fight"),
    "fights": ("fights", "list the stored fights, or delete some"),
    "recap": ("recap", "write up a fight: to share, in full, or as a sheet to print"),
    "backup": ("backup", "save fights, encounters, campaigns and cards in one file"),
    "restore": ("restore", "bring in what is new or newer in a backup"),
    "simulate": ("simulate", "play an encounter many times and report the odds"),
    "game": ("game", "print the data of 5e or pf2e, to copy for another game"),
    "cards": ("cards", "watch a reader; print, export or load cards"),
    "flash": ("flash", "copy the firmware onto a Pico"),
    "doctor": ("doctor", "check the Pi and its wiring"),
}


def main(argv: list[str] | None = None) -> int:
    args = sys.argv[1:] if argv is None else argv
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: SIM115 (for the whole run)
        setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = _dispatch(args)
        sys.stdout.flush()
        return status
    except (BadFile, Refused) as error:
        warn(f"turnlight: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # Whoever read our output has gone.
        return 0
    except OSError as error:
        warn(f"turnlight: {error.filename or 'output'}: {error.strerror or error}")
        return 2
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and complain.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _dispatch(args: list[str]) -> int:
    first = args[0] if args else ""
    if first == "--version":
        from importlib.metadata import version

        print(f"turnlight {version('turnlight')}")
        return 0
    usage = "turnlight [COMMAND] [--help]\n\nAlone, it resumes or opens the start menu."
    if first in ("-h", "--help") or (first and not first.startswith("-")):
        return dispatch(COMMANDS, usage, first, args[1:])
    return dispatch(COMMANDS, usage, "play", args)
