import json
import subprocess
import sys
from pathlib import Path
from queue import SimpleQueue

import pytest

from tests.device.gear.bench import Bench
from turnlight_device.gear.encoders import CONSOLE_ORDER, Encoders
from turnlight_device.gear.joysticks import WATCH, Joysticks
from turnlight_device.inputs import Notice, Press

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="encoders are for the Pi")
PRELUDE = f"""
import json, sys
sys.path.insert(0, {str(Path(__file__).parents[3])!r})
from tests.device.gear.virtual_stick import VirtualStick
from turnlight_device.gear import joystick_watch
watch = joystick_watch.Watch()
stick = VirtualStick()
"""


def test_pygame_reports_plugging_buttons_hat_and_stick():
    moves = [
        (("Button", 11, 1), [[11, True]]),
        (("Button", 11, 0), [[11, False]]),
        (("Hat", 0, 1), [["left", True]]),  # Up.
        (("Hat", 0, 2), [["left", False], ["right", True]]),
        (("Hat", 0, 0), [["right", False]]),
        (("Axis", 1, 32767), [["right", True]]),
        (("Axis", 1, 16000), []),
        (("Axis", 1, 100), [["right", False]]),
        (("Axis", 2, 32767), []),
    ]
    code = f"""{PRELUDE}
show = lambda: print(json.dumps([report[1:] for _ in range(2) for report in watch.poll()]))
show()
for move in {[move for move, _ in moves]}:
    stick.set(*move)
    show()
stick.unplug()
show()
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    expected = [[["plugged", True]], *(reports for _, reports in moves), [["plugged", False]]]
    assert [json.loads(line) for line in lines] == expected


def test_the_watcher_ends_with_the_table():
    assert subprocess.run(WATCH, input=b"", timeout=120).returncode == 0


def test_a_press_crosses_from_the_watcher_which_is_restarted_if_it_dies():
    code = f"""{PRELUDE}
print("chatter")
poll = watch.poll
def poll_and_press():
    for report in poll():
        yield report
        if report[1] != "plugged":
            sys.exit()
    stick.set("Button", 3, 1)
watch.poll = poll_and_press
joystick_watch.serve(watch)
"""
    bench, calls = Bench(), SimpleQueue()
    encoders = Encoders(CONSOLE_ORDER, set, bench.post)

    def clock():
        bench.now += 100  # Far more than any delay in the pipe.
        return bench.now

    joysticks = Joysticks(encoders, calls.put, clock, [sys.executable, "-c", code])
    for _ in range(2):
        joysticks.tick(clock())
        assert not joysticks.faults()
        for _ in ("plugged", "pressed"):
            calls.get(timeout=120).work()
        calls.get(timeout=120).work()  # It has died.
        assert calls.get_nowait() == Notice("USB buttons have stopped; trying again")
        assert [fault.part for fault in joysticks.faults()] == ["encoders"]
        assert bench.take() == [Notice("Unplugged: the console"), Press(0, "done")]
    joysticks.close()
