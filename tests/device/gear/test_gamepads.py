"""What gamepads mean, and SDL's virtual ones in the window and in the Pi's watcher."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing
from random import Random

import pygame
import pytest

from tests.bench.standard_fights import encounter
from tests.device.gear.bench import Bench
from tests.device.gear.test_joysticks import PRELUDE
from tests.device.gear.virtual_stick import PAD_BUTTONS, VirtualStick
from turnlight_device.cli.wiring import FLOWS
from turnlight_device.game import Game
from turnlight_device.gear.gamepads import Gamepads
from turnlight_device.inputs import Notice, Press, Turn
from turnlight_device.run.window import connect
from turnlight_device.saves import Saves
from turnlight_device.table.loop import Loop
from turnlight_display.screen import Dial, Picker, Screen
from turnlight_rules.roster import find_one

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="SDL is found through /proc")


class Pads(Bench):
    def __init__(self, count, taken=(), may_be_gm=True):
        super().__init__()
        self.pads = self.add(Gamepads((), lambda: set(taken), self.post, may_be_gm))
        for board in range(count):
            self.send(board, "gamepad", True, 1)
        self.take()

    def send(self, board, what, down, then=0.1):
        self.pads.report(board, what, down, self.now)
        self.wait(then)

    def push(self, board, *buttons):
        """A notice comes back as its words up to the colon."""
        for what in buttons:
            self.send(board, what, True)
            self.send(board, what, False)
        return [i.text.partition(":")[0] if isinstance(i, Notice) else i for i in self.take()]


def test_the_first_press_only_claims_a_seat_and_a_players_pad_has_no_console_keys():
    pads = Pads(2, taken=[1])
    assert pads.push(1, "left", "y") == ["This gamepad is seat 2"]
    assert pads.push(0, "start") == ["This gamepad is seat 3"]
    keys = [Press(2, key) for key in ("a", "b", "c", "done", "knob")]
    assert pads.push(1, "a", "b", "x", "y", "rightshoulder") == keys
    assert pads.push(1, "leftshoulder", "rightstick", "back", "guide") == []
    assert pads.pads.seats() == {2, 3}


def test_start_moves_on_round_the_free_seats_and_lets_go_of_the_old_one():
    pads = Pads(3, taken=[2, 4, 5, 6, 7, 8])
    pads.push(0, "a")
    pads.send(0, "a", True)
    assert pads.push(0, "start", "start")[1:] == [f"This gamepad is seat {n}" for n in (3, 1)]
    pads.wait(20)
    assert pads.push(1, "a") == ["This gamepad is seat 3"]
    assert pads.push(2, "a", "a") == ["All 8 seats are taken"] * 2


def test_select_claims_the_console_for_one_pad_and_only_where_that_is_allowed():
    pads = Pads(2)
    assert pads.push(0, "back") == ["This gamepad is the GM's console"]
    keys = [Press(0, key) for key in ("hurt", "tag", "undo", "menu")]
    assert pads.push(0, "leftshoulder", "rightstick", "back", "start") == keys
    assert pads.push(1, "back") == Pads(1, may_be_gm=False).push(0, "back")
    assert pads.pads.seats() == {1}


@pytest.mark.parametrize(("body", "up"), [(Dial("4"), 1), (Picker((), 0), -1)])
def test_up_raises_a_number_and_climbs_a_list(body, up):
    pads = Pads(1)
    pads.push(0, "a")
    pads.pads.show(Screen("", body=body))
    turns = [Turn(way, 1, 1) for way in (up, -up, -1, 1)]
    assert pads.push(0, "up", "down", "left", "right") == turns


def test_an_encoder_and_a_gamepad_never_share_a_seat():
    pads = Pads(2)
    pads.send(9, "plugged", True, 1)
    claims = [pads.push(0, "a")[-1], pads.push(9, 0)[-1], pads.push(1, "a")[-1]]
    assert [claim[-6:] for claim in claims] == ["seat 1", "seat 2", "seat 3"]


@pytest.mark.parametrize("seed", range(5))
def test_however_pads_are_mashed_and_pulled_nothing_stays_down(seed):
    random, pads = Random(seed), Pads(3)
    for _ in range(400):
        board, what = random.randrange(3), random.choice([*PAD_BUTTONS, "plugged"])
        if what == "plugged":
            pads.send(board, what, False)
            pads.send(board, "gamepad", True)
        else:
            pads.send(board, what, random.random() < 0.6, 0.03)
    pads.pads.unplug_all(pads.now)
    assert {type(item) for item in pads.take()} >= {Notice, Press, Turn}
    pads.wait(60)
    assert (pads.take(), pads.switches.faults(), pads.pads.seats()) == ([], [], set())


@on_linux
@pytest.mark.parametrize(
    ("asked", "usb_id", "reports"),
    [
        (True, (0x045E, 0x028E), [["gamepad", True], ["y", True], ["up", True]]),
        (False, (0x045E, 0x028E), [["plugged", True], [3, True], ["left", True]]),
        (True, (0x0079, 0x0006), [["plugged", True], [3, True], ["left", True]]),
    ],
    ids=["a gamepad", "an encoder that poses as one", "an encoder that SDL takes for one"],
)
def test_the_watcher_tells_gamepads_from_encoders(asked, usb_id, reports):
    code = PRELUDE.replace("Watch()", f"Watch({asked})").replace("Stick()", f"Stick({usb_id})")
    code += """
seen = [*watch.poll()]
for move in (("Button", 3, 1), ("Axis", 1, -32768)):
    stick.set(*move)
    seen += [*watch.poll(), *watch.poll()]
stick.unplug()
print(json.dumps([report[1:] for report in [*seen, *watch.poll()]]))
"""
    seen = json.loads(subprocess.check_output([sys.executable, "-c", code]).splitlines()[-1])
    assert (seen[:3], seen[-1]) == (reports, ["plugged", False])


@on_linux
@pytest.mark.parametrize("tv", [False, True], ids=["window", "tv"])
def test_a_gamepad_and_the_number_pad_play_on_a_pc(tmp_path, tv):
    now = 0

    def moment():
        nonlocal now
        window.wait(0)
        loop.settle()
        now += 0.2

    def push(*names):
        for name in names:
            for down in (1, 0):
                pad.set("Button", PAD_BUTTONS.index(name), down)
                moment()

    with closing(Saves(tmp_path)) as saves, ExitStack() as opened:
        game = Game(saves, 1, "brisk")
        game.start(encounter("classic", "books"))
        loop = opened.enter_context(closing(Loop(game, FLOWS, lambda: now)))
        window = connect(loop, headless=True, tv=tv)
        moment()
        pad = VirtualStick((0x045E, 0x028E))
        opened.callback(pad.unplug)
        for _ in range(3):
            moment()
        push("a")
        assert loop.screen.news.startswith("This gamepad is seat 1")
        push("up", "up", "up", "down", "y")
        for key in (pygame.K_KP1, pygame.K_KP4, pygame.K_KP_ENTER):
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                pygame.event.post(pygame.event.Event(kind, key=key, mod=0))
                moment()
        push("up", "y")  # It is Sela's turn.
        hp = [find_one(game.now.fight, name).sheet.hp for name in ("Chief", "Brann")]
        assert (hp, loop.screen.title, game.now.frame.mid_action) == ([38, 16], "Sela", False)
