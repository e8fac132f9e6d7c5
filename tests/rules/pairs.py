"""Two fights that differ only in a foe's figure must look alike for as long as they go alike."""

import json

from tests.device.rig import Rig
from turnlight_device.table import language


def seen(rig):
    """All that the table can see or fetch."""
    log = rig.desk.public.lines(rig.game.log())
    return rig.screen, rig.loop.lamps, json.dumps(language.state(rig.loop, False)), log


def assert_alike(folder, encounters, lines, pace):
    """Both are given the same lines, and compared after each."""
    one, other = (Rig(folder / str(n), it, pace=pace) for n, it in enumerate(encounters))
    assert one.gm != other.gm
    assert seen(one) == seen(other)
    for line in lines:
        assert seen(one.do(line)) == seen(other.do(line)), line
    return one, other
