"""`make vm`. These files are named check_*.py, so that `make test` passes them over."""

from contextlib import ExitStack

import pytest

from tests.vm import disks
from tests.vm.qemu import FOLDER
from tests.vm.table import Table


@pytest.fixture
def boot(request):
    """Switches a machine on. Each check has a disk of its own, which lasts through its boots."""
    disk, guests = [], []

    def boot(base=disks.installed, **options):
        if not disk:
            disk.append(disks.overlay(base(), request.node.name))
        guests.append(running.enter_context(Table(disk[0], **options)))
        return guests[-1]

    with ExitStack() as running:
        yield boot
        if guests and guests[-1].process.poll() is None:
            guests[-1].shell(
                "journalctl --boot --no-pager --priority=warning; journalctl -u turnlight"
            )
    for path in disk:
        path.unlink()


@pytest.fixture
def note(request):
    """Keeps a measured figure in build/vm/figures.txt."""

    def note(text):
        with (FOLDER / "figures.txt").open("a") as figures:
            print(f"{request.node.name}: {text}", file=figures)

    return note
