"""The real program in processes of its own: killed, and in a real window."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.device.rig import Rig, demo
from turnlight_device.outputs import Lamp
from turnlight_display.window.plan import SIZE, Plan

PLAY = [sys.executable, "-m", "turnlight_device", "play"]


def next_press(loop):
    """What simple players would press, going by the lamps and the screen alone."""
    screen = loop.screen
    if "MENU to end" in screen.question:
        return "press gm menu"
    seat = next(seat for seat, lamps in loop.lamps.items() if Lamp.BLINK in lamps)
    barred = screen.buttons[0].startswith("(")
    key = "a" if screen.buttons[0] and not barred else "done"
    return f"press {f'seat{seat}' if seat else 'gm'} {key}"


class Process:
    def __init__(self, *args):
        self.child = subprocess.Popen(
            [*PLAY, *args, "--script", "-", "--json", "--gm"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.state = json.loads(self.child.stdout.readline())

    def do(self, line):
        print(line, file=self.child.stdin, flush=True)
        self.state = json.loads(self.child.stdout.readline())

    def kill(self):
        self.child.kill()
        self.child.communicate()


def test_the_openrpg_demo_by_presses_alone_with_a_kill_in_mid_attack(tmp_path):
    """An unkilled twin in this process has the lamps and the screen, and must stay in step."""
    twin = Rig(tmp_path / "twin", demo("openrpg"), seed=3)
    table = Process("--demo", "openrpg", "--seed", "3")
    hidden = [who["name"] for who in table.state["combatants"] if who["hidden"]]
    assert (len(table.state["combatants"]), hidden) == (9, ["Reed stalker"])
    assert "off guard" in table.state["prompt"]["text"]
    kills = 0
    for _ in range(1500):
        line = next_press(twin.loop) if twin.screen.title != "Menu" else "press gm a"
        twin.do(line)
        table.do(line)
        assert table.state.items() >= twin.gm.items()
        if table.state["over"]:
            break
        if table.state["prompt"]["text"].startswith("Defend") and kills < 2:
            table.kill()
            table, kills = Process(), kills + 1
            assert table.state.items() >= twin.gm.items()
    table.kill()
    assert kills == 2 and twin.screen.title in ("Victory", "Defeat")
    assert any(screen.private for screen in twin.screens)


def test_a_second_copy_is_refused_in_one_line():
    first = Process("--demo", "classic")
    second = subprocess.run([*PLAY, "--script", "-"], input="", capture_output=True, text=True)
    first.do("next")
    first.kill()
    assert (second.returncode, second.stderr.count("\n")) == (2, 1)
    assert "already running" in second.stderr and first.state["saved"]


@pytest.fixture
def x_display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_a_real_window_by_keys_and_mouse(x_display, tmp_path):
    env = os.environ | {"DISPLAY": x_display, "SDL_VIDEODRIVER": "x11"}

    def xdotool(*args):
        return subprocess.check_output(["xdotool", *map(str, args)], env=env, timeout=25).split()

    with subprocess.Popen([*PLAY, "--demo", "classic"], env=env) as table:
        try:
            (window, *_) = xdotool("search", "--sync", "--onlyvisible", "--class", "turnlight")
            x, y = Plan(SIZE, [1, 2, 3, 4], True).buttons[1, "done"].center
            xdotool("windowfocus", "--sync", int(window))
            xdotool("mousemove", "--window", int(window), x, y, "click", 1)
            # Only keys that the guard after a new turn doesn't cover, so that no pause is needed.
            xdotool("key", "--delay", 80, "4", "Right", "Right", "Return", "Escape")
            xdotool("key", "--delay", 80, *["Right"] * 20, "Return", "1")
            assert table.wait(60) == 0
        finally:
            table.kill()
    rig = Rig(tmp_path / "data")
    assert (rig.table["active"], rig["Rat king"].sheet.hp) == ("Ælin", 36)
