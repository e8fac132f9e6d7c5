"""A campaign: the party, the monsters, and which fights have been carried into it."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins

from turnlight_device.files.found import Fields
from turnlight_device.names import numbered, who_key
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import Refused, near_miss
from turnlight_rules.fields import describe, field_among, field_names, quoted, read_value
from turnlight_rules.roster import MEMBER_ID, CommonFields
from turnlight_rules.state import Condition, Data, Level, Pace
from turnlight_rules.systems import load_system
from turnlight_rules.table import AnyTable

ABSENT, ID = "absent", "id"
MEMBER, MONSTER = "member", "monster"


class Heading(Data):
    name: str = ""
    system: str = "classic"
    level: Level = "books"
    timer: Annotated[int, Meta(ge=0, le=3600)] = 0
    rested: Annotated[int, Meta(ge=0, le=10**12)] = 0  # Minutes of game time, in all.
    pace: Pace | None = None
    condition: list[Condition] = []


class Reviewed(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A fight that the GM has reviewed."""

    id: str
    name: str = ""
    seen: dict[str, dict[str, Any]] = {}  # By character: what the fight had changed by then.
    closed: bool = False  # It is so old that `seen` was dropped, and is never reviewed again.


class Campaign(Struct):
    """A member or a monster is the fields of a [[combatant]]; a member may also be `absent`.

    Each is known by the name that it first had, which becomes its `id` when it is renamed.

    Changes are checked and stored by `Campaigns.editing`. Names match in any letter case.
    """

    name: str
    system: str = "classic"
    level: Level = "books"
    timer: int = 0
    rested: int = 0
    house: Fields = {}
    party: list[Fields] = []
    monsters: list[Fields] = []
    reviewed: list[Reviewed] = []
    removed: dict[str, list[str]] = {}  # The ids of members and monsters that are gone.
    pace: Pace | None = None
    condition: list[Condition] = []

    def rosters(self) -> dict[str, list[Fields]]:
        return {MEMBER: self.party, MONSTER: self.monsters}

    def member(self, name: str) -> Fields:
        return _needed(self.party, name, "member")

    def monster(self, name: str) -> Fields:
        return _needed(self.monsters, name, "monster")

    def put_member(self, fields: Fields) -> None:
        """Add one, or replace the one of that name."""
        _put(self.party, fields)

    def put_monster(self, fields: Fields) -> None:
        _put(self.monsters, fields)

    def remove_member(self, name: str) -> None:
        self.party.remove(self.member(name))

    def remove_monster(self, name: str) -> None:
        self.monsters.remove(self.monster(name))

    def set_absent(self, name: str, absent: bool) -> None:
        member = self.member(name)
        if absent:
            member[ABSENT] = True
        else:
            member.pop(ABSENT, None)

    def present(self) -> list[Fields]:
        """Those who take part in the next fight, as an encounter's combatants."""
        return [enlisted(one) for one in self.party if not (is_absent(one) or is_dead(one))]

    def field_names(self) -> tuple[str, ...]:
        """Those that a combatant can have under its rules."""
        return *field_names(CommonFields), *field_names(load_system(self.system).sheet)

    def table(self, *entries: Fields) -> AnyTable:
        """These combatants under the campaign's rules, outside any fight. Raises BadFile."""
        combatants = list(map(sheet_of, entries))
        rules = {"system": self.system, "house": self.house, "condition": self.conditions()}
        return set_up(rules | {"combatant": combatants})

    def conditions(self) -> list[Fields]:
        """The GM's own, as a file holds them."""
        return list(to_builtins(self.condition))


def sheet_of(entry: Fields) -> Fields:
    """Less what means something only to the campaign."""
    return {key: value for key, value in entry.items() if key not in (ABSENT, ID)}


def as_combatant(member: Fields) -> Fields:
    return sheet_of(member) | {"side": "pc"}


def enlisted(member: Fields) -> Fields:
    """As a combatant whom a review will know again."""
    return as_combatant(member) | {MEMBER_ID: identity(member)}


def identity(entry: Fields) -> str:
    return who_key(entry.get(ID) or entry.get("name", ""))


def give_ids(entries: list[Fields]) -> None:
    """A newcomer may take the first name of one who was renamed, or be a copy of their table."""
    taken: set[str] = set()
    for entry in sorted(entries, key=lambda one: ID not in one):
        if (id := identity(entry)) in taken:
            entry.pop(ID, None)
            id = next(one for one in numbered(identity(entry)) if one not in taken)
            entry.update({} if id == identity(entry) else {ID: id})
        taken.add(id)


def with_id(entries: Iterable[Fields], id: str) -> Fields | None:
    return next((one for one in entries if identity(one) == id), None)


def linked(entries: list[Fields], name: object) -> Fields | None:
    """The one that a file or a card means: who has that name, or else who first had it."""
    return named(entries, name) or with_id(entries, who_key(name))


def is_absent(member: Fields) -> bool:
    return bool(read_value(describe(bool), member.get(ABSENT, False), ABSENT))


def is_dead(member: Fields) -> bool:
    worn = (
        read_value(describe(list[str]), member.get(key, []), key) for key in ("tags", "lasting")
    )
    return any(tag.casefold() == "dead" for tags in worn for tag in tags)


def tidy(fields: Mapping[str, Any], known: Container[str] = ()) -> Fields:
    """With each key as the rules spell it. It takes the `known` to tell armor from armour."""
    tidied = {field_among(key, known): value for key, value in fields.items() if value is not None}
    if len(tidied) < sum(value is not None for value in fields.values()):
        raise Refused("a field is given twice, in different spellings")
    return tidied


def entries_of(encounter: Mapping[str, Any], known: Container[str] = ()) -> list[Fields]:
    entries = tidy(encounter).get("combatant", [])
    return [tidy(one, known) for one in (entries if isinstance(entries, list) else [entries])]


def named(entries: list[Fields], name: object) -> Fields | None:
    wanted = who_key(name)
    return next((one for one in entries if who_key(one.get("name", "")) == wanted), None)


def _needed(entries: list[Fields], name: str, what: str) -> Fields:
    if (found := named(entries, name)) is None:
        hint = near_miss(name, [str(one["name"]) for one in entries])
        raise Refused(f"the campaign has no {what} called {quoted(name)}{hint}")
    return found


def _put(entries: list[Fields], fields: Fields) -> None:
    fields = tidy(fields)
    if old := named(entries, fields.get("name", "")):
        entries[entries.index(old)] = fields | ({ID: old[ID]} if ID in old else {})
    else:
        entries.append(fields)
