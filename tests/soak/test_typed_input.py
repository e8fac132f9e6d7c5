"""Mangled commands, table files and card files are taken, or refused in a line, and break nothing.

Encounter files, backups and the wire have fuzz tests beside their others.
"""

from pathlib import Path
from random import Random

import pytest

from tests.device.files.test_fuzz import damaged
from tests.device.rig import Rig, demo
from tests.rules.random_player import random_correction
from tests.soak.fights import size
from turnlight_device.cards.book import read_file
from turnlight_device.pi.table_file import read_table
from turnlight_rules.errors import BadFile, Refused
from turnlight_rules.systems import SYSTEMS

ROUNDS = size(200, 3000)
DEVICE = Path(__file__).parents[1] / "device"
LINES = (
    *("press seat1 done", "turn -3", "tap 'TL1:stance:dodge:2'", "tap TL1:monster:Tin%20guard"),
    *("answer 3", "overrule act attack 5", "timer 30", "house ties 'pc first'", "next", "undo"),
    *("add 'Bo Peep' hp=7 tags=prone,wet weapon.ammo=3 seat=2", "set 1 name 'O\"Hara'"),
)


@pytest.mark.parametrize("system", SYSTEMS)
def test_commands(tmp_path, system):
    rig, rng, taken = Rig(tmp_path, demo(system)), Random(system), 0
    for _ in range(ROUNDS):
        if not rig.game.running or len(rig.game.now.fight.combatants) > 30:
            rig = rig.reopened(encounter=demo(system))
        sound = rng.choice([rng.choice(LINES), random_correction(rng, rig.game.now, True)])
        line, before = f"{sound.split()[0]} {damaged(sound.partition(' ')[2], rng)}", rig.gm
        try:
            rig.do(line)  # The rig raises whatever a rule raises.
            taken += 1
        except Refused as why:
            assert "\n" not in str(why) and rig.gm == before, line
        assert rig.screen.title != "Error", line
    assert 0 < taken < ROUNDS


@pytest.mark.parametrize(
    ("read", "sample"),
    [(read_table, "pi/samples/table-v1.toml"), (read_file, "cards/cards-v1.json")],
)
def test_files(tmp_path, read, sample):
    rng, path, refused = Random(sample), tmp_path / Path(sample).name, 0
    for _ in range(ROUNDS):
        path.write_text(damaged((DEVICE / sample).read_text("utf-8"), rng), "utf-8")
        try:
            read(path)
        except BadFile as why:
            assert path.name in str(why) and "\n" not in str(why), path.read_bytes()
            refused += 1
    assert 0 < refused < ROUNDS
