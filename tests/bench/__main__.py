"""`make bench`: each figure beside its floor, taken in the same run. It takes some minutes.

Name parts or systems to run only those: make bench ARGS="crowds qard"
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

from tests.bench import (
    bestiary,
    epaper,
    keeping,
    phones,
    presses,
    process,
    simulation,
    standard_round,
)
from tests.bench.standard_fights import TARGETS
from turnlight_rules.systems import SYSTEMS

PARTS = (
    presses.crowds,
    presses.long_fight,
    process.launch,
    process.idle,
    simulation.thousand_fights,
    keeping.reviews,
    keeping.years,
    bestiary.monsters,
)
# On the checkout's disk: a temporary folder may be in memory, where syncing costs nothing.
DISK = Path(__file__).parents[2] / "build"


def worded(label, value):
    if any(unit in label for unit in ("MiB", "bytes", "%")):
        return f"{value:.4g}"
    return f"{value * 1000:.2f} ms" if value < 1 else f"{value:.1f} s"


def main(wanted):
    DISK.mkdir(exist_ok=True)
    parts = [part for part in PARTS if part.__name__ in wanted]
    named = bool(parts) or bool({"epaper", "phones", "round"} & {*wanted})
    systems = [system for system in SYSTEMS if system in wanted] or list(SYSTEMS)
    if not named or "round" in wanted:
        rows = [row for row in TARGETS if row.replace("engagements", "energy") in systems]
        with TemporaryDirectory() as folder:
            standard_round.main(Path(folder), rows)
    for system in systems if parts or not named else ():
        print(f"\n{system:40}{'figure':>10}{'floor':>11}{'ratio':>8}{'target':>8}")
        for part in parts if named else PARTS:
            with TemporaryDirectory(dir=DISK) as folder:
                for label, value, floor, target in part(Path(folder), system):
                    ratio = value / floor
                    goal = "" if target is None else f"{target:8}{'  MISS' * (ratio > target)}"
                    figures = f"{worded(label, value):>10}{worded(label, floor):>11}"
                    print(f"  {label:38}{figures}{ratio:8.2f}{goal}", flush=True)
    if not wanted or "epaper" in wanted:
        print()
        epaper.main([])
    if not wanted or "phones" in wanted:
        print()
        phones.main()


if __name__ == "__main__":
    main(sys.argv[1:])
