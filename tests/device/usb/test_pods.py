import zlib

import pytest

from tests.device.usb.world import Device, Pico, World
from turnlight_device.outputs import Lamp
from turnlight_device.usb.portable import wire

ASKED = (Lamp.ON, Lamp.OFF, Lamp.HURRY, Lamp.BLINK)
PRESS_A = [(1, "a", True), (1, "a", False)]


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


def test_a_pod_keeps_its_seat_on_any_port_and_after_a_reboot(world, tmp_path):
    world.plug("acm0", Pico("AA"))
    world.plug("acm1", Pico("BB"))
    world.unplug("acm0")
    world.plug("acm0", Pico("CC"))
    assert world.seats() == {"BB": 2, "CC": 3}
    rebooted = World(tmp_path)
    for path, pod in enumerate(["CC", "AA", "BB"]):
        rebooted.plug(f"acm{path}", Pico(pod))
    assert rebooted.seats() == {"AA": 1, "BB": 2, "CC": 3}


def test_a_ninth_pod_does_nothing_until_it_can_take_an_absent_pods_seat(world):
    for number in range(1, 10):
        ninth = world.plug(f"acm{number}", Pico(str(number)))
    world.set_keys(ninth, "1000", "0000")
    assert (world.edges(), world.notices()[-1]) == ([], "All 8 seats have a pod")
    world.unplug("acm5")
    world.unplug("acm9")
    world.plug("acm9", Pico("9"))
    assert world.seats()["9"] == 5


def test_claiming_swaps_seats_and_a_held_key_comes_up_where_it_went_down(world):
    first, second = world.plug("acm0", Pico("AA")), world.plug("acm1", Pico("BB"))
    world.set_keys(first, "1000")
    world.pods.claim(1)
    world.set_keys(second, "0100", "0000")
    world.set_keys(first, "0000")
    assert world.seats() == {"BB": 1, "AA": 2}
    assert world.edges() == PRESS_A


@pytest.mark.parametrize("end", [lambda w: w.wait(31), lambda w: w.pods.claim(None)])
def test_a_claim_lapses_or_is_cancelled(world, end):
    pod = world.plug("acm0", Pico("AA"))
    world.pods.claim(4)
    end(world)
    world.set_keys(pod, "1000", "0000")
    assert (world.edges(), pod.uplink.modes) == (PRESS_A, "0000")


def test_a_button_held_while_plugging_in_is_named_and_is_no_press(world):
    pod = world.plug("acm0", Pico("AA", keys="0001"))
    world.set_keys(pod, "1001", "0000")
    assert world.edges() == PRESS_A
    assert world.notices() == ["Seat 1's pod is plugged in, with DONE held down"]


def test_presses_left_in_the_picos_buffer_from_an_earlier_run_are_not_played(world):
    pod = Pico("AA")
    for keys in ("0000", "1000", "0000"):
        pod.to_host += wire.encode(["pod", "AA", "0BADF00D", keys])
    world.plug("acm0", pod)
    assert (world.edges(), world.seats()) == ([], {"AA": 1})


def test_a_reset_in_mid_message_releases_the_keys_and_relights_the_lamps(world):
    pod = world.plug("acm0", Pico("AA"))
    world.light({1: ASKED})
    world.set_keys(pod, "1000")
    pod.to_host += b"$TL1 pod AA 12"
    pod.restart()
    world.wait(0.1)
    assert (world.edges(), pod.uplink.modes, world.seats()) == (PRESS_A, "1032", {"AA": 1})


def test_a_hung_pod_is_given_up_and_taken_back(world):
    pod = world.plug("acm0", Pico("AA"))
    world.set_keys(pod, "1000")
    pod.hung = True
    world.wait(4.1)
    assert (world.edges(), world.seats()) == (PRESS_A, {})
    pod.hung = False
    world.wait(1.1)
    assert (world.edges(), world.seats()) == (PRESS_A, {"AA": 1})


def test_released_firmware_shows_next_as_a_glow_with_a_wink(world):
    pod, seen = world.plug("acm0", Pico("AA")), ""
    world.light({1: (Lamp.ON, Lamp.OFF, Lamp.OFF, Lamp.NEXT)})
    for _ in range(600):
        world.wait(0.01)
        assert pod.uplink.modes[:3] == "100"
        seen += pod.uplink.modes[3]
    lit = [len(run) for run in seen.split("0") if run][1:-1]
    assert set(seen) == {"0", "1"} and lit == pytest.approx([175, 175], abs=2)


def test_an_idle_pod_stays_joined_on_a_line_a_second(world):
    pod = world.plug("acm0", Pico("AA"))
    pod.written = b""
    world.wait(60)
    assert 59 <= pod.written.count(b"\n") <= 60
    assert len(world.inputs) == 1


def test_pods_blink_together_and_whoever_is_newly_asked_starts_lit(world):
    first = world.plug("acm0", Pico("AA"))
    world.light({1: ASKED})
    world.wait(0.23)
    second = world.plug("acm1", Pico("BB"))
    assert abs(first.uplink.phase_ms - second.uplink.phase_ms) <= 2
    world.light({1: ASKED, 2: ASKED})
    assert first.uplink.phase_ms == second.uplink.phase_ms == 0


def test_a_stranger_is_never_written_to_and_is_left_alone_until_replugged(world):
    stranger = world.plug("acm0", Device())
    world.send(stranger, b"soil is dry\r\n$GPGGA,1,2*47\r\n>>> ", then=60)
    assert (stranger.written, stranger.openings, stranger.is_open) == (b"", 1, False)
    assert (world.inputs, world.hub.unflashed()) == ([], ["acm0"])
    world.plug("acm0", Pico("AA"))  # Flashed, and back before the next search.
    assert (world.seats(), world.hub.unflashed()) == ({"AA": 1}, [])


def test_an_unknown_version_is_named_once_and_not_answered(world):
    future = world.plug("acm0", Device())
    body = b"TL2 pod AA - 1000"
    world.send(future, b"$%s*%08X\n" % (body, zlib.crc32(body)) * 3, then=10)
    assert world.notices() == [
        "The Pico on acm0 has another version of the firmware; run turnlight flash"
    ]
    assert (future.written, world.edges(), world.hub.unflashed()) == (b"", [], ["acm0"])


def test_pods_are_not_spoken_to_when_only_cards_are_wanted(tmp_path):
    world = World(tmp_path, pods=False)
    pod = world.plug("acm0", Pico("AA"))
    assert (pod.written, pod.is_open, world.inputs) == (b"", False, [])
