"""Readers that type, and number pads."""

import select
import string
import sys
from random import Random

import pytest

from tests.bench.standard_fights import encounter
from tests.device.rig import Rig
from tests.device.usb.input_model import FULL, MOUSE, PAD_ONLY, Kernel, chords, put_keyboard
from turnlight_device.cards.codes import Card
from turnlight_device.inputs import Lift, Notice, Tap
from turnlight_device.usb.hub import Hub
from turnlight_device.usb.keyboards import KeyboardLister
from turnlight_device.usb.keystrokes import Keystrokes
from turnlight_device.usb.ports import parse_sources

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="evdev is Linux's")
RFID = "Sycreader RFID Technology Co., Ltd SYC ID&IC USB Reader"


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    return Kernel(tmp_path, pytest.importorskip("evdev"), monkeypatch)


class Host:
    def __init__(self, kernel, *readers, pad="", post=None):
        self.now, self.inputs = 0.0, []
        sources = parse_sources(readers, pad)
        self.hub = Hub(sources, None, post or self.inputs.append, list, list_keyboards=kernel.list)

    def wait(self, seconds=0.5):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            self.hub.step(self.now, ())
            while ready := select.select(self.hub.cables(), [], [], 0)[0]:
                self.hub.step(self.now, ready)
        return self

    def take(self, seconds=3):
        self.wait(seconds)
        taken, self.inputs[:] = self.inputs.copy(), []
        return taken


@pytest.mark.parametrize(
    ("name", "ids", "keys", "kind"),
    [
        (RFID, "08ff:0009", FULL, "keyboard"),
        ("IC Reader IC Reader", "1234:0001", FULL, "keyboard"),
        ("USB Reader", "ffff:0035", FULL, "keyboard"),
        ("Datalogic ADC, Inc. Handheld Barcode Scanner", "05f9:220c", FULL, "keyboard"),
        ("BarCode WPM USB", "0581:0106", FULL, "keyboard"),
        ("Newland HID Keyboard", "1eab:8203", FULL, "keyboard"),
        ("Targus Number Keypad", "05a4:9837", FULL, "pad"),
        ("HID 1710:8812", "1710:8812", PAD_ONLY, "pad"),
        ("Logitech USB Keyboard", "046d:c31c", FULL, None),
        ("Logitech USB Receiver", "046d:c52b", FULL, None),
        ("Cherry SmartCard Reader Keyboard KC 1000 SC", "046a:00a1", FULL, None),
        ("POS Keyboard with Barcode Scanner", "1234:0002", FULL, None),
        ("Magic Keyboard with Numeric Keypad", "004c:026c", FULL, None),
        ("Razer Gaming Keypad", "1532:0244", FULL, None),
        ("Yubico YubiKey OTP+FIDO+CCID", "1050:0407", FULL, None),
    ],
)
def test_each_is_known_by_what_it_says_that_it_is(tmp_path, name, ids, keys, kind):
    put_keyboard(tmp_path, 0, name, ids, keys).touch()
    put_keyboard(tmp_path, 1, f"{name} Mouse", ids, MOUSE).touch()
    assert [(one.name, one.kind) for one in KeyboardLister(tmp_path)()] == [(name, kind)]


def test_a_reader_is_grabbed_until_the_end_and_a_real_keyboard_is_never_opened(kernel):
    host = Host(kernel, "keyboard:auto", pad="auto").wait()
    assert host.hub.troubles() == ["No card reader has answered"]
    real, reader = kernel.plug(0, "Dell USB Keyboard"), kernel.plug(1, RFID)
    host.wait(1)
    real.press(*chords("secret\n"))
    reader.press(*chords("0012345678\n"))
    assert host.take() == [Tap("0012345678"), Lift("0012345678")]
    assert (real.openings, reader.at_the_prompt, host.hub.troubles()) == (0, [], [])
    host.hub.close()
    reader.press("A")
    assert reader.at_the_prompt


def test_one_that_is_named_is_taken_whatever_it_is_called_and_only_once(kernel):
    plain, reader = kernel.plug(0, "HID Keyboard"), kernel.plug(1, "RFID")
    named = [f"keyboard:{link}" for link in sorted(kernel.root.glob("dev/input/by-id/*"))]
    host = Host(kernel, "Keyboard: AUTO", *named).wait()
    plain.press(*chords("one\n"))
    reader.press(*chords("two\n"))
    assert host.take(1) == [Tap("one"), Tap("two")]
    assert (plain.openings, reader.openings) == (1, 1)


@pytest.mark.parametrize(
    "keys",
    [
        chords("Tl1\n"),
        chords("Tl1\t"),
        ["CAPSLOCK", "T", "LEFTSHIFT+L", "1", "CAPSLOCK", "KPENTER"],
        ["RIGHTSHIFT+T", "L", "NUMLOCK", "KP1", "NUMLOCK", "LEFTCTRL+M", "LEFTCTRL+LEFTSHIFT+J"],
        ["NUMLOCK", *(f"LEFTALT+{','.join(f'KP{n}' for n in f'{b:04}')}" for b in b"Tl1\r")],
    ],
    ids=["enter", "tab", "caps lock", "control", "alt numbers"],
)
def test_each_way_in_which_scanners_type(kernel, keys):
    scanner, host = kernel.plug(0, "Barcode Scanner"), Host(kernel, "keyboard:auto").wait()
    scanner.press(*keys)
    assert host.take() == [Tap("Tl1"), Lift("Tl1")]


def test_any_cards_code_comes_through(kernel):
    scanner, host = kernel.plug(0, "QR Scanner"), Host(kernel, "keyboard:auto").wait()
    random = Random(1)
    for _ in range(30):
        name = "".join(random.choices(f"{string.printable}Þó龍", k=12))
        code = Card("character", name).code
        scanner.press(*chords(f"{code}\n"))
        assert host.take() == [Tap(code), Lift(code)]


def test_random_keys_raise_nothing_and_a_repeat_types_nothing():
    random, keys = Random(1), Keystrokes()
    for _ in range(20_000):
        code, value = random.randrange(120), random.randrange(3)
        assert len(keys.text(code, value)) <= (value != 2)


def test_a_code_with_lost_keys_is_named_and_not_played(kernel):
    scanner, host = kernel.plug(0, RFID), Host(kernel, "keyboard:auto").wait()
    scanner.key("LEFTSHIFT", 1)
    scanner.send((0, 3, 0))
    scanner.press(*chords("5678\n12345678\n"))
    lost, *cards = host.take(1)
    assert "some were lost" in lost.text and cards == [Tap("12345678")]


def test_it_may_come_back_under_another_path(kernel):
    first, host = kernel.plug(0, RFID), Host(kernel, "keyboard:auto").wait()
    first.unplug()
    assert host.take() == [Notice("The card reader is unplugged")] and host.hub.troubles()
    second = kernel.plug(4, RFID)
    host.wait(1)
    second.press(*chords("77\n"))
    assert (host.take(1), host.hub.troubles()) == ([Tap("77")], [])


def test_what_cannot_be_taken_is_named_with_its_cause(kernel, monkeypatch):
    kernel.plug(0, RFID).grabbed = True
    (busy,) = Host(kernel, "keyboard:auto").take()
    (file := kernel.root / "file").touch()
    (wrong,) = Host(kernel, f"keyboard:{file}").take()
    monkeypatch.setitem(sys.modules, "evdev", None)
    (missing,) = Host(kernel, "keyboard:auto").take()
    assert "another program" in busy.text and "not a keyboard" in wrong.text
    assert "pip install evdev" in missing.text


def test_the_number_pad_enters_whichever_number_is_asked(kernel, tmp_path):
    rig = Rig(tmp_path / "data", encounter("classic", "books"), pace="brisk")
    pad, host = kernel.plug(0, "Numeric Keypad"), Host(kernel, pad="auto", post=rig.loop.post)

    def keys(*names):
        host.wait()
        pad.press(*names)
        host.wait()
        rig.do("wait 1")

    keys("NUMLOCK", "KP1", "KP9", "BACKSPACE", "KP2", "KPENTER")  # A player's,
    keys("KP8", "KPDOT", "KP7", "KPPLUS", "KPENTER")  # a foe's,
    assert (rig["Chief"].sheet.hp, rig["Brann"].sheet.hp) == (40 - 12, 30 - 7)
    rig.press("hurt")
    keys("KPMINUS", "KP3", "KPENTER")  # and the console's own.
    assert rig["Brann"].sheet.hp == 30 - 7 + 3 and not host.hub.troubles()
