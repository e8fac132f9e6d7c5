"""Times this machine at the classic demo, in a folder of its own. No real fight is touched."""

import subprocess
import sys
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter

from turnlight_device.controls.controls import Flows
from turnlight_device.files.demos import demo
from turnlight_device.game import Game
from turnlight_device.inputs import GM, Key
from turnlight_device.run.script import Script, Unseen
from turnlight_device.saves import Saves
from turnlight_display.painter import Painter
from turnlight_display.screen import Screen
from turnlight_rules.errors import Refused

PRESSES = 300
LAUNCHES = 3
_KEYS: tuple[Key, ...] = ("done", "done", "a", "a", "knob", "undo")


class _Painted(Unseen):
    """Paints at once what e-paper's thread would."""

    def __init__(self) -> None:
        super().__init__()
        self._painter = Painter((800, 480), colour=False)

    def show(self, screen: Screen) -> None:
        super().show(screen)
        self._painter.packed(screen)


class _TimedSaves(Saves):
    def __init__(self, data: Path) -> None:
        self.commits: list[float] = []
        super().__init__(data)

    def flush(self) -> None:
        began = perf_counter()
        super().flush()
        self.commits.append(perf_counter() - began)


def measure(folder: Path, flows: Flows) -> dict[str, list[float]]:
    """Seconds for each launch, and for each press that was saved and its commit."""
    presses = []
    with closing(_TimedSaves(folder)) as saves:
        game = Game(saves, seed=1)
        game.start(demo("classic"))
        script = Script(game, flows, _Painted())
        saves.commits.clear()
        for key in islice(cycle(_KEYS), PRESSES):
            script.pass_time(1)
            began, before = perf_counter(), len(saves.commits)
            script.pins.button(GM, key, True)
            script.loop.settle()
            if len(saves.commits) > before:
                presses.append(perf_counter() - began)
            script.pins.button(GM, key, False)
        script.loop.close()
        if saves.fault:
            raise Refused(f"can't time a save in {folder.parent}: {saves.fault}")
    launches = [_launch(folder) for _ in range(LAUNCHES)]
    return {"launch": launches, "press": presses, "commit": saves.commits}


def _launch(folder: Path) -> float:
    """A new process resumes that fight, and saves its picture."""
    command = [sys.executable, "-P", "-m", "turnlight_device", "--json", "--data", str(folder)]
    began = perf_counter()
    done = subprocess.run(
        [*command, "--shot", str(folder / "shot.png")], input="", capture_output=True, text=True
    )
    if done.returncode:
        raise Refused(f"can't time a launch: {done.stderr.strip()}")
    return perf_counter() - began
