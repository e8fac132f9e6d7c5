"""The brisk pace, several at once and amending, on the page."""

from tests.bench.standard_fights import encounter


def test_the_usual_thing_and_a_miss_are_one_tap(serve, page):
    table = serve(encounter("classic", "books"), pace="brisk")
    page.enter(table).answer("Miss")
    assert (table.gm["active"], page.taps) == ("Chief", 1)
    page.answer("Attack → Brann, end").tap("7", within=".keypad").answer("Enter")
    assert (table.stats("Brann")["hp"], table.gm["active"]) == (23, "Sela")


def test_a_total_beyond_the_sheets_dice(serve, page):
    table = serve(encounter("classic", "real dice"), pace="brisk")
    page.enter(table).answer("Attack → Chief, end", "15").tap("A higher total")
    page.tap("1", "7", within=".keypad").answer("Enter")
    assert table.stats("Chief")["hp"] == 40 - 17 - 4


def test_a_fireball_takes_nine_taps_and_can_be_amended(serve, page):
    table = serve(encounter("classic", "books"))
    shares = {"Chief": "Full", "Gnoll 1": "½", "Gnoll 2": "Full", "Gnoll 3": "½", "Gnoll 4": "Full"}
    page.enter(table).tap("Hurt several")
    for name, share in shares.items():
        page.tap(share, within=f"[aria-label='{name}']")
    page.tap("2", "5", "Hurt").sees("12 to Gnoll 1, Gnoll 3")
    assert [table.stats(name)["hp"] for name in shares] == [15, 10, 0, 10, 0] and page.taps == 9
    page.tap("log", "Amend", "Gnoll 2 took 25").type("dialog input", "12\n").sees("becomes 12")
    assert table.stats("Gnoll 2")["hp"] == 10


def test_a_tag_that_one_of_a_mob_has_goes_on_all(serve, page):
    table = serve(encounter("classic", "books"))
    table.do("tag 'Gnoll 2' prone")
    page.enter(table).tap("Gnoll ×4", "prone").closed()
    assert all(table.on(lambda rig, n=n: rig.tags(f"Gnoll {n}")) == ["prone"] for n in (1, 2, 3, 4))


def test_energys_modifiers_open_at_zero(serve, page):
    table = serve("energy")
    table.do("act engage 'Captain Orsk'", "act exchange", *["answer Neutral"] * 2)
    table.do("answer Attack", "answer Attack", "answer 'Check ±'", "answer Ysolde")
    page.enter(table).find(".option.likely")
    in_the_middle = """
        const box = document.querySelector(".answers").getBoundingClientRect();
        const zero = document.querySelector(".option.likely");
        const { top, bottom } = zero.getBoundingClientRect();
        return [zero.textContent, top >= box.top && bottom <= box.bottom]"""
    assert page.js(in_the_middle) == ["+0", True]
