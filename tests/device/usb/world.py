"""The hub on a fake clock, with devices in memory in place of serial ports."""

import errno

from firmware.uplink import Uplink
from turnlight_device.inputs import Edge, Lift, Notice, Tap
from turnlight_device.usb.hub import Hub
from turnlight_device.usb.pods import Pods
from turnlight_device.usb.portable.poller import Poller
from turnlight_device.usb.ports import Port, parse_reader
from turnlight_device.usb.seating import Seating

STEP_MS = 10


class Device:
    """Both a device and the host's cable to it. By itself, it says only what a test makes it."""

    def __init__(self):
        self.to_host = self.written = self.unread = b""
        self.gone = self.is_open = False
        self.openings = 0

    def run(self, data):
        return b""

    def read(self):
        if self.gone:
            raise OSError(errno.EIO, "gone")
        data, self.to_host = self.to_host, b""
        return data

    def write(self, data):
        assert self.is_open
        self.written += data
        self.unread += data

    def close(self, last_words=b""):
        self.write(last_words)
        self.is_open = False


class Pico(Device):
    """The firmware's own end of the protocol."""

    role = "pod"

    def __init__(self, board_id, keys="0000"):
        super().__init__()
        self.id, self.keys, self.hung = board_id, keys, False
        self.restart()

    def restart(self):
        self.uplink = Uplink(self.role, self.id)

    def state(self):
        return [self.keys]

    def run(self, data):
        if self.hung:
            return b""
        self.uplink.hear(data, STEP_MS)
        return self.uplink.report(self.state())


class KnobPod(Pico):
    count, pushed = 0, False

    def run(self, data):
        self.uplink.hear(data, STEP_MS)
        knob = self.uplink.report_knob([str(self.count % 1000), str(int(self.pushed))])
        return knob + self.uplink.report(self.state())


class PicoReader(Pico):
    role = "reader"

    def __init__(self, board_id, chip):
        super().__init__(board_id)
        self._chip = chip

    def restart(self):
        super().restart()
        self._poller, self._reply = Poller(), b""

    def state(self):
        self._reply = self._chip.feed(self._poller.step(self._reply, STEP_MS))
        return [self._poller.status, *self._poller.cards()]


class Adapter(Device):
    def __init__(self, chip):
        super().__init__()
        self.run = chip.feed


class World:
    def __init__(self, data, readers=("pico:auto",), pods=True):
        self.now = 1000.0
        self.inputs = []
        self.devices = {}
        self._picos = {}
        self._pluggings = 0
        self._due = 0.0
        post = self.inputs.append
        self.pods = Pods(Seating(data, post), post, lambda: self.now) if pods else None
        sources = [parse_reader(reader) for reader in readers]
        self.hub = Hub(sources, self.pods, post, lambda: [*self._picos.values()], self._connect)

    def plug(self, path, device, pico=True):
        device.gone = False
        self.devices[path] = device
        self._pluggings += 1
        if pico:
            self._picos[path] = Port(path, self._pluggings)
        self.wait(1.5)
        return device

    def unplug(self, path):
        self.devices.pop(path).gone = True
        self._picos.pop(path, None)
        self.wait(0.05)

    def send(self, device, data, then=0.05):
        device.to_host += data
        self.wait(then)

    def set_keys(self, pod, *states):
        for pod.keys in states:
            self.wait(0.05)

    def light(self, lamps):
        self.pods.light(lamps)
        self._due = self.hub.step(self.now, (), news=True)
        self.wait(STEP_MS / 1000)

    def wait(self, seconds):
        """Like the real thread, this steps the hub only when it has data or has asked to be."""
        for _ in range(round(seconds * 1000 / STEP_MS)):
            self.now += STEP_MS / 1000
            for device in self.devices.values():
                data, device.unread = device.unread, b""
                device.to_host += device.run(data)
            readable = [cable for cable in self.hub.cables() if cable.to_host or cable.gone]
            if readable or self.now >= self._due:
                self._due = self.hub.step(self.now, readable)
                assert self._due > self.now, "the thread would spin"

    def edges(self):
        return [(i.seat, i.key, i.down) for i in self.inputs if isinstance(i, Edge)]

    def cards(self):
        return [item for item in self.inputs if isinstance(item, Tap | Lift)]

    def notices(self):
        return [item.text for item in self.inputs if isinstance(item, Notice)]

    def seats(self):
        return {pod.id: pod.seat for pod in self.pods.listed() if pod.plugged_in}

    def _connect(self, path, baud):
        if path not in self.devices:
            raise OSError(errno.ENOENT, "absent")
        device = self.devices[path]
        assert not device.is_open, "opened twice"
        device.is_open, device.baud = True, baud
        device.openings += 1
        return device
