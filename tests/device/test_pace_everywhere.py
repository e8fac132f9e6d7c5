"""What the brisk pace promises in every system."""

import pytest

from tests.bench.standard_fights import encounter
from tests.device.rig import Rig, demo
from tests.rules.random_player import play_at_random
from turnlight_rules.systems import SYSTEMS

systems = pytest.mark.parametrize("system", SYSTEMS)


def on_device_dice(fight):
    everyone = [one | {"dice": "device"} for one in fight["combatant"]]
    return fight | {"level": "full", "pace": "brisk", "combatant": everyone}


@systems
@pytest.mark.parametrize(
    "source", [demo, lambda system: encounter(system, "books")], ids=["demo", "standard"]
)
def test_nothing_but_a_plays_a_fight_to_its_end(tmp_path, system, source):
    rig = Rig(tmp_path, on_device_dice(source(system)))
    while rig.game.running:
        assert rig.screen.buttons[0] not in ("", "Back", "Cancel"), rig.text
        assert rig.inputs.total() < 600, rig.text
        before = rig.game.now.frame
        rig.press("a", seat=next(seat for seat in rig.loop.lamps if rig.lamps(seat)[0] == "blink"))
        fight = rig.game.now.fight
        aimed = [(who, fight.get(who.target)) for who in fight.combatants]
        assert not [who.name for who, target in aimed if target and target.side == who.side]
        if rig.inputs.total() % 7 == 0 and rig.game.now.frame != before:
            after = rig.game.now.frame
            assert rig.do("undo").game.now.frame == before
            assert rig.do("redo").game.now.frame == after
    assert rig.desk.public.winner()


@systems
@pytest.mark.parametrize("seed", range(2))
def test_random_play_keeps_every_rule_of_the_engine(system, seed):
    assert play_at_random(demo(system), seed, 120, overrule=bool(seed), pace="brisk").brisk
