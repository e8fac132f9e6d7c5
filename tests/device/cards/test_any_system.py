"""Character, monster, condition and encounter cards, and cards that nobody knows."""

import pytest

from tests.device.cards.tapping import tap
from tests.device.rig import Rig, demo, fight
from tests.rules.playing import npc, pc
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library
from turnlight_device.inputs import Lift, Tap
from turnlight_device.run.tray import tray
from turnlight_rules.systems import SYSTEMS

EVERYONE = (
    pc("Ann", seat=1, initiative=20, hp=20),
    pc("D'Arcy", seat=3, initiative=5, hp=11),
    npc("Ogre", initiative=10, hp=37),
    npc("Rat", initiative=8, hp=4, count=2, mob=True, surprised=True),
    npc("Lurker", initiative=2, hp=9, hidden=True),
)
OGRE = "TL1:monster:Ogre"


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, fight(*EVERYONE, name="The bridge"))


def names(rig):
    return [who["name"] for who in rig.gm["combatants"]]


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_kind_works_in_every_system_and_is_one_undo(tmp_path, system):
    rig = Rig(tmp_path, demo(system))
    before = rig.gm
    tap(rig, "character:Zoë", "monster:Wolf", "character:Wolf", "condition:Muddy")
    assert (rig["Zoë"].pc, rig["Wolf"].pc, rig.tags("Wolf")) == (True, False, ["Muddy"])
    assert rig.do("undo", "undo", "undo").gm == before


def test_a_character_joins_with_their_sheet_or_on_the_first_free_seat(rig):
    tap(rig.do("remove Ann", "remove 'Rat 2'"), "character:ann", "character:Bo", "character:Rat 2")
    assert (rig["Ann"].seat, rig["Ann"].sheet.hp, rig["Bo"].seat) == (1, 20, 2)
    assert (rig["Rat 2"].pc, rig["Rat 2"].sheet.hp) == (False, 4)


def test_a_campaign_supplies_members_as_they_are_and_monsters(tmp_path, rig):
    party = [{"name": "Bo", "seat": 6, "hp": 3, "max_hp": 9, "absent": True, "tags": ["cursed"]}]
    monsters = [{"name": "Wolf", "hp": 13, "count": 4, "hidden": True}]
    Campaigns(tmp_path).create(Campaign("Salt Road", party=party, monsters=monsters))
    tap(rig, "character:Bo", "monster:Wolf")
    assert (rig["Bo"].seat, rig["Bo"].sheet.hp, rig.tags("Bo")) == (6, 3, ["cursed"])
    assert names(rig)[-1] == "Wolf" and (rig["Wolf"].sheet.hp, rig["Wolf"].hidden) == (13, False)


def test_sheets_for_other_rules_are_passed_over(tmp_path, rig):
    Campaigns(tmp_path).create(Campaign("Vault", "qard", monsters=[{"name": "Wolf", "edge": 1}]))
    Library(tmp_path).save(fight(npc("Wolf", health=5), system="qard", name="A"))
    Library(tmp_path).save(fight(npc("Wolf", hp=21), name="B"))
    assert tap(rig, "monster:Wolf")["Wolf"].sheet.hp == 21


def test_a_monster_card_adds_one_fresh_one(rig):
    tap(rig.do("hurt 'Rat 1' 1"), "monster:Rat")
    assert names(rig)[-1] == "Rat 3" and rig.table["active"] == "Ann"
    assert (rig["Rat 3"].sheet.hp, rig["Rat 3"].mob, rig.tags("Rat 3")) == (4, False, [])


def test_a_character_card_answers_a_target_list(rig):
    tap(rig.choose("Attack", seat=1), "character:Ann")
    assert rig.screen.news == "Ann is not on this list"
    tap(rig, "character:Rat 2").dial(3)
    assert rig["Rat 2"].sheet.hp == 1


def test_a_character_card_aims_hurt_tag_and_conditions_until_the_turn_passes(rig):
    tap(rig, "character:d’arcy").press("hurt").dial(2).press("tag", "knob")
    tap(rig, "condition:Blinded", "condition:prone")
    assert (rig["D'Arcy"].sheet.hp, rig.tags("D'Arcy")) == (9, ["blinded"])
    assert tap(rig, "character:Ann").press("hurt").screen.title == "Ann"
    assert rig.press("hurt").do("next").press("hurt").screen.title == "D'Arcy"


def test_the_aim_yields_to_whoever_is_struck_next(rig):
    assert tap(rig, "character:Ann").do("hurt Ogre 1").press("hurt").screen.title == "Ogre"


def test_cards_work_inside_the_consoles_dialogs(rig):
    tap(rig.press("hurt").turn(5), "character:Ann")
    assert rig["Ann"].sheet.hp == 15 and not rig.desk.dialogs
    assert tap(rig.press("tag"), "character:Ogre").screen.title == "Ogre"
    tap(rig.choose("Who…").turn(-1).choose("Their tags"), "condition:stunned")
    assert rig.tags("D'Arcy") == ["stunned"] and not rig.desk.dialogs
    tap(rig.press("menu").choose("Change"), "character:Ogre").choose("Remove")
    assert "Ogre" not in names(rig)


def test_a_hidden_character_is_revealed_unless_the_gm_is_peeking(rig):
    tap(rig.press("menu").choose("Peek", "Show"), "character:Lurker", "condition:prone")
    assert rig["Lurker"].hidden and rig.tags("Lurker") == ["prone"]
    rig.press("hurt", "hurt")
    assert "Lurker" not in repr([screen for screen in rig.screens if not screen.private])
    assert tap(rig, "character:Lurker").screen.news == "Lurker appears"


def test_an_encounter_card_shelves_the_fight_and_its_own_card_brings_it_back(tmp_path, rig):
    Library(tmp_path).save(fight(pc("Cy", initiative=1), name="Ambush"))
    paused = rig.choose("Attack", "Ogre").gm
    assert tap(rig, "encounter:AMBUSH").table["active"] == "Cy"
    assert tap(rig, "encounter:Ambush").screen.news == "Ambush is already on the table"
    assert tap(rig, "encounter:The bridge").gm == paused
    assert "no prepared encounter" in tap(rig, "encounter:Nowhere").screen.news.casefold()
    assert rig.gm == paused and len(rig.saves.fights) == 2


def test_an_encounter_card_musters_the_campaigns_party(tmp_path, rig):
    Campaigns(tmp_path).create(Campaign("Salt Road", party=[{"name": "Bo", "seat": 6}]))
    Library(tmp_path).save(fight(npc("Elk"), name="Ambush"))
    assert names(tap(rig, "encounter:Ambush")) == ["Bo", "Elk"]


def test_at_the_start_menu_only_an_encounter_card_does_anything(tmp_path):
    rig = tap(Rig(tmp_path), OGRE)
    assert rig.screen.news == "Start a fight first"
    assert tap(rig, "encounter:The clockwork vault").table["system"] == "qard"


@pytest.mark.parametrize(
    "code, news",
    [
        ("04A1B2C3", "Unknown card"),
        ("https://example.org", "Unknown card"),
        ("TL2:monster:Ogre", "newer Turnlight"),
        ("TL1:mons", "not a whole card code"),
        ("TL1:monster:%01", "control character"),
        ("TL1:monster:" + "x" * 81, "limit of 80"),
        ("TL1:deck:strength-7", "not in this fight's deck"),
        ("TL1:stance:neutral", "No sealed choice"),
    ],
)
def test_a_card_that_means_nothing_changes_nothing_and_stops_nobody(rig, code, news):
    before, lamps = rig.gm, rig.loop.lamps
    assert news in tap(rig, code).screen.news
    assert (rig.gm, rig.loop.lamps, rig.ears.heard) == (before, lamps, ["refused"])
    assert rig.press("done", seat=1).table["active"] == "Ogre"


def test_an_unknown_card_is_enrolled_from_the_top_of_menu(rig):
    tap(rig, "04a1b2c3").press("menu", "knob").choose("Monster card")
    assert rig.items == ["Ogre", "Rat"]
    rig.choose("Ogre")
    assert not rig.desk.dialogs and "Ogre 2" not in names(rig)
    assert "Enrol that card" not in rig.press("menu").items
    assert "Ogre 2" in names(tap(rig.reopened(), "04:A1:B2:C3"))


def test_the_offer_lapses_when_the_fight_moves_on(rig):
    assert "Enrol that card" not in tap(rig, "04A1B2C3").do("next").press("menu").items


def post(rig, *inputs):
    for item in inputs:
        rig.loop.post(item)
    rig.loop.settle()
    return rig


def test_a_card_still_lying_there_after_restarts_is_not_played_again(rig):
    post(rig, Tap(OGRE))
    for _ in range(2):
        rig = post(rig.reopened(), Tap("TL1:condition:prone"), Tap(OGRE))
        assert "already played" in rig.screen.news and names(rig)[-1] == "Ogre 2"
    assert rig.tags("Ogre") == ["prone"]  # Laid while the table was off, it counted once.
    assert names(post(rig, Lift(OGRE), Tap(OGRE)))[-1] == "Ogre 3"


def test_a_card_that_was_lifted_is_played_again_after_a_restart(rig):
    rig = post(tap(rig, OGRE).reopened(), Tap(OGRE))
    rig = tap(rig.reopened(), "condition:prone", OGRE)  # It was lifted while the table was off.
    assert names(rig)[-1] == "Ogre 4"


def test_a_disk_that_takes_no_note_stops_no_tap(tmp_path, rig):
    (tmp_path / "reader.json").mkdir()
    assert names(tap(rig, OGRE))[-1] == "Ogre 2"


def test_the_tray_fits_the_fight_and_keeps_its_secrets(tmp_path, rig):
    cards = tray(rig.desk)
    assert {group for group, _, _ in cards} == {"Characters", "Conditions", "Monsters"}
    assert ("Monsters", OGRE, "Ogre") in cards and "Lurker" not in repr(cards)
    cards = tray(tap(rig, "encounter:The clockwork vault").desk)
    assert sum(code.startswith("TL1:deck:") for _, code, _ in cards) == 96
    for _, code, _ in tray(rig.do("end").desk):
        assert tap(rig.do("end") if rig.game.running else rig, code).game.running
