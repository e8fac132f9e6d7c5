"""A gamepad, a number pad and a reader that types, as the kernel's own devices."""

from tests.vm.check_play import DUEL
from tests.vm.qemu import FOLDER
from tests.vm.table import TABLE_FILE

SETTINGS = 'gamepads = true\nnumber_pad = "auto"\nreaders = ["keyboard:auto"]\n'
# doctor itself stops early, since this board is no Pi.
USB_CHECKS = f"""
import pathlib
from turnlight_device.pi import machine, table_file, usb_checks
build = table_file.read_table(pathlib.Path("{TABLE_FILE}"))
for one in usb_checks.check_usb(machine.Machine(), build): print(one.status, one.name)
"""
ENTER, PAD_7, PAD_ENTER = 28, 71, 96


def hp(table, name):
    return next(c for c in table.stored_fight()["combatants"] if c["name"] == name)["stats"]["hp"]


def test_a_gamepad_a_number_pad_and_a_scanner(boot):
    table = boot()
    table.wait_for_service()
    table.shell(f"printf '{SETTINGS}' >>{TABLE_FILE}")
    table.start_fight(f'pace = "brisk"\n{DUEL}')
    table.plug_console()
    for kind in ("gamepad", "keyboard", "scanner", "number pad"):
        table.call("plug_input", kind, kind)
    table.wait_until_opened(2)
    table.call("pause", 2)

    table.change(lambda: table.call("tap", "gamepad", 0)).save(FOLDER / "gamepad.png")
    for _ in range(2):
        table.change(lambda: table.call("flick", "gamepad", axis=0))
    table.change(lambda: table.call("tap", "gamepad", 3))
    assert hp(table, "Raider") == 88

    assert not table.call("heard_by_others", "number pad", PAD_7, PAD_ENTER)
    table.at_rest()
    assert hp(table, "Vee") == 83

    assert table.call("heard_by_others", "keyboard", 2)
    before = table.at_rest()
    assert not table.call("heard_by_others", "scanner", 2, 3, 4, 5, ENTER)
    table.next_picture(before)
    table.at_rest().save(FOLDER / "scan.png")
    table.call("pull_input", "scanner")
    table.call("until", "grep -q 'No card reader' /run/turnlight/status.json", 20)
    table.call("plug_input", "scanner", "scanner")
    table.call("until", "! grep -q 'card reader' /run/turnlight/status.json", 20)
    found = table.shell(f"sudo -u gm /opt/turnlight/bin/python -c '{USB_CHECKS}'")
    assert found.split("\n")[:-1] == ["ok encoders", "ok reader", "ok number pad"]
    assert table.service("NRestarts") == "0"
