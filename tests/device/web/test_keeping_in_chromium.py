"""Drawers, the encounter editor, uploads, long lists and restoring, in real Chromium."""

import pytest

from tests.bench.standard_fights import encounter
from tests.device.backups import backup, restore
from tests.device.rig import demo, fight
from tests.released.pins import turnlight
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_device.files.library import Library
from turnlight_rules.systems import SYSTEMS

SMALL_PHONE = (360, 640)
FORD = fight({"name": "Raider", "count": 2}, name="The ford", campaign="Salt Road")
# Words that don't fit their box. A list's own detail line may end in an ellipsis.
CUT = """
const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
const pen = document.createElement("canvas").getContext("2d");
const isCut = (node) => {
    const style = getComputedStyle(node);
    if (!node.matches("input, select"))
        return style.overflowX !== "visible" && node.scrollWidth > node.clientWidth + 1;
    pen.font = style.font;
    const words = node.selectedOptions?.[0]?.text ?? (node.value ? "" : node.placeholder);
    const arrow = node.matches("select") ? 16 : 0;
    const room = node.clientWidth - 2 * parseFloat(style.paddingLeft) - arrow;
    return words && pen.measureText(words).width > room;
};
const nodes = [...top.querySelectorAll("*:not(.brief small)")];
return nodes.filter((one) => one.checkVisibility() && isCut(one))
    .map((one) => one.outerHTML.slice(0, 150));
"""


@pytest.fixture
def data(tmp_path):
    party = [{"name": "Ada", "seat": 1, "hp": 12, "initiative": 9}]
    monsters = [{"name": "Raider", "hp": 8, "initiative": 3, "hidden": True}]
    house = {"criticals": False}
    Campaigns(tmp_path / "data").create(
        Campaign("Salt Road", house=house, party=party, monsters=monsters)
    )
    Library(tmp_path / "data").save(FORD)
    return tmp_path / "data"


@pytest.fixture
def idle(serve, data):
    return serve(None)


def test_the_second_tap_of_two_lands_on_nothing_behind_a_drawer(table, page):
    page.enter(table).tap("Tamsin").find("button", "4")
    under = page.driver.execute_async_script("""
        const four = document.querySelectorAll(".wounds .pad button")[3];
        const {x, y} = four.getBoundingClientRect();
        const landing = () => document.elementFromPoint(x + 9, y + 9).closest("#app, dialog");
        four.closest("dialog").addEventListener("close", () => arguments[0](landing()));
        four.click();
    """)
    assert under is None and page.sees("20/24").answer("Done")


def test_back_closes_one_drawer_and_then_goes_back(table, page):
    drawers = "return document.querySelectorAll('dialog[open]').length"
    page.enter(table).tap("log", "fight", "Tamsin", "Move").sees("Move where?")
    for left in (1, 0):
        page.js("history.back()")
        page.until(lambda left=left: page.js(drawers) == left)
    page.tap("Tamsin", "Close").closed().find("#app[data-tab=fight]")
    page.js("history.back()")
    assert page.find("#app[data-tab=log]")


def test_the_editor_keeps_what_is_typed_and_overwrites_no_newer_save(idle, data, page):
    page.enter(idle).tap("The ford").sees("From Salt Road: Ada")
    Library(data).save(FORD | {"timer": 30}, replace=True)
    page.type(".line input", "Wolf hp 5").tap("Save").sees("changed elsewhere")
    page.tap("Keep both").sees("Stored The ford (2)")
    assert Library(data).load("The ford")["timer"] == 30
    assert Library(data).load("The ford (2)")["combatant"][1] == {"name": "Wolf", "hp": 5}


def test_the_editor_shows_what_the_campaign_gives(idle, data, page):
    page.enter(idle).tap("The ford").sees("Campaign's · Hidden · HP 8")
    page.type(".line input", "Raidr\n").sees("did you mean 'Raider'?").tap("House rules")
    switch = page.find("[data-field=criticals] input")
    assert not switch.is_selected()
    switch.click()
    page.tap("Save").closed().tap("Raider ×2").find("[data-field=hidden] input:checked").click()
    page.tap("Save").closed().start().sees("Raider 2")
    assert idle.on(lambda rig: (rig.game.now.fight.house.criticals, rig.game.now.hidden)) == (
        True,
        set(),
    )


def test_no_campaign_means_no_party(idle, page):
    page.enter(idle).tap("The ford").find("[data-field=campaign] select").send_keys("None")
    page.start().sees("Raider 2")
    assert [who["name"] for who in idle.gm["combatants"]] == ["Raider 1", "Raider 2"]


def test_a_file_for_a_campaign_is_shown_before_it_is_stored(idle, data, page, tmp_path):
    rows = "name,side,hp,initiative,hidden\nCy,pc,9/9,4,\n"
    rows += "Goblin 1,npc,2/7,12,yes\nGoblin 2,npc,7/7,3,yes"
    (tmp_path / "den.csv").write_text(rows)
    page.enter(idle).upload("Upload a file", tmp_path / "den.csv").sees(
        "Foe · Hidden · Max HP 7 · HP 2"
    )
    page.tap("Close", "campaign").sees("MONSTERS")
    page.driver.find_elements("css selector", "input[type=file]")[-1].send_keys(
        str(tmp_path / "den.csv")
    )
    page.sees("Foe · Hidden · HP 7").sees("PC · HP 9")
    assert len(Campaigns(data).load().monsters) == 1
    page.tap("Add what is ticked").closed()
    assert Campaigns(data).load().monsters[1:] == [{"name": "Goblin", "hp": 7, "hidden": True}]


def test_review_is_offered_until_it_is_accepted(idle, page):
    page.enter(idle).tap("The ford").start().sees("Raider 2")
    idle.do("hurt Ada 5", "end")
    page.tap("Review", "Accept what is ticked").sees("Carried into").tap("fight")
    page.find(".keys a.primary", "New fight")
    assert "Review" not in page.text


def test_long_lists_are_searched_and_a_fight_is_deleted(serve, data, page):
    for n in range(30):
        Library(data).save(fight(name=f"Röom {n}"))
    table = serve()
    table.on(lambda rig: rig.do("end").game.start(demo("qard")))
    page.enter(table).tap("prepare").sees("23 more").type("[type=search]", "room 27")
    assert "Röom 1" not in page.sees("Röom 27").text
    page.tap("Past fights").sees("round 1 · classic")
    page.tap("The mill cellar", "Delete this fight", "Delete").sees("Deleted The mill cellar")
    assert table.on(lambda rig: list(rig.saves.fights)) == [2]


def test_a_restore_is_previewed_and_its_loser_can_be_had_back(idle, data, page, tmp_path):
    restore(backup(data), laptop := tmp_path / "laptop")
    for place, ac in ((data, 14), (laptop, 16)):
        turnlight("campaign", "member", "Ada", "ac", ac, "--data", place)
    turnlight("backup", tmp_path / "all.zip", "--data", laptop)
    page.enter(idle).upload("Restore", tmp_path / "all.zip").sees("1 still to choose")
    page.tap("Backup: 16", "Restore").sees("Ada AC: 14 → 16").tap(
        "Close", "What restores set aside"
    )
    page.tap(next((data / "replaced").iterdir()).name).sees("16 → 14")
    page.find(".pick input").click()
    page.tap("Restore").sees("RESTORED")
    assert Campaigns(data).load().member("Ada")["ac"] == 14 and not list(data.glob("upload*"))


def test_a_browser_shows_the_mark_that_the_console_lists_it_by(table, page):
    page.enter(table), table.paired()
    items = table.on(
        lambda rig: rig.press("menu").choose("GM's page", "Browsers").screen.body.items
    )
    own, other = (item.detail.split()[0] for item in items[:2])
    assert other not in page.tap("Menu").sees(f"({own})").text


def test_no_text_is_cut_on_a_small_phone(idle, page):
    page.resize(SMALL_PHONE)
    page.enter(idle)
    cut = []
    for taps in (
        ["The ford"],
        ["Back", "campaign"],
        ["Rest"],
        ["Close", "Rules"],
        ["Close", "Print"],
    ):
        page.tap(*taps).find("button")
        cut += page.js(CUT)
    page.tap("Close", "fight")
    for system in SYSTEMS:
        idle.on(lambda rig, system=system: rig.game.start(demo(system)))
        page.find(f".dock[data-frame='{idle.on(lambda rig: rig.game.head.id)}']")
        cut += page.js(CUT)
        for opener in (".order button.row", "nav button"):
            page.js("document.querySelector(arguments[0]).click()", opener)
            page.until(lambda: page.js("return document.querySelector('dialog[open]')"))
            cut += page.js(CUT)
            page.js("document.querySelector('dialog').close()")
            page.closed()
    assert sorted(set(cut)) == []


def test_a_hidden_targets_name_and_mark_are_not_broken_on_a_small_phone(serve, page):
    table = serve(encounter("classic", "books"))
    page.resize(SMALL_PHONE)
    page.enter(table)
    table.do("hide Chief", "act Attack")
    lines = "const r = new Range(); r.selectNodeContents(arguments[0]); return r.getClientRects()"
    for words in (page.find(".option .mark"), page.find(".option bdi", "Chief")):
        assert page.js(f"{lines}.length", words) == 1
