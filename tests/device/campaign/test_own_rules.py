"""A campaign's pace and conditions, and what a player has chosen, last from fight to fight."""

from tests.device.rig import Rig, fight
from turnlight_device.campaign.campaign_file import parse
from turnlight_device.campaign.merging import Merge
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.store import Campaigns
from turnlight_device.cards import sets

FILE = b"""
name = "Fens"
pace = "brisk"

[[condition]]
name = "Hexed"
hurts = "2"

[[member]]
name = "Ada"
seat = 1
hp = 10
initiative = 9
notes = "is a spy"
"""


def table(tmp_path):
    Campaigns(tmp_path).create(parse(FILE, ""))
    rig = Rig(tmp_path)
    rig.game.start(
        muster(Campaigns(tmp_path), fight({"name": "Orc", "initiative": 20}, campaign="Fens"))
    )
    rig.loop.catch_up()
    return rig.do("wait 1")


def test_its_condition_is_under_tag_acts_and_has_a_card(tmp_path):
    rig = table(tmp_path).press("tag").choose("Hexed").press("done")
    assert (rig.game.brisk, rig["Ada"].sheet.hp) == (True, 8)
    campaign = Campaigns(tmp_path).load("Fens").table()
    assert "Hexed" in [face.title for face in sets.conditions(campaign.system, campaign.fight)]


def test_a_review_keeps_standing_orders_and_minor_dice(tmp_path):
    rig = table(tmp_path).do("set Ada orders standing", "set Ada minor_dice real", "end")
    rig.choose("Review", "Accept")
    [ada] = Campaigns(tmp_path).load("Fens").party
    assert (ada["orders"], ada["minor_dice"]) == ("standing", "real")


def test_the_gms_notes_are_not_the_tables(tmp_path):
    rig = table(tmp_path)
    assert "is a spy" in str(rig.gm) and "is a spy" not in str(rig.table)


def test_a_restore_brings_the_conditions_of_both_sides_together():
    base = parse(FILE, "")
    ours = parse(FILE + b'[[condition]]\nname = "Soaked"', "")
    theirs = parse(FILE.replace(b'"2"', b'"3"').replace(b'pace = "brisk"', b""), "")
    merged = Merge(base, ours, theirs, lambda one: one.age == "newer").result
    assert [(one.name, one.hurts) for one in merged.condition] == [("Hexed", "3"), ("Soaked", "")]
    assert merged.pace is None
