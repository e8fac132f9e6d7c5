"""E-paper's reset pulse on the real clock, beside a busy thread. Run it as a module."""

import threading
import time
from statistics import median

from tests.display.panels.rig import wired
from turnlight_display.panels.link import Link
from turnlight_display.panels.spec import PanelSpec

RESETS = 500


def keep_busy(done):
    while not done.is_set():
        sum(range(1000))


def main():
    spec, done, edges, kept, given = PanelSpec("epd7in5v2"), threading.Event(), [], [], 0
    threading.Thread(target=keep_busy, args=[done], daemon=True).start()
    with wired(spec) as (chip, factory):
        link = Link(spec, factory, time)
        chip.pins["reset"].watch = lambda _: edges.append(time.perf_counter())
        for _ in range(RESETS):
            edges.clear()
            link.reset(recovery=0)
            kept.append((edges[-1] - edges[-2]) * 1000)
            given += len(edges) // 2
        link.close()
    done.set()
    print(f"median {median(kept):.2f} ms, longest {max(kept):.2f} ms", end=", ")
    print(f"{given - RESETS} pulses repeated in {RESETS} resets")


if __name__ == "__main__":
    main()
