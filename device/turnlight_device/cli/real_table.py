"""Runs the loop on the hardware that a table file names, where `doctor` can see how it fares."""

from collections.abc import Iterator
from pathlib import Path

from turnlight_device.outputs import Fault
from turnlight_device.pi.assemble import assemble
from turnlight_device.pi.build import Build
from turnlight_device.pi.status import StatusWriter, noting_why_it_stops
from turnlight_device.table.loop import Loop


def run_real_table(loop: Loop, build: Build, data: Path) -> None:
    def faults() -> Iterator[Fault]:
        if fault := loop.game.saves.fault:
            yield Fault("data", f"not saving: {fault}", "free some space, or replace the SD card")
        for piece in loop.desk.gear:
            yield from piece.faults()

    with noting_why_it_stops():
        gear, panel = assemble(build, data, loop.post, loop.clock)
        loop.connect([*gear, StatusWriter(build, panel, faults, loop.post)], panel)
        loop.run()
