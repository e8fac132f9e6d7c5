"""Chooses gpiozero's pin factory. Left to itself, gpiozero tries several and only warns."""

import os
from contextlib import chdir, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from gpiozero import Factory

from turnlight_device.pi.board import ROOT, has_rp1, is_pi
from turnlight_rules.errors import Refused

CHOICES = ("auto", "lgpio", "polled")
MEMORY = Path("/dev/shm")


def open_pins(choice: str = "auto", root: Path = ROOT) -> tuple[Factory, str]:
    """The factory, and why lgpio was passed over if it was. Never mock pins."""
    if not is_pi(root):
        raise Refused("this is no Raspberry Pi, so it has no GPIO pins")
    faults = []
    # Each library has exceptions of its own, and raises some of them on being imported.
    if choice != "polled":
        try:
            return _lgpio(root), ""
        except Exception as error:
            faults.append(f"lgpio: {error}")
    if choice != "lgpio":
        try:
            return _polled(root), "".join(faults)
        except Exception as error:
            faults.append(f"RPi.GPIO: {error}")
    raise Refused(f"can't open the GPIO pins ({'; '.join(faults)})")


def _lgpio(root: Path) -> Factory:
    # Importing lgpio makes a FIFO in the working directory, which may be full or read-only.
    scratch = MEMORY if os.access(MEMORY, os.W_OK) else None
    with TemporaryDirectory(dir=scratch) as folder, chdir(folder):
        import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    # The header's chip has changed its number from kernel to kernel, but not its label.
    for device in sorted(root.glob("dev/gpiochip*")):
        chip = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(chip)
            try:
                label = lgpio.gpio_get_chip_info(handle)[3]
            finally:
                lgpio.gpiochip_close(handle)
            if label.startswith("pinctrl-"):
                return LGPIOFactory(chip)
    raise OSError("no /dev/gpiochip for the header can be opened")


def _polled(root: Path) -> Factory:
    if has_rp1(root):
        raise OSError("it can't drive a Pi 5")
    from turnlight_device.pi.polled import PolledFactory

    factory = PolledFactory()
    factory.start()
    return factory
