"""The firmware's logic on a fake clock. What parses bytes runs under real MicroPython."""

import subprocess
from random import Random

import pytest

from firmware.switch import Switch
from firmware.uplink import Uplink
from tests.firmware.bench import BOARD, PATIENCE, install, tool
from tests.firmware.noise import damaged, pieces
from tests.firmware.pn532_model import ACK, reply_frame
from turnlight_device.usb.portable import pn532, wire


def under_micropython(folder, program, data):
    """Run a program beside the pod's firmware, with `data` defined; return its printed lines."""
    (install("pod", folder) / "trial.py").write_text(f"data = {data!r}\n{program}")
    env = {"MICROPYPATH": str(BOARD), "PICO_INPUTS": "0", "PICO_OUTPUTS": "1"}
    command = [tool("micropython"), "trial.py"]
    done = subprocess.run(
        command, cwd=folder, env=env, input="", capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def changes(samples):
    """When a switch changes, given one sample every 2 ms."""
    switch = Switch(False)
    return [2 * i for i, sample in enumerate(samples) if switch.sample(sample == "#", 2)]


def test_a_bouncing_press_counts_once_and_early():
    assert changes("..##.#..##.#########..#..##...........") == [6, 42]


def test_a_spike_is_no_press_but_a_short_tap_is():
    assert changes("..#...#....") == []
    assert changes("..##............") == [6, 26]


def test_the_lines_in_the_manual():
    """The checksums were worked out with gzip."""
    assert (
        wire.encode(["pod", "E6614103E7000001", "-", "0000"])
        == b"$TL1 pod E6614103E7000001 - 0000*AD85582C\n"
    )
    assert (
        wire.encode(["host", "5EED0001", "1002", "250"])
        == b"$TL1 host 5EED0001 1002 250*C67190A6\n"
    )
    assert (
        wire.encode(["knob", "E6614103E7000001", "5EED0001", "997", "0"])
        == b"$TL1 knob E6614103E7000001 5EED0001 997 0*71D09A7A\n"
    )


def test_a_pico_without_a_host_goes_dark_and_greets_again():
    uplink = Uplink("pod", "AA")
    uplink.hear(wire.encode(["host", "5EED0001", "1111", "0"]), 0)
    lines = []
    for _ in range(500):
        lines += wire.Decoder().feed(uplink.report(["0000"]))
        uplink.hear(b"", 10)
    assert [line[3] for line in lines] == ["5EED0001"] * 4 + ["-"] * 4
    assert uplink.modes == "0000"


def test_blinking_and_hurrying_keep_their_rhythms(tmp_path):
    program = """
from main import Pod, Uplink
pod, uplink = Pod(), Uplink("pod", "AA")
uplink.hear(data, 0)
for ms in range(0, 1000, 5):
    print("at", ms)
    pod.step(uplink, 5)
    uplink.hear(b"", 5)
"""
    switched = {"10": [], "11": [], "12": [], "13": []}
    at = None
    for line in under_micropython(tmp_path, program, wire.encode(["host", "0" * 8, "0123", "0"])):
        name, value = line.split()
        if name == "at":
            at = int(value)
        elif at is not None:
            switched[name].append(at)
    assert switched == {"10": [], "11": [0], "12": [0, 500], "13": list(range(0, 1000, 125))}


@pytest.mark.parametrize("seed", range(3))
def test_fuzzed_host_lines_light_nothing_and_hide_nothing(seed, tmp_path):
    random = Random(seed)
    junk = ["", "-", "-1", "1e3", "4444", "11111", "pod", "9" * 99]
    stream, wanted = b"", []
    for number in range(1, 400):
        wrong = ["host", "5EED0001", "3333", "999"]
        stream += damaged(random, wire.encode(wrong))
        wrong[random.randrange(4)] = random.choice(junk)
        wanted.append(f"{number % 16:04b} {number}")
        stream += wire.encode(wrong) + wire.encode(["host", "5EED0001", *wanted[-1].split()])
    program = """
from uplink import Uplink
uplink = Uplink("pod", "AA")
for byte in data:
    before = uplink.modes, uplink.phase_ms
    uplink.hear(bytes([byte]), 0)
    if (uplink.modes, uplink.phase_ms) != before:
        print(uplink.modes, uplink.phase_ms)
"""
    assert under_micropython(tmp_path, program, stream) == wanted


@pytest.mark.parametrize("seed", range(3))
def test_fuzzed_pn532_replies_read_the_same_as_on_the_host(seed, tmp_path):
    random = Random(seed)
    stream = b""
    for _ in range(500):
        listing = bytes.fromhex("4B01 01000408 04") + random.randbytes(4)
        frames = [reply_frame(listing), reply_frame(damaged(random, listing)[:200] or b"?")]
        stream += ACK + random.choice([*frames, damaged(random, frames[0])])
    program = """
from turnlight_device.usb.portable import pn532
replies = pn532.Replies()
for piece in data:
    for reply in replies.feed(piece):
        print(pn532.listed_cards(reply[1:]))
"""
    here = [str(pn532.listed_cards(reply[1:])) for reply in pn532.Replies().feed(stream)]
    assert "None" in here and len(set(here)) > 100
    assert under_micropython(tmp_path, program, list(pieces(random, stream))) == here
