"""Seeded fuzzing of everything that the host parses."""

from random import Random

import pytest

from tests.device.usb.world import Adapter, Device, Pico, World
from tests.firmware.noise import damaged, pieces
from tests.firmware.pn532_model import ACK, ERROR, Pn532, reply_frame
from turnlight_device.inputs import Tap
from turnlight_device.usb.portable import pn532, wire
from turnlight_rules.limits import SERIAL_LINE_BYTES

seeds = pytest.mark.parametrize("seed", range(4))


def test_a_line_may_be_as_long_as_the_limit_and_no_longer():
    longest = "x" * (SERIAL_LINE_BYTES - len(wire.encode([""])))
    lines = wire.encode([longest + "x"]) + wire.encode([longest])
    assert wire.Decoder().feed(lines) == [["TL1", longest]]


@seeds
def test_damaged_lines_neither_invent_a_press_nor_hide_the_next(seed, tmp_path):
    random, world = Random(seed), World(tmp_path)
    pod = world.plug("acm0", Pico("AA"))
    token = pod.written.split()[2].decode()
    press_all = wire.encode(["pod", "AA", token, "1111"])
    for _ in range(100):
        pod.to_host += damaged(random, press_all)
        world.set_keys(pod, "0100", "0000")
    assert world.edges() == [(1, "b", True), (1, "b", False)] * 100


@seeds
def test_sound_lines_of_nonsense_crash_nothing_and_leave_no_key_down(seed, tmp_path):
    random, world = Random(seed), World(tmp_path)
    device = world.plug("acm0", Device())
    junk = ["", "-", "pod", "reader", "host", "ready", "10", "10000", "zz", "0x1F", "F" * 40]
    for _ in range(600):
        token = device.written.split()[-3].decode() if device.written else "-"
        words = random.choice(
            [
                ["pod", "AA", token, f"{random.randrange(16):04b}"],
                ["pod", "AA", token, "0000"],
                ["knob", "AA", token, str(random.randrange(1000)), random.choice("01")],
                ["reader", "AA", token, "ready", "DEADBEEF"],
            ]
        )
        if random.random() < 0.5:
            at = random.randrange(len(words) + 1)
            words[at : at + random.randrange(2)] = random.choices(junk, k=random.randrange(3))
        world.send(device, wire.encode(words), then=0.01)
    world.unplug("acm0")
    assert {card.uid for card in world.cards()} == {"DEADBEEF"}
    assert world.edges()
    for button in {edge[:2] for edge in world.edges()}:
        downs = [edge[2] for edge in world.edges() if edge[:2] == button]
        assert downs == [True, False] * (len(downs) // 2)


@seeds
def test_pn532_replies_are_found_however_they_are_cut(seed):
    random, replies = Random(seed), pn532.Replies()
    sent = [random.randbytes(random.randrange(1, 60)) for _ in range(200)]
    stream = b"".join(
        random.choice([ACK, ERROR, b"\0\xff", b"\x55" * 9]) + reply_frame(reply) for reply in sent
    )
    assert [reply for piece in pieces(random, stream) for reply in replies.feed(piece)] == sent


@seeds
def test_any_listing_gives_whole_ids_or_none(seed):
    random = Random(seed)
    listings = [bytes(random.choices([0, 1, 2, 4, 7, 10, 32], k=n % 40)) for n in range(4000)]
    lengths = {len(uid) for listing in listings for uid in pn532.listed_cards(listing) or ()}
    assert lengths == {8, 14, 20}


@seeds
def test_a_noisy_pn532_line_invents_no_card_and_recovers(seed, tmp_path):
    random, chip, world = Random(seed), Pn532(), World(tmp_path, ["pn532:port"])
    chip.place("DEADBEEF")
    adapter = world.plug("port", Adapter(chip), pico=False)

    def noisy(data):
        reply = chip.feed(data)
        return damaged(random, reply) if reply and random.random() < 0.3 else reply

    adapter.run = noisy
    world.wait(100)
    adapter.run = chip.feed
    chip.place("01020304")
    world.wait(1)
    assert world.cards() == [Tap("DEADBEEF"), Tap("01020304")]


@seeds
def test_a_scanners_noise_stays_short_printable_text(seed, tmp_path):
    random, world = Random(seed), World(tmp_path, ["line:port"])
    scanner = world.plug("port", Device(), pico=False)
    for _ in range(300):
        world.send(scanner, damaged(random, "Þóra the bold\r\n".encode()), then=0.01)
    world.send(scanner, b"\rlast\r")
    assert all(card.uid.isprintable() and 0 < len(card.uid) <= 256 for card in world.cards())
    assert Tap("last") in world.cards()
