import json
import os
import re
import shutil
import sys
from types import SimpleNamespace

import pytest

from tests.device.pi.fake_pi import Glass
from tests.device.pi.sound_table import TABLE
from turnlight_device.cli.doctor import main
from turnlight_device.pi import assemble, probes, self_test
from turnlight_device.pi.machine import Machine
from turnlight_display.painter import Painter
from turnlight_display.panels.health import Health
from turnlight_display.panels.trial import TEST_CARD
from turnlight_rules.errors import Refused


def test_a_pc_is_told_that_it_is_no_pi(tmp_path, capsys):
    assert main([], Machine(tmp_path)) == 1
    printed = capsys.readouterr().out
    assert "FAULT    board        this is no Raspberry Pi" in printed
    assert printed.endswith("1 fault found.\n")


def test_a_sound_table(pi, doctor):
    assert doctor() == {}
    pi.paper.expect(Painter((800, 480), False).packed(TEST_CARD))
    assert pi.paper.handles == 0
    passed = "board,power,data,table file,spi,i2c,uart,permissions,picos,gpio,buttons,panel"
    assert ",".join(doctor("ok")) == passed


@pytest.mark.parametrize(
    ("path", "text", "check", "words"),
    [
        ("dev/spidev0.0", None, "spi", "off, but the panel's"),
        ("sys/bus/i2c/devices/i2c-1", "", "i2c", "GPIO 2, which is the console's UNDO"),
        ("dev/serial0", "", "uart", "GPIO 15, which is the console's TAG"),
        ("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1", "power", "too low"),
        ("sys/bus/usb/devices/1-1/idProduct", "0003", "picos", "waiting for firmware"),
        ("sys/bus/usb/devices/1-1/idVendor", "046d", "picos", "no pod"),
        ("etc/systemd/system/multi-user.target.wants/turnlight.service", None, "service", "enable"),
        (TABLE, None, "table file", "No such file"),
        (TABLE, 'preset = "consol"', "table file", "did you mean"),
        (TABLE, 'preset = "console"\nreaders = "line:/dev/ttyUSB0"', "reader", "no /dev/ttyUSB0"),
        (TABLE, 'preset = "lcd-seats"\npanel = "st7789"', "table file", "GPIO 17 is both"),
        (
            "etc/group",
            "spi:x:{gid}:gm",
            "permissions",
            "spidev0.0 / sudo usermod -aG spi turnlight",
        ),
    ],
)
def test_each_fault_is_found_alone(pi, doctor, path, text, check, words):
    if text is None:
        os.remove(pi.root / path)
    else:
        pi.put(path, text.format(gid=pi.root.stat().st_gid))
    faults = doctor()
    assert list(faults) == [check]
    assert words in faults[check]


@pytest.mark.parametrize(("flags", "warned"), [("0x50000", True), ("0x80000", False)])
def test_a_voltage_that_sagged_earlier(pi, doctor, flags, warned):
    pi.put_program("vcgencmd", f"throttled={flags}")
    assert ("power" in doctor("warning")) == warned


def test_a_pi_5s_debug_port_takes_no_pins(pi, doctor):
    pi.be_a_pi_5()
    pi.put("dev/serial0")
    assert doctor() == {}


def test_the_serial_console_must_leave_a_readers_port(pi, doctor):
    pi.put(TABLE, 'panel = "epd7in5v2"\nconsole.a = 4\nreaders = "pn532:/dev/serial0"')
    pi.put("dev/serial0")
    assert doctor() == {}
    pi.put("proc/cmdline", "console=ttyS0,115200 console=tty1")
    assert "serial console" in doctor()["uart"]


def test_the_data_folder(pi, doctor, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    assert "3 MB free" in doctor()["data"]
    save = pi.put("var/lib/turnlight/fights.db", mode=0o644)
    assert f"turnlight can't write to {save} " in doctor()["data"]
    save.parent.chmod(0o755)
    assert f"turnlight can't write to {save.parent} " in doctor()["data"]


def test_no_gpio_library(pi, doctor, monkeypatch):
    pi.be_a_pi_5()
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert list(doctor()) == ["gpio"]
    assert not pi.paper.commands


def test_a_shorted_pin(pi, doctor):
    pi.lgpio.grounded.add(26)
    assert "held down: the console's HURT" in doctor()["buttons"]


def test_a_busy_pin(pi, doctor):
    pi.lgpio.busy.add(4)
    assert "GPIO busy" in doctor()["buttons"]


def test_each_kind_of_refresh_is_timed(doctor):
    # The model's 4, 0.4 and 1.5 s, with 0.1 s a plane on the wire and 0.14 s for power-on.
    assert re.fullmatch(
        r"epd7in5v2 at 4 MHz: full 4.3\d s, partial 0.[45]\d s, fast 1.9\d s, "
        r"partial from sleep 0.7\d s / ",
        doctor("ok")["panel"],
    )


def quick_refreshes_hang(paper):
    paper.seconds = paper.seconds | {"partial": 1000}


def hangs_on_waking(paper):
    paper.on_07 = lambda _: setattr(paper, "hung", True)


def has_no_glass(paper):
    paper.seconds = dict.fromkeys(paper.seconds, 0.02)


@pytest.mark.parametrize(
    ("spoil", "status", "words"),
    [
        (lambda paper: setattr(paper, "unplugged", True), "fault", "stuck.*latch both ribbons"),
        (quick_refreshes_hang, "fault", "a partial refresh.*full_refresh_only = true"),
        (hangs_on_waking, "fault", "stuck.*power-on"),
        (has_no_glass, "fault", "too soon"),
        (lambda paper: paper.be_an_early_batch(), "warning", "no quick.*full_refresh_only = true"),
        (lambda paper: paper.be_slow(), "warning", "is slow: full 12.*cold"),
    ],
)
def test_a_bad_panel_is_named_with_its_cure(pi, doctor, spoil, status, words):
    spoil(pi.paper)
    assert re.search(words, doctor(status)["panel"])


def test_the_named_setting_mends_it(pi, doctor):
    quick_refreshes_hang(pi.paper)
    pi.put(TABLE, 'preset = "console"\npanel.full_refresh_only = true')
    assert "full 4." in doctor("ok")["panel"]


def test_a_raised_clock_is_suspected(pi, doctor):
    pi.paper.unplugged = True
    assert "spi_mhz" not in doctor()["panel"]
    pi.put(TABLE, 'preset = "console"\npanel.spi_mhz = 10')
    assert "spi_mhz = 4" in doctor()["panel"]


@pytest.mark.parametrize("unplugged", [False, True])
def test_blanking_the_e_paper(pi, doctor, monkeypatch, capsys, unplugged):
    pi.put(TABLE, 'preset = "console"\npanel = ["hdmi", "epd7in5v2"]')
    pi.paper.unplugged = unplugged
    monkeypatch.setattr(probes, "open_pins", lambda *_: (pi.paper_pins, ""))
    assert main(["--blank"], Machine(pi.root, pi.paper.clock)) == unplugged
    assert (set(pi.paper.glass) == {0xFF}) != unplugged
    assert ("ribbon cable" if unplugged else "is white") in capsys.readouterr().out


def test_there_is_nothing_to_blank_without_e_paper(pi, doctor):
    pi.put(TABLE, 'preset = "no-solder"')
    with pytest.raises(Refused, match="no e-paper"):
        main(["--blank"], Machine(pi.root))


def test_a_self_test_that_nobody_answers_fails_and_lets_go(pi, doctor, monkeypatch, capsys):
    pi.put(TABLE, 'preset = "console"')
    pi.glass = Glass()
    monkeypatch.setattr(assemble, "open_panels", lambda specs, factory: pi.glass)
    monkeypatch.setattr(self_test, "PATIENCE", 0)
    assert main(["--self-test", "--json"], Machine(pi.root)) == 1
    printed = capsys.readouterr()
    assert json.loads(printed.out)["checks"][0]["detail"] == "the console's A: no press came"
    assert printed.err.startswith("> Press the console's A\n")
    assert pi.glass.closed and not pi.lgpio.callbacks


def test_the_no_solder_build(pi, doctor, monkeypatch):
    pi.put(TABLE, 'preset = "no-solder"')
    assert list(doctor()) == ["encoders", "video"]
    for name in ("js0", "event3", "name"):
        pi.put(f"sys/class/input/input7/{name}", "DragonRise Generic USB Joystick")
    pi.put("sys/class/drm/card1-HDMI-A-1/status", "connected")
    monkeypatch.setenv("DISPLAY", "")
    monkeypatch.setenv("WAYLAND_DISPLAY", "unused")
    monkeypatch.setenv("SDL_VIDEODRIVER", "missing")
    assert "missing not available" in doctor()["video"]
    monkeypatch.setattr(Machine, "video_driver", lambda _: "KMSDRM")
    monkeypatch.setattr(probes, "try_panel", lambda *_: Health(working=True))
    assert doctor() == {}
    pi.put_program("systemctl", "active")
    assert "set-default multi-user.target" in doctor()["desktop"]
    pi.put("dev/input/event3", mode=0o600)
    assert "/dev/input/event3" in doctor()["permissions"]
