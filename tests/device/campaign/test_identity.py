"""Who someone is doesn't hang on the spelling of a name, and a review adds up."""

import random

import pytest

from tests.device.campaign.conftest import SAMPLES
from tests.device.campaign.test_carrying import Table
from tests.device.rig import Rig, demo, fight
from tests.released.pins import turnlight
from turnlight_device.campaign import campaign_file, rewriting, stock
from turnlight_device.campaign.model import MEMBER, MONSTER, Campaign, Reviewed, identity
from turnlight_device.campaign.mustering import muster
from turnlight_device.campaign.reviewing import accept
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library
from turnlight_device.operations import roster
from turnlight_device.operations.between_fights import carry_over, pending
from turnlight_device.operations.starting import prepare
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import Refused
from turnlight_rules.systems import SYSTEMS

ADA, BO = {"name": "Ada", "seat": 1, "hp": 12}, {"name": "Bo", "seat": 2, "hp": 9}


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path, "classic", ADA, BO).start()


def change(table, who, part="party", **changes):
    roster.change(table.campaigns, "", part, who, changes)
    return table


def party(table):
    return {who.name: who.sheet.health() for who in table.next()}


def cast(campaigns, encounter):
    everyone = set_up(muster(campaigns, encounter)).fight.combatants
    return [(who.name, who.pc, who.sheet.hp) for who in everyone]


@pytest.mark.parametrize(
    ("wolves", "foes"),
    [
        ({"count": 3, "hp": 5}, [5, 5, 5]),
        ({"side": "npc", "hp": 5}, [5]),
        ({"initiative": 3}, []),
        ({"seat": 1, "count": 1, "hp": 99}, []),
    ],
)
def test_foes_may_share_a_members_name(tmp_path, wolves, foes):
    campaigns = Table(tmp_path, "classic", {"name": "Wolf", "hp": 20}).campaigns
    member, *others = cast(campaigns, fight({"name": "wolf"} | wolves))
    assert member == ("Wolf", True, 20) and [hp for _, pc, hp in others if not pc] == foes


def test_a_line_that_could_be_either_is_the_monster_or_else_is_noted(tmp_path):
    campaigns = Table(tmp_path, "classic", {"name": "Wolf", "hp": 20}).campaigns
    assert "taken for the member" in prepare(tmp_path, fight({"name": "Wolf", "hp": 5})).doubts[0]
    roster.add(campaigns, "", "monsters", [{"name": "Wolf", "hp": 5}])
    assert cast(campaigns, fight({"name": "Wolf"})) == [("Wolf", True, 20), ("Wolf 2", False, 5)]


def test_a_renamed_monster_stays_in_its_encounters_even_if_its_name_is_reused(data, campaigns):
    path = data / "encounters" / "weir.toml"
    path.write_text('campaign = "Salt Road"\n[[Combatant]]\nName = "raider" # The lookout.\n')
    turnlight("campaign", "rename", "Raider", "Bandit")
    assert cast(campaigns, fight({"name": "Raider"}))[-1] == ("Bandit", False, 8)  # A loose file.
    turnlight("campaign", "rename", "Bandit", "Brigand")
    turnlight("campaign", "monster", "Raider", "hp", "50")
    assert cast(campaigns, Library(data).load("The ford"))[-1] == ("Brigand 2", False, 8)
    assert 'Name = "Brigand" # The lookout.' in path.read_text()
    assert cast(campaigns, fight({"name": "Raider"}))[-1] == ("Raider", False, 50)


def test_a_link_that_is_broken_says_so(data):
    assert "no figures in 'The ford'" in turnlight("campaign", "remove", "Raider")
    assert "'raider' has no figures" in prepare(data, Library(data).load("The ford")).doubts[0]
    news = Rig(data).choose("The ford").screen.news
    assert "no longer in the campaign" in news and "aider" not in news


def test_a_hidden_monster_is_hidden_however_it_is_named(rig, campaigns):
    wights = [{"name": "marsh wight"}, {"name": "Marsh wight", "hidden": False}]
    everyone = set_up(muster(campaigns, fight(*wights))).fight.combatants
    assert [who.hidden for who in everyone[2:]] == [True, False]
    assert rig.do("add 'marsh wight'")["Marsh wight"].hidden


def test_an_empty_campaign_is_none(campaigns):
    assert cast(campaigns, fight({"name": "Raider"}, campaign="")) == [("Raider", False, None)]


def test_wounds_follow_members_who_swap_names_before_the_review(table):
    table.do("hurt Ada 5", "hurt Bo 1", "end")
    for old, new in (("Ada", "X"), ("Bo", "Ada"), ("X", "Bo")):
        change(table, old, name=new)
    assert party(table.accept()) == {"Bo": (7, 12), "Ada": (8, 9)}


def test_wounds_follow_a_name_that_was_changed_in_an_editor(table):
    table.do("hurt Ada 5", "end")
    path = table.campaigns.path()
    path.write_text(path.read_text().replace("Ada", "Adah"))
    assert party(table.accept()) == {"Adah": (7, 12), "Bo": (9, 9)}


def test_a_fight_from_the_first_release_finds_a_renamed_member(table):
    table.game.start(fight(ADA, BO, campaign="Test"))  # As it was mustered then: with no ids.
    change(table.do("hurt Ada 5", "end"), "Ada", name="Bea")
    roster.add(table.campaigns, "", "party", [{"name": "Ada", "hp": 30}])
    assert party(table.accept()) == {"Bea": (7, 12), "Bo": (9, 9), "Ada": (30, 30)}


@pytest.mark.parametrize("twice", [False, True])
def test_a_review_neither_brings_back_nor_doubles_a_member(table, twice):
    table.do("hurt Ada 5", *["add Ada"] * twice, "end")
    if not twice:
        roster.remove(table.campaigns, "", "party", "Ada")
    assert party(table.accept()) == {"Bo": (9, 9)} | ({"Ada": (7, 12)} if twice else {})


def test_a_name_from_the_fight_reaches_the_encounters_and_the_cards(tmp_path):
    table = Table(tmp_path, "classic", ADA)
    Library(tmp_path).save(fight({"name": "Ada", "surprised": True}, name="Den", campaign="Test"))
    table.start().do("set Ada name Bea", "end")
    carry_over(table.campaigns, table.saves, table.review())
    assert Library(tmp_path).load("Den")["combatant"][0]["name"] == "Bea"
    table.saves.close()
    rig = Rig(tmp_path).choose("Den").do("tap TL1:character:Ada")
    assert [who.name for who in rig.game.now.fight.combatants] == ["Bea"]


def test_nobody_is_renamed_onto_a_mob(table):
    with pytest.raises(Refused, match="already has that name"):
        table.do("add Rat count=3 mob=true", "set Ada name rat")


@pytest.mark.parametrize(
    ("lines", "raised", "left"),
    [
        (["hurt Ada 5"], {"hp": 20}, (15, 20)),
        (["hurt Ada 5"], {"max_hp": 20}, (7, 20)),
        (["hurt Ada 5"], {"max_hp": 6}, (1, 6)),
        (["set Ada hp 20", "hurt Ada 5"], {"hp": 20}, (15, 20)),
    ],
)
def test_a_level_gained_before_the_review_keeps_the_wounds(table, lines, raised, left):
    assert party(change(table.do(*lines, "end"), "Ada", **raised).accept())["Ada"] == left


def test_damage_that_was_only_counted_comes_off_hit_points_entered_later(tmp_path):
    table = Table(tmp_path, "classic", {"name": "Cy"}).start().do("hurt Cy 3", "end")
    assert party(change(table, "Cy", hp=20).accept()) == {"Cy": (17, 20)}


def test_a_typo_in_the_review_raises_no_maximum(rig, campaigns):
    rig.do("hurt Tamsin 5", "tag Tamsin cursed", "end").choose("Review", "Tamsin: Cursed")
    rig.choose("Tamsin: HP").dial(99).choose("Accept")
    assert rig.screen.news == "Tamsin: HP 99 is over the maximum of 12"
    rig.choose("Tamsin: HP").dial(9).choose("Accept")
    tamsin = campaigns.load().member("Tamsin")
    assert (tamsin["hp"], tamsin["max_hp"], tamsin["tags"]) == (9, 12, ["cursed"])


def test_nor_does_it_enlarge_a_magazine(tmp_path):
    table = Table(tmp_path, "dicepool", {"name": "A", "weapons": [{"name": "Gun", "ammo": 12}]})
    found = table.start().do("set A weapons.gun.ammo 5", "end").review()
    found.characters[0].changes[0].after = 99
    with pytest.raises(Refused, match="Gun ammo 99 is over the maximum of 12"):
        accept(table.campaigns, table.saves, found)


def test_a_fight_that_is_won_but_not_ended_comes_before_the_next(rig, campaigns):
    assert not pending(campaigns, rig.do("hurt Tamsin 5").saves)
    rig.do("hurt 3 99", "hurt 4 99").press("menu").choose("Campaign", "Rest")
    assert rig.screen.title == "Review"
    rig.press("menu", "menu").choose("Other fights", "The ford", "Accept")
    assert (rig.game.head.fight, rig["Tamsin"].sheet.hp) == (2, 7)
    rig.game.resume(1)
    assert not pending(campaigns, rig.do("end").saves)


def test_a_files_combatants_become_sheets_for_any_fight():
    goblin = {"side": "npc", "max_hp": 7, "ac": 15, "initiative": 12}
    entries = [
        {"name": "Ada", "side": "pc", "hp": 3, "max_hp": 12, "temp_hp": 2, "hidden": True},
        goblin | {"name": "Goblin 1", "hp": 2, "tags": ["prone"]},
        goblin | {"name": "Goblin 2", "hp": 7},
        goblin | {"name": "Goblin 3", "ac": 17, "hidden": True},
    ]
    ada, *goblins = stock.candidates(Campaign("Test"), MONSTER, entries)
    assert not ada.fits and [one.entry for one in goblins if one.fits] == [
        {"name": "Goblin", "hp": 7, "ac": 15},
        {"name": "Goblin (2)", "hp": 7, "ac": 17, "hidden": True},
    ]
    members = stock.candidates(Campaign("Test"), MEMBER, entries)
    assert [one.entry for one in members if one.fits] == [{"name": "Ada", "hp": 12}]


@pytest.mark.parametrize("system", SYSTEMS)
def test_in_every_system_a_sheet_loses_its_wounds_and_nothing_else(system):
    campaign = Campaign("Test", system, house=demo(system).get("house", {}))
    for entry in demo(system)["combatant"]:
        table = campaign.table(stock.unhurt(campaign, entry))
        who = table.fight.combatants[0]
        whole = table.system.health(who), getattr(who.sheet, "armour", 0)
        table.system.hurt(table, who, 2, next(iter(table.system.damage_kinds), ""))
        kept = {
            key: value
            for key in table.system.keeps
            if type(value := getattr(who.sheet, key)) is int
        }
        (again,) = campaign.table(
            stock.unhurt(campaign, stock.unhurt(campaign, entry) | kept)
        ).fight.combatants
        assert (table.system.health(again), getattr(again.sheet, "armour", 0)) == whole


def test_version_2():
    campaign = campaign_file.parse((SAMPLES / "campaign-v2.toml").read_bytes(), "")
    assert list(map(identity, campaign.party)) == ["tamsin", "tamsin (2)"]
    assert (campaign.party[0]["name"], campaign.removed) == ("Tam", {"monster": ["raider"]})


def test_a_long_file_is_changed_in_place_and_reads_back_as_it_was_meant(campaigns, monkeypatch):
    rng = random.Random(1)
    blocks = [f'# On {n}.\n[[monster]]\nname = "M{n}"\nhp = {n + 1}\n' for n in range(40)]
    campaigns.path().write_text(
        "\n".join(['name = "Salt Road"\n[[member]]\nname = "A"\n', *blocks])
    )
    parse, longest = rewriting.tomlkit.parse, []
    monkeypatch.setattr(rewriting.tomlkit, "parse", lambda t: longest.append(len(t)) or parse(t))
    for n in range(40):
        with campaigns.editing() as campaign:
            monster = rng.choice(campaign.monsters)
            rng.choice([monster, campaign.party[0]]).update(
                rng.choice([{"ac": n}, {"name": f"N{n}"}])
            )
            campaign.reviewed.append(Reviewed(str(n)))
        assert (
            campaigns.load() == campaign == campaign_file.parse(campaigns.path().read_bytes(), "")
        )
    assert campaigns.path().read_text().count("# On") == 40 and max(longest) < 800


@pytest.mark.parametrize("junk", [b"", b"x\x9c junk", b"x\x9c;\x0c\x00\x00\xc4\x00\xc4"])
def test_a_cache_that_is_damaged_is_made_anew(data, tmp_path, junk):
    for name in ("campaigns.cache", "encounters.cache"):
        (data / name).write_bytes(junk)
    data = data.rename(tmp_path / "moved")  # Where this process has read nothing yet.
    assert (Campaigns(data).names(), Library(data).names()) == (["Salt Road"], ["The ford"])


def test_a_lasting_tag_keeps_its_value(tmp_path):
    table = Table(tmp_path)
    table.campaigns.create(Campaign("Test", house={"game": "5e"}, party=[ADA]))
    for level in (2, 3):
        table.start().do(f"tag Ada exhaustion {level}", "end").accept()
        assert [tag.label for tag in table.next()[0].tags] == [f"exhaustion {level}"]
    roster.take_off(table.campaigns, "", "Ada", "exhaustion 3")
    assert table.next()[0].tags == []
