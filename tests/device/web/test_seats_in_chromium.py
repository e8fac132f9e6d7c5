"""Several phones at once, each a browser of its own."""

import pytest

from tests.bench.standard_fights import encounter
from tests.device.web.browser import Page, launch


@pytest.fixture(scope="module")
def browsers():
    drivers = [launch(), launch()]
    yield drivers
    for driver in drivers:
        driver.quit()


@pytest.fixture
def seated(browsers, page):
    """Seats Brann, Sela and Oswin. Mirka is left to the console."""
    pages = {"Brann": page, "Sela": Page(browsers[0]), "Oswin": Page(browsers[1])}

    def seat(table):
        for name, phone in pages.items():
            phone.driver.get(f"{table.url.rstrip('/')}/seat")
            phone.tap(name).find(".code")
        table.seat_phones(*pages)
        for phone in pages.values():
            phone.find("footer")
        return pages

    yield seat
    for phone in pages.values():
        assert phone.faults() == []
        phone.driver.get("about:blank")


def tap(table, phone, *labels):
    """Each once the phone shows the present question, and the guard against double taps is over."""
    for label in labels:
        table.do("wait 0.5")
        seat = int(phone.find("header").get_attribute("class").split("seat")[1][0])
        stamp = table.on(lambda _, seat=seat: table.site.board.snapshot.seats[seat].stamp)
        phone.find(f"#app[data-stamp='{stamp}']:not(.deaf)")
        phone.tap(label)
        if not label.isdecimal():
            phone.find(f"#app:not([data-stamp='{stamp}'])")


def waiting(table, phones):
    return [name for name in table.gm["waiting"] if name in phones]


def test_a_turn_through_a_reload_and_a_restart(serve, seated):
    table = serve(encounter("classic", "books"), pace="brisk")
    brann, sela, _ = seated(table).values()
    brann.sees("You!")
    tap(table, brann, "→ Gnoll 2", "1", "2", "OK")
    sela.sees("You’re next").sees("Brann hits Gnoll 2 for 12").driver.refresh()
    sela.tap("Sheet").sees("Max HP").tap("✕")
    table.close()
    sela.sees("Reconnecting")
    table = serve(None, port=table.port)
    table.do("next")
    tap(table, sela.sees("You!"), "Miss")
    assert table.gm["log"][0].startswith("Sela misses")


def test_a_number_below_zero_outlasts_the_gms_menu(serve, seated):
    table = serve(encounter("timebar", "books"), pace="brisk")
    brann = seated(table)["Brann"].sees("You!").tap("±", "3")
    table.do("press gm menu")
    brann.sees("Waiting for the GM")
    table.do("press gm menu")
    tap(table, brann.sees("−3"), "OK")
    assert table.gm["log"] == ["Chief parries Brann"]


def test_a_qard_exchange(serve, seated):
    table = serve(encounter("qard", "device dice"), pace="brisk")
    phones, played = seated(table), set()
    for _ in range(80):
        if table.gm["round"] > 1:
            break
        if not (names := waiting(table, phones)):
            table.do("press gm a")
            continue
        table.do("wait 0.5")
        screen = table.on(lambda rig: rig.screen)
        assert not (screen.private or screen.alert)
        played |= set(names) if "on their phone" in screen.question else set()
        if table.gm["prompt"]["kind"] == "sealed":
            phones[names[0]].sees("in secret").find(".hand .card")
        tap(table, phones[names[0]], "A")
    assert table.gm["round"] == 2 and played == set(phones)


def test_an_energy_engagement(serve, seated):
    table = serve(encounter("engagements", "device dice"), pace="brisk")
    phones, sealed = seated(table), 0
    tap(table, phones["Brann"], "Engage", "Chief")
    for _ in range(120):
        if table.gm["round"] > 1:
            break
        if not (names := waiting(table, phones)):
            table.do("press gm a")
            continue
        if table.gm["prompt"]["kind"] == "sealed":
            sealed += 1
            phones[names[0]].sees("in secret")
        tap(table, phones[names[0]], "A")
    assert table.gm["round"] == 2 and sealed >= 2
