"""A save of each released format opens whole. Never remake a sample: add the next one.

`python -m tests.device.saves.test_formats` writes the sample of the present format.
"""

import gzip
import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.device.rig import Rig, demo
from tests.soak.fights import lit_press
from turnlight_device.saves import FILE
from turnlight_device.saves.schema import FORMAT
from turnlight_rules.fields import plain
from turnlight_rules.systems import SYSTEMS

SAMPLES = Path(__file__).with_name("samples")
CORRECTIONS = (
    "tag 1 prone for 2",
    "hurt 2 1",
    "pace brisk",
    "set 1 dice real",
    "tag 2 hexed 2 hurts 1 fades while 1",
    "area 2 1 half 2",
    "amend 2 0",
    "add Späher hidden=true",
)


def history(rig):
    """All that each fight holds, defaults included, at each frame that undo reaches."""
    fights = []
    for id in sorted(rig.saves.fights):
        rig.game.resume(id)
        frames = []
        fights.append({"log": [line.text for line in rig.game.log()], "frames": frames})
        while True:
            fight, prompts = rig.game.now.fight, rig.game.now.frame.prompts
            parts = (fight.scene, fight.house, fight.state, *fight.combatants, *prompts)
            frames.append([plain(part) for part in parts])
            if not rig.game.head.undo:
                break
            rig.game.undo()
        for _ in frames[1:]:
            rig.game.redo()
    return json.loads(json.dumps(fights))


def kept(old, new):
    """`new`, less any fields that were added since `old` was saved."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: kept(old[key], new[key]) for key in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [kept(*pair) for pair in zip(old, new, strict=True)]
    return new


def play_on(rig, rng, presses):
    for _ in range(presses):
        seat, key = lit_press(rng, rig.loop.lamps, rig.screen.buttons)
        rig.press(key, seat=seat)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_released_save_opens_whole_and_plays_on(tmp_path, version):
    (tmp_path / FILE).write_bytes(gzip.decompress((SAMPLES / f"v{version}.db.gz").read_bytes()))
    held = json.loads(gzip.decompress((SAMPLES / f"v{version}.json.gz").read_bytes()))
    rig = Rig(tmp_path)
    assert kept(held, history(rig)) == held and len(held) >= 6
    assert all(one.uid and one.reached for one in rig.saves.fights.values())
    for id in list(rig.saves.fights):
        rig.game.resume(id)
        before = rig.do("reveal Späher").game.head.id
        play_on(rig, random.Random(id), 20)
        assert rig.game.head.id > before


def write_sample():
    with TemporaryDirectory() as folder:
        rig, rng = Rig(Path(folder)), random.Random(1)
        for system in SYSTEMS:
            rig.game.start(demo(system))
            rig.do("level full")
            for line in CORRECTIONS:
                play_on(rig, rng, 5)
                rig.do(line)
            while not rig.game.now.frame.mid_action:
                play_on(rig, rng, 1)
        held = json.dumps(history(rig)).encode()
        rig.close()
        SAMPLES.mkdir(exist_ok=True)
        for kind, content in (("db", Path(folder, FILE).read_bytes()), ("json", held)):
            with (SAMPLES / f"v{FORMAT}.{kind}.gz").open("xb") as file:
                file.write(gzip.compress(content))


if __name__ == "__main__":
    write_sample()
