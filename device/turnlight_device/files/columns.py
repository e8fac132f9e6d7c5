"""Which field a column's heading means, in one rule system."""

import re
import unicodedata
from typing import NamedTuple

from msgspec import inspect

from turnlight_device.files.found import Fields
from turnlight_rules.errors import did_you_mean
from turnlight_rules.fields import describe, field_key, field_names
from turnlight_rules.roster import CommonFields
from turnlight_rules.systems import load_system

# Best first: beside a Character column, Player holds the people at the table.
NAMES = (
    *("name", "names", "charactername", "combatant", "character", "creaturename", "creature"),
    *(
        "monstername",
        "monster",
        "enemy",
        "hero",
        "heroname",
        "pcname",
        "npcname",
        "playername",
        "player",
    ),
)
# Rosters use these fields' names for their own ends, so a column needs the fuller heading.
FULLER = {
    "owner": "Summoned by",
    "event": "Is event",
    "rounds": "Event rounds",
    "attacks": "Attack names",
    "counters": "Counter names",
    "thrown": "Thrown away",
}
# No roster is refused over one of these.
ASIDES = ("notes", "resists", "vulnerable", "immune", "hit_dice", "stat_block")
_OTHER_WORDS = {
    "side": "team faction pcnpc pcornpc",
    "count": "qty quantity howmany",
    "tags": "tag conditions condition",
    "hp": "hitpoints health currenthp hpcurrent curhp currenthitpoints",
    "max_hp": "hpmax maximumhp maxhitpoints hitpointmaximum hitpointsmax maxhealth totalhp",
    "temp_hp": "temporaryhp temporaryhitpoints thp",
    "ac": "armorclass armourclass",
    "armor": "armour",
    "armour": "armor",
    "initiative": "init ini initiativeroll initroll",
    "initiative_bonus": "initbonus initmod initmodifier initiativemod initiativemodifier "
    "modifier mod bonus",
    "attack_bonus": "tohit attackmod atkbonus",
    "damage": "dmg damagedice",
    "resists": "resistances damageresistances",
    "vulnerable": "vulnerabilities damagevulnerabilities weaknesses",
    "immune": "immunities damageimmunities",
}
_WORDY_NAME = re.compile(
    r"(?:[^\W\d_]+(?:['’]s)?[ _]){1,2}names?:?|names? (?:of|\(|/).{1,30}", re.IGNORECASE
)
_PADDING = re.compile(r"\b(?:average|avg|base|total|starting|score|value|points)\b", re.IGNORECASE)
_NEVER_GUESSED = (*field_names(CommonFields), *FULLER, "initiative", "also_at")


class Column(NamedTuple):
    path: tuple[str, ...]  # A field, or a place inside one: skills, sword.
    kinds: tuple[inspect.Type, ...]  # What it may hold,
    type: inspect.Type  # and the same with all its checks.


class Columns:
    def __init__(self, system: str | None) -> None:
        self.system = load_system(system or "classic")
        sheet: object = self.system.sheet
        self._fields = _fields(describe(CommonFields)) | _fields(describe(sheet))
        self._hints: dict[str, str] = {}
        self._words = dict.fromkeys(NAMES, "name")
        for field in self._fields:
            self._words |= dict.fromkeys(_OTHER_WORDS.get(field, "").split(), field)
        self._words |= {squeezed(field): field for field in self._fields}
        self._words |= {squeezed(FULLER[field]): field for field in FULLER.keys() & self._fields}

    def find(self, heading: str) -> Column | None:
        if field := self._words.get(squeezed(heading)):
            return Column((field,), _kinds(self._fields[field]), self._fields[field])
        top, *inner = (part.strip() for part in heading[:200].split("."))
        if not inner or not all(inner) or not (field := self._words.get(squeezed(top))):
            return None
        path, kind = [field], self._fields[field]
        for step in inner:
            match _kinds(kind)[-1]:
                case inspect.DictType(value_type=kind):
                    path.append(step.casefold())
                case inspect.ListType(item_type=item) if "name" in _fields(item):
                    kind = item
                    path += ["", step]  # The blank step marks a list, entered by name.
                case holder if field_key(step) in _fields(holder):
                    path.append(field_key(step))
                    kind = _fields(holder)[field_key(step)]
                case _:
                    return None
        return Column(tuple(path), _kinds(kind), kind)

    def guess(self, heading: str) -> Column | None:
        """From a wordy heading, such as Armor Class (AC) or Average HP.

        Who is in the fight, and in what order, is never left to a guess: Count (arrows).
        """
        outside, _, inside = heading[:80].partition("(")
        likely = (
            outside,
            _PADDING.sub("", outside),
            inside if inside.rstrip(") ").isupper() else "",
        )
        found = next(filter(None, map(self.find, likely)), None)
        return None if found and found.path[0] in _NEVER_GUESSED else found

    def hint(self, heading: str) -> str:
        """The field that an unknown heading nearly spells, as the tail of a message."""
        if heading not in self._hints:
            self._hints[heading] = did_you_mean(field_key(heading[:80]), self._fields)
        return self._hints[heading]


def name_rank(heading: str) -> int | None:
    """How well it heads the combatants' names, the best being 0. Unit Name does, at a pinch."""
    if (word := squeezed(heading)) in NAMES:
        return NAMES.index(word)
    return len(NAMES) if _WORDY_NAME.fullmatch(heading) else None


def squeezed(heading: str) -> str:
    """Max. HP, max_hp and MaxHP: are one heading."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading[:80]).casefold())


def put(entry: Fields, path: tuple[str, ...], value: object) -> None:
    """Set the place that a Column's path leads to."""
    key, *rest = path
    if not rest:
        entry[key] = value
    elif rest[0]:
        if not isinstance(entry.get(key), dict):
            entry[key] = {}
        put(entry[key], tuple(rest), value)
    else:
        items = entry.get(key) or []
        items = [{"name": item} if isinstance(item, str) else item for item in items]
        named = (item for item in items if field_key(item["name"]) == field_key(rest[1]))
        if (item := next(named, None)) is None:
            items.append(item := {"name": rest[1]})
        entry[key] = items
        if rest[2:]:
            put(item, tuple(rest[2:]), value)


def _kinds(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    if isinstance(kind, inspect.Metadata):
        return _kinds(kind.type)
    if isinstance(kind, inspect.UnionType):
        return tuple(inner for one in kind.types for inner in _kinds(one))
    return () if isinstance(kind, inspect.NoneType) else (kind,)


def _fields(kind: inspect.Type) -> dict[str, inspect.Type]:
    structs = (one for one in _kinds(kind) if isinstance(one, inspect.StructType))
    return {field.name: field.type for struct in structs for field in struct.fields}
