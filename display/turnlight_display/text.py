"""The screen as text, for a terminal."""

import shutil
import sys
import unicodedata
from collections.abc import Sequence
from typing import TextIO

from turnlight_display import fitting
from turnlight_display.screen import Body, Dial, Legend, Message, Picker, Screen
from turnlight_rules.summary import Pips, Row, badge

_MARKS = {"": " ", "active": "▸", "waiting": "?", "ready": "✓", "hand": "!"}
_PLAIN = str.maketrans("╭╮╰╯├┤┌└─│▸✓●○█░▒×−·…▲▼▀▄»", '++++++/\\-|>+*o#.+x--~^v",>')
_MOST_ROWS = 12
_NARROWEST = 32


def cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(
        0
        if unicodedata.category(c) in ("Mn", "Me")
        else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in text
    )


def _cut(text: str, width: int) -> str:
    return fitting.cut(fitting.tidy(text), width, cells)


def _wrap(text: str, width: int) -> list[str]:
    return list(fitting.wrap(fitting.tidy(text), width, 40, cells))


def _pad(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def _flow(parts: Sequence[str], width: int) -> list[str]:
    """Whole parts, as many to a line as fit."""
    lines: list[str] = []
    for part in (_cut(part, width) for part in parts if part):
        if lines and cells(lines[-1]) + 3 + cells(part) <= width:
            lines[-1] += "   " + part
        else:
            lines.append(part)
    return lines


def _pips(supply: Pips) -> str:
    if 0 <= supply.left <= supply.of <= 10 and supply.of:
        return f"{supply.label} {'●' * supply.left}{'○' * (supply.of - supply.left)}".strip()
    return f"{supply.label} {supply.left}/{supply.of}".strip()


def _badge(name: str, number: int | None, pc: bool) -> str:
    return f"({badge(name, number)})" if pc else f"[{badge(name, number)}]"


def _eighths(share: float) -> int:
    return max(1, round(min(share, 1) * 8)) if share > 0 else 0


def _gauge(row: Row) -> str:
    if row.bar is not None:
        return "│" + ("█" * _eighths(row.bar) + "▒" * _eighths(row.cost))[:8]
    return "" if row.fill is None else ("█" * _eighths(row.fill)).ljust(8, "░")


def _bracket(rows: Sequence[Row], index: int) -> str:
    bracket = rows[index].bracket
    above = index > 0 and rows[index - 1].bracket == bracket
    below = index + 1 < len(rows) and rows[index + 1].bracket == bracket
    return " " if bracket is None else "[└┌│"[above + 2 * below]


def _rows(rows: Sequence[Row], more: int, width: int) -> list[str]:
    badges = max((cells(_badge(row.name, row.number, row.pc)) for row in rows), default=0)
    gauge = max((len(_gauge(row)) for row in rows), default=0) if width >= 50 else 0
    healths = [_cut(row.health, width // 4) for row in rows]
    health = max(map(cells, healths), default=0)
    room = width - badges - gauge - health - 6
    names = [_cut(row.name, room) for row in rows]
    column = min(max(map(cells, names), default=0), room // 2)
    lines = []
    for index, row in enumerate(rows):
        parts = [
            "OUT" if row.out else "",
            *map(_pips, row.pips),
            row.note,
            *(f"<{t}>" for t in row.tags),
        ]
        extras = fitting.tidy(" ".join(parts))
        middle = f"{_pad(names[index], column)}  {extras}".rstrip()
        beneath = _wrap(extras, width - badges - 6) if cells(middle) > room else []
        lines.append(
            f"{_bracket(rows, index)}{_MARKS[row.mark] if row.mark or not row.next else '»'} "
            f"{_pad(_badge(row.name, row.number, row.pc), badges)} "
            f"{_pad(names[index] if beneath else middle, room)} {_gauge(row)[:gauge]:{gauge}} "
            f"{' ' * (health - cells(healths[index]))}{healths[index]}"
        )
        lines += [" " * (badges + 6) + line for line in beneath]
        lines += [" " * (badges + 6) + line for line in _members(row, width - badges - 6)]
    return lines + ([f"   +{more} more"] if more else [])


def _members(row: Row, width: int) -> list[str]:
    """Of a large mob, only those who stand out."""
    few = len(row.members) <= _MOST_ROWS
    parts = [
        " ".join(
            ["▸" * (one.mark == "active"), one.name, one.health, *(f"<{t}>" for t in one.tags)]
        )
        for one in row.members
        if few or one.tags or one.mark or one.health != "fresh"
    ]
    return _flow(parts, width)


def _picker(picker: Picker, width: int) -> list[str]:
    total = len(picker.items)
    first = max(0, min(picker.cursor - _MOST_ROWS // 2, total - _MOST_ROWS))
    lines = [f"  ▲ {first} more"] if first else []
    for index, item in enumerate(picker.items[first : first + _MOST_ROWS], first):
        switch = {None: "", True: "[✓]", False: "[ ]"}[item.checked]
        number = "" if item.number is None else _badge(item.label, item.number, item.pc)
        parts = (switch, number, "×" if item.blocked else "", item.label)
        label = fitting.tidy(" ".join(parts))
        detail = _cut(item.detail, max(width - cells(label) - 4, width // 3))
        room = width - cells(detail) - 4
        cursor = "▸" if index == picker.cursor else " "
        lines.append(f"{cursor} {_pad(_cut(label, room), room)}  {detail}")
    below = total - first - _MOST_ROWS
    return lines + ([f"  ▼ {below} more"] if below > 0 else [])


def _qr(rows: Sequence[bytes], width: int) -> list[str]:
    """Light modules are the printed ones, as most terminals are dark."""
    side = len(rows) + 4
    if not rows or side > width:
        return []
    grid = [bytes(side)] * 2 + [bytes(2) + row + bytes(2) for row in rows] + [bytes(side)] * 3
    return [
        "".join("█▄▀ "[bool(top) + 2 * bool(low)] for top, low in zip(upper, lower, strict=True))
        for upper, lower in zip(grid[::2], grid[1::2], strict=False)
    ]


def _body(body: Body, width: int) -> list[str]:
    match body:
        case Picker():
            return _picker(body, width)
        case Dial():
            lines = [f"−   {_cut(body.value, width - 8)}   +", *_wrap(body.caption, width)]
            return [" " * ((width - cells(line)) // 2) + line for line in lines]
        case Legend():
            return _flow([f"[{code}] {label}" for code, label in body.codes], width)
        case Message():
            lines = [line for text in body.lines for line in _wrap(text, width) or [""]]
            return lines + _qr(body.qr, width)
    return []


def _heading(screen: Screen, width: int) -> list[str]:
    headline = screen.headline
    title = _cut(screen.title, width)
    card = headline.card and f"card {headline.card}"
    upcoming = screen.next_up and f"Next: {screen.next_up}"
    beside = _flow([headline.status, *map(_pips, headline.pips), card, headline.corner], width)
    if len(beside) == 1 and cells(title) + cells(beside[0]) + 3 <= width:
        title, beside = _pad(title, width - cells(beside[0])) + beside[0], []
    alert = _wrap(f"!! {screen.alert} !!", width) if screen.alert else []
    return [*alert, title, *beside, *_flow([*headline.facts, upcoming], width)]


def as_text(screen: Screen, width: int = 80) -> str:
    """The screen in a box, `width` columns wide (32 at least), with no final newline."""
    inner = max(width, _NARROWEST) - 4
    keys = zip(("A", "B", "C", "DONE"), screen.buttons, strict=True)
    order = screen.shown_order()
    sections = (
        _heading(screen, inner),
        _rows(order.rows, order.more, inner),
        _wrap(screen.question, inner) + _body(screen.body, inner) + _wrap(screen.tip, inner),
        [line for result in screen.results for line in _wrap(result, inner)]
        + _flow([f"[{k}] {label}" for k, label in keys if label], inner),
    )
    rule = "─" * (inner + 2)
    blocks = ["".join(f"│ {_pad(line, inner)} │\n" for line in part) for part in sections if part]
    return f"╭{rule}╮\n" + f"├{rule}┤\n".join(blocks) + f"╰{rule}╯"


class TerminalPanel:
    """Prints each new screen. With no width given, it follows the terminal's, up to 100."""

    def __init__(self, out: TextIO | None = None, width: int | None = None) -> None:
        self._out = out or sys.stdout
        self._width = width
        self._showing: Screen | None = None
        self._printed = ""
        self._fault = ""

    def show(self, screen: Screen) -> None:
        text = as_text(screen, self._width or min(shutil.get_terminal_size().columns, 100))
        try:
            if text != self._printed:
                self._print(text)
        except (OSError, ValueError) as error:
            self._showing, self._printed, self._fault = None, "", f"cannot print: {error}"
        else:
            self._showing, self._printed, self._fault = screen, text, ""

    def _print(self, text: str) -> None:
        try:
            print(text, file=self._out, flush=True)
        except UnicodeEncodeError:
            encoding = self._out.encoding
            plain = text.translate(_PLAIN).encode(encoding, "replace").decode(encoding)
            print(plain, file=self._out, flush=True)

    def showing(self) -> Screen | None:
        return self._showing

    def fault(self) -> str:
        return self._fault

    def close(self, last: Screen) -> None:
        self.show(last)
