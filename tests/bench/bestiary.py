"""The bestiary: importing it, and whether its size slows a fight. Every monster is a boss."""

import json
import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from tests.bench.process import ENV
from tests.device.files.beasts import crowd
from tests.device.rig import Rig, fight
from turnlight_device.files.bestiary import Bestiary


def timed(work, *args):
    began = perf_counter()
    work(*args)
    return perf_counter() - began


def monsters(folder, system):
    if system != "classic":
        return
    rigs = {}
    for size in (5, 334, 5000):
        (path := folder / f"{size}.json").write_text(crowd(size))
        command = [
            sys.executable,
            "-m",
            "turnlight_device",
            "import",
            path,
            "--data",
            folder / str(size),
        ]
        began, used = perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, env=ENV, check=True, capture_output=True)
        if size > 5:
            yield f"import of {size} monsters", perf_counter() - began, 3 * size / 334, 1
            yield "  its CPU time", sum(os.times()[2:4]) - used, 3 * size / 334, None
        rigs[size] = Rig(folder / str(size), fight({"name": "Kit", "seat": 1, "initiative": 9}))
    name = json.loads(crowd(5))[-1]["name"]
    times = {size: [] for size in rigs}
    for _ in range(60):
        for size, rig in rigs.items():
            times[size].append(timed(rig.do, f"add '{name}' initiative=3"))
            assert rig[name].sheet.attacks
            rig.do("undo")
    yield "adding one of 5,000, against 5", median(times[5000]), median(times[5]), 1.2
    for label, words in (("searching 5,000", "storm wy"), ("listing 5,000", "")):
        search = Bestiary(folder / "5000").search
        yield (
            f"{label}, against adding",
            median(timed(search, words) for _ in range(20)),
            median(times[5]),
            None,
        )
    for rig in rigs.values():
        rig.close()
