"""An encounter from the command line, filled from the bestiary and the campaign that it names."""

from pathlib import Path

from turnlight_device.operations.starting import prepare
from turnlight_device.run.logbook import warn
from turnlight_rules.encounter import Encounter


def mustered(encounter: Encounter, data: Path) -> Encounter:
    ready = prepare(data, encounter, adopt=False)
    unreviewed = "{} is not carried over yet; see turnlight campaign review"
    for note in (*ready.doubts, *(unreviewed.format(one.name) for one in ready.unreviewed)):
        warn(f"note: {note}")
    return ready.encounter
