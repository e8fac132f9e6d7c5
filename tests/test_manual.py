"""The manual's examples run as shown, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from turnlight_device.cli import COMMANDS, main
from turnlight_device.table import language

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/*.md")]


@pytest.mark.parametrize("page", ["files", "commands"])
def test_each_command_prints_what_is_shown(page, tmp_path, monkeypatch, capsys):
    """A block with a file's name is saved under it. In the output, ... stands for anything."""
    monkeypatch.chdir(tmp_path)
    manual, commands = (ROOT / "docs" / f"{page}.md").read_text("utf-8"), 0
    for _, kind, name, body in re.findall(r"(?ms)^(```+)(\w+) ?(\S*)\n(.*?)^\1$", manual):
        if kind != "console":
            Path(name).write_text(body, "utf-8")
        for line, shown in re.findall(r"(?m)^\$ turnlight (.*)\n((?:[^$].*\n)*)", body):
            main(shlex.split(line))
            printed = "".join(capsys.readouterr()).replace("\\", "/")
            assert re.fullmatch(".*".join(map(re.escape, shown.split("..."))), printed, re.S), line
            commands += 1
    assert commands == manual.count("$ turnlight") > 0


def test_every_command_is_listed():
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    listed = set(re.findall(r"`(?:turnlight )?(\w+)", manual))
    assert {*COMMANDS, *language.USAGE} - listed == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
