"""The campaign's file, and encounters that draw on it."""

import random
import re
from pathlib import Path

import pytest

from tests.device.campaign.conftest import SAMPLES
from turnlight_device.campaign import campaign_file
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.mustering import muster
from turnlight_device.files import read_upload
from turnlight_rules.encounter import set_up
from turnlight_rules.errors import BadFile, Refused

SAMPLE = (SAMPLES / "campaign-v1.toml").read_text("utf-8")


def parse(text):
    return campaign_file.parse(text if isinstance(text, bytes) else text.encode(), "Stem")


def test_version_1():
    campaign = parse(SAMPLE)
    assert (campaign.name, campaign.rested) == ("Salt Road", 480)
    assert [one["name"] for one in campaign.present()] == ["Tamsin", "Zoë O'Neil"]
    assert campaign.monster("MARSH WIGHT")["count"] == 2
    assert campaign.reviewed[0].seen == {"Zoë O'Neil": {"hp": 7, "lasting.limp": True}}


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("cp1252"),
        SAMPLE.replace("[[member]]", "[[Member]]").replace("max_hp", "Max-HP").encode(),
        SAMPLE.replace("absent = true", 'Absent = "Yes"').replace("false", "False").encode(),
    ],
    ids=["windows", "utf-16", "cp1252", "letter case", "truth"],
)
def test_as_people_save_it_and_its_comments_survive_a_change(campaigns, content):
    assert parse(content) == parse(SAMPLE)
    campaigns.path().write_bytes(content)
    with campaigns.editing() as campaign:
        campaign.set_absent("bram", False)
        campaign.member("Tamsin")["dice"] = "device"
        campaign.put_member({"name": 'A "new" one\\', "Max HP": 5})
    text = campaigns.path().read_text("utf-8")
    assert campaigns.load() == campaign
    assert re.findall("#.*", text) == re.findall("#.*", SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ac = 15", "armor = 15", r"line 15: member 1 \('Tamsin'\): unknown field 'armor'"),
        ("rested =", "game =", "'game'; it is a house rule"),
        ("absent", "absnet", "line 28: member 3 .*did you mean 'absent'"),
        ("absent = true", "absent = 3", "line 28: .*absent must be true or false"),
        ("hp = 37", 'hp = "x"', r"line 38: monster 2 \('Marsh wight'\): hp must be"),
        ('"Bram"', '"tamsin"', "line 25: .*another member has that name"),
        ("seat = 3", "count = 3", "takes no count"),
        ("criticals", "critcals", "line 8: .*did you mean 'criticals'"),
        ('"classic"', '"clasic"', "line 4: .*did you mean 'classic'"),
        ("format = 1", "format = 99", "newer Turnlight"),
        ("[[member]]", "[[combatant]]", r"starts with \[\[member\]\]"),
        ("rested", "rest", "did you mean 'rested'"),
    ],
)
def test_mistakes_are_named(old, new, message):
    with pytest.raises(Refused, match=message):
        parse(SAMPLE.replace(old, new))


def test_mangled_files_are_read_or_refused():
    rng, lines = random.Random(1), SAMPLE.splitlines()
    values = ['""', "[]", "{}", "[[1]]", "[{}]", "-1", "1e400", "1979-05-27", "true", '"\\u0001"']
    refused = 0
    for _ in range(400):
        mangled = list(lines)
        at = rng.randrange(len(lines))
        key = rng.choice([lines[at].split(" =")[0], "member", "house", "tags", "side", "name"])
        mangled[at] = f"{key} = {rng.choice(values)}"
        try:
            parse("\n".join(mangled)).present()
        except Refused:
            refused += 1
    assert 100 < refused < 400


def test_a_refused_change_leaves_the_file_alone(campaigns):
    with pytest.raises(Refused, match="hp must be"), campaigns.editing() as campaign:
        campaign.put_monster({"name": "Rat", "hp": "few"})
    assert campaigns.path().read_text("utf-8") == SAMPLE


@pytest.mark.parametrize("name", ["../../up", "CON", "龍の道", "a/b\\c: <d>"])
def test_any_name_gets_a_safe_file(campaigns, name):
    path = campaigns.create(Campaign(name))
    assert path.parent == campaigns.folder and re.fullmatch(r"[a-z0-9-]+\.toml", path.name)
    assert campaigns.chosen().name == name


def test_deleting_keeps_the_file(campaigns):
    campaigns.delete("salt road")
    assert not campaigns.names()
    assert (campaigns.folder / "salt-road.toml.deleted").read_text("utf-8") == SAMPLE


def test_an_encounter_sets_the_scene_but_not_the_wounds(campaigns):
    entries = [
        {"name": "zoë o’neil", "hp": 20, "initiative": 3, "surprised": True},
        {"name": "Bram", "seat": 3},
        {"name": "Marsh wight", "hp": 50},
    ]
    fight = set_up(muster(campaigns, {"campaign": "salt road", "combatant": entries})).fight
    _, zoe, wight = fight.combatants
    assert (zoe.sheet.hp, zoe.sheet.initiative, zoe.has("surprised")) == (7, 3, True)
    assert (wight.sheet.hp, wight.hidden, fight.scene.campaign) == (50, True, "Salt Road")


def test_an_encounter_that_does_not_fit_is_refused(campaigns):
    with pytest.raises(BadFile, match="did you mean 'Salt Road'"):
        muster(campaigns, {"campaign": "Salt Rd"})
    with pytest.raises(BadFile, match="is for qard"):
        muster(campaigns, {"campaign": "Salt Road", "system": "qard"})


def test_the_manuals_examples(campaigns):
    manual = (Path(__file__).parents[3] / "docs" / "campaigns.md").read_text("utf-8")
    campaign, encounter = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    campaigns.path().write_text(campaign, "utf-8")
    table = set_up(muster(campaigns, read_upload(encounter.encode(), "x.toml").encounter))
    found = [(who.name, who.sheet.hp) for who in table.fight.combatants]
    assert found == [("Tamsin", 7), ("Raider 1", 8), ("Raider 2", 8), ("Marsh wight", 45)]


NOTED = """format = 1
name = "Salt Road"
system = "classic"
level = "books" # Try full next time.
{rested}
# Our rules
[house] # none yet.

# The bard
[[member]]
name = "Tamsin"
{tamsin}

# The monk
[[member]]
name = "Bram"
{more}
# Foes
[[monster]]
name = "Raider"
"""


def test_each_comment_stays_with_what_it_is_about(campaigns):
    campaigns.path().write_text(NOTED.format(rested="", tamsin="hp = 12", more=""))
    with campaigns.editing() as campaign:
        campaign.member("Tamsin").update(hp=7, max_hp=12)
        campaign.put_member({"name": "Cy"})
        campaign.rested = 10
    cy = '\n[[member]]\nname = "Cy"\n'
    wanted = NOTED.format(rested="rested = 10\n", tamsin="hp = 7\nmax_hp = 12", more=cy)
    assert campaigns.path().read_text() == wanted


def test_a_comment_beside_a_heading_keeps_its_capitals(campaigns):
    campaigns.path().write_text('name = "Fen"\n\n[[Member]]  # Bo\'s PC\nname = "Ada"\n')
    with campaigns.editing() as campaign:
        campaign.rested = 10
    assert "# Bo's PC" in campaigns.path().read_text()
