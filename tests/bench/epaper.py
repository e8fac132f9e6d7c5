"""Press to finished picture on the e-paper models: `python -m tests.bench.epaper`.

Times are on the model's clock, with SPI, resets and power-on. Painting is charged to that clock
at what it takes on this machine, or at --paint-ms to stand for a slower one. Exits 1 over budget.
Below 10 MHz, a budget grows by the time that its planes spend longer on the wire.
"""

import argparse
import sys
import time
from unittest import mock

from tests.display.panels.rig import EPAPER, rigged
from tests.display.panels.screens import dial, turn
from turnlight_display.painter import Painter
from turnlight_display.panels.spec import EPAPER_MHZ

PANELS_OWN = 0.4
ROUNDS = 12


def after_a_flash(rig):
    rig.show(turn(50))
    for number in range(5):
        rig.show(turn(number + 51))
        rig.wait(0.5)
    rig.wait(5)
    assert rig.kinds()[-1] == "fast"


def awake(rig):
    for value in (97, 98):
        rig.show(dial(value))
    rig.wait(0.5)


def asleep(rig):
    rig.wait(30)
    assert rig.chip.asleep


# Each with the whole planes that it must send, and its budget at 10 MHz.
CASES = (
    ("knob click, awake", awake, dial, 0, 1.25),
    ("new turn, awake", awake, turn, 1, 1.25),
    ("new turn, just cleaned", after_a_flash, turn, 2, 1.25),
    ("new turn, from deep sleep", asleep, turn, 2, 1.6),
)


def wire_time(kind, planes, mhz):
    return planes * EPAPER[kind].width * EPAPER[kind].height / (mhz * 1e6)


def measure(kind, prepare, make, options):
    """The worst time from press to picture, and the longest painting."""
    times, paints, packed = [], [], Painter.packed

    def charged(painter, screen):
        started = time.thread_time()
        picture = packed(painter, screen)
        spent = time.thread_time() - started
        paints.append(spent if options.paint_ms is None else options.paint_ms / 1000)
        rig.clock.sleep(paints[-1])
        return picture

    for number in range(ROUNDS):
        with rigged(kind, spi_mhz=options.spi_mhz) as rig:
            rig.show(turn(99))
            prepare(rig)
            with mock.patch.object(Painter, "packed", charged):
                times.append(rig.show(make(number)))
            rig.expect(make(number))
            assert rig.kinds()[-1] == "partial"
    return max(times), max(paints)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spi-mhz", type=float, default=EPAPER_MHZ)
    parser.add_argument("--paint-ms", type=float)
    options, over = parser.parse_args(argv), False
    print(f"{'panel':10} {'case':26} {'worst':>7} {'× 0.4 s':>8} {'budget':>7} {'painting':>9}")
    for kind in EPAPER:
        for name, prepare, make, planes, budget in CASES:
            longer = wire_time(kind, planes, options.spi_mhz) - wire_time(kind, planes, 10)
            budget += max(longer, 0) / PANELS_OWN
            worst, paint = measure(kind, prepare, make, options)
            ratio = worst / PANELS_OWN
            over |= ratio > budget
            figures = f"{worst * 1000:4.0f} ms {ratio:8.2f} {budget:7.2f} {paint * 1000:6.1f} ms"
            print(f"{kind:10} {name:26} {figures}{'  OVER' if ratio > budget else ''}")
    return int(over)


if __name__ == "__main__":
    sys.exit(main())
