"""`turnlight check`: read an encounter and print it, or what is wrong."""

import json
from pathlib import Path
from typing import Any

import msgspec

from turnlight_device import files
from turnlight_device.cli.arguments import Parser
from turnlight_device.cli.mustered import mustered
from turnlight_device.files.monsters.monster import LINK
from turnlight_device.files.reading import NoEncounterIn, read_bytes, read_contents
from turnlight_device.folders import data_folder
from turnlight_device.run.logbook import warn
from turnlight_rules.encounter import house_as_written, set_up
from turnlight_rules.engine import Moment
from turnlight_rules.fields import plain
from turnlight_rules.frame import Frame
from turnlight_rules.report import combatant_report
from turnlight_rules.state import AnyCombatant, Data
from turnlight_rules.table import AnyTable
from turnlight_rules.text import counted
from turnlight_rules.view import View


def main(argv: list[str]) -> int:
    parser = Parser(prog="turnlight check", description="Print an encounter, or what is wrong.")
    parser.add_argument("file", metavar="FILE", type=Path, help="TOML, or any file that imports")
    parser.add_argument("--json", action="store_true", help="print it as JSON")
    files.add_options(parser)
    parser.add_data_option()
    args = parser.parse_args(argv)
    try:
        found = files.read_encounter(args.file, choice=args.encounter, system=args.system)
    except NoEncounterIn:
        if args.encounter or args.json:
            raise
        return _list_monsters(args.file, args.system)
    table = set_up(mustered(found.encounter, data_folder(args.data)))
    print(_as_json(table) if args.json else _as_text(table))
    for note in found.notes:
        warn(f"note: {note}")
    return 0


def _list_monsters(path: Path, system: str | None) -> int:
    _, monsters, notes, _ = read_contents(read_bytes(path), str(path), system)
    print(f"{path.stem}: {counted(len(monsters), 'monster')}, for the bestiary")
    for one in monsters:
        print(f"  {one.name}  {_worded(one.sheet)}")
    for note in notes:
        warn(f"note: {note}")
    return 0


def _as_json(table: AnyTable) -> str:
    view = View(Moment(Frame(table.system.id, [], []), table.fight), gm=True)
    fields = {
        "name": table.scene.name,
        "system": table.system.id,
        "level": table.scene.level,
        "combatants": [combatant_report(view, who) for who in view.combatants],
    }
    return json.dumps(fields, ensure_ascii=False)


def _as_text(table: AnyTable) -> str:
    scene, everyone = table.scene, table.fight.combatants
    size = counted(len(everyone), "combatant")
    lines = [f"{scene.name}: {table.system.id}, level {scene.level}, {size}"]
    named = house_as_written(table.system, table.house)
    if house := _worded({key: value for key, value in plain(table.house).items() if key in named}):
        lines.append(f"House rules: {house}")
    rows = [(who.name, _standing(who), _given(who.sheet)) for who in everyone]
    names, standings = (max((len(row[n]) for row in rows), default=0) for n in (0, 1))
    for name, standing, sheet in rows:
        lines.append(f"  {name:{names}}  {standing:{standings}}  {sheet}".rstrip())
    return "\n".join(lines)


def _standing(who: AnyCombatant) -> str:
    marks = (
        ([f"seat {who.seat}"] if who.seat else [])
        + (["mob"] if who.mob else [])
        + (["hidden"] if who.hidden else [])
    )
    return ", ".join([who.side.upper(), *marks, *(worn.name for worn in who.tags)])


def _given(data: Data) -> str:
    """The fields that differ from an empty sheet's."""
    return _worded({key: one for key, one in msgspec.to_builtins(data).items() if key != LINK})


def _worded(value: Any) -> str:
    def inner(item: Any) -> str:
        return f"({_worded(item)})" if isinstance(item, dict | list) else _worded(item)

    if isinstance(value, dict):
        return ", ".join(f"{key} {inner(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(inner, value))
    return str(value).lower() if isinstance(value, bool) else str(value)
