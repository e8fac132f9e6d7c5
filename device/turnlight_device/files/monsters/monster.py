"""A monster as the bestiary holds it, and what it gives a combatant of its name."""

import re
from collections.abc import Callable

from msgspec import Struct

from turnlight_device.files.found import Fields
from turnlight_device.names import who_key
from turnlight_rules.fields import field_key

MONSTERS = 5000  # In a file, and in the bestiary.
TOO_MANY_MONSTERS = f"its monsters are over the limit of {MONSTERS}"
LINK = "stat_block"  # The field of a classic sheet that names its monster.
_GENERATIONS = 5  # Of monsters that are variations of each other.
# A combatant's own figure stands instead of these of the monster's.
_INSTEAD = {
    "hp": ("hit_dice", "max_hp"),
    "max_hp": ("hit_dice", "hp"),
    "attack_bonus": ("attacks",),
    "damage": ("attacks",),
    "counters": ("attacks",),
}


class Monster(Struct, omit_defaults=True):
    name: str
    system: str
    sheet: Fields  # As in an encounter file.
    text: str = ""  # Its stat block.
    about: str = ""  # A few words for a list.
    base: str = ""  # The monster that it is a variation of.
    source: str = ""  # The name of the file that it came from.


Finder = Callable[[str], Monster | None]


def find(name: str, exactly: Finder) -> Monster | None:
    """By its name, or as Goblin 2, with all that it inherits."""
    tries = dict.fromkeys([name, re.sub(r" #?\d+$", "", name)])
    monster = next(filter(None, map(exactly, tries)), None)
    for _ in range(_GENERATIONS):
        if not (monster and monster.base and (base := exactly(monster.base))) or base == monster:
            break
        monster = _varied(base, monster)
    return monster


def _varied(base: Monster, own: Monster) -> Monster:
    sheet = _under(base.sheet, {key: one for key, one in own.sheet.items() if key != "counters"})
    for key in ("attacks", "counters"):
        if both := {one["name"]: one for m in (base, own) for one in m.sheet.get(key, [])}:
            sheet[key] = list(both.values())
    text = f"{own.text}\n\nOtherwise as {base.name}\n{base.text}".strip()
    return Monster(
        own.name, own.system, sheet, text, own.about or base.about, base.base, own.source
    )


def filled(entry: Fields, exactly: Finder) -> Fields:
    """A combatant's fields, over its monster's. A player is no monster, whatever their name."""
    own = {field_key(key): value for key, value in entry.items()}
    name, linked = str(own.get("name", "")), str(own.get(LINK) or "")
    several = str(own.get("count", 1)) != "1"
    ally = str(own.get("side")).casefold() == "pc" or own.get("seat")
    if own.get("event") or (ally and not (linked or several or own.get("owner"))):
        return entry
    monster = find(linked or name, exactly)
    if not (monster or linked) and several:
        monster = exactly(name.removesuffix("s"))
    if monster is None or len(own) < len(entry):  # A field given twice is for the rules to refuse.
        return entry
    merged = _under(monster.sheet, own)
    if isinstance(tags := own.get("tags"), list):
        merged["tags"] = [tag for tag in monster.sheet.get("tags", []) if tag not in tags] + tags
    if who_key(name) == who_key(monster.name):
        merged["name"] = monster.name
    return {"name": name} | merged | ({LINK: monster.name} if monster.system == "classic" else {})


def _under(sheet: Fields, own: Fields) -> Fields:
    replaced = {key for field in own for key in _INSTEAD.get(field, ())}
    return {key: value for key, value in sheet.items() if key not in replaced} | own
