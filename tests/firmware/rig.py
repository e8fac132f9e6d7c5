"""The unmodified firmware under real MicroPython, joined by ptys to the host and a PN532 model.

    with Rig(tmp_path, pods=2, post=queue.put) as rig:   # Hand rig.gear to the main loop.
        rig.press(1, "done")
        rig.place("04A1B2C3")

Pods are numbered from 1, and pod N starts at seat N. Each verb returns once the host has posted
what it caused, which `rig.inputs` also keeps.
"""

import json
import time
from random import Random

from firmware import pins
from tests.firmware.bench import Bench, Pico, install, tool
from tests.firmware.encoder_model import spin
from tests.firmware.pn532_model import Pn532
from turnlight_device.inputs import PLAYER_KEYS, Edge, Lift, Tap, Turn
from turnlight_device.outputs import Lamp
from turnlight_device.usb import open_usb
from turnlight_device.usb.ports import Port

READER = "reader"


class Rig:
    def __init__(self, folder, pods=1, reader=True, post=None, clock=time.monotonic, data=None):
        self.data = data or folder / "data"
        self.chip = Pn532()
        self.inputs = []
        self.picos = {}
        self._folder, self._post, self._clock = folder, post, clock
        self._pods = range(1, pods + 1)
        self._reader = reader

    def __enter__(self):
        tool("micropython")
        self.bench = Bench()
        try:
            self._uart = self.bench.attach(self.chip)
            if not (seats := self.data / "pods.json").exists():
                seats.parent.mkdir(parents=True, exist_ok=True)
                stored = {"version": 1, "seats": {_id(pod): pod for pod in self._pods}}
                seats.write_text(json.dumps(stored))
            for which in [*self._pods, *[READER] * self._reader]:
                self.plug(which)
            self.start_host()
        except BaseException:
            self.bench.close()
            raise
        return self

    def __exit__(self, kind, *_):
        self.gear.close()
        self.bench.close()
        assert kind or not self.chip.faults

    def start_host(self):
        """Open `self.gear`, and wait until it has joined every pod."""
        self.gear = open_usb(["pico:auto"], True, self.data, self._take, self._clock, self.ports)
        self.bench.callback(self.gear.close)
        pods = len(self.picos.keys() - {READER})
        self.bench.until(lambda: len(self.gear.seats()) == pods, "the pods to join")

    def ports(self):
        picos = list(self.picos.values())
        return [Port(path, pico.process.pid) for pico in picos if (path := pico.path)]

    def plug(self, which):
        """Power up a pod, or READER. This doesn't wait for the host to find it."""
        role = READER if which == READER else "pod"
        flash = self.flashed(role, self._folder / f"pico-{which}")
        uart = self._uart if which == READER else None
        self.picos[which] = Pico(self.bench, flash, _id(which), uart)

    def flashed(self, role, folder):
        return install(role, folder)

    def unplug(self, which):
        self.picos.pop(which).unplug()

    def press(self, pod, key):
        self.hold(pod, key)
        self.release(pod, key)

    def hold(self, pod, key):
        self._cause(lambda: self.set_button(pod, key, True), Edge, key=key, down=True)

    def release(self, pod, key):
        self._cause(lambda: self.set_button(pod, key, False), Edge, key=key, down=False)

    def set_button(self, pod, key, down):
        """Close or open the contact, and wait for nothing."""
        pin = (*pins.BUTTONS, pins.KNOB_PUSH)[PLAYER_KEYS.index(key)]
        self.picos[pod].set_pin(pin, not down)

    def turn(self, pod, clicks, a_second=10):
        """With bouncing contacts."""
        with self.bench.changed:
            start = len(self.inputs)
        self.picos[pod].set_pins(spin(Random(start), clicks, a_second))

        def turned():
            return sum(item.clicks for item in self.inputs[start:] if isinstance(item, Turn))

        self.bench.until(lambda: turned() == clicks, f"{clicks} clicks")

    def place(self, uid):
        self._cause(lambda: self.chip.place(uid), Tap, uid=uid)

    def lift(self, uid):
        self._cause(lambda: self.chip.lift(uid), Lift, uid=uid)

    def tap(self, uid):
        self.place(uid)
        self.lift(uid)

    def lamps(self, pod):
        """Which of A, B, C and DONE are lit at this instant."""
        return tuple(bool(self.picos[pod].outputs.get(pin)) for pin in pins.LAMPS)

    def expect_lamps(self, pod, lamps):
        """Wait until the pod's pins show these four Lamps. A blinking one must go on and off."""
        pico = self.picos[pod]
        with self.bench.changed:
            before = pico.changes.copy()

        def shows(pin, lamp):
            if lamp in (Lamp.ON, Lamp.OFF):
                return pico.outputs.get(pin) == (lamp is Lamp.ON)
            return pico.changes[pin] >= before[pin] + 2

        self.bench.until(lambda: all(map(shows, pins.LAMPS, lamps)), f"pod {pod} to show {lamps}")

    def _cause(self, act, kind, **fields):
        def matches(item):
            return type(item) is kind and all(getattr(item, k) == v for k, v in fields.items())

        with self.bench.changed:
            start = len(self.inputs)
            act()
        self.bench.until(lambda: any(map(matches, self.inputs[start:])), f"{kind} {fields}")

    def _take(self, item):
        if self._post:
            self._post(item)
        with self.bench.changed:
            self.inputs.append(item)
            self.bench.changed.notify_all()


def _id(which):
    return f"E6614103E70000{0xFF if which == READER else which:02X}"
