"""Campaigns, reports and backups, as the page asks for them."""

import pytest

from tests.device.backups import backup, restore
from tests.device.rig import Rig, fight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns

ROAD = {"campaign": "Salt Road"}
FORD = fight({"name": "Raider", "count": 2}, name="The ford", **ROAD)


@pytest.fixture
def road(serve, tmp_path):
    party = [{"name": "Tamsin", "seat": 1, "hp": 12, "initiative": 9}]
    party.append({"name": "Bram", "seat": 2, "hp": 9, "absent": True})
    monsters = [{"name": "Raider", "hp": 8, "initiative": 3}]
    Campaigns(tmp_path / "data").create(Campaign("Salt Road", party=party, monsters=monsters))
    return serve(None)


def fought(road):
    phone = road.paired()
    assert phone.post("encounter/save", encounter=FORD).ok
    assert phone.post("start", fight=0, name="The ford").ok
    road.do("hurt Tamsin 5", "end")
    return phone


def member(table, name):
    return Campaigns(table.data).load().member(name)


def test_a_prepared_fight_brings_the_party_and_arrivals_bring_their_sheets(road):
    phone = fought(road)
    assert [who["name"] for who in road.gm["combatants"]] == ["Tamsin", "Raider 1", "Raider 2"]
    road.do("undo")
    assert phone.post("arrive", fight=1, line="raider hidden").ok
    assert road.stats("Raider 3")["hp"] == 8


def test_a_review_comes_first_is_adjusted_and_counts_once(road):
    phone = fought(road)
    assert phone.post("start", fight=1, name="The ford").ok == {"review": "The ford"}
    assert "review" in phone.post("campaign/rest", time="8h", **ROAD).error
    (review,) = phone.get("campaign/reviews").ok
    (change,) = review["characters"][0]["changes"]
    assert (change["label"], change["detail"]) == ("HP", "12 → 7")
    change["after"] = 6
    assert phone.post("campaign/review", **review).ok
    assert "already" in phone.post("campaign/review", **review).error
    assert phone.post("start", fight=1, name="The ford").ok
    assert (road.stats("Tamsin")["hp"], road.stats("Tamsin")["max_hp"]) == (6, 12)


def test_a_rest_is_previewed_and_a_double_tap_rests_once(road):
    phone = road.paired()
    assert phone.post("campaign/change", kind="party", name="Tamsin", changes={"hp": 2}, **ROAD).ok
    preview = phone.post("campaign/rest", time="1 week", **ROAD).ok
    assert preview["lines"] == ["Tamsin: HP 2 → 12"] and member(road, "Tamsin")["hp"] == 2
    rest = {"time": "1 week", "rested": preview["rested"], **ROAD}
    assert [phone.post("campaign/rest", **rest).status for _ in range(2)] == [200, 409]
    assert member(road, "Tamsin")["hp"] == 12


def test_the_roster_never_loses_anyone_to_a_name(road):
    phone, party = road.paired(), {"kind": "party", **ROAD}
    assert "already has" in phone.post("campaign/add", entries=[{"name": "bram"}], **party).error
    both = [{"name": "Bram"}, {"name": "Cy"}]
    assert "Bram" in phone.post("campaign/add", entries=both, **party).ok["told"]
    rename = phone.post("campaign/change", name="Cy", changes={"name": "Bram"}, **party)
    assert "that name" in rename.error
    assert phone.post("campaign/change", name="Cy", changes={"name": None}, **party).error
    assert phone.post("campaign/add", entries=[{"hp": 1}], **party).error
    assert phone.post("campaign/change", name="Cy", changes=None, **party).ok
    shown = phone.get("campaign").ok["campaign"]["party"]
    assert [(one["health"], one["absent"]) for one in shown] == [("12/12", False), ("9/9", True)]


def test_a_finished_fights_party_can_be_kept(table):
    phone = table.paired()
    table.do("hurt Tamsin 4", "end")
    assert phone.post("campaign/keep", fight=1).ok
    assert member(table, "Tamsin")["hp"] == 20


def test_the_recap_keeps_the_secrets_that_the_log_tells(table):
    phone = table.paired()
    table.do("hurt 'Cellar ooze' 3", "hurt Tamsin 4")
    recap = phone.post("report", kind="recap", format="html", title='The "mill"\r\n')
    assert recap.headers["Content-Disposition"] == "attachment; filename=the-mill-recap.html"
    assert b"Tamsin takes 4" in recap.data and b"ooze" not in recap.data
    assert b"Cellar ooze takes 3" in phone.post("report", kind="gm-log", format="txt").data
    assert "no fight 9" in phone.post("report", kind="sheet", format="txt", fight=9).error


def test_a_backup_moves_to_a_running_table_and_takes_no_browser_along(road, serve, tmp_path):
    laptop = fought(road)
    content = laptop.post("backup", fights=True).data
    pi = serve(data=tmp_path / "pi")
    phone = pi.paired()
    assert "damaged" in phone.send("POST", "restore", content[:-40]).error
    assert phone.send("POST", "restore", content).ok["lines"] == [
        "Added the encounter The ford",
        "Added the campaign Salt Road",
        "Added 1 fight",
    ]
    assert "already" in "".join(phone.send("POST", "restore", content).ok["lines"])
    assert pi.gm["name"] == "The mill cellar" and len(pi.site.pairing.settings.browsers) == 1
    assert [one["name"] for one in phone.get("library").ok["fights"]] == ["The ford"]


def test_every_way_of_adding_gives_the_campaigns_sheet(road):
    with Campaigns(road.data).editing() as campaign:
        campaign.monster("Raider")["tags"] = ["mounted"]
    phone = fought(road)
    road.do("undo", "add raider", "tap TL1:monster:Raider")
    road.on(lambda rig: rig.press("menu").choose("Add", "Raider").dial(1))
    assert phone.post("arrive", fight=1, line="raider").ok
    assert phone.correct("add", fields={"name": "raider"}).ok
    foes = [(who["name"], who["stats"].get("hp"), who["tags"]) for who in road.gm["combatants"][3:]]
    assert foes == [(f"Raider {n}", 8, ["mounted"]) for n in range(3, 8)]


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("campaign", "Salt Rd", "did you mean 'Salt Road'"),
        ("campaign", "Stars", "is for dicepool"),
        ("system", "qard", "can't be changed"),
        ("surprise", True, "can't be changed"),
    ],
)
def test_a_scene_edit_is_checked(road, field, value, why):
    Campaigns(road.data).create(Campaign("Stars", "dicepool"), choose=False)
    assert why in fought(road).correct("scene", field=field, value=value).error


def test_a_stale_form_overwrites_nothing(road):
    phone, tamsin = road.paired(), {"kind": "party", "name": "Tamsin", **ROAD}
    shown = phone.get("campaign").ok["campaign"]
    entry, rules = (
        shown["party"][0]["entry"],
        {key: shown[key] for key in ("level", "timer", "house")},
    )
    assert phone.post("campaign/change", changes={"hp": 3}, was=entry, **tamsin).ok
    assert phone.post("campaign/change", changes={"hp": 9}, was=entry, **tamsin).status == 409
    assert phone.post("campaign/change", changes={"ac": 9}, was=entry, **tamsin).ok
    for change, status in (({"timer": 30}, 200), ({"level": "full"}, 200), ({"timer": 9}, 409)):
        assert phone.post("campaign/rules", **rules | change, was=rules, **ROAD).status == status
    campaign = Campaigns(road.data).load()
    assert (campaign.timer, campaign.level, member(road, "Tamsin")["hp"]) == (30, "full", 3)


def test_a_recap_and_a_backup_have_the_moves_that_a_full_disk_would_not_take(table, tmp_path):
    phone = table.paired()
    table.on(lambda rig: rig.saves._disk.db.execute("PRAGMA max_page_count = 1").fetchall())
    table.do(*["hurt Tamsin 1", "heal Tamsin 1"] * 20, "hurt Tamsin 13")
    assert not table.gm["saved"]
    assert b"Tamsin takes 13" in phone.post("report", kind="recap", format="txt").data
    restore(phone.post("backup", fights=True).data, tmp_path / "pi")
    assert Rig(tmp_path / "pi")["Tamsin"].sheet.hp == 11


def test_the_fight_on_the_table_is_brought_forward(table, tmp_path):
    phone = table.paired()
    restore(backup(table.data), laptop := tmp_path / "laptop")
    Rig(laptop).do("hurt Tamsin 4").close()
    assert phone.send("POST", "restore", backup(laptop)).ok["lines"] == ["Brought 1 fight forward"]
    assert table.stats("Tamsin")["hp"] == 20 and not phone.get("library").ok["fights"]
