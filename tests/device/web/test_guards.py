"""What a browser that hasn't been let in can get, and what a slow one can cost."""

import json
import re
import socket
from random import Random

import msgspec
import pytest

from tests.device.rig import demo, fight
from turnlight_device.web import addresses, app, views
from turnlight_device.web.board import PLACES, Snapshot
from turnlight_device.web.routes import watching
from turnlight_rules.engine import Moment
from turnlight_rules.systems import SYSTEMS


def every_route(table):
    for rule in app.create_app(table.site).url_map.iter_rules():
        if rule.rule.startswith("/api"):
            method = "POST" if "POST" in rule.methods else "GET"
            yield method, re.sub("<.*?>", "1", rule.rule)


def test_a_stranger_is_refused_on_every_route_but_the_doors_and_the_table(table):
    waiting = table.stranger()
    waiting.post("knock")
    for client in (table.stranger(), waiting):
        replies = {path: client.send(method, path, "{}") for method, path in every_route(table)}
        answered = {path for path, reply in replies.items() if reply.status != 401}
        assert answered == {
            f"/api/{path}" for path in ("door", "knock", "table", "seat/door", "seat/knock")
        }
        assert not any(b"ooze" in reply.data for reply in replies.values())


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"X-Turnlight": None}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "elsewhere.example", "Origin": "http://elsewhere.example"}, 421),
    ],
)
def test_another_site_is_refused_even_with_the_gms_cookie(table, headers, status):
    phone = table.paired()
    for method, path in every_route(table):
        assert phone.send(method, path, "{}", headers).status == status, path
    asked = phone.send("OPTIONS", "step", None, headers)
    assert not any(name.lower().startswith("access-control") for name in asked.headers)


def test_which_hosts_are_ours(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi.lan")
    for host in ("192.0.2.1:8420", "[::1]:80", "localhost", "PI.local.:8420", "pi", "den.example"):
        assert addresses.is_ours(host, ["Den.example"])
    for host in (
        "",
        "pi.example",
        "192.0.2.1.example",
        "localhost.example",
        "a@pi",
        "pi:x",
        "[pi]",
    ):
        assert not addresses.is_ours(host, ["Den.example"])


def test_only_the_pages_own_files_are_served_under_a_strict_policy(table):
    stranger = table.stranger()
    for path in ("/", "/table", "/static/gm.js", "/font/Regular", "/api/table", "/nothing"):
        policy = stranger.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in ("/static/../app.py", "/static/%2e%2e/app.py", "/font/Thin", "/web.json"):
        assert stranger.get(path).status == 404
    for file in app.STATIC.iterdir():
        assert not re.search(r"https?://(?!www.w3.org/2000/svg)", file.read_text("utf-8")), file


def test_the_table_view_cannot_tell_whether_anyone_is_hidden():
    ann, foe = {"name": "Ann", "seat": 1, "initiative": 9}, {"name": "Foe", "initiative": 1}
    lurker = {"name": "Lurker", "hidden": True, "initiative": 5, "hp": 30}
    alone = Moment.begin(fight(ann, foe | {"hp": 8, "ac": 11}), 1)
    watched = Moment.begin(fight(lurker, ann, foe | {"hp": 80, "ac": 17}), 1)
    assert views.for_the_table(Snapshot(alone, 1, 1)) == views.for_the_table(
        Snapshot(watched, 2, 9)
    )


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_play_never_names_the_hidden_to_the_table(system):
    random, moment, checked = Random(3), Moment.begin(demo(system) | {"level": "full"}, 3), 0
    for _ in range(150):
        hidden = [who.name for who in moment.fight.combatants if who.hidden]
        public = msgspec.json.encode(views.for_the_table(Snapshot(moment))).decode()
        private = msgspec.json.encode(views.for_the_gm(Snapshot(moment))).decode()
        assert not any(name in public for name in hidden)
        assert all(name in private for name in hidden)
        assert "\\u000" not in public + private  # No mark is left unresolved.
        checked += bool(hidden)
        if not moment.frame.prompts:
            break
        prompt = random.choice(moment.frame.prompts)
        allowed = [option.key for option in prompt.choices if not option.blocked]
        value = prompt.start if prompt.kind == "number" else random.choice(allowed)
        moment = moment.answer(prompt, value)
    assert checked


def test_neither_a_peek_nor_a_secret_change_stirs_the_table_view(table, monkeypatch):
    monkeypatch.setattr(watching, "HOLD", 0)
    tv = table.stranger()
    seen = tv.get("table").headers["X-Version"]
    table.do("hurt 'Cellar ooze' 5", "set 'Rat king' ac 19")
    assert tv.get(f"table?seen={seen}").status == 204
    table.on(lambda rig: rig.press("menu").choose("Peek"))
    seen = tv.get("table").headers["X-Version"]
    assert "Cellar ooze" in table.on(lambda rig: rig.choose("Show").text)
    assert tv.get(f"table?seen={seen}").status == 204
    table.do("reveal 'Cellar ooze'")
    assert b"Cellar ooze" in tv.get(f"table?seen={seen}").data


def test_the_table_view_gets_no_pairing_code_and_no_ids(table):
    code = table.stranger().post("knock").json["code"]
    assert code in table.on(lambda rig: rig.press("menu").choose("GM's page", "Let in…").text)
    screen = table.stranger().get("table").ok["screen"]
    assert screen["title"] == "GM's page" and screen["order"]["rows"]
    assert "Code" not in repr(screen) and "'who'" not in repr(screen)


def test_a_refusal_goes_to_the_browser_and_not_to_the_table(table):
    phone = table.paired()
    before = table.on(lambda rig: rig.screen)
    assert "Cellar ooze" in phone.correct("untag", who=[phone.id("Cellar ooze")], name="x").error
    assert table.on(lambda rig: rig.screen) == before


def test_watchers_and_stalled_clients_leave_workers_for_the_gm(table):
    phone, tv = table.paired(), table.stranger()
    seen = tv.get("table").headers["X-Version"]
    watchers = [tv.begin("GET", f"table?seen={seen}") for _ in range(5 * PLACES)]
    unread = [tv.begin("GET", "/font/Regular") for _ in range(30)]
    unfinished = [socket.create_connection(("127.0.0.1", table.port)) for _ in range(30)]
    for line in unfinished:
        line.sendall(b"POST /api/knock HTTP/1.1\r\nContent-Length: 99\r\n\r\n{")
    assert phone.get("library").status == 200
    assert table.on(lambda rig: rig.press("done", seat=1).screen.title) == "Ælin"
    statuses = [tv.finish(line).status for line in watchers]
    assert set(statuses) == {200, 204} and statuses.count(200) >= PLACES
    for line in unread + unfinished:
        line.close()


def test_a_press_words_nothing_and_watchers_share_one_wording(serve, monkeypatch):
    import threading

    threads, word = [], views.for_the_table

    def noting(snapshot):
        threads.append(threading.current_thread().name)
        return word(snapshot)

    monkeypatch.setattr(views, "for_the_table", noting)
    table = serve()
    table.do("next", "next")
    assert threads == []
    assert len({table.stranger().get("table").data for _ in range(3)}) == 1
    assert len(threads) == 1 and threads[0].startswith("waitress")


def test_nonsense_is_refused_by_name_and_changes_nothing(table, caplog):
    phone, before = table.paired(), table.gm
    bodies = ["", "[]", "{", '{"frame": "x"}', "[" * 9999, b"\xff", '{"name": "\\ud800"}']
    for method, path in every_route(table):
        if method == "POST" and path not in ("/api/knock", "/api/leave", "/api/upload"):
            for body in bodies:
                assert phone.send(method, path, body).error, (path, body)
    assert phone.send("POST", "command", json.dumps({"line": "x" * 3_000_000})).status == 413
    for fields in ({"who": []}, {"who": [99], "amount": 1}, {"who": [1], "amount": -1}, {"who": 1}):
        assert phone.correct("hurt", **fields).error
    assert table.gm == before
    assert not caplog.records


def test_a_strangers_large_request_is_refused_before_it_is_stored(table):
    with socket.create_connection(("127.0.0.1", table.port), timeout=10) as line:
        line.sendall(b"POST /api/upload HTTP/1.1\r\nContent-Length: 1000000\r\n\r\n")
        assert b" 413 " in line.recv(100)
