"""A year of play, and ten: the start menu, a review, and a backup's memory. Linux only."""

import os
import shutil
import subprocess
import sys
from contextlib import closing
from statistics import median
from time import perf_counter

from tests.bench.process import ENV, start, stop
from tests.bench.table import Endless
from turnlight_device.backup import stored_fights
from turnlight_device.campaign.model import Campaign, Reviewed
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files import toml_file
from turnlight_device.files.demos import demo
from turnlight_device.game import Game
from turnlight_device.operations import between_fights
from turnlight_device.saves import Saves
from turnlight_rules.corrections import End, Hurt

PRESSES = 120  # In each stored fight.
# The real command, up to the start menu's packed picture: as a table has it, or as a script does.
MENU = """import sys
from turnlight_device.cli import main, play, pygame_import
from turnlight_device.run import script
pygame_import.import_pygame()
from turnlight_display.painter import Painter
painter, show, Game = Painter((800, 480), False), script.Unseen.show, play.Game
script.Unseen.show = lambda self, screen: (painter.packed(screen), show(self, screen))
play.Game = lambda saves, seed, pace: Game(saves, seed, sys.argv[2])
main(["play", "--json", "--data", sys.argv[1]])"""
# Its own peak: the figure that the kernel reports for a child includes its parent's.
PEAK = """import sys
from turnlight_device.cli import main
assert main(sys.argv[1:]) == 0
print(next(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))"""


def campaign(system, monsters):
    entries = [
        {k: v for k, v in one.items() if k not in ("count", "mob")}
        for one in demo(system)["combatant"]
    ]
    party, foes = ([one for one in entries if bool(one.get("seat")) == pc] for pc in (True, False))
    stock = [foes[n % len(foes)] | {"name": f"Monster {n}"} for n in range(monsters)]
    return Campaign(
        "Salt Road", system, house=demo(system).get("house", {}), party=party, monsters=stock
    )


def stocked(folder, system, fights, encounters):
    """Copies of one played fight, each reviewed, and the demo under many names."""
    data = folder / f"{fights}-fights"
    table = Endless(folder / f"{fights}-played", system, 10)
    for _ in range(PRESSES):
        table.press()
    table.game.correct(End())
    one = stored_fights.load(table.game.saves, table.game.saves.current())
    table.close()
    kept = campaign(system, 20)
    with closing(Saves(data)) as saves:
        for n in range(fights):
            row = one.fight_row._replace(uid=str(n), campaign=kept.name, started=10**9 + n * 86400)
            stored_fights.shelve(saves, one._replace(fight_row=row))
            kept.reviewed.append(Reviewed(row.uid, row.name, closed=n >= 10))
    Campaigns(data).create(kept)
    (data / "encounters").mkdir()
    for n in range(encounters):
        content = toml_file.write(demo(system) | {"name": f"Room {n}"})
        (data / "encounters" / f"room-{n}.toml").write_bytes(content)
    return data


def years(folder, system):
    sizes = {"one of each": (1, 1), "a year": (300, 500), "ten years": (3000, 5000)}
    folders = {name: stocked(folder, system, *size) for name, size in sizes.items()}
    for how, pace in (("table", "brisk"), ("script", "steady")):
        times = {name: [] for name in sizes}
        for _ in range(12):
            for name, data in folders.items():
                child, took = start([sys.executable, "-c", MENU, data, pace])
                times[name].append(took)
                stop(child)
        floor = median(times["one of each"][1:])
        for name, target in (("a year", 1.3), ("ten years", 2)):
            yield f"start menu at a {how}, {name}", median(times[name][1:]), floor, target
            if how == "script":
                yield f"  its first, {name}", times[name][0], floor, None
    data, file = folders["ten years"], folder / "all.zip"
    for label, args in (("backup", ["--data", data]), ("restore", ["--data", folder / "new"])):
        command = [sys.executable, "-c", PEAK, label, file, *args]
        peak = subprocess.run(command, env=ENV, check=True, capture_output=True).stdout.split()[-1]
        yield f"{label} of ten years, MiB", int(peak) / 1024, 150, 1
    yield "that backup's size, MiB", os.path.getsize(file) / 2**20, 2000, 1
    shutil.rmtree(folder / "new")


def reviews(folder, system):
    """From finding the review to its being stored, in one process."""
    tables = {}
    for monsters in (5, 500):
        (campaigns := Campaigns(folder / str(monsters))).create(campaign(system, monsters))
        tables[monsters] = campaigns, Game(Saves(campaigns.data)), []
    for _ in range(15):
        for campaigns, game, times in tables.values():
            with campaigns.editing() as kept:
                kept.party = campaign(system, 0).party
            game.start(muster(campaigns, {"system": system, "combatant": [{"name": "Monster 1"}]}))
            game.correct(Hurt([1], 1))
            game.correct(End())
            began = perf_counter()
            (found,) = between_fights.pending(campaigns, game.saves)
            between_fights.carry_over(campaigns, game.saves, found)
            times.append(perf_counter() - began)
    yield "a review with 500 monsters", median(tables[500][2]), median(tables[5][2]), 2
