"""An installed table for `doctor` to examine, with the e-paper model as `pi.paper`."""

import json

import pytest

from tests.display.panels.rig import wired
from turnlight_device.cli.doctor import main
from turnlight_device.pi import probes
from turnlight_device.pi.machine import Machine
from turnlight_display.panels.catalog import PanelSpec
from turnlight_display.panels.trial import try_panel

TABLE = "etc/turnlight/table.toml"


@pytest.fixture(name="doctor")
def sound_table(pi, capsys, monkeypatch):
    """Examines a sound, installed full table, but for what the test has done to it."""
    pi.put(TABLE, 'preset = "full-table"')
    pi.put("etc/passwd", "turnlight:x:54321:54321::/var/lib/turnlight:/usr/sbin/nologin")
    gid = pi.put("dev/spidev0.0", mode=0o660).stat().st_gid
    pi.put("etc/group", f"spi:x:{gid}:gm,turnlight")
    pi.put("etc/systemd/system/turnlight.service")
    pi.put("etc/systemd/system/multi-user.target.wants/turnlight.service")
    pi.put("var/lib/turnlight/fights").parent.chmod(0o777)
    pi.put("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
    pi.put("sys/bus/usb/devices/1-1/idVendor", "2e8a\n")
    pi.put("sys/bus/usb/devices/1-1/idProduct", "0005\n")
    monkeypatch.setattr(
        probes, "try_panel", lambda spec, _, clock: try_panel(spec, pi.paper_pins, clock)
    )

    def doctor(status="fault"):
        code = main(["--json"], Machine(pi.root, pi.paper.clock))
        report = json.loads(capsys.readouterr().out)
        faults = [check for check in report["checks"] if check["status"] == "fault"]
        assert (code, report["ok"]) == ((1, False) if faults else (0, True))
        assert all(check["fix"] for check in faults)
        found = [check for check in report["checks"] if check["status"] == status]
        return {check["name"]: f"{check['detail']} / {check['fix']}" for check in found}

    with wired(PanelSpec("epd7in5v2")) as (pi.paper, pi.paper_pins):
        yield doctor
