"""What is written up after a fight. All of it passes through a View, the one gate for secrets."""

import re
from typing import Any

from msgspec import to_builtins

from turnlight_device.campaign.changes import worded
from turnlight_device.campaign.document import Block, Document, Entry, Grid, Heading
from turnlight_device.campaign.model import Campaign, as_combatant, is_absent
from turnlight_device.campaign.past import moment_of, shelf_of
from turnlight_device.campaign.resting import spell
from turnlight_device.files.found import Fields
from turnlight_device.game import log_from
from turnlight_device.saves import Saves
from turnlight_rules.engine import Moment, is_public
from turnlight_rules.frame import Frame
from turnlight_rules.report import combatant_report
from turnlight_rules.state import AnyCombatant, Tag
from turnlight_rules.tags import pill
from turnlight_rules.text import counted
from turnlight_rules.viewing import View

_CHAPTER = re.compile(r"(Round|Exchange) \d+")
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
    view = View(moment_of(saves, shelf_of(saves, fight)), gm=gm)
    place = {turn: at for at, turn in enumerate(view.system.order(view.fight))}
    everyone = sorted(view.combatants, key=lambda who: place.get(who.turn, len(place)))
    active = view.system.active(view.fight) if view.active() else None
    rows = [_row(view, who, "their turn" * (who.turn == active)) for who in everyone]
    blocks: list[Block] = [Heading("In turn order"), Grid(_SHEET, rows)]
    if news := view.news():
        blocks += [Heading("Last"), Entry(news)]
    return Document(view.fight.scene.name, _standing(view), blocks)


def party_sheet(campaign: Campaign, *, monsters: bool = False) -> Document:
    """The party between fights. With its monsters, it is for the GM alone."""
    table = campaign.table()
    view = View(Moment(Frame(campaign.system, [], []), table.fight), gm=True)

    def row(entry: Fields, absent: bool = False) -> list[str]:
        who, *others = campaign.table(entry).fight.combatants
        who.name, who.number = entry["name"], None
        notes = [f"seat {who.seat}"] * bool(who.seat) + ["real dice"] * (who.dice == "real")
        notes += ["absent"] * absent + [f"×{len(others) + 1}"] * bool(others) + ["mob"] * who.mob
        return _row(view, who, ", ".join(notes))

    party = [row(as_combatant(member), is_absent(member)) for member in campaign.party]
    blocks: list[Block] = [Heading("Party"), Grid(_SHEET, party)]
    if monsters and campaign.monsters:
        blocks += [Heading("Monsters"), Grid(_SHEET, list(map(row, campaign.monsters)))]
    facts = [table.system.title, counted(len(campaign.reviewed), "fight")]
    facts += [f"{spell(campaign.rested)} of rest"] * bool(campaign.rested)
    return Document(campaign.name, " · ".join(facts), blocks)


def _story(saves: Saves, fight: int | None, gm: bool) -> Document:
    shelf = shelf_of(saves, fight)
    view = View(moment_of(saves, shelf), gm=gm)
    hidden = view.fight.hidden()
    blocks: list[Block] = []
    for line in reversed(list(log_from(saves, shelf.head))):
        for shown in view.lines([line]):
            if _CHAPTER.fullmatch(line.text):
                blocks.append(Heading(shown.text))
            elif gm:
                marks = ["Ruling"] * line.ruling + ["Unseen"] * (not is_public(line, hidden))
                blocks.append(Entry(shown.text, ", ".join(marks), line.detail and not line.ruling))
            elif not line.detail:
                blocks.append(Entry(shown.text))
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
    return " · ".join(filter(None, [*facts, "For the GM alone" * view.gm]))


def _tags(view: View, who: AnyCombatant) -> str:
    now = view.system.clock(view.fight)
    tags = [pill(tag, now) + _duration(view, tag) for tag in who.tags]
    return ", ".join(tag for tag in tags + ["hidden"] * who.hidden if tag != view.health(who))


def _duration(view: View, tag: Tag) -> str:
    until = tag.until
    if until and not until.counted and (whose := view.turn_name(until.turn)):
        return f" (until {whose}’s turn {until.edge}s)"
    return " (lasting)" * tag.lasting


def _row(view: View, who: AnyCombatant, note: str) -> list[str]:
    name = f"#{who.number} {who.name}" if who.number else who.name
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
    return [name + f" ({note})" * bool(note), view.health(who), _tags(view, who), sheet, ""]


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
