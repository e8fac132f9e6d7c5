"""Backup and restore."""

import json
import random
import sqlite3
from hashlib import sha256
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.device.backups import backup, restore
from tests.device.campaign.conftest import FORD, SAMPLES
from tests.device.rig import Rig, demo
from turnlight_device.backup.archive import BACKUP_BYTES, MANIFEST, read_backup
from turnlight_device.campaign.reviewing import waiting
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards.book import Book
from turnlight_device.cards.codes import Card
from turnlight_device.cli import main
from turnlight_device.files.library import Library
from turnlight_rules.errors import BadFile, Refused

V1 = (SAMPLES / "backup-v1.zip").read_bytes()
PRONE, STUNNED = Card("condition", "prone"), Card("condition", "stunned")


def files(data):
    return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}


def repacked(changes, format=1, signed=True):
    with ZipFile(BytesIO(V1)) as archive:
        old = {name: archive.read(name) for name in archive.namelist() if name != MANIFEST}
    parts = old | changes
    sums = {name: sha256(part).hexdigest() for name, part in (parts if signed else old).items()}
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": format, "sha256": sums}))
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def claiming(size):
    content = bytearray(V1)
    at = content.rindex(b"PK\x01\x02") + 24  # The last part's size, in the zip's directory.
    content[at : at + 4] = size.to_bytes(4, "little")
    return content


def save_after(script):
    db = sqlite3.connect(":memory:")
    image = ZipFile(BytesIO(V1)).read("fights.db")
    db.deserialize(image[:18] + b"\1\1" + image[20:])  # Without its write-ahead log.
    db.executescript(script)
    return repacked({"fights.db": db.serialize()})


def test_version_1_restores_whole(tmp_path):
    restore(V1, tmp_path)
    assert Campaigns(tmp_path).chosen().name == "Salt Road"
    assert (Library(tmp_path).names(), Book(tmp_path).cards()) == (
        ["The ford"],
        {"04A1B2C3": PRONE},
    )
    rig = Rig(tmp_path)
    assert rig["Tamsin"].sheet.hp == 7 and rig.do("undo")["Tamsin"].sheet.hp == 12


def test_beside_a_running_table_and_without_secrets(rig, data, tmp_path):
    for name in ("web.json", "pods.json", "table.toml", "turnlight.log"):
        (data / name).write_text("private")
    content = backup(data)
    assert ZipFile(BytesIO(content)).namelist() == [
        *(MANIFEST, "encounters/the-ford.toml", "campaigns/salt-road.toml", "fights.db")
    ]
    restore(content, tmp_path / "pi")
    assert Rig(tmp_path / "pi").gm == rig.gm


def test_a_running_table_takes_fights_in_and_plays_on(tmp_path):
    rig = Rig(tmp_path, demo("openrpg"))
    with pytest.raises(Refused, match="already running"):
        restore(V1, tmp_path)
    assert not Campaigns(tmp_path).names()
    restore(V1, tmp_path, rig.saves)
    before = rig.do("hurt 1 1").gm
    rig = rig.reopened()
    assert rig.gm == before
    rig.press("menu").choose("Other fights", "The ford")
    assert rig["Tamsin"].sheet.hp == 7 and rig.do("undo", "redo")["Tamsin"].sheet.hp == 7


def test_what_is_there_stays_and_a_second_restore_adds_nothing(data, campaigns):
    Library(data).save(FORD | {"timer": 30}, replace=True)
    Book(data).change({"04A1B2C3": STUNNED})
    with campaigns.editing() as campaign:
        campaign.member("Tamsin")["hp"] = 2
        campaign.remove_monster("Raider")
    restore(V1, data)
    assert Library(data).names() == ["The ford", "The ford (2)"]
    assert Library(data).load("The ford")["timer"] == 30
    assert Book(data).cards() == {"04A1B2C3": STUNNED}
    ours, theirs = campaigns.chosen(), campaigns.load("Salt Road (restored)")
    assert (ours.member("Tamsin")["hp"], theirs.member("Tamsin")["hp"]) == (2, 12)
    assert [one["name"] for one in ours.monsters] == ["Marsh wight"]
    before = files(data)
    restore(V1, data)
    assert files(data) == before


def test_a_file_that_goes_by_its_file_name_keeps_that_name(data, tmp_path):
    (data / "campaigns" / "Côte d'Or.toml").write_text('[[member]]\nname = "Ann"')
    content = backup(data)
    for place in (data, tmp_path / "pi"):
        restore(content, place)
        assert Campaigns(place).names() == ["Côte d'Or", "Salt Road"]


def test_broken_files_here_are_kept_and_stop_nothing(data):
    broken = dict.fromkeys([data / "cards.json", data / "campaigns" / "salt-road.toml"], b"{oops")
    for path, content in broken.items():
        path.write_bytes(content)
    assert any("Left out the cards" in line for line in restore(V1, data))
    assert Campaigns(data).chosen().name == "Salt Road" and broken.items() <= files(data).items()


def test_a_fight_that_went_on_here_is_not_added_again(tmp_path):
    restore(V1, tmp_path)
    rig = Rig(tmp_path).do("undo", "hurt Tamsin 1")
    assert restore(V1, tmp_path, rig.saves) == ["Everything in the backup is here already"]


def test_a_fight_that_went_on_elsewhere_is_added_and_counts_once(tmp_path):
    rigs = []
    for place in (tmp_path / "pi", tmp_path / "laptop"):
        restore(V1, place)
        rigs.append(Rig(place))
    pi, laptop = rigs
    laptop.do("hurt Tamsin 1", "end")
    pi.do("end").choose("Review", "Accept")
    restore(backup(laptop.data), pi.data, pi.saves)
    assert len(pi.saves.fights) == 2 and not waiting(Campaigns(pi.data), pi.saves)
    pi.game.resume(2)
    (found,) = waiting(Campaigns(pi.data), pi.saves)
    assert str(found.characters[0]) == "Tamsin: HP 7 → 6"


ENDLESS = """DROP TABLE frames; CREATE VIEW frames AS
WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"""
BAD = {
    "not a Turnlight backup": lambda: b"name = 'x'",
    "cut short": lambda: V1[:-40],
    "newer Turnlight; update this one to": lambda: repacked({"new.bin": b""}, format=99),
    "saved by a newer": lambda: save_after("PRAGMA user_version = 99"),
    "changed or damaged": lambda: repacked({"cards.json": b"{}"}, signed=False),
    "'../up.toml', which has no place": lambda: repacked({"../up.toml": b""}),
    "'campaigns/../../up.toml'": lambda: repacked({"campaigns/../../up.toml": b""}),
    "'web.json'": lambda: repacked({"web.json": b"{}"}),
    "unpacked size": lambda: claiming(BACKUP_BYTES),
    "limit of 2 MB": lambda: repacked({"encounters/a.toml": bytes(3 << 20)}),
    "fights is damaged": lambda: save_after(ENDLESS),
    "of fights is damaged": lambda: save_after("UPDATE frames SET parent = 'x'"),
    "save of fights is damaged": lambda: repacked({"fights.db": b""}),
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_refused_with_nothing_touched(data, tmp_path, capsys, message):
    (tmp_path / "bad.zip").write_bytes(BAD[message]())
    before = files(tmp_path)
    assert main(["restore", str(tmp_path / "bad.zip")]) == 2
    assert message in capsys.readouterr().err and files(tmp_path) == before


def test_a_flipped_bit_is_refused_or_harmless(tmp_path):
    def read(content):
        found = read_backup(BytesIO(content), tmp_path)
        return found, (tmp_path / "fights.db").read_bytes()

    rng, whole, refused = random.Random(1), read(V1), 0
    for _ in range(300):
        content = bytearray(V1)
        content[rng.randrange(len(V1))] ^= 1 << rng.randrange(8)
        try:
            assert read(content) == whole
        except BadFile:
            refused += 1
    assert refused > 200


def test_a_fight_that_was_damaged_before_the_backup_spoils_nothing_else(tmp_path):
    done = restore(save_after("UPDATE frames SET packed = x'00'"), tmp_path)
    assert "Added the campaign Salt Road" in done and "does not open" in done[-1]


def test_a_fight_that_was_finished_elsewhere_waits_for_its_review(rig, tmp_path):
    there = tmp_path / "there"
    restore(backup(rig.data), there)
    restore(backup(rig.do("hurt Tamsin 3", "end").data), there)
    (found,) = waiting(Campaigns(there), Rig(there).saves)
    assert str(found.characters[0]) == "Tamsin: HP 12 → 9"
