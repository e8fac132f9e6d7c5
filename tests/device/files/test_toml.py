import subprocess
import sys
from pathlib import Path

import pytest

from tests.device.files.making import entries, names, read, refusal
from turnlight_device import files
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile

SAMPLE = Path(__file__).parent / "samples" / "encounter-v1.toml"
CLEAN = 'name = "Café"\n\n[[combatant]]\nname = "Zoë"\nhp = 7\nhidden = true\n'


def test_format_1_still_reads():
    table = set_up(files.read_encounter(SAMPLE).encounter)
    ysolde, *guards = table.fight.combatants
    assert (table.scene.name, table.scene.level, table.scene.timer) == ("The toll gate", "full", 45)
    assert table.house.initiative_dice == "2d6"
    assert (ysolde.seat, ysolde.dice, ysolde.sheet.hp, ysolde.sheet.max_hp) == (2, "real", 9, 14)
    assert [(tag.name, tag.lasting) for tag in ysolde.tags] == [("cursed", True)]
    assert [(who.name, who.mob, who.hidden) for who in guards] == [
        ("Guard 1", True, True),
        ("Guard 2", True, True),
    ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" = ", "\xa0=\xa0"),
        CLEAN.replace("combatant", "Combatant").replace("hp", "HP").replace("true", "TRUE"),
    ],
)
def test_however_it_was_saved(content):
    found = read(content, "a.toml")
    assert found.name == "Café"
    assert found.encounter["combatant"] == [{"name": "Zoë", "hp": 7, "hidden": True}]


def test_text_that_looks_like_structure_is_left_alone():
    text = "[[combatant]]\nname = \"True [[Combatant]] # False\"\n[[COMBATANT]]\nname = 'B'"
    assert names(read(text, "a.toml")) == ["True [[Combatant]] # False", "B"]


@pytest.mark.parametrize(
    ("last", "said"),
    [
        ("initative = 3", "line 5: combatant 2 ('B'): unknown field 'initative'; did you mean 'i"),
        ('hp = "lots"', "line 5: combatant 2 ('B'): hp must be a whole number, not 'lots'"),
        ("seat = 9", "line 5: combatant 2 ('B'): seat is '9', over the limit of 8"),
        ("side = pc", "line 5: text needs quotes"),
        ("side = “pc”", "line 5: use straight quotes"),
        ('side = "pc', "line 5: a closing quote is missing"),
        ('name = "C"', "line 5: this is given twice"),
        ("[combatant]", "line 5: each combatant starts with [[combatant]]"),
        ("[[combatant]]\nhp = 1", "line 5: combatant 3: name is missing"),
        ("[house]\ncritical = true", "line 6: unknown field 'critical' in house; did you mean"),
        ("[[combatants]]", "line 5: unknown field 'combatants'; did you mean 'combatant'?"),
    ],
)
def test_a_mistake_is_placed(last, said):
    text = f'[[combatant]]\nname = "A"\n[[combatant]]\nname = "B"\n{last}\n'
    assert refusal(text, "a.toml").startswith(f"a.toml: {said}")


def test_whole_files_that_are_refused():
    assert "newer Turnlight" in refusal("format = 2\n" + CLEAN, "a.toml")
    assert "it is empty" in refusal("# soon\n", "a.toml")
    assert "it is empty" in refusal("".encode("utf-16"), "a.csv")
    assert "written for classic" in refusal('system = "classic"', "a.toml", system="openrpg")
    assert "line 4 is not valid UTF-8" in refusal(CLEAN.encode().replace(b"Zo", b"\xff"), "a.toml")
    assert "not a text file" in refusal(b"\x89PNG\r\n\0\0\0\rIHDR" + b"x" * 99, "a.toml")
    assert "format is unknown" in refusal("Dear all,\n", "letter.rtf")


def test_the_file_gives_a_missing_name_and_the_content_a_missing_suffix():
    assert read("[[combatant]]\nname = 'A'", "C:\\prep\\Old mill.TOML").name == "Old mill"
    assert entries(CLEAN, "fight.txt")[0]["hp"] == 7


def test_paths_that_are_not_files(tmp_path):
    (tmp_path / "bridge.toml").write_text("")
    with pytest.raises(BadFile, match=r"no such file; did you mean 'bridge\.toml'"):
        files.read_encounter(tmp_path / "brige.toml")
    with pytest.raises(BadFile, match="a folder"):
        files.read_encounter(tmp_path)


def test_reading_toml_loads_no_other_format():
    script = (
        "import sys, pathlib; from turnlight_device import files;"
        "files.read_encounter(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, SAMPLE], text=True).split()
    assert "tomllib" in loaded
    assert not {"openpyxl", "yaml", "csv", "pygame", "tqdm"} & set(loaded)


@pytest.mark.parametrize(
    "top", ['name = "Lair"\ngame = "5e"', 'System = "energy"\ncheck_dice = "3d6"']
)
def test_a_house_rule_at_the_top_is_shown_its_place(top):
    said = refusal(f'{top}\n[[combatant]]\nname = "A"\n', "a.toml")
    assert said.startswith("a.toml: line 2: ") and said.endswith("goes under [house]")
