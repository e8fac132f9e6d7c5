"""The bestiary on the GM's page, in real Chromium."""

import json

import pytest

from tests.device.files import beasts
from tests.device.rig import fight
from tests.released.pins import turnlight
from turnlight_device.files.bestiary import Bestiary
from turnlight_device.files.library import Library

KIT = {"name": "Kit", "seat": 1, "hp": 5, "ac": 5, "initiative": 30}
TRICK = "<img src=x onerror=alert(1)>"


@pytest.fixture
def path(tmp_path):
    tricky = beasts.database(TRICK) | {"languages": TRICK}
    (tmp_path / "wyrms.json").write_text(json.dumps([beasts.database(), tricky]))
    return tmp_path / "wyrms.json"


def test_uploading_searching_and_deleting(page, serve, path):
    table = serve(None)
    page.enter(table).upload("Upload a file", path).sees("2 monsters for the bestiary")
    assert Bestiary(table.data).is_empty()
    page.tap("Store").sees("Stored 2 monsters").closed()
    page.type("[aria-label='Search the bestiary']", "img").tap(TRICK).sees(f"Languages: {TRICK}")
    page.tap("Delete").sees("Fights that have begun").tap("Delete").closed()
    assert [one.name for one in Bestiary(table.data).search()] == ["Tar Wyrm"]


def test_adding_by_a_few_letters_shows_its_stat_block_on_its_turn(page, serve, path, tmp_path):
    turnlight("import", path, "--data", tmp_path / "data")
    table = serve(fight(KIT))
    page.enter(table).tap("+ Add").type("dialog .line input", "2x tar hp 50 init 3")
    page.tap("Tar Wyrm ×2").closed()
    assert (table.stats("Tar Wyrm 2")["hp"], table.stats("Tar Wyrm 2")["ac"]) == (50, 18)
    assert beasts.STUBBORN not in page.text
    page.answer("Done").sees(beasts.STUBBORN)
    assert table.stranger().get("bestiary/of/2").status in (401, 403)


def test_the_editor_keeps_just_the_name_and_shows_the_odds(page, serve, path, tmp_path):
    turnlight("import", path, "--data", tmp_path / "data")
    Library(tmp_path / "data").save(fight(KIT, name="Pit"))
    table = serve(None)
    page.enter(table).tap("Pit").sees("With both a party and foes")
    page.type(".line input", "tar w").tap("Tar Wyrm").sees("Bestiary's · HP 168")
    page.sees("The party wins 0%").sees("Falls: Kit 100%").sees("Tar Wyrm is stronger than this")
    page.tap("Save").sees("Saved Pit")
    assert Library(table.data).load("Pit")["combatant"][1] == {"name": "Tar Wyrm"}
