"""`turnlight check` and `turnlight import`."""

import json
from pathlib import Path

import pytest

from turnlight_device.cli import main
from turnlight_device.files.library import Library


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("Encounter,Name,HP,Hidden,Loot\nGate,Guard,7,x\nCrypt,Ghoul,9")
    return lambda line: (main(line.split()), *capsys.readouterr())


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data")


def test_check_shows_the_gm_everything_and_keeps_notes_out_of_the_json(run):
    status, out, err = run("check a.csv --json --encounter 1")
    shown = json.loads(out)
    [guard] = shown["combatants"]
    assert (status, shown["name"], shown["system"]) == (0, "Gate", "classic")
    assert (guard["name"], guard["side"], guard["tags"]) == ("Guard", "npc", [])
    assert (guard["hidden"], guard["stats"]["hp"], guard["stats"]["max_hp"]) == (True, 7, 7)
    assert "note: ignored columns: 'Loot'" in err


@pytest.mark.parametrize(
    "line",
    [
        "check",
        "check a.csv",
        "check b.csv --json",
        "check a.csv --system x",
        "import a.csv --name X",
    ],
)
def test_a_bad_file_or_usage_is_one_line(run, line):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)


def test_import_stores_all_and_is_safe_to_repeat(run, library):
    status, out, err = run("import a.csv")
    assert (status, library.names(), err.count("ignored columns")) == (0, ["Crypt", "Gate"], 1)
    assert out.startswith("Stored Gate: 1 combatant")
    assert run("import a.csv")[1] == "Already stored: Gate\nAlready stored: Crypt\n"


def test_a_changed_encounter_is_stored_beside_the_old_unless_replacing(run, library):
    run("import a.csv --encounter gate")
    Path("gate.csv").write_text("Name\nDog")
    assert "--replace overwrites" in run("import gate.csv")[1]
    assert library.load("Gate")["combatant"][0]["name"] == "Guard"
    assert library.load("Gate (2)")["combatant"][0]["name"] == "Dog"
    assert run("import gate.csv --replace")[1].startswith("Replaced gate")
    assert library.load("Gate")["combatant"][0]["name"] == "Dog"


def test_namesakes_in_one_import_do_not_replace_each_other(run, library):
    Path("gate.csv").write_text("Name\nDog")
    run("import a.csv gate.csv --replace")
    assert library.names() == ["Crypt", "Gate", "gate (2)"]


def test_a_bad_file_stores_nothing(run, library):
    assert run("import a.csv missing.csv")[0] == 2
    assert library.names() == []


def test_name_and_data(run, tmp_path):
    run("import a.csv --encounter 2 --name Tomb --data elsewhere")
    assert Library(tmp_path / "elsewhere").names() == ["Tomb"]
