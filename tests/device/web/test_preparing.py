"""The library, uploads, quick entry and starting fights, as the page sends them."""

import io
import json

import openpyxl
import pytest

from tests.device.rig import demo, fight
from turnlight_device.files.canonical import canonical
from turnlight_device.web import forms
from turnlight_rules.encounter import set_up
from turnlight_rules.fields import field_names
from turnlight_rules.systems import SYSTEMS, load_system

BRIDGE = fight({"name": "Raider", "count": 3, "hp": 8}, name="The bridge")


@pytest.fixture
def idle(serve):
    return serve(None)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("id", SYSTEMS)
def test_each_field_has_a_form_and_tidying_changes_no_fight(id):
    system = load_system(id)
    described = forms.forms(system)
    assert tuple(field["name"] for field in described["sheet"]) == field_names(system.sheet)
    assert tuple(field["name"] for field in described["house"]) == field_names(system.house)
    tidied = json.loads(json.dumps(canonical(demo(id))))
    assert set_up(tidied).fight == set_up(demo(id)).fight


def test_loose_spellings_reach_the_form_in_one_shape():
    loose = fight({"Name": "Ann", "Max HP": "9", "weapons": "axe, bow"}, system="OpenRPG")
    (entry,) = canonical(loose)["combatant"]
    assert entry == {"name": "Ann", "max_hp": 9, "weapons": [{"name": "axe"}, {"name": "bow"}]}


def test_a_saved_encounter_appears_on_the_console_at_once(idle):
    phone = idle.paired()
    assert phone.post("encounter/save", encounter=BRIDGE).ok
    assert "The bridge" in idle.on(lambda rig: rig.items)
    assert phone.post("encounter/delete", name="the BRIDGE").ok
    assert "The bridge" not in idle.on(lambda rig: rig.items)


def test_saving_never_overwrites_another_encounter(idle):
    phone = idle.paired()
    for name in ("The bridge", "The ford"):
        phone.post("encounter/save", encounter=BRIDGE | {"name": name})
    assert "already has" in phone.post("encounter/save", encounter=BRIDGE).error
    assert "already has" in phone.post("encounter/save", encounter=BRIDGE, was="The ford").error
    assert phone.post("encounter/save", encounter=BRIDGE | {"name": "Weir"}, was="The ford").ok
    assert phone.post("encounter/save", encounter=BRIDGE | {"timer": 9}, was="The bridge").ok
    assert phone.get("library").ok["encounters"] == ["The bridge", "Weir"]
    assert phone.get("encounter?name=The+bridge").ok["timer"] == 9


def test_a_mistake_is_named(idle):
    phone = idle.paired()
    bad = fight({"name": "Raider", "hp": "many"})
    assert (
        "'Raider'): hp must be a whole number" in phone.post("encounter/save", encounter=bad).error
    )
    assert "hpp" in phone.post("entry", system="classic", entry={"name": "A", "hpp": 1}).error
    assert "unknown system" in phone.get("forms/chess").error
    assert "no encounter called" in phone.post("start", fight=0, name="../web").error


def test_quick_entry_serves_an_encounter_and_a_fight(table):
    phone = table.paired()
    entry = phone.post("entry", system="classic", entry="3x Raider hp 8").ok
    assert entry == {"name": "Raider", "count": 3, "hp": 8}
    assert phone.post("arrive", fight=1, line="2x Bat hp 2 hidden").ok
    assert table.stats("Bat 2")["hp"] == 2 and b"Bat" not in phone.get("table").data


def test_an_upload_is_read_first_and_stored_without_loss(idle):
    phone = idle.paired()
    rows = [["Name", "HP", "Mood"], ["Wolf", 11, "cross"]]
    found = phone.send("POST", "upload?name=den.xlsx", workbook(Den=rows, Lair=rows)).ok
    assert [one["encounter"]["name"] for one in found] == ["Den", "Lair"]
    assert "Mood" in " ".join(found[0]["notes"])
    assert phone.get("library").ok["encounters"] == []
    den = found[0]["encounter"]
    told = [
        phone.post("encounter/store", encounter=one).ok["told"]
        for one in (den, den, den | {"timer": 5})
    ]
    assert told == ["Stored Den", "Already stored: Den", "Stored Den (2)"]


def test_an_upload_takes_a_system_and_a_bad_one_is_named(idle):
    phone = idle.paired()
    roster = "name;strength\nGrükuk;7\n".encode("utf-16")
    (found,) = phone.send("POST", "upload?name=party.csv&system=qard", roster).ok
    assert found["encounter"]["combatant"] == [{"name": "Grükuk", "strength": 7}]
    error = phone.send("POST", "upload?name=big.toml", b"#" * 3_000_000).error
    assert error.startswith("big.toml") and "limit of 2 MB" in error


def test_starting_shelves_the_fight_and_resuming_brings_it_back(table):
    phone = table.paired()
    table.do("hurt Tamsin 4")
    phone.post("encounter/save", encounter=BRIDGE)
    assert phone.post("start", fight=1, name="The bridge").ok
    assert phone.post("start", fight=1, name="The bridge").status == 409  # A double tap.
    (fight_row,) = phone.get("library").ok["fights"]
    assert phone.post("start", fight=2, resume=fight_row["id"]).ok
    assert table.stats("Tamsin")["hp"] == 20


def test_an_encounter_that_says_armor_for_armour_opens(table):
    table.rig.desk.library.save(fight({"name": "Guard", "armor": 2}, system="timebar", name="Gate"))
    opened = table.paired().get("encounter?name=Gate").ok
    assert opened["combatant"] == [{"name": "Guard", "armour": 2}]
