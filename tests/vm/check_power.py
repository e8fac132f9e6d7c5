"""Power cuts, the watchdog, switching off, and the memory of the smallest Pi."""

import hashlib
import json
import re
import shlex

from tests.vm.qemu import FOLDER
from tests.vm.table import DATA, same
from turnlight_device.gear.encoders import CONSOLE_ORDER

CUTS = 10


def test_the_last_question_shown_outlasts_a_power_cut(boot, note):
    table = boot()
    table.wait_for_service()
    table.start_fight()
    table.shell("sync")
    questions = []
    for cut in range(CUTS):
        table.plug_console()
        before = table.at_rest()
        table.call("tap", "console", CONSOLE_ORDER.index("a"))
        shown = table.next_picture(before)
        table.cut_power()  # Within a moment of the picture, and long before Linux would flush.
        table = boot()
        table.wait_for_service()
        again = table.at_rest()
        shown.save(FOLDER / "before-the-cut.png")
        again.save(FOLDER / "after-the-cut.png")
        assert same(shown, again), f"cut {cut + 1}: see build/vm/*-the-cut.png"
        questions.append(table.stored_fight()["prompt"]["text"])
    assert len(set(questions)) > 2
    assert not re.search(r"damaged|\.log", table.shell(f"ls {DATA}"))
    note(f"came back to {questions}")


def test_the_watchdog_restarts_only_a_table_that_stands_still(boot):
    table = boot()
    table.wait_for_service()
    table.start_fight()
    picture, process = table.at_rest(), table.service("MainPID")
    table.call("pause", 45)
    assert table.service("MainPID") == process
    table.shell(f"kill -STOP {process}")
    table.call("until", "[ $(systemctl show turnlight --value -p NRestarts) = 1 ]", 60)
    table.wait_for_service()
    assert "Watchdog timeout" in table.shell("journalctl -u turnlight")
    assert same(table.at_rest(), picture)


def test_switching_off_from_the_menu(boot):
    table = boot()
    table.wait_for_service()
    table.start_fight()
    table.plug_console()
    picture = table.press("a")
    table.press("menu")
    table.press("b")  # Up, and so round to the last entry.
    table.press("knob")
    table.send("tap", "console", CONSOLE_ORDER.index("a"))
    table.wait_until_off()
    table = boot()
    table.wait_for_service()
    assert same(table.at_rest(), picture)
    last_boot = table.shell("journalctl --boot=-1 -u turnlight")
    assert "Deactivated successfully" in last_boot


def test_512_megabytes_are_enough_with_the_page_on(boot, note):
    table, port, token = boot(megabytes=512), 8080, "let-in-for-the-check"
    table.wait_for_service()
    browser = {"sha256": hashlib.sha256(token.encode()).hexdigest(), "name": "-", "since": "-"}
    settings = json.dumps({"version": 1, "port": port, "browsers": [browser]})
    table.shell(f"cd {DATA}; echo {shlex.quote(settings)} >web.json; touch web.on; chmod 666 web.*")
    table.start_fight()
    table.plug_console()

    def fetch(path, body=None):
        return table.call("fetch", port, token, path, body)

    table.call("watch_memory")
    frames = set()
    for _ in range(30):
        table.call("tap", "console", CONSOLE_ORDER.index("a"))
        table.call("pause", 0.5)
        frames.add(fetch("/api/gm")["fight"]["frame"])
        assert fetch("/api/table")["fight"] and fetch("/api/log")["lines"]
    assert len(frames) > 15
    in_play = table.call("worst_memory")
    assert fetch("/") and fetch("/api/backup", {"fights": True})
    assert fetch("/api/report", {"kind": "recap", "format": "pdf"})
    assert table.service("NRestarts") == "0"
    assert "oom_kill 0" in table.shell("cat /proc/vmstat")
    note(f"MiB used at most, and spare at least: {in_play} in play")
    note(f"{table.call('worst_memory')} with a backup and a PDF")
