"""The start menu's prepared encounters and stored fights. A long list of either is folded."""

import threading
from collections.abc import Callable
from functools import partial
from math import ceil

from turnlight_device.controls.desk import Desk, MenuEntry
from turnlight_device.controls.pages import Flow, Reading
from turnlight_device.files.library import Listed
from turnlight_device.inputs import Notice
from turnlight_device.menus.start_fight import start
from turnlight_device.saves import FightRow
from turnlight_device.saves.listing import described, other_copies, started_on
from turnlight_display.screen import Item
from turnlight_rules.text import counted

SHORT = 12  # So many prepared encounters stand in the start menu itself,
_PAUSED = 3  # and so many paused fights.
_PAGE = 24  # The most lines in a folded list.
_AT_ONCE = 40  # The most files that the loop reads itself.
_READER = "library"  # The thread that reads more.
_Line = tuple[str, MenuEntry]  # With what a group that begins at it is called.


def paused(desk: Desk, fights: list[FightRow]) -> list[MenuEntry]:
    resume = partial(_resume, desk)
    if not desk.folds or len(fights) <= _PAUSED + 1:
        return [entry for _, entry in _fight_lines(desk, fights, resume)]
    more = Item("More paused fights", str(len(fights) - _PAUSED))
    rest = partial(_fights, desk, "Paused fights", fights[_PAUSED:], resume)
    return [*paused(desk, fights[:_PAUSED]), (more, rest)]


def past(desk: Desk, fights: list[FightRow]) -> list[MenuEntry]:
    choose = partial(_fights, desk, "Past fights", fights, partial(_resume, desk))
    return [(Item("Past fights", str(len(fights))), choose)] if fights else []


def deletion(desk: Desk, fights: list[FightRow]) -> list[MenuEntry]:
    choose = partial(_fights, desk, "Delete a fight", fights, partial(_delete, desk))
    return [("Delete a fight", choose)] if fights else []


def prepared(desk: Desk) -> tuple[list[MenuEntry], list[MenuEntry]]:
    """The encounters, and an entry for the files that won't open, if there are any."""
    if desk.folds and (size := desk.library.size()) > SHORT:
        return [(Item("Prepared", counted(size, "encounter")), lambda: _library(desk))], []
    lines, broken = _encounter_lines(desk)
    return [entry for _, entry in lines], broken


async def _library(desk: Desk) -> None:
    def read() -> None:
        desk.library.names()
        desk.post(Notice("The new files have been read"))

    while (unread := desk.library.unread()) > _AT_ONCE:
        if not any(thread.name == _READER for thread in threading.enumerate()):
            threading.Thread(target=read, name=_READER, daemon=True).start()
        lines = [f"Reading {counted(unread, 'new file')}, just this once."]
        if not await Reading("Prepared", lines, {"a": ("Go on", True), "done": ("Back", None)}):
            return
    await _folded(desk, "Prepared", *_encounter_lines(desk))


def _encounter_lines(desk: Desk) -> tuple[list[_Line], list[MenuEntry]]:
    async def begin(item: Listed) -> None:
        await start(desk, desk.library.load(item.name))

    async def explain() -> None:
        await Reading[None]("Won't open", problems)

    every = desk.library.listing()
    problems = [one.problem for one in every if one.problem]
    lines: list[_Line] = [
        (one.name, (Item(one.name, "prepared"), partial(begin, one)))
        for one in every
        if not one.problem
    ]
    return lines, [(Item("Files that won't open", str(len(problems))), explain)] if problems else []


async def _fights(
    desk: Desk, title: str, fights: list[FightRow], choose: Callable[[FightRow], Flow | None]
) -> None:
    if len(fights) > _PAGE and desk.folds:
        fights = sorted(fights, key=lambda one: -one.started)
    await _folded(desk, title, _fight_lines(desk, fights, choose), [])


def _fight_lines(
    desk: Desk, fights: list[FightRow], choose: Callable[[FightRow], Flow | None]
) -> list[_Line]:
    uids = {one.uid for one in fights}
    copies = other_copies(one for one in desk.game.saves.fights.values() if one.uid in uids)
    lines: list[_Line] = []
    for one in fights:
        facts = [
            "other copy" if one.id in copies else "",
            described(one),
            started_on(one),
            one.campaign,
        ]
        item = Item(one.name, " · ".join(filter(None, facts)))
        lines.append((started_on(one), (item, partial(choose, one))))
    return lines


async def _folded(desk: Desk, title: str, lines: list[_Line], last: list[MenuEntry]) -> None:
    """In groups, and groups of groups, of a page each. It ends once anything has changed."""
    entries = [entry for _, entry in lines]
    if len(lines) > _PAGE and desk.folds:
        size = max(_PAGE // 2, ceil(len(lines) / _PAGE))
        groups = [lines[at : at + size] for at in range(0, len(lines), size)]
        entries = [
            (
                Item(f"From {group[0][0]}", f"to {group[-1][0]}"),
                partial(_folded, desk, title, group, []),
            )
            for group in groups
        ]
    await desk.menu(title, lambda: entries + last, until=lambda: len(desk.game.saves.fights))


def _resume(desk: Desk, fight_row: FightRow) -> None:
    desk.game.resume(fight_row.id)
    desk.tell(desk.game.trouble)


async def _delete(desk: Desk, fight_row: FightRow) -> None:
    lines = [
        fight_row.name,
        f"{started_on(fight_row)}, {described(fight_row)}",
        "UNDO can't bring it back, nor any wounds not yet reviewed.",
    ]
    # Yes is on C: neither A nor the knob, which lead here, can say it by a double tap.
    if await Reading("Delete it?", lines, {"c": ("Delete", True), "done": ("Back", None)}):
        desk.game.delete(fight_row.id)
        desk.tell(f"{fight_row.name} is deleted")
        desk.prepared()
