"""Two fights that differ in one figure of a foe must look alike from the table."""

from tests.device.rig import Rig
from tests.released.pins import turnlight
from turnlight_device.table import language


def from_the_table(data, encounter, changes, lines):
    """Every screen, lamp and line of JSON, and the recap. `changes` are for the last combatant."""
    *others, foe = encounter["combatant"]
    rig = Rig(data, encounter | {"combatant": [*others, foe | changes]})
    seen = [(rig.screen, language.state(rig.loop, gm=False))]
    seen += [(rig.do(line).screen, language.state(rig.loop, gm=False)) for line in lines]
    rig.close()
    return [*seen, turnlight("recap", "--data", data)]


def assert_alike(folder, encounter, changes, lines):
    """One change at a time, each against the fight with none."""
    plain = from_the_table(folder / "plain", encounter, {}, lines)
    for n, change in enumerate(changes):
        changed = from_the_table(folder / str(n), encounter, change, lines)
        for after, one, other in zip(["the start", *lines, "recap"], plain, changed, strict=True):
            assert one == other, f"{change} shows after {after}"
