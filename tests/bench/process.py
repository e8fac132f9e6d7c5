"""Launch, memory and idling, of the real command in a process of its own. Linux only."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.bench.table import Endless

# As in the environment of `make run`: only the tests bring numpy, which would slow pygame down.
BARE = [
    sys.executable,
    "-c",
    """import sys
sys.modules["numpy"] = None
import pygame, gpiozero, serial, sqlite3
print(flush=True)
input()""",
]
PLAY = [sys.executable, "-m", "turnlight_device", "play"]
# The real command, with a one-bit panel at the end of its screens in place of none.
PAINTED = [
    sys.executable,
    "-c",
    """import sys
from turnlight_device.run import script
from turnlight_device.cli import pygame_import
from turnlight_device.cli import main
pygame_import.import_pygame()
from turnlight_display.painter import Painter
painter, show = Painter((800, 480), False), script.Unseen.show
script.Unseen.show = lambda self, screen: (painter.packed(screen), show(self, screen))
main(["play", "--json", *sys.argv[1:]])""",
]
# Varied play, which fills every cache. The benchmark's own imports count against it.
VARIED = [
    sys.executable,
    "-c",
    """import pathlib, sys
from turnlight_device.cli import pygame_import
pygame_import.import_pygame()
from tests.bench.table import Endless
table = Endless(pathlib.Path(sys.argv[1]), sys.argv[2], 10)
for presses in (2_000, 18_000):
    for _ in range(presses):
        table.press()
    print(flush=True)
    input()""",
]
ENV = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_VIDEODRIVER": "dummy"}


def start(command):
    """The process, once it has printed its first line, and how long that took."""
    began = time.perf_counter()
    child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENV)
    assert child.stdout.readline()
    return child, time.perf_counter() - began


def status(child, file, field):
    lines = Path(f"/proc/{child.pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field))


def stop(child):
    child.kill()
    child.communicate()


def prepared(folder, system):
    table = Endless(folder / "launch", system, 10)
    for _ in range(200):
        table.press()
    table.close()
    return ["--data", str(table.data)]


def launch(folder, system):
    ours = [*PAINTED, *prepared(folder, system)]
    times = {"bare": [], "ours": []}
    for _ in range(11):
        for name, command in (("bare", BARE), ("ours", ours)):
            child, took = start(command)
            times[name].append(took)
            if name == "bare":
                bare = status(child, "status", "VmHWM") / 1024
            stop(child)
    yield "launch to the first picture", median(times["ours"]), median(times["bare"]), 1.5
    child, _ = start([*VARIED, str(folder / "varied"), system])
    peaks = [status(child, "status", "VmHWM") / 1024]
    child.stdin.write(b"\n")
    child.stdin.flush()
    assert child.stdout.readline()
    peaks.append(status(child, "status", "VmHWM") / 1024)
    stop(child)
    yield "peak memory, MiB", peaks[1], bare, 1.4
    yield "peak after 20,000 against 2,000, MiB", peaks[1], peaks[0], 1.05


def idle(folder, system, seconds=20):
    """On the real clock, with lamps blinking; with no screen it runs in the terminal."""
    child, _ = start([*PLAY, *prepared(folder, system)])
    time.sleep(2)

    def used():
        tasks = Path(f"/proc/{child.pid}/task").iterdir()
        busy = sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9
        return busy, status(child, "io", "wchar")

    before = used()
    time.sleep(seconds)
    busy, written = (after - start for after, start in zip(used(), before, strict=True))
    stop(child)
    yield "idle, % of a core", 100 * busy / seconds, 1, 1
    yield "idle, bytes written", written, 1, 0
