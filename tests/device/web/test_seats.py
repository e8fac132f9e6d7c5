"""A phone as a seat: who gets one, what it may know, and what it may answer."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from tests.bench.standard_fights import encounter
from tests.device.rig import demo, fight
from tests.device.web.served import Phone, local_only
from tests.device.web.test_guards import every_route
from turnlight_device.controls.seat_screens import STALE
from turnlight_device.web.site import AWAY
from turnlight_rules.systems import SYSTEMS


@pytest.fixture
def table(serve):
    return serve(encounter("classic", "books"), pace="brisk")


def test_a_phone_waits_until_the_gm_lets_it_in(table):
    phone = Phone(table)
    door = phone.get("seat/door").ok
    assert [one["name"] for one in door["characters"]] == ["Brann", "Sela", "Oswin", "Mirka"]
    assert phone.post("seat/knock", character="Chief").status == 404
    assert phone.post("seat/knock", character="Sela").ok and phone.get("seat").status == 401
    table.seat_phones("Sela")
    assert (phone.view["seat"], phone.view["fight"]["own"][0]["name"]) == (2, "Sela")
    table.phones("Sela")
    assert phone.get("seat").status == 401


def test_a_character_with_no_seat_is_given_one(serve):
    table = serve(fight({"name": "Ada", "seat": 1}, {"name": "Bo", "side": "pc"}), pace="brisk")
    assert table.phones("Bo")[0].view["seat"] == 2 == table.on(lambda rig: rig["Bo"].seat)


def plays(phone):
    return [who["name"] for who in phone.view["fight"]["own"]]


def test_a_phone_follows_its_character_to_another_seat(serve, table):
    brann, sela, oswin, mirka = table.phones("Brann", "Sela", "Oswin", "Mirka")
    seats = {"Brann": 2, "Sela": 1, "Guest": 3, "Zed": 4}
    party = [{"name": name, "seat": seat} for name, seat in seats.items()]
    table.on(lambda rig: rig.game.start(fight(*party, {"name": "Mirka", "side": "pc"})))
    assert [plays(one) for one in (brann, sela, oswin)] == [["Brann"], ["Sela"], ["Guest"]]
    assert mirka.get("seat").status == 401
    table.close()
    assert plays(Phone(serve(None, port=table.port), brann.cookie)) == ["Brann"]


def test_a_character_who_is_handed_to_another_player_takes_no_phone_along(table):
    brann, sela = table.phones("Brann", "Sela")
    table.do("set Brann seat 2")
    assert (plays(brann), plays(sela)) == ([], ["Brann", "Sela"])
    table.do("undo")
    assert (plays(brann), plays(sela)) == (["Brann"], ["Sela"])


def test_under_the_gms_menu_it_waits_for_the_gm(table):
    brann, sela = table.phones("Brann", "Sela")
    table.do("press gm menu")
    assert [one.view["fight"]["waits_for"] for one in (brann, sela)] == ["the GM", "Brann"]


def test_a_target_is_one_tap_and_a_number_is_sent_whole(table):
    brann, sela = table.phones("Brann", "Sela")
    brann.choose("→ Gnoll 3").touch(number=7)
    assert (brann.view["asked"], sela.view["lamps"][3]) == (False, "next")
    table.do("next")
    sela.touch(number=12)
    assert table.gm["log"][0] == "Sela hits Chief for 12"
    assert table.stats("Gnoll 3")["hp"] == table.stats("Gnoll 3")["max_hp"] - 7


def test_it_answers_for_nobody_else_by_any_route(table):
    [sela] = table.phones("Sela")
    before = table.gm
    for what in ({"key": "done"}, {"key": "b"}, {"number": 5}, {"entry": 0}):
        sela.touch(**what)
    for what in ({"key": "undo"}, {"key": "a", "seat": 1}, {}):
        assert sela.post("seat/touch", stamp=sela.view["stamp"], **what).status == 400
    sela.cookie += f"; {sela.cookie.replace('-seat', '')}"
    for method, path in every_route(table):
        if "seat" not in path and path not in ("/api/door", "/api/knock", "/api/table"):
            assert sela.send(method, path, "{}").status == 401, path
    assert table.gm == before


def test_a_doubled_tap_counts_once_and_a_stale_one_not_at_all(table):
    brann, sela = table.phones("Brann", "Sela")
    stamp = brann.view["stamp"]
    brann.touch(stamp, key="done").touch(stamp, key="done")
    assert (table.gm["active"], brann.view["notice"]) == ("Chief", "")
    table.do("next")
    stamp = sela.view["stamp"]
    table.do(*["next"] * 6)
    assert (sela.touch(stamp, key="done").view["notice"], table.gm["active"]) == (STALE, "Sela")


def test_a_hand_goes_up_and_down(table):
    [sela] = table.phones("Sela")
    assert sela.touch(key="a").view["labels"][0] == "Lower hand"
    assert "Sela wants to react" in table.on(lambda rig: rig.screen.news)


def test_the_console_covers_while_it_is_away(table):
    [brann] = table.phones("Brann")
    here = lambda: table.on(lambda rig: 1 in table.site.seats())  # noqa: E731
    assert here()
    table.do(f"wait {AWAY + 1}")
    assert not here() and brann.view["asked"] and here()
    assert brann.post("seat/away").ok and not here()


def test_it_survives_a_restart_but_its_last_tap_does_not(serve, table):
    [brann] = table.phones("Brann")
    stamp = brann.view["stamp"]
    table.close()
    again = serve(None, port=table.port)
    brann = Phone(again, brann.cookie)
    assert brann.touch(stamp, key="done").view["asked"]
    assert not brann.touch(key="done").view["asked"]


def test_version_1_of_phones_json_opens(serve, tmp_path):
    local_only(tmp_path / "data")
    shutil.copy(
        Path(__file__).with_name("samples") / "phones-v1.json", tmp_path / "data/phones.json"
    )
    table = serve()
    assert Phone(table, f"turnlight-{table.port}-seat=sample").view["seat"] == 2


def test_a_dealt_hand_is_played_with_nobody_looking_away(serve):
    table = serve(encounter("qard", "device dice"), pace="brisk")
    phones = table.phones("Brann", "Sela", "Oswin", "Mirka")
    private = 0
    for _ in range(80):
        if table.gm["round"] > 1:
            break
        asked = next((one for one in phones if one.view["asked"]), None)
        if asked is None:
            table.do("press gm a")
            continue
        hand = asked.view["fight"]["own"][0]["hand"]
        if hand and hand[0] in [one["label"] for one in asked.view["entries"]]:
            private += 1
            assert "on their phone" in table.on(lambda rig: rig.text)
            assert not any(card in table.on(lambda rig: rig.text) for card in hand)
        asked.touch(key="a")
    assert private >= 4
    assert not any(screen.private or screen.alert for screen in table.rig.screens[-3:])


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_taps_show_no_phone_a_secret(serve, system):
    lurker = {"name": "Lurker", "hidden": True}
    base = demo(system)
    table = serve(base | {"combatant": [*base["combatant"], lurker]}, pace="brisk")
    names = [who["name"] for who in table.gm["combatants"] if who["seat"]][:2]
    phones, rng = table.phones(*names), Random(5)
    for _ in range(25):
        phone = next((one for one in phones if one.view["asked"]), None)
        if phone is None:
            table.do(f"press gm {rng.choice(['a', 'a', 'done'])}")
        else:
            entry = rng.randrange(len(phone.view["entries"]) + 1)
            phone.touch(
                **rng.choice([{"key": "a"}, {"entry": entry}, {"number": rng.randrange(9)}])
            )
        hidden = [who["name"] for who in table.gm["combatants"] if who["hidden"]]
        for name, one in zip(names, phones, strict=True):
            view = one.view
            assert not any(secret in json.dumps(view) for secret in hidden)
            assert [who["name"] for who in view["fight"]["own"]] == [name]
    assert table.rig.errors == []
