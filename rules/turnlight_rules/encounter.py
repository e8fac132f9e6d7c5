"""From an encounter's fields, as a file holds them, to a fight that is ready to start."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

from msgspec import Meta, to_builtins
from msgspec.structs import asdict, replace

from turnlight_rules import limits
from turnlight_rules.effects import check_condition
from turnlight_rules.errors import BadFile, Refused, near_miss
from turnlight_rules.fields import BadField, field_among, field_key, field_names, quoted, read
from turnlight_rules.roster import CommonFields, admit, name_the_seen_first
from turnlight_rules.state import Condition, Data, Fight, Level, Pace, Scene
from turnlight_rules.surprise import SURPRISE
from turnlight_rules.system import AnySystem
from turnlight_rules.systems import load_system
from turnlight_rules.table import AnyTable, Table

Encounter = Mapping[str, Any]


class Heading(Data):
    name: str = "Fight"
    system: str = "classic"
    level: Level = "books"
    timer: Annotated[int, Meta(ge=0, le=3600)] = 0
    surprise: bool = False
    campaign: str = ""
    pace: Pace | None = None
    tips: bool = False
    condition: list[Condition] = []

    def check(self) -> None:
        for condition in self.condition:
            check_condition(condition)


class BadEncounter(BadFile):
    """`where` is the path to the mistake, such as combatant[2].hp; `reason` leaves out who."""

    def __init__(self, reason: str, where: str, who: str = "") -> None:
        super().__init__(f"{who}: {reason}" if who else reason)
        self.reason, self.where = reason, where


def set_up(encounter: Encounter, seed: int = 0, pace: Pace = "steady") -> AnyTable:
    """Raises BadFile, naming the combatant and the field."""
    try:
        return _set_up(encounter, seed, pace)
    except Refused as error:
        raise BadEncounter(str(error), error.where if isinstance(error, BadField) else "") from None


def house_rules(system: AnySystem, written: Any) -> Any:
    """Those of a new fight."""
    house = read(system.house, written, "house")
    fields = (field_among(key, field_names(system.house)) for key in written)
    named = {field: getattr(house, field) for field in fields}
    return replace(house, **{**system.house_defaults(named), **named})


def house_as_written(system: AnySystem, house: Data) -> dict[str, Any]:
    """What a new fight must name to be played by these house rules."""
    written: dict[str, Any] = {}
    stored = asdict(system.house())
    for key, value in asdict(house).items():  # Naming one can change the defaults of later ones.
        if value != system.house_defaults(written).get(key, stored[key]):
            written[key] = to_builtins(value)
    return written


def stray_field(key: str, known: Sequence[str], heading: Encounter) -> BadField:
    """For a key at the top of an encounter or a campaign."""
    name, hint = field_key(key), near_miss(field_key(key), known)
    system = next((str(v) for k, v in heading.items() if field_key(k) == "system"), "classic")
    with suppress(Refused):
        if name in field_names(load_system(system).house):
            hint = "; it is a house rule, and goes under [house]"
    return BadField(f"unknown field {quoted(key)}{hint}", name)


def _set_up(encounter: Encounter, seed: int, pace: Pace) -> AnyTable:
    known = (*field_names(Heading), "house", "combatant")
    fields = {}
    for key, value in encounter.items():
        if field_key(key) not in known:
            raise stray_field(key, known, encounter)
        if field_key(key) in fields:
            raise Refused(f"{quoted(key)} is given twice, in different letter cases")
        fields[field_key(key)] = value
    house, entries = fields.pop("house", {}), fields.pop("combatant", [])
    heading = read(Heading, fields)
    try:
        system = load_system(heading.system)
    except Refused as error:
        raise BadField(str(error), "system") from None
    scene = Scene(heading.name, seed % 2**63, heading.level, heading.timer)
    scene.campaign, scene.pace, scene.tips = heading.campaign, heading.pace or pace, heading.tips
    scene.conditions = heading.condition
    table: AnyTable = Table(system, Fight(scene, house_rules(system, house), system.state(), []))
    if heading.surprise:
        if SURPRISE not in system.errands:
            reason = f"surprise: {system.id} has no checks; give combatants surprised = true"
            raise BadField(reason, "surprise")
        table.send(SURPRISE)
    entries = entries if isinstance(entries, list) else [entries]
    if len(entries) > limits.COMBATANTS:
        raise Refused(f"{len(entries)} combatants is over the limit of {limits.COMBATANTS}")
    for position, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            raise Refused(f"combatant {position} must be a [[combatant]] table of fields")
        try:
            admit(table, entry)
        except Refused as error:
            names = [f" ({quoted(v)})" for key, v in entry.items() if field_key(key) == "name"]
            own = (*field_names(CommonFields), *field_names(system.sheet))
            stray = next((field_key(key) for key in entry if field_among(key, own) not in own), "")
            field = error.where if isinstance(error, BadField) else stray
            who = f"combatant {position}{''.join(names[:1])}"
            raise BadEncounter(str(error), f"combatant[{position}].{field}", who) from None
    name_the_seen_first(table.fight)
    return table
