"""What commit 2375de4 did, recorded from that commit. Later releases may add to it, and reword it.

An expected value changes only for a corrected wrong result, with the reason in the commit.
`python -m tests.released.repin FILE` rewrites a script's results.
"""

import inspect
import json
import shutil
from contextlib import closing
from importlib import import_module

import pytest

from tests.device.rig import Rig, demo
from tests.released import pins
from tests.released.pins import HERE, turnlight
from turnlight_device.files import web_settings
from turnlight_device.pi.table_file import read_table
from turnlight_device.usb.seating import Seating

NAMES = json.loads((HERE / "names.json").read_text("utf-8"))
LISTS = json.loads((HERE / "lists.json").read_text("utf-8"))


def scripts(folder):
    found = sorted((HERE / folder).glob("*.jsonl"))
    return pytest.mark.parametrize("path", found, ids=lambda path: path.stem)


def check(path, data):
    args, lines, expected = pins.read(path)
    played = pins.play(data, args, lines)
    for number, (line, old, new) in enumerate(zip([args, *lines], expected, played, strict=True)):
        assert {key: new.get(key, pins.GONE) for key in old} == old, f"line {number + 1}: {line}"


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(HERE / "data", tmp_path / "stored")


@scripts("scripts")
def test_a_script_gives_the_released_results(path, tmp_path):
    check(path, tmp_path / "data")


@pytest.mark.parametrize("way", LISTS)
def test_a_script_that_counts_along_a_list_finds_the_same_entry(way, tmp_path):
    system, button, *steps = way.split(" > ")
    with closing(Rig(tmp_path, demo(system)).press(button)) as rig:
        for step in steps:
            rig.choose(rig.items[0] if step == "(first)" else step)
        assert rig.items[: len(LISTS[way])] == LISTS[way]


@scripts("resumed")
def test_a_fight_stored_in_mid_action_plays_on(path, data):
    pins.put_on_the_table(data, int(path.stem.partition("-")[0]))
    check(path, data)


@pytest.mark.parametrize("restored", [False, True], ids=["folder", "backup"])
def test_all_that_was_stored_opens(data, tmp_path, restored):
    if restored:
        turnlight("restore", HERE / "backup.zip", "--data", data := tmp_path / "restored")

    def printed(*args):
        return turnlight(*args, "--data", data)

    assert printed("recap", "--list").count("paused") == 12
    assert json.loads(printed("cards", "export"))["cards"]["04000003"] == "TL1:monster:Tin%20guard"
    ford = json.loads(printed("check", data / "encounters" / "the-ford.toml", "--json"))
    assert [(who["name"], who["stats"]["hp"]) for who in ford["combatants"]] == [
        ("Tamsin", 10),
        ("Raider 1", 8),
        ("Raider 2", 8),
    ]
    assert "Tamsin: HP 10 → 3" in printed("campaign", "review", "--accept")
    assert "3/12" in printed("campaign", "show")


def test_the_machines_own_settings_open(data):
    assert web_settings.load(data).browsers[0].name == "Safari on iPhone"
    assert read_table(data / "table.toml").pods
    assert Seating(data, print).seats["E6614103E7000001"] == 3


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_the_manual_still_takes_its_arguments(name):
    module, _, path = name.partition(":")
    thing = import_module(module)
    for step in path.split("."):
        thing = getattr(thing, step)
    if (released := NAMES[name]) is not None:
        now = list(inspect.signature(thing).parameters.values())
        in_order = [one.name for one in now if one.kind != one.KEYWORD_ONLY]
        assert in_order[: len(released["positional"])] == released["positional"]
        assert {one.name for one in now} >= set(released["keyword"])
        assert {one.name for one in now if one.default is one.empty} <= set(released["required"])
