"""The host's end of a pod's knob."""

import pytest

from tests.device.usb.world import KnobPod, World
from turnlight_device.inputs import Edge, Turn
from turnlight_device.usb.portable import wire


@pytest.fixture
def world(tmp_path):
    return World(tmp_path)


def turn(world, pod, clicks, gap=0.2):
    for _ in range(abs(clicks)):
        pod.count += 1 if clicks > 0 else -1
        world.wait(gap)


def turns(world):
    return [item for item in world.inputs if isinstance(item, Turn)]


def test_each_knob_turns_for_its_own_seat_from_the_first_click_and_across_the_wrap(world):
    first, second = KnobPod("AA"), KnobPod("BB")
    second.count = 998  # Turned before the table was on.
    world.plug("acm0", first)
    world.plug("acm1", second)
    turn(world, first, -2)
    turn(world, second, 3)
    assert turns(world) == [Turn(-1, 1, 1)] * 2 + [Turn(1, 1, 2)] * 3


def test_a_spin_speeds_up_as_on_the_console_and_only_its_own_knob(world):
    first, second = world.plug("acm0", KnobPod("AA")), world.plug("acm1", KnobPod("BB"))
    turn(world, first, 5, 0.02)
    turn(world, second, 1, 0.02)
    assert [one.boost for one in turns(world)] == [1, 1, 1, 5, 5, 1]


def test_a_lost_line_loses_no_click(world):
    pod = world.plug("acm0", KnobPod("AA"))
    pod.count = 2
    assert b"knob" in pod.run(b"")
    world.wait(1.1)
    assert turns(world) == [Turn(1, 1, 1)] * 2


@pytest.mark.parametrize("key", ["knob", "done"])
def test_the_last_click_comes_before_the_press_that_enters_it(world, key):
    pod = world.plug("acm0", KnobPod("AA"))
    pod.count, pod.pushed, pod.keys = 1, key == "knob", f"000{int(key == 'done')}"
    world.wait(0.05)
    assert [type(item) for item in world.inputs[-2:]] == [Turn, Edge]
    assert world.edges() == [(1, key, True)]


def test_a_knob_that_slips_while_pushed_does_not_turn_and_comes_up_if_unplugged(world):
    pod = world.plug("acm0", KnobPod("AA"))
    pod.pushed = True
    world.wait(0.05)
    turn(world, pod, 1)
    world.unplug("acm0")
    assert (turns(world), world.edges()) == ([], [(1, "knob", True), (1, "knob", False)])


def test_a_knob_that_is_down_at_plugging_in_is_named_and_no_press(world):
    pod = KnobPod("AA")
    pod.pushed = True
    world.plug("acm0", pod)
    assert world.edges() == []
    assert world.notices() == ["Seat 1's pod is plugged in, with KNOB held down"]


def test_a_restart_or_a_stale_line_is_no_turn(world):
    pod = world.plug("acm0", KnobPod("AA"))
    turn(world, pod, 3)
    stale = wire.encode(["knob", "AA", pod.written.split()[2].decode(), "40", "1"])
    pod.count = 0
    pod.restart()
    world.wait(0.5)
    world.send(pod, stale)
    turn(world, pod, 1)
    assert (turns(world), world.edges()) == ([Turn(1, 1, 1)] * 4, [])
