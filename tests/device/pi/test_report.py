import json
import re
from pathlib import Path

import msgspec
import pytest

from tests.device.pi.sound_table import TABLE
from turnlight_device.cli.doctor import main
from turnlight_device.pi.machine import Machine
from turnlight_device.pi.report import Report
from turnlight_device.run import timing
from turnlight_rules.errors import Refused

SAMPLE = Path(__file__).parent / "samples" / "report-v1.json"


@pytest.fixture
def report(pi, doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(timing, "PRESSES", 12)
    monkeypatch.setattr(timing, "LAUNCHES", 1)
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(home)

    def report(*args):
        main(["--report", *args], Machine(pi.root, pi.paper.clock))
        (written,) = home.iterdir()
        return written.read_text()

    return report


def test_a_report_has_the_board_versions_checks_and_times(pi, report, capsys):
    pi.put("etc/os-release", 'PRETTY_NAME="Debian GNU/Linux 13 (trixie)"')
    pi.put("opt/turnlight/made-from", f"pi /usr/bin/python3.13\n{'5e' * 32}  -\n")
    started = "ExecMainStartTimestampMonotonic=9000000\nActiveEnterTimestampMonotonic=11500000"
    pi.put_program("systemctl", started)
    data = {path: path.read_bytes() for path in (pi.root / "var/lib/turnlight").iterdir()}
    found = msgspec.json.decode(report("--json"), type=Report)
    assert found.ok and json.loads(capsys.readouterr().out)["ok"]
    assert found.board["model"] == "Raspberry Pi 4 Model B Rev 1.4"
    assert found.versions.keys() >= {"turnlight", "python", "kernel", "gpiozero"}
    assert found.versions["system"].endswith("(trixie)")
    assert found.versions["source"] == "5e" * 32
    times = found.times
    assert times.keys() == msgspec.json.decode(SAMPLE.read_bytes(), type=Report).times.keys()
    assert times["launch of the service"].median_ms == 2500
    assert 4000 < times["epd7in5v2 full"].median_ms < 4500
    assert times["commit"].count >= times["press"].count >= 6
    assert data == {path: path.read_bytes() for path in (pi.root / "var/lib/turnlight").iterdir()}


def test_a_report_holds_no_name_key_or_serial_number(pi, report, monkeypatch):
    monkeypatch.setenv("USER", "morwenna")
    (pi.root / "etc/systemd/system/turnlight.service").unlink()
    data = pi.put("home/morwenna/lich-king/web.json", '{"key": "hunter2"}').parent
    reader = "pn532:/dev/serial/by-id/usb-FTDI_A50285BI-if00"
    table = pi.put(TABLE, f'# Wi-Fi: hunter2\npreset = "console"\nreaders = "{reader}"')
    pi.put("proc/cpuinfo", "Serial : 10000000c0ffee00")
    text = report("--data", str(data), "--table", str(table))
    assert "there is no PATH" in text and "USER may use" in text
    assert not re.search("morwenna|lich|hunter2|A50285BI|c0ffee", text)


def test_nor_the_serial_number_of_a_reader_that_types(pi, report):
    pi.put(
        TABLE, 'preset = "console"\nreaders = "keyboard:/dev/input/by-id/usb-Sycreader_08FF2014"'
    )
    text = report()
    assert "no keyboard is at PATH" in text and "08FF2014" not in text


@pytest.mark.parametrize(
    ("path", "words"), [("nowhere/report.json", "nowhere is no folder"), (".", "is a folder")]
)
def test_a_bad_path_is_refused_before_the_panel_is_tried(pi, report, path, words):
    with pytest.raises(Refused, match=words):
        report(path)
    assert not pi.paper.commands
