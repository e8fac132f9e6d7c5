"""The no-solder table: KMSDRM on virtio-gpu, encoders on uinput, and Picos as USB gadgets."""

from firmware import pins
from tests.vm.qemu import FOLDER
from tests.vm.table import DATA, TABLE_FILE

DUEL = """
[[combatant]]
name = "Vee"
seat = 1
initiative = 14
hp = 90

[[combatant]]
name = "Raider"
initiative = 9
hp = 90
"""


def test_the_guides_first_fight(boot):
    table = boot()
    table.plug_console()
    assert set(table.doctor()["fault"]) == {"board"}  # This board is no Pi.
    table.press("right")
    table.press("knob").save(FOLDER / "screen.png")
    first = table.stored_fight()
    assert first["system"] == "classic"
    at_first = table.at_rest()
    assert len(at_first.getcolors(1 << 24)) > 20, "the screen is blank"
    table.press("done")
    assert table.stored_fight()["active"] != first["active"]
    table.press("undo")
    assert table.stored_fight()["active"] == first["active"]
    table.press("menu")
    table.change(lambda: table.call("flick", "console", axis=1))
    assert table.service("NRestarts") == "0"
    assert "turnlight.log" not in table.shell(f"ls {DATA}")


def test_encoders_come_and_go(boot):
    table = boot()
    table.wait_for_service()
    table.start_fight(DUEL)
    table.plug_console()
    for _ in range(2):
        table.call("plug_input", "seats", "encoder")
        table.wait_until_opened(2)
        table.change(lambda: table.call("tap", "seats", 0))  # Takes seat 1.
        table.change(lambda: table.call("tap", "seats", 3))
        assert table.stored_fight()["active"] != "Vee"
        table.change(lambda: table.call("pull_input", "seats"))
        table.press("undo")
        assert table.stored_fight()["active"] == "Vee"


def test_a_pod_and_a_reader_are_plugged_and_pulled(boot):
    table = boot()
    table.wait_for_service()
    table.shell(f"""printf 'pods = true\\nreaders = ["pico:auto"]\\n' >>{TABLE_FILE}""")
    table.start_fight(DUEL)
    table.plug_console()
    status = "/run/turnlight/status.json"
    table.call("until", f"grep -q 'No card reader' {status}", 10)
    for _ in range(2):
        table.change(lambda: table.call("plug_pico", "pod"))
        table.call("pause", 3)
        assert table.call("times_lit", "pod", pins.LAMPS[3]) > 0
        table.change(lambda: table.call("tap_pod", pins.BUTTONS[3]))
        assert table.stored_fight()["active"] != "Vee"
        table.change(lambda: table.call("pull_pico", "pod"))
        table.press("undo")
        assert table.stored_fight()["active"] == "Vee"
    assert '"E6614103E7000001"' in table.shell(f"cat {DATA}/pods.json")

    table.call("plug_pico", "reader")
    table.call("until", f"! grep -q 'card reader' {status}", 20)
    table.change(lambda: table.call("lay_card", "04A1B2C3D4E580")).save(FOLDER / "card.png")
    table.call("until", f"grep -q 04A1B2C3D4E580 {DATA}/reader.json", 10)
    table.call("pull_pico", "reader")
    table.call("until", f"grep -q 'reader is unplugged' {status}", 20)
    assert table.service("NRestarts") == "0"
