"""The bestiary: storing it, finding sheets by name, and playing them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.device.backups import backup, preview, restore
from tests.device.files import beasts
from tests.device.rig import Rig, fight
from tests.released.pins import turnlight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cli import main
from turnlight_device.files import bestiary, quick_entry
from turnlight_device.files.bestiary import Bestiary
from turnlight_device.files.monsters.monster import Monster
from turnlight_device.operations.bestiary import store
from turnlight_device.operations.playing import add_combatant
from turnlight_device.operations.starting import prepare
from turnlight_rules.errors import Refused

SAMPLES = Path(__file__).parent / "files" / "samples"
KIT = {"name": "Kit", "seat": 1, "hp": 300, "ac": 5, "initiative": 30}


def rat(name="Rat", hp=2):
    return Monster(name, "classic", {"hp": hp}, source="rats.csv")


@pytest.fixture
def data(tmp_path):
    (tmp_path / "wyrm.json").write_text(beasts.FILES["database.json"])
    turnlight("import", tmp_path / "wyrm.json", "--data", tmp_path / "data")
    return tmp_path / "data"


@pytest.fixture
def table():
    rigs = []

    def start(*args, **options):
        rigs.append(Rig(*args, **options))
        return rigs[-1]

    yield start
    for rig in rigs:
        rig.close()


def sheets(data, *entries, **heading):
    return prepare(data, fight(*entries, **heading)).encounter["combatant"]


def test_import_is_safe_to_repeat_and_replaces_only_when_told(data, tmp_path):
    path = tmp_path / "wyrm.json"
    assert turnlight("import", path, "--data", data) == "Already stored: 1 monster\n"
    path.write_text(json.dumps([beasts.database(hp=99), beasts.database("Fen Wyrm")]))
    assert turnlight("import", path, "--data", data).splitlines() == [
        "Stored 1 monster in the bestiary",
        "Kept the bestiary's own for 1 monster of the same name: 'Tar Wyrm' (--replace overwrites)",
    ]
    assert Bestiary(data).get("tar  wyrm").sheet["hp"] == 168
    turnlight("import", path, "--data", data, "--replace")
    assert Bestiary(data).get("Tar Wyrm").sheet["hp"] == 99


def test_a_vault_is_imported_by_its_folder(tmp_path, capsys):
    vault = tmp_path / "vault"
    notes = {"a/wyrm.md": beasts.FILES["front.md"], "diary.md": "No statblock today."}
    notes |= {".trash/old.md": "```statblock\nhp: 1\n```", "bad.md": "```statblock\nhp: [\n```"}
    for name, text in notes.items():
        (vault / name).parent.mkdir(parents=True, exist_ok=True)
        (vault / name).write_text(text)
    assert main(["import", str(vault), "--data", str(tmp_path)]) == 0
    [note] = capsys.readouterr().err.splitlines()
    assert "bad.md" in note and "not valid YAML" in note
    assert Bestiary(tmp_path).search() == [("Tar Wyrm", "CR 11, Huge dragon", "vault")]


def test_searching_listing_and_deleting(data):
    store(data, [rat("Wyrmling's Rät"), rat("Wyrm"), rat("Dragon 11")])

    def found(words):
        return [one.name for one in Bestiary(data).search(words)]

    assert found("wyrm") == ["Wyrm", "Wyrmling's Rät", "Tar Wyrm"]
    assert (found("rat wyrmlings"), found("dragon")) == (
        ["Wyrmling's Rät"],
        ["Dragon 11", "Tar Wyrm"],
    )
    assert (found("cr 11"), found("cr 1"), found("'; --%")) == (["Tar Wyrm"], [], found(""))
    assert "HP: 168 (16d12+64)" in turnlight("bestiary", "tar", "--data", data)
    assert turnlight("bestiary", "--delete", "RATS.csv", "--data", data) == "Deleted 3 monsters\n"
    assert turnlight("bestiary", "--data", data) == "Tar Wyrm  CR 11, Huge dragon  wyrm.json\n"


def test_past_the_limit_nothing_is_stored(data):
    with pytest.raises(Refused, match="5001 monsters would be over the bestiary's limit of 5000"):
        store(data, [rat(f"Rat {n}") for n in range(5000)])
    assert bestiary.sizes(data) == {"classic": 1}


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ("tar wyrm", 168),
        ("Tar Wyrm hp 50", 50),
        ("Tar Wyrm max_hp 200", 200),
        ("2x Tar Wyrms", 168),
        ("Tar Wyrm 2", 168),
        ("Pitch stat_block 'Tar Wyrm'", 168),
        ("Tar Wyrm owner Kit", 168),
        ("Tar Wyrm pc", None),
        ("Tar Wyrm seat 2", None),
        ("Tar Wyrm event", None),
        ("Tar", None),
    ],
)
def test_who_gets_the_sheet(data, table, line, hp):
    rig = table(data, fight(KIT))
    entry = {"name": "Tar Wyrm", "owner": "Kit"} if "owner" in line else quick_entry(line)
    add_combatant(rig.game, entry)
    for sheet in (
        rig.game.now.fight.combatants[-1].sheet,
        table(data / "b", prepare(data, fight(KIT, entry)).encounter)
        .game.now.fight.combatants[-1]
        .sheet,
    ):
        assert (sheet.hp, sheet.max_hp, sheet.ac) == (hp, hp, hp and 18)


def test_a_gms_own_attack_stands_instead_of_the_monsters(data):
    [entry] = sheets(data, {"name": "Tar Wyrm", "Damage": "1d4"})
    assert (entry["attack_bonus"], entry["damage"], "attacks" in entry) == (9, "1d4", False)


def test_a_campaigns_own_win_and_other_systems_get_nothing(data, table):
    store(data, [rat("Kit"), rat(), rat("Werehog, Hog Form", 3)])
    own = [{"name": "Tar Wyrm", "hp": 7}]
    Campaigns(data).create(Campaign("Road", party=[{"name": "Kit"}], monsters=own))
    ready = prepare(data, fight({"name": "Tar Wyrm"}, {"name": "Rat"}, {"name": "Werehog"}))
    assert [(one.get("hp"), one.get("ac")) for one in ready.encounter["combatant"]] == [
        *((None, None), (7, None), (2, None), (3, None)),
    ]
    assert ready.doubts == []
    rig = table(data, ready.encounter).do("add 'Tar Wyrm'")
    assert (rig["Tar Wyrm 2"].sheet.hp, rig["Tar Wyrm 2"].sheet.ac) == (7, None)
    assert sheets(data, {"name": "Rat"}, system="openrpg") == [{"name": "Rat"}]


def test_a_misspelt_name_is_noted(data):
    assert prepare(data, fight({"name": "Tar Worm"}, {"name": "Bob"})).doubts == [
        "the bestiary has no 'Tar Worm'; did you mean 'Tar Wyrm'?"
    ]


def test_a_boss_plays_from_the_buttons_with_nothing_on_paper(data, table):
    rig = table(
        data, fight(KIT, level="full", house={"game": "5e", "criticals": False}), pace="brisk"
    )
    rig.press("menu").choose("Add", "Bestiary", "Show", "Tar Wyrm", "OK").press("done")
    wyrm = lambda: {one.name: one.left for one in rig["Tar Wyrm"].sheet.counters}  # noqa: E731
    assert rig.screen.buttons[0] == "Fangs → Kit, talon ×2, end"
    rig.choose("Dread Hiss")
    assert rig.screen.news == "Tar Wyrm uses Dread Hiss: DC 15 Wis or frightened"
    assert rig.press("a").screen.news.count("Tar Wyrm hits Kit") == 3
    before = rig["Kit"].sheet.hp
    rig.press("knob").choose("Use…", "Show", "Stubborn")
    rig.press("knob").choose("Thrash", "Kit", "Go", "Kit", "Go")
    assert rig["Kit"].sheet.hp == before
    assert wyrm() == {"Legendary actions": 1, "Stubborn": 1, "Tar Breath": 1}
    rig.press("done").choose("Tar Breath", "Kit", "Go", "Nobody")
    assert 10 <= before - rig["Kit"].sheet.hp <= 80
    assert wyrm() == {"Legendary actions": 3, "Stubborn": 1, "Tar Breath": 0}
    rig.do("hurt 'Tar Wyrm' 20 acid", "hurt 'Tar Wyrm' 20 cold", "hurt 'Tar Wyrm' 4 piercing")
    assert rig["Tar Wyrm"].sheet.hp == 168 - 0 - 10 - 4


def test_any_of_5000_is_three_choices_away(tmp_path, table):
    names = [one["name"] for one in json.loads(beasts.crowd(5000))]
    store(tmp_path, [rat(name) for name in names])
    rig = table(tmp_path, fight(KIT), pace="brisk")
    for name in names[::499]:
        rig.press("menu").choose("Add", "Bestiary", "Show", name[0])
        first = rig.items[max(n for n, one in enumerate(rig.items) if one.lower() <= name.lower())]
        assert len(rig.items) <= 32
        rig.choose(first)
        assert len(rig.items) <= 32
        assert rig.choose(name, "OK")[name].sheet.hp == 2


def test_a_hidden_arrival_leaves_no_sign_and_a_summons_gets_its_sheet(data, table):
    rig = table(data, fight(KIT), pace="brisk")
    rig.press("menu").choose("Add", "Bestiary", "Show", "Tar Wyrm", "Hidden")
    assert "Wyrm" not in rig.text and rig["Tar Wyrm"].hidden
    assert rig.press("menu").choose("Add").items[:3] == ["Foe", "Bestiary", "Ally"]
    rig.choose("Summons", "Kit", "No end", "Tar Wyrm")
    assert (rig["Tar Wyrm 2"].pc, rig["Tar Wyrm 2"].sheet.hp) == (True, 168)


def test_a_stat_block_is_read_in_a_peek(data, table):
    rig = table(data, fight(KIT), pace="brisk").do("add Pitch 'stat_block=Tar Wyrm'")
    rig.press("menu").choose("Secrets…", "Stat block", "Show")
    assert "LOOK AWAY" in rig.text and "AC: 18 (natural armor)" in rig.text
    assert "LOOK AWAY" not in rig.press("done").text


def test_with_no_bestiary_the_menu_is_as_it_was(tmp_path, table):
    assert table(tmp_path, fight(KIT)).press("menu").choose("Add").items == [
        "Foe",
        "Ally",
        "Player",
    ]
    assert not (tmp_path / bestiary.FILE).exists()


@pytest.mark.parametrize("harm", ["damaged", "newer"])
def test_one_that_will_not_open_stops_no_fight_and_is_left_alone(data, table, harm):
    path = data / bestiary.FILE
    if harm == "newer":
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 2")
    else:
        path.write_bytes(b"rubbish" * 999)
    before = path.read_bytes()
    ready = prepare(data, fight(KIT, {"name": "Tar Wyrm"}))
    assert "bestiary won't open" in ready.warning and harm in ready.doubts[0]
    assert table(data, ready.encounter).do("add Rat")["Rat"].sheet.hp is None
    with pytest.raises(Refused, match=harm):
        store(data, [rat()])
    assert path.read_bytes() == before


def test_a_backup_carries_it_and_loses_neither_side(data, tmp_path):
    there, content = tmp_path / "there", backup(data)
    assert restore(content, there) == ["Added 1 monster"]
    assert bestiary.everything(there) == bestiary.everything(data)
    assert preview(content, there) == []
    store(there, [rat("Tar Wyrm"), rat()], overwrite=True)
    restore(content, there)
    assert Bestiary(there).get("Tar Wyrm").sheet["hp"] == 2
    restore(content, there, take=True)
    assert [one.sheet["hp"] for one in bestiary.everything(there)] == [2, 168]
    [kept] = (there / "replaced").glob("*-replaced.zip")
    restore(kept.read_bytes(), there, take=True)
    assert Bestiary(there).get("Tar Wyrm").sheet["hp"] == 2


def test_format_1_opens(tmp_path):
    shutil.copy(SAMPLES / "bestiary-v1.db", tmp_path / bestiary.FILE)
    part = bestiary.from_part((SAMPLES / "bestiary-v1.json").read_bytes())
    assert bestiary.everything(tmp_path) == part
    assert sheets(tmp_path, {"name": "Tar Wyrm"})[0].items() >= beasts.SHEET.items()
    assert Bestiary(tmp_path).search("huge")[0].name == "Tar Wyrm"
