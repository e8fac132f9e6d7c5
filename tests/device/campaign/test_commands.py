"""A campaign from the command line."""

import json
import shlex

import pytest

from turnlight_device.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        return "".join(capsys.readouterr())

    return run


def test_from_nothing_to_a_second_fight_on_another_machine(run, tmp_path):
    run("campaign new 'Salt Road' --system openrpg")
    run("campaign member Tamsin seat 1 hp 12 initiative 9")
    run("campaign member Bram seat 2")
    run("campaign monster Raider hp 8")
    assert run("campaign absent bram") == "Here: Tamsin\n"
    encounter = (
        'campaign = "salt road"\n[[combatant]]\nname = "Raider"\n[[combatant]]\nname = "Raidr"'
    )
    (tmp_path / "ford.toml").write_text(encounter)
    (tmp_path / "script").write_text("hurt Tamsin 7\nend")
    assert "did you mean 'Raider'" in run("check ford.toml")
    run("play ford.toml --script script")
    assert "review 'ford' first" in run("campaign rest 1d", 2)
    assert "Tamsin: HP 12 → 5" in run("campaign review")
    run("campaign review --accept")
    assert "nothing to review" in run("campaign review --accept")
    assert "Tamsin: HP 5 → 9" in run("campaign rest 2 days")
    run("backup all.zip")
    assert "already there" in run("backup all.zip", 2)
    run("restore all.zip --data pi")
    tamsin = json.loads(run("check ford.toml --json --data pi").splitlines()[0])["combatants"][0]
    assert (tamsin["stats"]["hp"], tamsin["stats"]["max_hp"]) == (9, 12)
    assert "Tamsin takes 7" in run("recap --data pi")


def test_playing_a_file_that_names_no_campaign_takes_nothing_from_it(run, data, tmp_path):
    (tmp_path / "script").write_text("")
    state = json.loads(run(f"play '{data}/encounters/the-ford.toml' --script script --json --gm"))
    assert [(who["name"], who["stats"].get("hp")) for who in state["combatants"]] == [
        ("raider 1", None),
        ("raider 2", None),
    ]


def test_changing_a_member_keeps_the_maximum(run, data):
    run("campaign member tamsin hp 4 seat 6")
    assert "Tamsin (seat 6, real dice) · 4/12" in run("campaign show")


def test_reports_go_to_files_by_their_names(run, rig, tmp_path):
    run("recap --sheet --gm -o sheet.PDF --paper Letter")
    run("recap --party -o party.html")
    assert b"612 792" in (tmp_path / "sheet.PDF").read_bytes()
    assert (tmp_path / "party.html").read_text("utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("recap", "no fight has been played"),
        ("recap --party -o a.docx", "unknown format 'docx'"),
        ("recap --party -o no/a.md", "no folder"),
        ("campaign new 'salt road'", "already a campaign"),
        ("campaign new X --system qrd", "did you mean 'qard'"),
        ("campaign absent Tamzin", "did you mean 'Tamsin'"),
        ("campaign delete ''", "needs a name"),
        ("campaign rest 0m", "from 1 minute"),
        ("restore missing.zip", "No such file"),
        ("backup --data empty", "nothing to back up"),
    ],
)
def test_mistakes(run, data, line, message):
    assert message in run(line, 2)


def test_a_change_keeps_a_monsters_name_as_it_is_spelled(run, data):
    run("campaign monster raider hp 9")
    assert "Raider · 9/9" in run("campaign show")


def test_the_data_folder_may_be_named_before_the_command(run):
    run("campaign --data there new Fens")
    assert "Fens" in run("campaign --data=there") and "Fens" in run("campaign show --data there")


def test_a_backup_to_a_missing_folder_is_refused(run, data, tmp_path):
    assert "there is no folder stick" in run("backup stick/", 2)
    assert not (tmp_path / "stick").exists()
