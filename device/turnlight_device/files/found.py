"""What each format's reader hands over, and the one check that all of it goes through."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from turnlight_rules import limits
from turnlight_rules.encounter import BadEncounter, set_up
from turnlight_rules.errors import Refused
from turnlight_rules.fields import field_key, field_names, quoted
from turnlight_rules.roster import CommonFields
from turnlight_rules.systems import load_system

Fields = dict[str, Any]
DEPTH = 16  # How far tables and lists may nest.
TOO_DEEP = f"the nesting is over the limit of {DEPTH} levels"
ENCOUNTERS = 1000  # In one file.
TOO_MANY_ENCOUNTERS = f"its encounters are over the limit of {ENCOUNTERS}"


class NoEncounter(Refused):
    """No mistake, in a file that may hold monsters instead."""


class Found(NamedTuple):
    """An encounter that is known to start, and what its GM should know about the reading."""

    encounter: Fields
    notes: list[str]

    @property
    def name(self) -> str:
        return str(self.encounter["name"])


class Draft(NamedTuple):
    """An encounter not yet checked. `explain` words a mistake in the terms of its file."""

    encounter: Fields
    notes: list[str]
    explain: Callable[[BadEncounter], str] = str


class Offer(NamedTuple):
    """One of a file's encounters. It is read only when wanted, so a broken one spoils no other."""

    name: str  # Empty if the file gives none.
    read: Callable[[], Draft]
    spare: bool = False  # A library: read when it is asked for, or when there is nothing else.
    aside: bool = False  # Imported with the rest, but no rival to a file's one real encounter.


def refusal(error: Refused) -> Callable[[], Draft]:
    """The `read` of an encounter that is already known to be broken."""

    def read() -> Draft:
        raise error

    return read


def foreign(
    name: str, entries: list[Fields], places: list[str], system: str | None, notes: list[str]
) -> Draft:
    """Another tracker's encounter, less the stats that the chosen system has no field for."""
    rules = load_system(system or "classic")
    own = (*field_names(CommonFields), *field_names(rules.sheet))
    if lost := [field for entry in entries for field in entry if field not in (*own, "stat_block")]:
        notes = [*notes, f"ignored, since {rules.id} has no such fields: {listed(lost)}"]
    kept = [{field: entry[field] for field in entry if field in own} for entry in entries]
    encounter = {"system": rules.id, "combatant": kept} | ({"name": name} if name else {})
    return Draft(encounter, notes, by_place(places))


def check_crowd(count: int) -> None:
    if count > limits.COMBATANTS:
        raise Refused(f"{count} combatants is over the limit of {limits.COMBATANTS}")


def checked(draft: Draft, name: str) -> Found:
    """Raises Refused. `name` serves if the encounter has none."""
    check_size(draft.encounter, 0)
    try:
        table = set_up(draft.encounter)
    except BadEncounter as error:
        raise Refused(draft.explain(error)) from None
    fields = {field_key(key): value for key, value in draft.encounter.items()}
    entries = fields.pop("combatant", [])
    entries = entries if isinstance(entries, list) else [entries]
    encounter = {"name": "", "system": ""} | fields
    encounter["name"] = table.scene.name if "name" in fields and table.scene.name else name
    encounter["system"] = table.system.id
    encounter["combatant"] = [{field_key(key): one[key] for key in one} for one in entries]
    return Found(encounter, draft.notes + ([] if entries else ["it has no combatants yet"]))


def check_size(value: object, depth: int) -> None:
    """Python can't so much as print what nests too deeply, or a number of endless digits."""
    if depth > DEPTH:
        raise Refused(TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > 1000:
        raise Refused(f"a number is over the limit of {limits.NUMBER}")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            check_size(item, depth + 1)


def by_place(places: list[str]) -> Callable[[BadEncounter], str]:
    """An `explain` for a file that knows where each of its combatants stands."""

    def explain(error: BadEncounter) -> str:
        if not error.where.startswith("combatant["):
            return str(error)
        position = int(error.where.removeprefix("combatant[").partition("]")[0])
        return f"{places[position - 1]}: {error.reason}"

    return explain


def by_reason(error: BadEncounter) -> str:
    """An `explain` for a lone combatant."""
    return error.reason


def listed(names: Iterable[object], most: int = 12) -> str:
    every = list(dict.fromkeys(names))
    more = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + more


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
