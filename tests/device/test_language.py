"""`turnlight play --script`, as a program would use it."""

import io
import json
import subprocess
import sys

import pygame
import pytest

from turnlight_device.cli import main
from turnlight_device.table.language import split

ENCOUNTER = """
name = "The bridge"
[[combatant]]
name = "D'Arcy"
side = "pc"
seat = 1
initiative = 14
hp = 12
[[combatant]]
name = "Raider"
count = 2
initiative = 9
hp = 8
[[combatant]]
name = "Lurker"
hidden = true
initiative = 1
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "bridge.toml"
    path.write_text(ENCOUNTER, encoding="utf-8")
    return str(path)


@pytest.fixture
def play(monkeypatch, capsys):
    def play(script, *args):
        monkeypatch.setattr(sys, "stdin", io.StringIO(script))
        status = main(["play", *args, "--script", "-", "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return play


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hurt 'Raider 1' 3 # it's a hit", ["hurt", "Raider 1", "3"]),
        ("hurt D'Arcy 3", ["hurt", "D'Arcy", "3"]),
        ('add "D\'Arcy #2" hp=3', ["add", "D'Arcy #2", "hp=3"]),
        ("add Unit#7 name=''", ["add", "Unit#7", "name="]),
        ("move D'Arc after O'Brien # it's", ["move", "D'Arc", "after", "O'Brien"]),
        ("""move "D'Arc 1" after O'Brien""", ["move", "D'Arc 1", "after", "O'Brien"]),
        ("""hide 'D'"'"'Arc'""", ["hide", "D'Arc"]),
        ("  # nothing", []),
        ("tag Bo ''", ["tag", "Bo", ""]),
    ],
)
def test_lines_split_as_in_a_shell(line, words):
    assert split(line) == words


def test_one_line_at_the_start_and_one_for_each_command(play, file):
    status, lines = play("# hello\n\nnext\nwait 2\npress seat4 done\nhurt D'Arcy 5\n", file)
    assert status == 0
    assert [line["active"] for line in lines] == ["D'Arcy", *["Raider 1"] * 4]
    assert all(line["ok"] and line["saved"] and line["error"] is None for line in lines)
    darcy, raider, _ = lines[-1]["combatants"]
    assert (darcy["stats"]["hp"], raider["stats"], raider["health"]) == (7, {}, "fresh")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nxet", "did you mean 'next'"),
        ("hurt Raidr 3", "nobody is called 'Raidr'"),
        ("hurt Lurkr 3", "nobody is called 'Lurkr'"),
        ("untag Lurker prone", "someone has no tag"),
        ("hurt 'Raider 1 3", "quote"),
        ("press seat9 a", "usage: press"),
        ("press seat1 hurt", "on the console"),
        ("turn left", "not a whole number"),
        ("wait -1", "usage: wait"),
        ("wait nan", "usage: wait"),
        ("undo", "nothing to undo"),
        ("undo 2", "usage: undo"),
        ("redo", "nothing to redo"),
        ("x" * 30_000, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refused_command_changes_nothing_and_the_script_goes_on(play, file, line, cause):
    status, (start, refused, after) = play(f"{line}\nnext\n", file)
    assert status == 1 and cause in refused["error"] and "Lurker" not in refused["error"]
    assert refused == start | {"ok": False, "error": refused["error"]}
    assert after["ok"] and after["active"] == "Raider 1"


def test_waits_add_up_and_replace_the_gap(play, file):
    script = "press gm done\nwait 0.1\nwait 0.1\npress gm done\nwait 0.05\nwait 0.1\npress gm done"
    assert [line["active"] for line in play(script, file)[1]][4:] == [*["Raider 1"] * 3, "Raider 2"]


def test_the_gms_view_has_the_secrets(play, file):
    (line,) = play("", file, "--gm")[1]
    assert line["order"][-1] == "Lurker" and line["combatants"][1]["stats"]["hp"] == 8


def test_play_alone_resumes_with_undo_and_redo(play, file):
    def fights(*args):
        return [state | {"screen": None} for state in play(*args)[1]]

    before = fights("next\nnext\nundo\n", file)
    assert fights("redo\nundo\nundo\n") == [before[1], before[2], before[1], before[0]]


def test_a_new_input_ends_redo(play, file):
    assert not play("next\nundo\nhurt D'Arcy 1\nredo", file)[1][-1]["ok"]


def test_a_seed_fixes_the_dice(play):
    def rolled(seed):
        return play("level full\n" + "act attack 'Rat king'\n" * 6, "--demo", "classic", *seed)[1]

    assert rolled(["--seed", "5"]) == rolled(["--seed", "5"]) != rolled(["--seed", "6"])


def test_with_no_fight_the_start_menu_is_the_prompt(play):
    status, lines = play("next\nanswer 'Demo: classic'\n")
    assert (status, lines[0]["order"], lines[2]["active"]) == (1, [], "Tamsin")
    assert "Demo: classic" in lines[0]["prompt"]["options"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_as_windows_saves_it(file, tmp_path, capsys, encoding):
    script = tmp_path / "script.txt"
    script.write_bytes("NEXT\r\nAdd Ælin initiative=0\r\n".encode(encoding))
    assert main(["play", file, "--script", str(script), "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["order"][-1] == "Ælin"


@pytest.mark.parametrize(
    "args",
    [
        ["missing.toml"],
        ["--script", "missing.txt"],
        ["--seed", "x"],
        ["--shot", "no/where.png"],
        ["--demo", "qard", "--table", "missing.toml"],
    ],
)
def test_bad_usage_is_one_line_and_shelves_nothing(play, file, capsys, args):
    before = play("next", file)[1][-1]
    assert main(["play", *args]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert play("")[1] == [before]


def test_a_shot_is_the_one_bit_screen(play, file, tmp_path):
    play("next", file, "--shot", str(tmp_path / "shot.png"))
    picture = pygame.image.load(tmp_path / "shot.png")
    assert picture.get_size() == (800, 480)
    assert set(pygame.image.tostring(picture, "RGB")) == {0, 255}


def test_with_no_screen_it_says_so_and_runs_in_the_terminal(file):
    run = subprocess.run(
        [sys.executable, "-m", "turnlight_device", "play", file],
        input="done\ndone\nundo\nundo\ndone\nhurt\n+3\nknob\nnonsense\nhelp\n",
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert (run.returncode, run.stderr) == (0, "")
    for text in ("no screen", "D'Arcy takes 3", "unknown command 'nonsense'", "untag NAME TAG"):
        assert text in run.stdout
