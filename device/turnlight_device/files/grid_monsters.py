"""A spreadsheet as a bestiary, with one monster to a row."""

from turnlight_device.files import grid
from turnlight_device.files.columns import Columns, squeezed
from turnlight_device.files.found import Fields
from turnlight_device.files.monsters.gathering import Gathered
from turnlight_device.files.monsters.monster import Monster
from turnlight_device.files.monsters.stat_block import (
    dice_in,
    figure,
    joined,
    modifier,
    printable,
    words,
)
from turnlight_device.files.rows import Row
from turnlight_rules import limits
from turnlight_rules.errors import Refused
from turnlight_rules.fields import clean_text, field_names, read

_RANKS = ("cr", "challenge", "challengerating")
_DEXTERITY = ("dex", "dexterity", "dexscore")


def monsters(tables: list[list[Row]], columns: Columns, stem: str) -> Gathered:
    """It is `likely` to be meant as one by its name, by a CR column, or by its size."""
    found = Gathered(likely="bestiary" in stem.casefold())
    groups = [group for rows in tables for group in grid.groups(rows, columns, []).values()]
    found.expect(sum(map(len, groups)))
    for lines in groups:
        before = len(found.monsters)
        for line in lines:
            try:
                found.add(*_monster(line, columns))
            except Refused as error:
                found.fail(line.place, str(error))
        ranked = any(squeezed(one) in _RANKS for one in lines[0].header.ignored.values())
        found.likely |= ranked or len(found.monsters) - before > limits.COMBATANTS
    return found


def _monster(line: grid.Line, columns: Columns) -> tuple[Monster, list[str]]:
    remarks: list[str] = []
    entry, own = grid.entry_of(line, columns, remarks), field_names(columns.system.sheet)
    if not (name := clean_text(entry.get("name", ""), "its name")):
        raise Refused("it has no name")
    if entry.get("side") == "pc" or "seat" in entry:
        raise Refused("it is a PC")
    row, header = line.row, line.header
    headings = {n: text for n, text in header.headings.items() if n != header.name}
    facts = {words(text): words(row.cells[n]) for n, text in headings.items() if n in row.cells}
    said = {squeezed(heading): text for heading, text in facts.items()}
    sheet = {key: value for key, value in entry.items() if key in (*own, "tags")}
    if "initiative_bonus" in own:
        _settle_initiative(sheet, said)
    hp = (n for n, column in header.columns.items() if column.path in (("hp",), ("max_hp",)))
    if "hit_dice" in own and (dice := dice_in(" ".join(row.cells.get(n, "") for n in hp))):
        sheet.setdefault("hit_dice", dice)
    if not (sheet or facts):
        raise Refused("it has no figures")
    read(columns.system.sheet, {key: sheet[key] for key in sheet if key in own})
    rank = next((f"CR {said[key]}" for key in _RANKS if key in said), "")
    about = " ".join(joined([rank, said.get("type", "")]).split())[:60]
    text = "\n".join(f"{heading}: {text}" for heading, text in facts.items())
    return Monster(name, columns.system.id, sheet, printable(text), printable(about)), remarks


def _settle_initiative(sheet: Fields, said: dict[str, str]) -> None:
    """Nobody in a bestiary has rolled yet, so its Initiative is a bonus."""
    stated = sheet.pop("initiative", None)
    dexterity = next((said[key] for key in _DEXTERITY if key in said), "")
    if stated is None and (score := figure(dexterity)) is not None:
        stated = score if dexterity[0] in "+-−–" else modifier(score)
    if stated is not None:
        sheet.setdefault("initiative_bonus", stated)
