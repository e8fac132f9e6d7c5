"""Seat pods, card readers and number pads on USB."""

from collections.abc import Sequence
from pathlib import Path

from turnlight_device.inputs import Clock, Post
from turnlight_device.usb.gear import UsbGear
from turnlight_device.usb.pods import Pod
from turnlight_device.usb.ports import PicoLister, PortLister, parse_sources

__all__ = ["Pod", "UsbGear", "open_usb"]


def open_usb(
    readers: Sequence[str],
    pods: bool,
    data: Path,
    post: Post,
    clock: Clock,
    list_ports: PortLister | None = None,
    number_pad: str = "",
) -> UsbGear:
    """Serve these readers, such as "pico:auto" or "line:/dev/ttyUSB0", and any pods if wanted.

    A misspelt reader raises Refused. One that isn't plugged in is waited for.
    """
    sources = parse_sources(readers, number_pad)
    return UsbGear(sources, pods, data, post, clock, list_ports or PicoLister())
