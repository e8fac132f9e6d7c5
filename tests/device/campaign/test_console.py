"""A campaign from the console's buttons alone."""

import random

import pytest

from tests.device.rig import Rig, demo, fight
from tests.rules.playing import npc, pc
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library


def names(rig):
    return [who["name"] for who in rig.gm["combatants"]]


def test_a_prepared_fight_gets_the_present_party_and_the_monsters_sheets(data):
    rig = Rig(data).choose("The ford")
    assert rig.inputs.total() == 2
    assert names(rig) == ["Tamsin", "Zoë O'Neil", "Raider 1", "Raider 2"]
    assert (rig["Raider 2"].sheet.ac, rig["Tamsin"].dice, rig["2"].sheet.hp) == (13, "real", 7)
    assert rig.game.now.fight.house.criticals is False


def test_a_fight_with_a_party_of_its_own_is_left_alone(data):
    Library(data).save(fight(pc("Ann"), npc("Raider"), name="One-off"))
    rig = Rig(data).choose("One-off")
    assert names(rig) == ["Ann", "Raider"] and rig["Raider"].sheet.hp is None


def test_absentees_and_a_quick_fight(data):
    rig = Rig(data).choose("Campaign", "Who is here", "Bram", "Tamsin", "Back", "Back")
    rig.inputs.clear()
    rig.choose("Quick fight").dial(5)
    assert names(rig)[:3] == ["Zoë O'Neil", "Bram", "Foe 1"] and rig.inputs.total() == 3
    rig.press("menu").choose("Add", "Tamsin").do("hurt Tamsin 2", "end").choose("Review")
    assert rig.items == ["Accept", "Tamsin: HP", "Leave out all"]


def test_a_quick_fight_against_the_campaigns_monsters(data):
    rig = Rig(data).choose("Quick fight", "Monsters", "Show", "Raider").dial(3)
    assert rig["Raider 3"].sheet.hp == 8 and len(names(rig)) == 5


def test_choosing_another_campaign_or_none(data):
    Campaigns(data).create(Campaign("Stars", "dicepool"), choose=False)
    rig = Rig(data).choose("Campaign", "Stars", "Back", "Quick fight").dial(2).dial(1)
    assert (rig.table["system"], names(rig)) == ("dicepool", ["Player 1", "Player 2", "Foe"])
    rig.do("end").choose("Review", "Accept")
    assert len(Campaigns(data).load("Stars").party) == 2
    rig.choose("Campaign", "Another campaign", "No campaign", "New fight", "The ford")
    assert names(rig) == ["raider 1", "raider 2"]


def test_reinforcements_reach_no_public_screen_until_revealed(rig):
    rig.press("menu").choose("Add", "Monsters", "Show", "Marsh wight").press("knob")
    assert rig["Marsh wight 2"].hidden and not rig.screen.private
    rig.press("menu").choose("Add", "Monsters", "Show", "Marsh wight").press("menu")
    rig.press("menu").choose("Add").press("undo", "undo").do("redo")
    assert "wight" not in repr([screen for screen in rig.screens if not screen.private])
    rig.do("reveal 'Marsh wight'").press("menu").choose("Add", "Marsh wight").dial(1)
    assert not rig["Marsh wight 3"].hidden


def test_the_add_command_knows_the_campaign(rig):
    rig.do("add 'marsh wight' temp_hp=2", "add bram")
    assert (rig["Marsh wight"].sheet.hp, rig["Marsh wight"].sheet.temp_hp) == (37, 2)
    assert (rig["Bram"].seat, rig["Bram"].sheet.hp) == (3, 9)


@pytest.mark.parametrize("system", ["openrpg", "energy"])
def test_random_presses_between_fights_break_nothing(tmp_path, system):
    rng = random.Random(system)
    rig = Rig(tmp_path, demo(system)).do("hurt 1 3", "end").choose("Keep party")
    for _ in range(3):
        rig.press("menu").choose("Campaign")
        for _ in range(25):
            if rig.desk.dialogs and rig.screen.title != "Campaign":
                rig.turn(rng.randint(-2, 4)).press(rng.choice(["knob", "knob", "a", "done"]))
        rig.press("undo" if rig.desk.dialogs else "knob")
        assert not Campaigns(tmp_path).problems()
    assert muster(Campaigns(tmp_path), {"system": system})["campaign"]


def test_accepting_adjusting_and_leaving_out(rig, campaigns):
    rig.do("hurt Tamsin 5", "tag Tamsin cursed", "tag Tamsin prone", "hurt 2 9", "end")
    rig.choose("Review", "Tamsin: HP").dial(9)
    rig.choose("Tamsin: Cursed", "Zoë O'Neil: HP", "Leave out", "Accept")
    tamsin, zoe, _ = campaigns.load().party
    assert (tamsin["hp"], tamsin["max_hp"], tamsin["tags"], zoe["hp"]) == (9, 12, ["cursed"], 7)
    assert rig.screen.buttons[2] == "Campaign"


def test_a_review_survives_a_power_cut_and_comes_before_the_next_fight(rig):
    rig = rig.do("hurt Tamsin 5", "end").choose("Review", "Tamsin: HP").reopened()
    assert rig.items[1] == "Review"
    rig.choose("The ford", "Accept")
    assert rig["Tamsin"].sheet.hp == 7 and rig.inputs.total() == 3


def test_a_review_that_was_put_off_stays_on_offer(rig, campaigns):
    rig.do("hurt Tamsin 5", "end").choose("New fight", "The ford", "Later")
    assert rig["Tamsin"].sheet.hp == 12
    rig.press("menu").choose("Campaign", "Review", "Leave out all", "Accept")
    assert "Review" not in rig.items and campaigns.load().party[0]["hp"] == 12


def test_many_reviews_share_one_line_of_a_tables_menu(data, campaigns):
    rig = Rig(data, pace="brisk")
    for _ in range(4):
        rig.game.start(muster(campaigns, fight(npc("Imp"))))
        rig.do("hurt Tamsin 1", "end")
    assert rig.choose("New fight").items.count("Review") == 1
    rig.choose("Review", *["Accept"] * 4)
    assert rig.screen.buttons[2] == "Campaign" and campaigns.load().party[0]["hp"] == 8


def test_a_rest_shows_what_it_would_do_first(data, campaigns):
    rig = Rig(data).choose("Campaign", "Rest", "Hours").dial(8)
    assert rig.screen.body.lines == ("Zoë O'Neil: HP 7 → 20",)
    assert rig.choose("Back") and campaigns.load().party[1]["hp"] == 7
    rig.choose("Rest", "Days").dial(2).choose("Rest")
    assert (campaigns.load().party[1]["hp"], campaigns.load().rested) == (20, 480 + 2880)


def test_changing_the_roster(data, campaigns):
    rig = Rig(data).choose("Campaign", "Party", "Zoë O'Neil", "limp", "Real dice", "Seat", "Seat 5")
    assert "Initiative" not in rig.items
    rig.choose("Back", "Tamsin", "HP").dial(3).choose("Back", "Bram", "Leave the party", "Remove")
    tamsin, zoe = campaigns.load().party
    assert (tamsin["hp"], tamsin["max_hp"]) == (3, 12)
    assert (zoe["seat"], zoe["dice"], "lasting" in zoe) == (5, "real", False)


def test_one_press_keeps_the_party_of_a_fight_outside_any_campaign(tmp_path):
    rig = Rig(tmp_path, demo("classic")).do("hurt Tamsin 3", "end")
    health = rig["Tamsin"].sheet.health()
    rig.choose("Keep party")
    assert rig.inputs.total() == 1 and rig.screen.buttons[2] == "Campaign"
    assert not Campaigns(tmp_path).load().house
    assert rig.choose("New fight", "Quick fight").dial(2)["Tamsin"].sheet.health() == health


def test_the_party_can_be_kept_after_a_power_cut(tmp_path):
    rig = Rig(tmp_path, demo("classic")).do("end").reopened().choose("Keep party")
    assert "Campaign" in rig.items and "Keep party" not in rig.items


def test_a_broken_file_stops_no_fight(rig, campaigns):
    path = campaigns.path()
    good = path.read_bytes()
    path.write_bytes(good.replace(b"ac = 15", b"ac = high"))
    rig.press("menu").choose("Add", "Monsters")
    assert "line 15" in rig.screen.news
    rig.press("menu").do("hurt Tamsin 5", "end")
    assert rig.screen.buttons[2] == "Review" and "line 15" in rig.choose("Review").screen.news
    path.write_bytes(good)
    assert "Tamsin: HP" in rig.choose("Review").items


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["Rest", "Hours", "Enter"], ["Rest"]),
        (["Who is here"], ["Tamsin"]),
        (["Party", "Tamsin", "Leave the party"], ["Remove"]),
    ],
)
def test_an_open_page_keeps_to_its_campaign_when_the_phone_chooses_another(
    data, campaigns, before, after
):
    road, rig = campaigns.load(), Rig(data).choose("Campaign", *before)
    campaigns.create(Campaign("Fens", party=[{"name": "Tamsin", "hp": 1, "max_hp": 9}]))
    fens = campaigns.load()
    rig.choose(*after)
    assert campaigns.load("Fens") == fens and campaigns.load("Salt Road") != road
