"""What is written up after a fight. All of it passes through a View, the one gate for secrets."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from turnlight_device.reports.document import Block, Document, Grid, Heading, TextLine
from turnlight_device.saves import Saves
from turnlight_device.saves.history import fight_row_of, log_from, moment_of
from turnlight_device.wording import worded
from turnlight_rules.engine import Moment, is_public
from turnlight_rules.frame import Frame
from turnlight_rules.report import combatant_report
from turnlight_rules.state import AnyCombatant, Tag
from turnlight_rules.summary import badge
from turnlight_rules.table import AnyTable
from turnlight_rules.tags import pill
from turnlight_rules.view import View

_UNMARKED_CHAPTER = re.compile(r"(Round|Exchange) \d+")  # In saves of the first format.
_OUTCOMES = {"pc": "Victory", "npc": "Defeat", "": "Over"}
_SHEET = {"Name": 17, "Health": 8, "Tags": 13, "Sheet": 50, "Notes": 12}
_IN_HEALTH = ("hp", "max_hp")


def recap(saves: Saves, fight: int | None = None) -> Document:
    """To share with the players: only what the table has seen."""
    return _story(saves, fight, gm=False)


def full_log(saves: Saves, fight: int | None = None) -> Document:
    """For the GM: every line with its arithmetic, rulings and secrets marked."""
    return _story(saves, fight, gm=True)


def state_sheet(saves: Saves, fight: int | None = None, *, gm: bool = True) -> Document:
    """Enough to go on with on paper. The GM's has the secrets in it."""
    view = View(moment_of(saves, fight_row_of(saves, fight)), gm=gm)
    place = {turn: at for at, turn in enumerate(view.system.order(view.fight))}
    everyone = sorted(view.combatants, key=lambda who: place.get(who.turn, len(place)))
    active = view.system.active(view.fight) if view.active() else None
    rows = [_row(view, who, "their turn" if who.turn == active else "") for who in everyone]
    blocks: list[Block] = [Heading("In turn order"), Grid(_SHEET, rows)]
    if news := view.news():
        blocks += [Heading("Last"), TextLine(news)]
    return Document(view.fight.scene.name, _standing(view), blocks)


def roster_grid(entries: Iterable[tuple[str, AnyTable, bool]]) -> Grid:
    """Sheets outside any fight: each one's name, a table with them alone at it, and if absent."""
    rows = []
    for name, table, absent in entries:
        who, *others = table.fight.combatants
        who.name, who.number = name, None
        notes = {
            f"seat {who.seat}": who.seat,
            "real dice": who.dice == "real",
            "absent": absent,
            f"×{len(others) + 1}": others,
            "mob": who.mob,
        }
        view = View(Moment(Frame(table.system.id, [], []), table.fight), gm=True)
        rows.append(_row(view, who, ", ".join(note for note, true in notes.items() if true)))
    return Grid(_SHEET, rows)


def _story(saves: Saves, fight: int | None, gm: bool) -> Document:
    fight_row = fight_row_of(saves, fight)
    view = View(moment_of(saves, fight_row), gm=gm)
    hidden = view.fight.hidden()
    blocks: list[Block] = []
    for line in reversed(list(log_from(saves, saves.last_good(fight_row.head)[0].id))):
        for shown in view.lines([line]):
            if line.chapter or _UNMARKED_CHAPTER.fullmatch(line.text):
                blocks.append(Heading(shown.text))
            elif gm:
                marks = (["Ruling"] if line.ruling else []) + (
                    [] if is_public(line, hidden) else ["Unseen"]
                )
                blocks.append(
                    TextLine(shown.text, ", ".join(marks), line.detail and not line.ruling)
                )
            elif not line.detail:
                blocks.append(TextLine(shown.text))
    if blocks and not isinstance(blocks[0], Heading):
        blocks.insert(0, Heading("The start"))
    for side, title in (("pc", "The party"), ("npc", "The foes")):
        everyone = [who for who in view.combatants if who.side == side]
        if rows := [[who.name, view.health(who), _tags(view, who)] for who in everyone]:
            blocks += [Heading(title), Grid({"Name": 40, "Health": 20, "Tags": 40}, rows)]
    return Document(view.fight.scene.name, _standing(view), blocks)


def _standing(view: View) -> str:
    system, fight = view.system, view.fight
    rounds = system.round(fight)
    length = f"{system.clock(fight):g} s" if rounds is None else f"{system.duration_unit} {rounds}"
    outcome = _OUTCOMES[view.winner()] if fight.scene.over else "Paused"
    facts = [
        fight.scene.campaign,
        system.title,
        f"{outcome} {'at' if rounds is None else 'in'} {length}",
    ]
    return " · ".join(filter(None, [*facts, "For the GM alone" if view.gm else ""]))


def _tags(view: View, who: AnyCombatant) -> str:
    now = view.system.clock(view.fight)
    tags = [pill(tag, now) + _duration(view, tag) for tag in who.tags]
    return ", ".join(
        tag for tag in tags + (["hidden"] if who.hidden else []) if tag != view.health(who)
    )


def _duration(view: View, tag: Tag) -> str:
    until = tag.until
    if until and not until.counted and (whose := view.turn_name(until.turn)):
        return f" (until {whose}’s turn {until.edge}s)"
    return " (lasting)" if tag.lasting else ""


def _row(view: View, who: AnyCombatant, note: str) -> list[str]:
    name = f"#{who.number} {who.name}" if badge(who.name, who.number).isdecimal() else who.name
    stats = combatant_report(view, who)["stats"]
    written, blank = to_builtins(who.sheet), type(who.sheet)()
    skipped = (*_IN_HEALTH, "tally")
    figures, lines = [], []
    for key, value in stats.items():
        spent = f"max_{key}" in written  # A force field at 0 is worth saying.
        if key in skipped or (value == getattr(blank, key, None) and not spent):
            continue
        label = key.replace("_", " ")
        if isinstance(value, list | dict):
            # The saved form leaves out defaults, which would crowd the page.
            lines += _listed(label.capitalize(), written.get(key, value))
        else:
            figures.append(f"{label}\xa0{worded(value)}")
    sheet = "\n".join(filter(None, [", ".join(figures), *lines]))
    return [name + (f" ({note})" if note else ""), view.health(who), _tags(view, who), sheet, ""]


def _listed(label: str, value: Any) -> list[str]:
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return [_spelt_out(item.get("name", label), item) for item in value]
    return [_spelt_out(label, value) if isinstance(value, dict) else f"{label}: {worded(value)}"]


def _spelt_out(label: str, fields: dict[str, Any]) -> str:
    parts = []
    for key, value in fields.items():
        words = key.replace("_", " ")
        if isinstance(value, dict):
            parts.append(f"{words} {'/'.join(map(worded, value.values()))}")
        elif key != "name":
            parts.append(words if value is True else f"{words}\xa0{worded(value)}")
    name = f"{label} ({fields['name']})" if fields.get("name", label) != label else label
    return f"{name}: {', '.join(parts)}" if parts else name
