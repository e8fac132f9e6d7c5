"""A Pi's files in a folder, with models in place of its GPIO libraries."""

import sys
from types import SimpleNamespace

import pytest
from gpiozero.pins import local

from tests.device.pi.chips import Lgpio, RpiGpio
from turnlight_display.panels.health import Health

BUILT_ON_THE_MODELS = ("gpiozero.pins.lgpio", "gpiozero.pins.rpigpio", "turnlight_device.pi.polled")


class FakePi:
    def __init__(self, root):
        self.root = root
        self.lgpio, self.rpigpio = Lgpio({0: "pinctrl-bcm2711"}), RpiGpio()
        self.put("proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\0")
        self.put("proc/device-tree/compatible", "raspberrypi,4-model-b\0brcm,bcm2711\0")
        self.put("dev/gpiochip0")

    def put(self, path, text="", mode=0o666):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        file.chmod(mode)
        return file

    def put_program(self, name, prints):
        self.put(f"usr/bin/{name}", f"#!/bin/sh\necho '{prints}'\n", 0o755)

    def be_a_pi_5(self):
        self.put("proc/device-tree/compatible", "raspberrypi,5-model-b\0brcm,bcm2712\0")


class Glass:
    """A panel that only remembers."""

    def __init__(self, fault=""):
        self.shown, self.closed, self._fault = [], False, fault

    def show(self, screen):
        self.shown.append(screen)

    def showing(self):
        return None if self._fault else self.shown[-1]

    def fault(self):
        return self._fault

    def health(self):
        return (Health(not self._fault, bool(self._fault), self._fault),)

    def close(self, last):
        self.closed = True


@pytest.fixture(name="pi")
def fake_pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path / "root")
    for name in ("NOTIFY_SOCKET", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.setenv(name, "")  # So that it is put back afterwards, set or not.
        monkeypatch.delenv(name)
    monkeypatch.setitem(sys.modules, "lgpio", pi.lgpio)
    monkeypatch.setitem(sys.modules, "RPi", SimpleNamespace(GPIO=pi.rpigpio))
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xC03114)
    monkeypatch.setattr(local.LocalPiFactory, "pins", {})
    yield pi
    local.LocalPiFactory._reservations.clear()
    for name in BUILT_ON_THE_MODELS:
        sys.modules.pop(name, None)
