"""The table in a terminal: the screen as text, and commands typed at it."""

import sys
import time
from contextlib import suppress
from functools import partial
from threading import Event, Thread

from turnlight_device.controls import guard
from turnlight_device.gear.mock import MockTable
from turnlight_device.inputs import KEYS, Call, Quit
from turnlight_device.table import language
from turnlight_device.table.loop import Loop
from turnlight_display.text import TerminalPanel
from turnlight_rules.errors import Refused

HELP = f"Type {', '.join(KEYS)}; +N or -N turns the knob; a number enters it. Also help and quit."


_ENTER = "\0enter"  # No command has such a name.


class _Printer(TerminalPanel):
    def close(self, last: object) -> None:
        """The fight is still in sight, just above."""


def run(loop: Loop) -> None:
    pins = MockTable(loop.post, loop.clock)
    loop.connect([pins], _Printer())
    print(HELP, flush=True)
    Thread(target=_listen, args=(loop, pins), name="keyboard", daemon=True).start()
    loop.run()


def _listen(loop: Loop, pins: MockTable) -> None:
    # Unbuffered: a daemon thread that holds stdin's lock would crash Python as it exits.
    with suppress(OSError), open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
        last = 0.0
        for line in keyboard:
            try:
                words = _spelt_out(language.split(line.decode("utf-8-sig", "replace")))
                verb = words[0].casefold() if words else ""
                if verb in ("quit", "exit"):
                    break
                if verb in ("help", "?"):
                    print("\n".join((HELP, *language.USAGE.values())), flush=True)
                    loop.post(Call(lambda: print(loop.controls.page.help, flush=True)))
                elif verb == "wait":
                    time.sleep(language.seconds(words))
                elif verb:
                    if verb in (
                        "press",
                        _ENTER,
                    ):  # Pasted lines must not be taken for a double tap.
                        time.sleep(max(0, last + 1.1 * guard.SECONDS - loop.clock()))
                    done = Event()
                    loop.post(Call(partial(_obey, loop, pins, words, done)))
                    done.wait()
                    last = loop.clock()
            except Refused as error:
                print(f"Refused: {error}", flush=True)
    loop.post(Quit())


def _spelt_out(words: list[str]) -> list[str]:
    only = words[0].casefold() if len(words) == 1 else ""
    if only.isdecimal():
        return [_ENTER, only]
    if only in KEYS:
        return ["press", "gm", only]
    return ["turn", only] if only[:1] in ("+", "-") else words


def _obey(loop: Loop, pins: MockTable, words: list[str], done: Event) -> None:
    try:
        if words[0] != _ENTER:
            language.obey(loop, words, pins)
        elif loop.controls.page.takes_digits or loop.controls.page.lead:
            language.obey(loop, ["type", words[1]], pins)
            language.obey(loop, ["press", "gm", "knob"], pins)
        else:
            raise Refused("no number is asked for just now")
    except Refused as error:
        print(f"Refused: {loop.desk.plain(error)}", flush=True)
    finally:
        loop.post(Call(done.set))  # Behind whatever the line has queued.
