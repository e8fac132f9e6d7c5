"""The real install.sh, on a table that the first release has been playing on."""

from tests.vm import disks
from tests.vm.disks import install
from tests.vm.table import DATA, TABLE_FILE

UNIT = "/etc/systemd/system/turnlight.service"
CLONE = "/home/gm/turnlight"


def kept(table):
    """All that an upgrade must leave as it is."""
    files = f"{TABLE_FILE} /boot/firmware/* {DATA}/encounters/*"
    fight = table.stored_fight()
    facts = [fight[key] for key in ("name", "round", "active", "order")]
    return table.shell(f"sha256sum {files}; id turnlight; id gm"), facts, fight["prompt"]["text"]


def test_upgrading_from_the_first_release(boot):
    table = boot(disks.released, parcel=disks.this_checkout())
    table.wait_for_service()
    disks.unpack_parcel(table)
    table.shell(f"printf '[panel]\\nrotate = 180 # Mine\\n' >>{TABLE_FILE}")
    demo = "/home/gm/released/rules/turnlight_rules/systems/classic/demo.toml"
    table.shell(f"sudo -u gm turnlight import {demo}")
    table.start_fight(table.shell(f"cat {demo}"))
    table.plug_console()
    table.press("done")
    before, old_unit = kept(table), table.shell(f"cat {UNIT}")

    # A version that passes the installer's own trial, and fails only as a service.
    table.shell(f"sed -i 's/^ExecStart=.*/& --no-such-flag/' {CLONE}/hardware/systemd/*t.service")
    assert "the old version stays" in install(table, status=2)
    assert table.service("ActiveState") == "active"
    assert (kept(table), table.shell(f"cat {UNIT}")) == (before, old_unit)
    table.shell("! test -e /opt/turnlight/made-from")
    table.wait_until_opened()
    table.press("undo")
    table.press("done")

    disks.unpack_parcel(table)
    install(table)
    table.shell("test -e /opt/turnlight/made-from -a -e /run/turnlight/status.json")
    assert "pip" not in install(table)
    table.shut_down()
    table = boot()
    table.plug_console()
    assert kept(table) == before
    table.press("done")


def test_uninstalling(boot):
    table = boot()
    table.wait_for_service()
    table.start_fight()
    boot_files = table.shell("cat /boot/firmware/*")
    assert "sudo reboot" in install(table, "--preset console")
    assert table.shell("cat /boot/firmware/*") != boot_files
    install(table, "--uninstall")
    assert table.shell("cat /boot/firmware/*") == boot_files
    left = "find /etc /opt /usr/local /var/lib -maxdepth 4 -name 'turnlight*' | sort"
    assert table.shell(left).split() == ["/etc/turnlight", DATA]
    table.shell(f"test -s {DATA}/fights.db && ! grep -qs '/bin/turnligh[t]' /proc/*/cmdline")
    install(table, "--uninstall --purge")
    assert table.shell(left) == ""
    table.shell("! id turnlight")
