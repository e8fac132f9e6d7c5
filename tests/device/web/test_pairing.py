"""Switching the page on and off, letting a browser in, and throwing it out."""

import json
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import segno

from tests.device.rig import Rig, demo
from tests.device.web.served import Client, local_only
from turnlight_device.files import web_settings
from turnlight_device.inputs import KEYS
from turnlight_device.operations import pairing
from turnlight_device.web import addresses
from turnlight_device.web.site import Site
from turnlight_rules.errors import Refused

HEAVY = ("flask", "waitress", "werkzeug", "segno", "ifaddr", "turnlight_device.web")


@pytest.fixture
def rig(tmp_path):
    local_only(tmp_path)
    rig = Rig(tmp_path, demo("classic"))
    yield rig
    rig.close()


def served_page(rig):
    return next((gear for gear in rig.desk.gear if isinstance(gear, Site)), None)


def play(data, *options):
    """The real command, in a terminal. It names what it has imported as it ends."""
    code = (
        "import sys; from turnlight_device.cli import main; status = main(sys.argv[1:]); "
        f"print('imported', sorted(m for m in sys.modules if m in {HEAVY})); sys.exit(status)"
    )
    command = [sys.executable, "-u", "-c", code, "play", "--data", str(data), *options]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes)


def test_off_it_imports_nothing_even_with_the_menu_open(tmp_path):
    local_only(tmp_path)
    told, _ = play(tmp_path, "--demo", "classic").communicate("menu\n+40\n", 30)
    assert "Quit" in told
    assert "imported []" in told


def test_the_flag_serves_for_one_run(tmp_path):
    local_only(tmp_path)
    with play(tmp_path, "--demo", "classic", "--web") as table:
        line = next(line for line in table.stdout if "page is at http://127.0.0.1:" in line)
        shown = Client(int(line.rpartition(":")[2])).get("table").ok
        told, _ = table.communicate("", 30)
    assert shown["fight"]["question"]["name"] == "Tamsin"
    assert "'flask'" in told and table.returncode == 0
    assert not (tmp_path / "web.on").exists()


def test_a_table_starts_with_it_on_if_it_was_and_plays_on_if_it_cannot(tmp_path):
    (tmp_path / "web.on").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        local_only(tmp_path, port=port)
        table = play(tmp_path, "--demo", "classic")
        told, complaint = table.communicate("hurt Tamsin 3\n", 30)
    assert f"can't use port {port}" in complaint
    assert "21/24" in told and table.returncode == 0


@pytest.mark.parametrize(
    "options", [["--web", "fight.toml"], ["--web", "70000"], ["--web", "--json"]]
)
def test_a_misused_flag_is_named(options, capsys):
    from turnlight_device.cli import main

    try:
        status = main(["play", *options])
    except SystemExit as stop:
        status = stop.code
    assert status == 2
    assert "--web" in capsys.readouterr().err


def test_menu_switches_it_on_shows_the_address_and_switches_it_off(rig):
    rig.press("menu").choose("GM's page")
    assert served_page(rig) is None
    rig.choose("Switch on")
    port = served_page(rig).port
    assert rig.screen.body.lines[0] == f"127.0.0.1:{port}"
    assert rig.screen.body.qr == tuple(map(bytes, segno.make_qr(f"http://127.0.0.1:{port}").matrix))
    assert Client(port).get("/").status == 200
    assert (rig.data / "web.on").exists()
    rig.choose("Page off", "Stop")
    assert not (rig.data / "web.on").exists()
    socket.create_server(("127.0.0.1", port)).close()  # The port is free again.


@pytest.mark.parametrize("content", ["{", '{"version": 2}', '{"port": "x"}', '{"hots": "::1"}'])
def test_a_bad_settings_file_is_named_and_never_overwritten(rig, content, monkeypatch):
    (rig.data / "web.json").write_text(content)
    rig.press("menu").choose("GM's page", "Switch on")
    assert "web.json" in rig.text and served_page(rig) is None
    aside = web_settings.set_aside
    monkeypatch.setattr(web_settings, "set_aside", lambda data: (aside(data), local_only(data)))
    rig.choose("Start afresh")
    assert served_page(rig)
    assert (rig.data / "web.json.old").read_text() == content


def test_a_version_1_file_still_lets_its_browser_in(serve, tmp_path):
    shutil.copy(Path(__file__).with_name("web-v1.json"), tmp_path / "web.json")
    table = serve(data=tmp_path)
    known = Client(table.port, f"turnlight-{table.port}=abc")  # FIPS 180's first example.
    assert known.get("gm", {"Host": "table.example:80"}).status == 200
    assert Client(table.port, f"turnlight-{table.port}=abd").get("gm").status == 401


def test_a_knock_shows_nothing_in_a_fight_and_opens_nothing(table):
    before = table.on(lambda rig: (rig.screen, rig.loop.lamps, list(rig.ears.heard)))
    phone = table.stranger()
    code = phone.post("knock").ok["code"]
    assert table.on(lambda rig: (rig.screen, rig.loop.lamps, rig.ears.heard)) == before
    assert phone.get("door").ok == {"inside": False, "code": code}
    assert phone.get("gm").status == 401
    assert table.let_in() == code
    assert phone.get("door").ok["inside"]
    assert table.on(lambda rig: rig.screen.title) == "Tamsin"


def test_a_knock_lights_a_on_the_address_page(table):
    assert table.on(lambda rig: rig.press("menu").choose("GM's page").screen.buttons[0]) == ""
    table.stranger().post("knock")
    assert table.on(lambda rig: rig.screen.buttons[0]) == "Let in…"


def test_no_button_lets_in_however_often_it_is_pressed(table):
    phone = table.stranger()
    phone.post("knock")
    for key in set(KEYS) - {"undo"}:
        table.on(lambda rig: rig.desk.close_dialogs())
        table.on(lambda rig, key=key: rig.press("menu").choose("GM's page").press(*[key] * 4))
        assert phone.get("gm").status == 401


def test_the_code_on_the_console_is_the_only_one_let_in(table):
    first, second = table.stranger(), table.stranger()
    first.post("knock")
    table.on(lambda rig: rig.press("menu").choose("GM's page", "Let in…"))
    second.post("knock")  # From the same address, so it takes the first one's place.
    assert "no longer waiting" in table.on(lambda rig: rig.choose("Let in").text)
    assert first.get("gm").status == second.get("gm").status == 401


def test_of_several_the_gm_picks_by_code(table):
    stray, _ = table.site.pairing.ask("192.0.2.7", "")
    phone = table.stranger()
    code = phone.post("knock").ok["code"]
    table.on(lambda rig: rig.press("menu").choose("GM's page", "Let in…", code, "Let in"))
    assert phone.get("gm").status == 200
    assert table.site.pairing.browser(stray) is None


def test_a_knock_can_be_turned_away_and_runs_out(table):
    phone = table.stranger()
    phone.post("knock")
    table.on(lambda rig: rig.press("menu").choose("GM's page", "Let in…", "Turn away"))
    assert phone.get("door").ok == {"inside": False, "code": None}
    phone.post("knock")
    table.do(f"wait {pairing.PATIENCE + 1}")
    assert phone.get("door").ok == {"inside": False, "code": None}


def test_knocks_are_limited(table):
    for n in range(pairing.REQUESTS):
        table.site.pairing.ask(f"192.0.2.{n}", "")
    assert table.stranger().post("knock").status == 429


def test_only_a_hash_is_kept_and_it_outlives_a_restart(serve):
    table = serve()
    phone = table.paired()
    token = phone.cookie.partition("=")[2]
    assert "HttpOnly; Path=/api; SameSite=Strict" in phone.get("door").headers["Set-Cookie"]
    table.close()
    assert len(token) > 40
    assert not any(token.encode() in file.read_bytes() for file in table.data.iterdir())
    serve(None, port=table.port)
    assert phone.fight["name"] == "The mill cellar"
    (kept,) = json.loads((table.data / "web.json").read_text())["browsers"]
    phone.cookie = f"turnlight-{table.port}={kept['sha256']}"
    assert phone.get("gm").status == 401


def test_throwing_out_ends_a_waiting_watcher_at_once(table):
    phone, laptop = table.paired(), table.paired()
    waiting = phone.begin("GET", f"gm?seen={phone.get('gm').headers['X-Version']}")
    table.on(
        lambda rig: rig.press("menu").choose("GM's page", "Browsers", "A browser", "Throw out")
    )
    assert phone.finish(waiting).status == 401  # The client gives up long before a hold ends.
    assert laptop.get("gm").status == 200
    assert laptop.post("leave").status == 200
    assert web_settings.load(table.data).browsers == []


def test_a_browser_is_out_even_if_the_disk_fails(table):
    phone = table.paired()
    (table.data / "web.json.new").mkdir()
    with pytest.raises(Refused, match="only until a restart"):
        table.on(lambda _: table.site.pairing.throw_out(*table.site.pairing.settings.browsers))
    assert phone.get("gm").status == 401


def test_the_likeliest_address_comes_first(monkeypatch):
    import ifaddr

    def adapter(name, ip):
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])

    found = [adapter("lo", "127.0.0.1"), adapter("docker0", "192.0.2.1")]
    found += [adapter("eth0", ("2001:db8::1", 0, 0)), adapter("wlan0", "198.51.100.7")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert addresses.urls("0.0.0.0", 80) == ["http://198.51.100.7:80", "http://192.0.2.1:80"]
    del found[1:]
    assert addresses.urls("0.0.0.0", 80) == ["http://127.0.0.1:80"]
