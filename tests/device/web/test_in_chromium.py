"""The page itself, in real Chromium at a phone's size."""

import pytest

from tests.device.rig import demo, fight
from tests.device.web.browser import LAPTOP
from turnlight_device.campaign.model import Campaign
from turnlight_device.campaign.store import Campaigns
from turnlight_rules.systems import SYSTEMS

AWKWARD = '<img src=x onerror=alert(1)> "&amp;" ' + "W" * 40
# Whatever sticks out sideways, or is too small for a thumb.
SPILLS = """return [...document.querySelectorAll("html, .order, main")]
    .filter((node) => node.scrollHeight > node.clientHeight + 1).map((node) => node.tagName)"""
MISFITS = """
const top = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
const nodes = [...top.querySelectorAll("button, a, input:not([type=checkbox]), select, h2, p")];
return nodes.filter((node) => node.checkVisibility() && !node.closest(".segments"))
.filter((node) => {
    const box = node.getBoundingClientRect();
    const small = !node.matches("h2, p") && Math.min(box.width, box.height) < 32;
    return small || box.left < 0 || box.right > innerWidth + 1 || innerWidth > screen.width;
}).map((node) => node.outerHTML.slice(0, 90));
"""


def test_a_turn_a_wound_and_a_tag_take_a_tap_or_two(table, page):
    page.enter(table).sees("Cellar ooze")
    page.answer("Done")
    assert (table.gm["active"], page.taps) == ("Ælin", 1)
    page.tap("Rat king", "7").sees("31/38")
    page.tap("Grükuk", "prone").sees("Grükuk is prone")
    page.tap("Cellar ooze", "Reveal").sees("appears")
    assert page.taps == 7
    page.tap("Undo").sees("Undone: Cellar ooze appears")
    page.tap("Giant rat 2, 7/7", "+ Others", "Tamsin").type(".wounds input", "20\n").sees("4/24")
    assert table.stats("Giant rat 2")["hp"] == 0 and table.stats("Giant rat 1")["hp"] == 7
    page.tap("log").sees("Rat king takes 7")


def test_a_double_tap_ends_one_turn(table, page):
    page.enter(table).find(".keys .primary")
    # The second tap lands the moment that the next question is drawn.
    page.driver.execute_async_script("""
        const tap = () => document.querySelector(".keys .primary").click();
        const next = new MutationObserver(() => (next.disconnect(), tap(), arguments[0]()));
        next.observe(document.querySelector(".keys"), {childList: true});
        tap();
    """)
    page.find(".dock:not(.deaf)")
    assert table.gm["active"] == "Ælin"


def test_real_dice_are_typed_and_survive_other_news(serve, page):
    table = serve(demo("classic") | {"level": "full"})
    table.do("set Tamsin dice real", "set Tamsin damage 3d12")
    page.enter(table).answer("Attack", "Rat king", "15")
    page.tap("2", within=".keypad")
    table.do("tag Grükuk prone")
    page.sees("prone").tap("1", within=".keypad").answer("Enter")
    assert table.stats("Rat king")["hp"] == 38 - 21


def test_overruling_asks_first(serve, page):
    table = serve("timebar")
    page.enter(table).tap("More", "Sprint").sees("Run first").tap("Overrule").closed()
    page.tap("log").sees("The GM overrules")


def test_the_gm_answers_a_sealed_choice_for_anyone(serve, page):
    table = serve("energy")
    table.do("act engage 'Captain Orsk'", "act exchange")
    page.enter(table).sees("secret").tap("Ysolde", within=".dock")
    page.answer(table.gm["prompt"]["options"][0])
    assert table.gm["waiting"] == ["Captain Orsk"]


def test_names_stay_text_and_fit(serve, page):
    entry = {"name": AWKWARD, "seat": 1, "initiative": 2, "tags": [AWKWARD]}
    table = serve(fight(entry, {"name": "مرحبا", "initiative": 1}, name=AWKWARD))
    page.enter(table).sees(AWKWARD)
    for taps in ([], [AWKWARD], ["Sheet"], ["Close", "Menu"]):
        page.tap(*taps, within="" if taps != [AWKWARD] else ".order").find("button")
        assert page.js(MISFITS) == []
        assert page.js("return document.images.length") == 0
    page.driver.get(f"{table.url}/table")
    assert page.sees(AWKWARD).js("return document.images.length") == 0


def test_each_systems_forms_open_fit_and_change_nothing_by_themselves(table, page):
    page.enter(table)
    for system in SYSTEMS:
        table.on(lambda rig, system=system: rig.game.start(demo(system)))
        frame = table.on(lambda rig: rig.game.head.id)
        page.find(f".dock[data-frame='{frame}']")
        assert page.js(MISFITS) == []
        for who in (1, None):
            page.js(
                "import('/static/fight_forms.js').then((forms) => forms.editInFight(arguments[0]))",
                who and {"id": who, "name": "Sheet"},
            )
            page.until(lambda: page.js("return document.querySelector('form.long')"))
            unfold = """const shut = document.querySelectorAll("dialog details:not([open])");
                shut.forEach((one) => (one.open = true, one.dispatchEvent(new Event("toggle"))));
                return !shut.length"""
            page.until(lambda unfold=unfold: page.js(unfold))
            assert page.js(MISFITS) == []
            page.js("document.querySelector('form.long').requestSubmit()")
            assert page.closed().js("return document.querySelector('.toast.bad')") is None
        assert table.on(lambda rig: rig.game.head.id) == frame


def test_a_sheet_is_edited_down_to_its_weapons(serve, page):
    table = serve("dicepool")
    page.enter(table).tap("Vesna", "Sheet").fill(agility=500).tap("Save").sees("over the limit")
    page.fill(agility=5).tap("Rifle").fill(ammo=3).tap("+ Add", within="[data-field=skills]")
    page.driver.switch_to.active_element.send_keys("cooking\t6")
    page.tap("Save").closed()
    stats = table.stats("Vesna")
    assert (stats["agility"], stats["weapons"][0]["ammo"], stats["skills"]["cooking"]) == (5, 3, 6)
    assert len(stats["weapons"]) == 2


def test_an_encounter_is_written_kept_through_a_reload_and_started(serve, page):
    table = serve(None)
    page.enter(table).tap("New encounter").tap("classic", within="dialog")
    page.fill(name="The bridge").type(".line input", "3x Raider hp 8 initiative 4\n").sees(
        "Raider ×3"
    )
    page.driver.refresh()
    whole = "return document.querySelector('.item') && [document.querySelector('.fields')]"
    assert page.until(lambda: page.js(whole)) != [None]  # Nothing comes late, to shift the rest.
    page.tap("Raider ×3").fill(ac=12).tap("Save").sees("AC 12")
    page.tap("House rules").fill(initiative_dice="2d6").tap("Save").closed()
    page.start().sees("Raider 3")
    assert table.gm["name"] == "The bridge" and table.stats("Raider 3")["ac"] == 12
    assert 'initiative_dice = "2d6"' in (table.data / "encounters/the-bridge.toml").read_text()


def test_a_file_is_uploaded(serve, page, tmp_path):
    table = serve(None)
    (tmp_path / "Wolf den.csv").write_text("name,hp,mood\nWolf,11,cross\n")
    page.enter(table).upload("Upload a file", tmp_path / "Wolf den.csv")
    page.sees("mood").tap("Store").closed().find(".item .name", "Wolf den")
    assert "Wolf den" in table.on(lambda rig: rig.items)


def test_it_reconnects_after_a_restart_and_is_wiped_when_thrown_out(serve, page):
    table = serve()
    page.enter(table).sees("Cellar ooze")
    table.close()
    page.sees("Reconnecting")
    table = serve(None, port=table.port)
    table.do("hurt Tamsin 5")
    assert "Reconnecting" not in page.sees("19/24").text
    table.on(lambda rig: rig.press("menu").choose("GM's page", "Browsers").press("a", "b"))
    assert "ooze" not in page.sees("I'm the GM").text


@pytest.mark.parametrize("crowd", [0, 150])
def test_the_table_view_follows_the_fight_and_fits_a_tv(table, page, crowd):
    page.resize(LAPTOP)
    page.driver.get(f"{table.url}/table")
    table.do(*[f"add Rat count={crowd} initiative=1"] * bool(crowd), "hurt Tamsin 5")
    assert "ooze" not in page.sees("19/24").text and "38" not in page.text
    assert page.js(SPILLS) == []
    assert all(name in page.text for name in ("Tamsin", "Ælin", "Grükuk", "Giant rat"))
    assert ("Rat ×150" in page.text) == bool(crowd)


def test_the_table_view_has_the_cursor_the_number_and_a_mobs_members(table, page):
    page.resize(LAPTOP)
    page.driver.get(f"{table.url}/table")
    table.do("tag 'Giant rat 2' stunned", "press gm hurt", "turn 17")
    page.find(".dial output", "17")
    page.find(".member:has(.pill)", "Giant rat 2")
    assert page.text.count("stunned") == 2  # There, and in the news.
    table.do("press gm menu", "turn 9")
    page.find(".cursor", table.on(lambda rig: rig.screen.buttons[0]))
    table.do("press gm menu", "add Imp count=12 mob=true initiative=1", "press gm hurt")
    table.do("tag Imp dazed", "untag Imp dazed")
    page.sees("Imp 12 is no longer dazed")
    top = "return Math.min(...[...document.querySelectorAll('.result')].map(p => p.offsetTop))"
    assert page.text.count("no longer dazed") == 12 and page.js(SPILLS) == []
    assert page.js(top) >= page.js("return document.querySelector('header').offsetHeight")


def test_a_campaign_goes_from_prep_to_recap(serve, page, tmp_path):
    table = serve(None)
    page.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.enter(table).tap("campaign", "New campaign").type("input", "Salt Road\n").closed()
    page.type("[placeholder^=Tamsin]", "Tamsin seat 1 hp 12 initiative 9\n").sees("12/12")
    page.type("[placeholder^=Raider]", "Wight hp 30 initiative 2 hidden\n").sees("HP 30")
    page.tap("prepare", "New encounter", "Salt Road").fill(name="The ford").tap(
        "+ Wight", "+ Wight"
    )
    page.start().sees("Wight 2").tap("Tamsin", "5").sees("7/12")
    page.tap("Menu", "End fight", "Review").type(".change [type=number]", "6")
    assert page.js(MISFITS) == []
    page.tap("Accept what is ticked").sees("6/12")
    page.tap("log", "Recap and sheets", "Text", "Recap")
    recap = page.until(lambda: next(tmp_path.glob("*.txt"), None), "the download").read_text()
    assert "Tamsin takes 5" in recap and "Wight" not in recap


def test_a_half_made_review_survives_other_changes_to_the_campaign(serve, page, tmp_path):
    tamsin, campaigns = {"name": "Tamsin", "hp": 12}, Campaigns(tmp_path / "data")
    campaigns.create(Campaign("Salt Road", party=[tamsin]))
    table = serve(fight(tamsin | {"side": "pc"}, campaign="Salt Road"))
    table.do("hurt Tamsin 5", "end")
    page.enter(table).tap("Review").type(".change [type=number]", "6")
    page.tap("Tamsin is here").sees("Absent").tap("Accept what is ticked").sees("Carried into")
    assert campaigns.load().member("Tamsin")["hp"] == 6


def test_a_late_list_of_encounters_does_not_close_the_editor(serve, page):
    page.enter(serve(None)).sees("New encounter")
    page.js("""const send = fetch;
        window.fetch = async (path, ...rest) => {
            if (!path.endsWith("library")) return send(path, ...rest);
            const library = await (await send(path, ...rest)).json();
            return new Promise((go) => (window.arrive = () => go({ok: true, json: () => library})));
        };""")
    page.tap("log").tap("prepare").tap("classic").sees("Save and start")
    page.until(lambda: page.js("return window.arrive && (arrive(), true)"))
    assert "Save and start" in page.text
