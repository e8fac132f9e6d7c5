"""The command language: one line in, and the table does it."""

import re
import shlex
from collections.abc import Callable
from typing import Any, cast

from turnlight_device.gear.mock import MockTable
from turnlight_device.inputs import GM, KEYS, PLAYER_KEYS, Lift, Tap, Turn, Typed
from turnlight_device.operations import playing
from turnlight_device.outputs import DARK
from turnlight_device.table.loop import Loop
from turnlight_rules import commands, limits
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import field_key, quoted
from turnlight_rules.report import report
from turnlight_rules.text import for_gm
from turnlight_rules.view import View

USAGE = {
    "press": f"press gm|seat1..seat{limits.SEATS} {'|'.join(KEYS)}",
    "turn": "turn ±N [SEAT]",
    "type": "type DIGITS [SEAT]",
    "tap": "tap UID",
    "wait": "wait SECONDS",
    "undo": "undo",
    "redo": "redo",
} | commands.USAGE
LINE_LENGTH = 10_000
_SEATS = {"gm": GM} | {f"seat{n}": n for n in range(1, limits.SEATS + 1)}
_PIN_CLICKS = 50  # More than a hand turns in one go; the rest of a spin skips the pins.
_DIGITS = re.compile(r"-?[0-9]{1,7}")
_APOSTROPHE = re.compile(r"""(?<=\w)'(?=\w)|(?P<quoted>'[^']*'|"(?:\\.|[^"\\])*"|\\.)""")


def split(line: str) -> list[str]:
    """A line's words, quoted as in a shell. An apostrophe inside a name needs no quotes."""
    if len(line) > LINE_LENGTH:
        raise Refused(f"the line is over the limit of {LINE_LENGTH} characters")
    text = _APOSTROPHE.sub(lambda found: found["quoted"] or r"\'", line)
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    words = []
    try:
        # As in a shell, # starts a comment only at the start of a word.
        while text[cast(Any, lexer.instream).tell() :].lstrip()[:1] not in ("", "#"):
            words.append(lexer.get_token() or "")
    except ValueError:
        raise Refused("a quote is never closed, or the line ends in a backslash") from None
    return words


def seconds(words: list[str]) -> float:
    """How long a `wait` command asks for."""
    if len(words) != 2 or not re.fullmatch(r"[0-9]{1,6}(\.[0-9]*)?|\.[0-9]+", words[1]):
        raise Refused(f"usage: {USAGE['wait']} (from 0 to 999999)")
    return float(words[1])


def obey(loop: Loop, words: list[str], pins: MockTable | None = None) -> None:
    """Carry out any command but `wait`; then call `loop.settle`. Table inputs need `pins`."""
    verb, desk = words[0].casefold(), loop.desk
    if verb not in USAGE:
        raise Refused(f"unknown command {quoted(words[0])}{near_miss(verb, USAGE)}")
    match verb, *(word.casefold() for word in words[1:]):
        case "press", seat, key if pins and seat in _SEATS and key in KEYS:
            if _SEATS[seat] != GM and key not in PLAYER_KEYS:
                raise Refused(f"a seat has only {', '.join(PLAYER_KEYS)}; {key} is on the console")
            for down in (True, False):
                pins.button(_SEATS[seat], key, down)
        case "turn", amount if pins:
            clicks = commands.whole_number(amount, words)
            by_pin = max(-_PIN_CLICKS, min(_PIN_CLICKS, clicks))
            pins.knob(by_pin, accelerate=False)
            if clicks != by_pin:
                loop.post(Turn(clicks - by_pin))
        case "turn", amount, seat if pins and seat in _SEATS:
            loop.post(Turn(commands.whole_number(amount, words), seat=_SEATS[seat]))
        case "type", digits if _DIGITS.fullmatch(digits):
            obey(loop, [*words, "gm"])
        case "type", digits, seat if _DIGITS.fullmatch(digits) and seat in _SEATS:
            for sign in digits:
                loop.post(Typed(sign, _SEATS[seat]))
        case "tap", _:
            loop.post(Tap(words[1]))
            loop.post(Lift(words[1]))
        case ("undo",):
            _directly(loop, desk.undo)
        case ("redo",):
            _directly(loop, desk.redo)
        case "answer", _, *_ if not loop.game.running:
            _directly(loop, lambda: _answer_page(loop, " ".join(words[1:])))
        case _ if verb in commands.USAGE:
            _directly(loop, lambda: playing.command(loop.game, words))
        case _:
            raise Refused(f"usage: {USAGE[verb]}")


def _directly(loop: Loop, work: Callable[[], None]) -> None:
    try:
        loop.desk.directly(work)
    except Exception as error:
        raise Refused(loop.explain(error)) from None
    finally:
        loop.catch_up()


def _answer_page(loop: Loop, words: str) -> None:
    """Between fights the only questions are the start menu's."""
    page = loop.controls.page
    chosen = [value for label, value in page.choices() if field_key(label) == field_key(words)]
    if chosen:
        page.finish(chosen[0])
    elif not page.enter(words):
        labels = [label for label, _ in page.choices()]
        raise Refused(f"{quoted(words)} is not an option{near_miss(words, labels)}")
    loop.controls.top.advance()


def _screen(loop: Loop) -> dict[str, Any]:
    screen = loop.screen
    return {
        "title": screen.title,
        "question": screen.question,
        "buttons": list(screen.buttons),
        "news": screen.news,
        "order": [row.name for row in screen.shown_order().rows],
    }


def _lamps(loop: Loop) -> dict[str, list[str]]:
    return {
        name: [lamp.value for lamp in loop.lamps.get(seat, DARK)] for name, seat in _SEATS.items()
    }


def state(loop: Loop, gm: bool, error: str | None = None) -> dict[str, Any]:
    """What --json prints."""
    if error is not None:
        error = for_gm(error) if gm else loop.desk.plain(error)
    outcome: dict[str, Any] = {
        "ok": error is None,
        "error": error,
        "saved": not loop.game.saves.fault,
    }
    seen = {"screen": _screen(loop), "lamps": _lamps(loop)}
    if moment := loop.game.moment:
        return outcome | report(View(moment, gm=gm)) | seen
    page = loop.controls.page
    options = [label for label, _ in page.choices()]
    prompt = {"who": "GM", "text": page.question or "Which fight?", "options": options}
    return outcome | {
        "round": None,
        "active": None,
        "order": [],
        "prompt": prompt,
        "combatants": [],
        **seen,
    }
