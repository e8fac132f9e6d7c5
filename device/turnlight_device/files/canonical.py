"""Fields as a GM may write them, put into the one form that can be compared or shown in a form."""

import msgspec

from turnlight_device.files.found import Fields
from turnlight_rules.encounter import Encounter, Heading
from turnlight_rules.fields import field_among, field_key, field_names, read
from turnlight_rules.roster import CommonFields
from turnlight_rules.state import Data
from turnlight_rules.system import AnySystem
from turnlight_rules.systems import load_system


def canonical(encounter: Encounter) -> Fields:
    """An encounter that is known to start."""
    fields = {field_key(key): value for key, value in encounter.items()}
    house, entries = fields.pop("house", {}), fields.pop("combatant", [])
    heading = read(Heading, fields)
    system = load_system(heading.system)
    tidied = {"name": heading.name} | written(Heading, fields) | {"system": system.id}
    if house:
        tidied["house"] = written(system.house, house)
    return tidied | {"combatant": [canonical_entry(system, entry) for entry in entries]}


def canonical_entry(system: AnySystem, entry: Fields) -> Fields:
    common = {
        key: value for key, value in entry.items() if field_key(key) in field_names(CommonFields)
    }
    own = {key: value for key, value in entry.items() if key not in common}
    return written(CommonFields, common) | written(system.sheet, own)


def written(kind: type[Data], fields: Fields) -> Fields:
    """The fields that were given, and no others."""
    data = read(kind, fields)
    names = (field_among(key, field_names(kind)) for key in fields)
    named = {name: getattr(data, name) for name in names}
    given = {name: value for name, value in named.items() if value is not None}
    return dict(msgspec.to_builtins(given, str_keys=True))
