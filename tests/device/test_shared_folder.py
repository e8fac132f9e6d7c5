"""A data folder with several writers, and commands whose disk or output fails."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.device.rig import Rig, demo
from tests.released.pins import HERE, turnlight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.book import Book
from turnlight_device.files.library import Library
from turnlight_device.folders import replacing
from turnlight_device.outputs import Gear
from turnlight_device.run.logbook import FILE as LOG

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's shell and /dev/full")
WRITER = """
import os, sys
from turnlight_device.cards.book import Book
from turnlight_device.cards.codes import Card
from turnlight_device.cli import main
from turnlight_device.files.library import Library
from turnlight_device.folders import data_folder
from turnlight_device.operations.importing import store
print(flush=True), os.read(0, 1)
for name in (f"{sys.argv[1]}{n}" for n in range(6)):
    assert main(["campaign", "member", name, "hp", "5"]) == 0
    store(Library(data_folder()), {"name": "Den", "combatant": [{"name": name}]})
    Book(data_folder()).change({name: Card("monster", name)})
"""


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def shell(line):
    command = f"'{sys.executable}' -m turnlight_device"
    return subprocess.run(
        line.replace("turnlight ", f"{command} "), shell=True, capture_output=True
    )


def test_writers_in_several_processes_lose_nothing(data):
    Campaigns(data).create(Campaign("Salt Road"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, one], **pipes) for one in "ABC"]
    for writer in writers:
        writer.stdout.readline()
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda writer: writer.communicate(b"\n"), writers))
    assert [writer.returncode for writer in writers] == [0, 0, 0]
    stored = Campaigns(data).load().party, Library(data).names(), Book(data).cards()
    assert list(map(len, stored)) == [18, 18, 18]


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "all.zip").write_bytes(b"old")
    with pytest.raises(OSError, match="full"), replacing(path) as file:
        file.write(b"new")
        raise OSError("full")
    assert [(one.name, one.read_bytes()) for one in tmp_path.iterdir()] == [("all.zip", b"old")]


@pytest.mark.parametrize("stop", ["power cut", "quit"])
def test_a_recap_is_read_from_a_disk_that_takes_no_write(tmp_path, data, monkeypatch, stop):
    rig = Rig(tmp_path / "table", demo("classic")).do("hurt Tamsin 3")
    if stop == "quit":
        rig.close()
    shutil.copytree(rig.data, data, ignore=shutil.ignore_patterns("*-shm"))
    before, connect = {path: path.read_bytes() for path in data.iterdir()}, sqlite3.connect

    def without_room(path, **options):
        """As SQLite was seen to fail on a full tmpfs and a read-only one."""
        if path == ":memory:" or "-none" in str(path) or "immutable" in str(path):
            return connect(path, **options)
        error = sqlite3.OperationalError("unable to open database file")
        error.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
        raise error

    monkeypatch.setattr(sqlite3, "connect", without_room)
    assert "Tamsin takes 3" in turnlight("recap")
    assert {path: path.read_bytes() for path in data.iterdir()} == before


@posix
@pytest.mark.parametrize(("to", "why"), [(">&-", b"is closed"), (">/dev/full", b"No space")])
def test_output_that_goes_nowhere_is_told_in_one_line(data, to, why):
    Rig(data, demo("classic")).close()
    ended = shell(f"turnlight recap {to}")
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1) and why in ended.stderr


@posix
@pytest.mark.parametrize("to", ["2>&-", "2>/dev/full"])
def test_the_log_is_kept_without_standard_error(data, to):
    data.mkdir()
    (data / "fights.db").write_bytes(b"garbage" * 999)
    ended = shell(f"echo next | turnlight play --demo classic --json {to}")
    assert (ended.returncode, len(ended.stdout.splitlines())) == (0, 2)
    assert "damaged" in (data / LOG).read_text()


@pytest.mark.parametrize("output", ["light", "sound", "tick", "close"])
def test_a_lamp_that_fails_stops_no_fight(data, caplog, output):
    def fail(*_):
        raise OSError(5, os.strerror(5))

    rig = Rig(data, demo("classic"))
    rig.desk.plug_in(type("Loose", (Gear,), {output: fail})())
    assert rig.do("next", "next").reopened().table["active"] != "Tamsin"
    assert len(caplog.records) == (output != "close")


@posix
def test_a_backup_may_come_down_a_pipe():
    assert (
        b"Added 13 fights"
        in shell(f"cat '{HERE}/backup.zip' | turnlight restore /dev/stdin").stdout
    )
