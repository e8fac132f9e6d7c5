import os
import sys
from itertools import count
from threading import Semaphore
from types import SimpleNamespace

import pytest
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from tests.firmware.bench import PATIENCE, Bench
from turnlight_device.usb import UsbGear
from turnlight_device.usb.ports import Cable, PicoLister, Port


def test_only_micropython_picos_are_listed_and_a_failed_search_changes_nothing(monkeypatch):
    ports = []
    for path, usb_id in {"pico": (0x2E8A, 5), "probe": (0x2E8A, 12), "uart": (None, None)}.items():
        ports.append(ListPortInfo(path))
        ports[-1].vid, ports[-1].pid = usb_id
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    lister = PicoLister()
    assert [port.path for port in lister()] == ["pico"]
    monkeypatch.setattr(list_ports, "comports", lambda: int(None, 16))  # As pyserial fails.
    assert [port.path for port in lister()] == ["pico"]


@pytest.mark.skipif(sys.platform != "linux", reason="counts on Linux's pty buffers")
def test_a_device_that_never_reads_blocks_nothing():
    with Bench() as bench:
        device, path = bench.pty()
        cable = Cable(path, 115200)
        for _ in range(1000):
            cable.write(b"x" * 1000)
        assert os.read(device, 1) == b"x"
        cable.close()


def test_a_pico_with_no_firmware_is_a_fault_for_doctor(tmp_path, monkeypatch):
    searched, clock = Semaphore(0), count(step=60).__next__
    monkeypatch.setattr("turnlight_device.usb.gear.time", SimpleNamespace(monotonic=clock))
    with Bench() as bench:
        _, path = bench.pty()

        def search():
            searched.release()
            return [Port(path)]

        gear = UsbGear([], True, tmp_path, print, clock, search)
        bench.callback(gear.close)
        assert all(searched.acquire(timeout=PATIENCE) for _ in range(3))
        (fault,) = gear.faults()
    assert fault.part == "picos" and path in fault.detail and "turnlight flash" in fault.fix
