"""What `doctor`, the self-test and table.toml make of keyboards, gamepads and pods' knobs."""

import pytest

from tests.device.gear.bench import Bench
from tests.device.pi.fake_pi import Glass
from tests.device.pi.sound_table import TABLE
from tests.device.usb.input_model import put_keyboard
from turnlight_device.inputs import Press, Turn, Typed
from turnlight_device.pi.self_test import SelfTest
from turnlight_device.pi.table_file import parse_table
from turnlight_device.usb import UsbGear
from turnlight_rules.errors import Refused

BY_ID = "/dev/input/by-id/usb-HID_Keyboard-event-kbd"


def plug(pi, name, settings, mode=0o666):
    pi.put(put_keyboard(pi.root, 3, name), mode=mode)
    pi.put(TABLE, f'preset = "console"\n{settings}')
    pi.put("sys/bus/usb/devices/1-1/idVendor", "1a2b")


@pytest.mark.parametrize(
    ("name", "settings", "status", "check", "words"),
    [
        ("QR Scanner", 'readers = "keyboard:auto"', "ok", "reader", "QR Scanner"),
        ("HID Keyboard", f'readers = "keyboard:{BY_ID}"', "ok", "reader", "HID Keyboard"),
        ("Numpad", "number_pad = true", "ok", "number pad", "Numpad"),
        ("QR Scanner", 'readers = "line:/dev/ttyACM0"', "fault", "reader", '["keyboard:auto"]'),
        ("QR Scanner", 'readers = "pico:auto"', "fault", "picos", '["keyboard:auto"]'),
        ("HID Keyboard", 'readers = "line:/dev/ttyACM0"', "fault", "reader", f"keyboard:{BY_ID}"),
        ("HID Keyboard", 'readers = "keyboard:auto"', "fault", "reader", f"keyboard:{BY_ID}"),
        ("HID Keyboard", 'number_pad = "Auto"', "fault", "number pad", f'number_pad = "{BY_ID}"'),
        ("Numpad", 'readers = "keyboard:auto"', "fault", "reader", "/ plug it in"),
        ("HID Keyboard", 'readers = "keyboard:/dev/input/event3"', "warning", "reader", BY_ID),
        ("QR Scanner", "", "warning", "reader", "login prompt"),
    ],
)
def test_doctor_names_the_setting_and_not_the_cable(
    pi, doctor, name, settings, status, check, words
):
    plug(pi, name, settings)
    assert words in doctor(status)[check]
    assert list(doctor()) == [check] * (status == "fault")


@pytest.mark.parametrize(("name", "faults"), [("Numpad", ["permissions"]), ("Dell Keyboard", [])])
def test_only_a_keyboard_that_is_taken_needs_permission(pi, doctor, name, faults):
    pi.put(put_keyboard(pi.root, 4, "Keypad"))
    plug(pi, name, 'number_pad = "auto"', 0o600)
    assert list(doctor()) == faults


def test_a_gamepad_that_nothing_reads_is_named(pi, doctor):
    for file in ("js0", "event5", "name"):
        pi.put(f"sys/class/input/input5/{file}", "Xbox pad")
    assert "gamepads = true" in doctor("warning")["gamepads"]
    pi.put(TABLE, 'preset = "full-table"\ngamepads = true')
    assert "Xbox pad" in doctor("ok")["gamepads"]


@pytest.mark.parametrize("written", ["yes", 3, ["auto"], "/dev/\0"])
def test_a_number_pad_that_is_no_path_is_refused(written):
    with pytest.raises(Refused, match='give "auto", or its path'):
        parse_table({"preset": "console", "number_pad": written})


class OnePod(UsbGear):
    def __init__(self):
        self._pods = None

    def seats(self):
        return {2}


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        (Turn(1, 1, 2), [("ok", "seat 2's knob")] * 2),
        (Turn(-1, 1, 2), [("fault", "seat 2's knob runs backwards"), ("ok", "seat 2's knob")]),
        (Turn(1), [("fault", "seat 2's knob: no click came"), ("ok", "seat 2's knob")]),
        (Press(2, "done"), []),
    ],
)
def test_the_self_test_tries_a_pods_knob_and_the_number_pad(answer, found):
    build = parse_table({"panel": "hdmi", "console": {"a": 4}, "number_pad": "auto"})
    answers = {"Turn seat 2's knob": answer, "Press seat 2's knob": Press(2, "knob")}
    answers["Type 5"] = Typed("5")
    bench = Bench()

    def say(text):
        bench.queue.extend(item for start, item in answers.items() if text.startswith(start))

    def take(seconds):
        bench.now += 0 if bench.queue else seconds
        return bench.queue.popleft() if bench.queue else None

    findings = [*SelfTest(build, [OnePod()], Glass(), bench.post, take, bench.clock, say).run()]
    assert [(one.status, one.detail) for one in findings if "knob" in one.detail] == found
    assert [one.status for one in findings if one.name == "number pad"] == ["ok"]


@pytest.mark.parametrize(("gear", "found"), [([], "fault: none answers"), ([OnePod()], "ok: 2")])
def test_the_self_test_fails_pods_that_never_joined(gear, found):
    build, bench = parse_table({"panel": "hdmi", "console": {"a": 4}, "pods": True}), Bench()

    def take(seconds):
        bench.now += seconds

    findings = SelfTest(build, gear, Glass(), bench.post, take, bench.clock, print).run()
    (pods,) = [one for one in findings if one.name == "pods"]
    assert f"{pods.status}: {pods.detail.removeprefix('at seats: ')}" == found


def test_a_pico_that_nothing_reads_is_named(pi, doctor):
    pi.put(TABLE, 'preset = "console"')
    assert 'readers = ["pico:auto"]' in doctor("warning")["picos"]
    pi.put("dev/ttyACM0")
    pi.put(TABLE, 'preset = "console"\nreaders = "pico:/dev/ttyACM0"')
    assert "picos" not in doctor("warning")
