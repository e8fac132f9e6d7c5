"""The wired console on QEMU's Pi 3: real lgpio and spidev, from inside the service."""

import json

from tests.vm.disks import install
from tests.vm.qemu import FOLDER
from turnlight_device.pi.table_file import parse_table

WIRING = parse_table({"preset": "console"}).wiring
CONTACTS = [*WIRING.buttons.values(), *WIRING.knob]
BUSY = 24


def test_the_console(boot):
    table = boot()
    table.wait_for_service()
    table.start_fight()
    install(table, "--preset console")
    table.shut_down()
    table = boot(board="pi")
    table.wait_for_service()

    # QEMU has no pull-ups, so every button seems held. There is no panel, so BUSY stays low.
    table.call("until", "grep -q 'held down' /run/turnlight/status.json", 30)
    found = table.doctor()
    assert found["fault"].keys() == {"buttons", "panel"}
    assert "BUSY (pin 24) stuck" in found["fault"]["panel"]
    assert found["ok"]["gpio"].startswith("lgpio") and "Raspberry Pi 3" in found["ok"]["board"]
    library = table.shell(f"grep -m1 _lgpio /proc/{table.service('MainPID')}/maps")
    assert "/usr/lib/python3/dist-packages/" in library

    # With BUSY high, the driver sends its whole picture before it misses an answer.
    table.call("drive_pins", [*CONTACTS, BUSY], high=True)
    table.restart()
    table.call("until", "grep -q 'to a full refresh' /run/turnlight/status.json", 120)
    assert table.doctor()["fault"].keys() == {"panel"}
    outputs = [WIRING.heartbeat, WIRING.lamps[0, "a"]]
    seen = set()
    for _ in range(100):
        high = table.call("high_pins", outputs)
        seen |= {(pin, pin in high) for pin in outputs}
        table.call("pause", 0.03)
    assert len(seen) == 4, "the heartbeat and A's lamp should both blink"

    table.shell("systemctl stop turnlight")
    table.call("drive_pins", [WIRING.buttons[0, "hurt"]], high=False)
    found = table.doctor("--report")
    assert found["fault"]["buttons"].startswith("held down: the console's HURT /")
    report = table.shell("cat /home/gm/turnlight-report.json")
    (FOLDER / "report.json").write_text(report)
    assert json.loads(report)["times"].keys() >= {"launch", "press", "commit"}
