"""Old pods with this host, and this pod with the old host. Each end is its real code."""

import subprocess
import sys
from random import Random
from zipfile import ZipFile

from tests.firmware.bench import Bench, Pico, install
from tests.firmware.encoder_model import spin
from tests.firmware.rig import Rig
from tests.released.pins import HERE
from turnlight_device.inputs import SEAT_KEYS, Edge
from turnlight_device.outputs import Lamp

RELEASED = HERE / "usb.zip"  # pod/ as the first release flashed it, and host/, its usb package.
OLD_HOST = """
import pathlib, sys, time
import turnlight_device.inputs as inputs
from turnlight_device.outputs import Lamp
from turnlight_device.usb import open_usb
from turnlight_device.usb.ports import Port

assert "usb.zip" in inputs.__file__
def post(item):
    print(item.text if isinstance(item, inputs.Notice) else (item.seat, item.key, item.down))
gear = open_usb([], True, pathlib.Path(), post, time.monotonic, lambda: [Port(sys.argv[1])])
gear.light({1: (Lamp.OFF, Lamp.ON, Lamp.OFF, Lamp.OFF)})
sys.stdin.read()
"""


class OldPods(Rig):
    def flashed(self, role, folder):
        with ZipFile(RELEASED) as released:
            released.extractall(folder)
        return folder / role


def test_a_released_pod_works_with_this_host(tmp_path):
    with OldPods(tmp_path, reader=False) as rig:
        for key in SEAT_KEYS:
            rig.press(1, key)
        presses = [(item.key, item.down) for item in rig.inputs if isinstance(item, Edge)]
        assert presses == [(key, down) for key in SEAT_KEYS for down in (True, False)]
        lamps = (Lamp.ON, Lamp.OFF, Lamp.HURRY, Lamp.BLINK)
        rig.gear.light({1: lamps})
        rig.expect_lamps(1, lamps)


def test_this_pod_works_with_the_released_host_however_its_knob_is_worked(tmp_path):
    with Bench() as bench:
        pico = Pico(bench, install("pod", tmp_path / "pod"))
        command = [sys.executable, "-u", "-c", OLD_HOST, pico.path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        env = {"PYTHONPATH": str(RELEASED / "host")}
        with subprocess.Popen(command, cwd=tmp_path, env=env, text=True, **pipes) as host:
            bench.until(lambda: pico.outputs.get(11), "lamp B")
            assert host.stdout.readline() == "Seat 1's pod is plugged in\n"
            for down in (True, False):
                pico.set_pins(spin(Random(1), 30, 100))
                pico.set_pins([f"8 {int(not down)}", f"5 {int(not down)}"])  # The push, and DONE.
                assert host.stdout.readline() == f"(1, 'done', {down})\n"
            assert host.communicate()[0] == ""
