"""Rewrites the results of the pinned scripts that are named, once a wrong result is corrected."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released import pins

for path in map(Path, sys.argv[1:]):
    args, lines, old = pins.read(path)
    with TemporaryDirectory() as folder:
        data = Path(folder, "data")
        if path.parent.name == "resumed":
            shutil.copytree(pins.HERE / "data", data)
            pins.put_on_the_table(data, int(path.stem.partition("-")[0]))
        played = pins.play(data, args, lines)
    released = {key.partition(".")[0] for state in old for key in state}
    states = [{k: v for k, v in one.items() if k.partition(".")[0] in released} for one in played]
    pins.write(path, args, lines, states)
