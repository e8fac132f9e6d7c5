"""A year's fights and encounters on the console and the command line."""

import threading

import pytest

from tests.device.rig import Rig, demo, fight
from tests.released.pins import play, turnlight
from turnlight_device.cli import main
from turnlight_device.files import library


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "data" / "encounters").mkdir(parents=True)
    for n in range(100):
        (folder / f"{n}.toml").write_text(f'name = "Room {n:03}"\n[[combatant]]\nname = "Imp"')
    (folder / "typo.toml").write_text("{oops")
    return folder.parent


@pytest.fixture
def opened(monkeypatch):
    """The thread on which each encounter's file is parsed."""
    threads, read = [], library.read_upload

    def watched(*args):
        threads.append(threading.current_thread())
        return read(*args)

    monkeypatch.setattr(library, "read_upload", watched)
    return threads


def test_the_start_menu_opens_no_file_and_keeps_the_demos_in_reach(data, opened):
    rig = Rig(data, pace="brisk")
    assert rig.items[:3] == ["Quick fight", "Prepared", "Demo: classic"] and not opened
    assert "Reading 101 new files" in rig.choose("Prepared").text
    for thread in threading.enumerate():
        if thread.name == "library":
            thread.join()
    assert len(opened) == 101 and threading.current_thread() not in opened
    assert rig.choose("Go on").items[-2:] == ["From Room 096", "Files that won't open"]
    assert rig.choose("From Room 048", "Room 059").table["name"] == "Room 059"


def test_a_later_run_opens_only_what_has_changed(data, tmp_path, opened):
    library.Library(data).names()
    (data / "encounters" / "7.toml").write_text('name = "Attic"')
    opened.clear()
    assert library.Library(data.rename(tmp_path / "later")).names()[0] == "Attic"
    assert len(opened) == 2  # And the broken one, which an upgrade might read.


def test_a_script_finds_each_entry_where_it_was(data):
    assert play(data, [], ["turn 60", "press gm a"])[-1]["name"] == "Room 059"


def test_fights_show_their_date_round_and_campaign_and_are_deleted_on_purpose(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("turnlight_device.game.time.time", lambda: 1_718_452_800)  # Noon, UTC.
    rig = Rig(tmp_path / "data", pace="brisk")
    for n in range(7):
        rig.game.start(fight({"name": "A", "initiative": 1}, name=f"F{n}", campaign="Fens"))
        rig.do("next", "next")
    rig.press("menu").choose("Fights…", "Other fights")
    assert rig.items[1:5] == ["F5", "F4", "F3", "More paused fights"]
    assert rig.screen.body.items[1].detail == "paused, round 3 · 2024-06-15 · Fens"
    rig.choose("Delete a fight", "F4").press("a", "knob")
    assert len(rig.saves.fights) == 7
    assert rig.choose("Delete").items[1:5] == ["F5", "F3", "F2", "More paused fights"]
    assert turnlight("fights", "f5") == "   6  F5 (classic, paused)  2024-06-15 · round 3 · Fens\n"


def test_the_command_deletes_all_that_it_is_given_or_none(tmp_path, capsys):
    rig = Rig(tmp_path / "data", demo("classic"))
    rig.game.start(demo("qard"))
    assert main(["fights", "--delete", "1"]) == 2 and "stop it" in capsys.readouterr().err
    rig.close()
    assert main(["fights", "--delete", "1", "2"]) == 2 and "on the table" in capsys.readouterr().err
    assert turnlight("fights", "--delete", 1) == "Deleted The mill cellar\n"


def test_deleting_a_fight_says_so_if_its_wounds_go_with_it(tmp_path):
    rig = Rig(tmp_path, demo("classic")).do("end").choose("Keep party")
    rig.do("undo", "hurt 1 3", "end").game.start(demo("qard"))
    rig.close()
    assert "never carried over" in turnlight("fights", "--delete", 1, "--data", tmp_path)
