import re
from pathlib import Path

import pytest

from turnlight_device.pi.presets import PRESETS
from turnlight_device.pi.table_file import parse_table, read_table
from turnlight_display.panels.catalog import PanelSpec
from turnlight_rules.errors import BadFile

SAMPLE = Path(__file__).with_name("samples") / "table-v1.toml"
CONSOLE = 'preset = "console"\n'


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "table.toml").write_bytes(text.encode(encoding))
        return read_table(tmp_path / "table.toml")

    return read


def test_a_version_1_file():
    build = read_table(SAMPLE)
    assert build.panels == (PanelSpec("epd7in5v2", rotate=180), PanelSpec("hdmi"))
    assert (build.gpio, build.pods, build.encoders) == ("lgpio", True, True)
    assert (build.readers, build.encoder_console) == (("pico:auto", "line:/dev/ttyUSB0"), ())
    wiring = build.wiring
    assert (wiring.heartbeat, wiring.buzzer, wiring.passive_buzzer) == (None, 14, True)
    assert (wiring.buttons[3, "done"], wiring.lamps[3, "done"], wiring.knob) == (12, 0, (23, 27))


@pytest.mark.parametrize(
    ("preset", "buses", "seats"),
    [
        ("no-solder", {}, set()),
        ("console", {"spi": True, "i2c": False, "uart": False}, set()),
        ("console-4in2", {"spi": True, "i2c": False, "uart": False}, set()),
        ("full-table", {"spi": True, "i2c": False, "uart": False}, set()),
        ("lcd-seats", {"spi": False, "i2c": False, "uart": False}, {1, 2}),
    ],
)
def test_presets(preset, buses, seats):
    build = parse_table({"preset": preset})
    assert (build.buses(), build.wiring.seats()) == (buses, seats)


def test_the_console_and_the_hat_use_every_pin_once():
    pins = [pin for _, pin in parse_table({"preset": "console"}).uses()]
    assert sorted(pins) == list(range(2, 28))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_as_people_save_them(read, encoding, newline):
    text = '# Zoë\nPreset = “Full Table”\n[PANEL]\nRotate = "180"\n[Console]\nLamp-A = "GPIO19"\n'
    plain = read('preset = "full-table"\npanel.rotate = 180')
    assert read(text.replace("\n", newline), encoding) == plain


@pytest.mark.parametrize(
    "comment",
    ["机の設定、右側".encode("shift_jis"), "Ťahák".encode("cp1250"), "Zoë, Zoé".encode() + b"\xe9"],
    ids=["japanese", "slovak", "two editors"],
)
def test_a_comment_in_any_encoding_is_passed_over(read, comment):
    assert read(f"{CONSOLE}# {comment.decode('latin-1')}\n", "latin-1") == read(CONSOLE)


def test_an_encoders_sockets_can_be_reordered(read):
    build = read('preset = “no-solder”\nencoder_console = ["DONE", "", "left"]')
    assert build.encoder_console == ("done", "", "left")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no panel: add preset"),
        ("preset = console", "line 1, column 10); words need quotes"),
        ('preset = "consol"', "unknown preset 'consol'; did you mean 'console'?"),
        ('presett = "console"', "did you mean 'preset'?"),
        ("version = 2\nnovelty = 1", "version is 2"),
        ('panel = "hdmi"', "no console"),
        ("[panel]\nrotate = 90", "[panel] needs a kind"),
        (CONSOLE + 'Preset = "console"', "preset is given twice"),
        (CONSOLE + 'panel = "epd7in5"', "unknown panel 'epd7in5'; did you mean 'epd7in5v2'?"),
        (CONSOLE + 'panel = ["hdmi", "hdmi"]', "only one panel can be hdmi"),
        (CONSOLE + "panel.rotate = 45", "rotate must be 0, 90, 180 or 270"),
        (CONSOLE + 'panel.rotate = "left"', "[panel] rotate: expected int"),
        (CONSOLE + "panel.rotat = 90", "did you mean 'rotate'?"),
        (CONSOLE + "[panel]\npods = true", "move it above the first [section]"),
        (CONSOLE + "grey_fix = true", "grey_fix belongs under [panel]"),
        (CONSOLE + "[console]\nSPI-MHz = 2", "SPI-MHz belongs under [panel]"),
        (CONSOLE + "buzzer = false", "buzzer belongs under [console]"),
        (CONSOLE + "[panel]\nknob_a = 27", "knob_a belongs under [console]"),
        (CONSOLE + "[panel]\ngrey_fix = True", "false are bare, in lower case"),
        (
            CONSOLE + "console.a = 17",
            "17 is both the panel's reset (epd7in5v2) and the console's A",
        ),
        (CONSOLE + "seat2.b = 4", "GPIO 4 is both the console's A button and seat 2's B button"),
        (CONSOLE + "seat2.hurt = 4", "unknown [seat2] key 'hurt'"),
        (CONSOLE + "seat9.a = 4", "unknown key 'seat9'"),
        (CONSOLE + "console.a = 40", "[console] a is 40; give a GPIO (BCM) number"),
        (CONSOLE + "console.a = true", "[console] a is True"),
        (CONSOLE + "console.knob_b = false", "both knob_a and knob_b"),
        (CONSOLE + "console = 3", "console must be a section"),
        (CONSOLE + 'pods = "no"', "pods must be true or false"),
        (CONSOLE + 'gpio = "mock"', "unknown gpio 'mock'"),
        (CONSOLE + 'readers = "pn533:/dev/x"', "did you mean 'pn532'?"),
        (CONSOLE + 'readers = "pn532:/dev/serial0"', "heartbeat lamp and reader pn532"),
        (CONSOLE + 'encoder_console = ["a"]', "the console is on GPIO"),
        pytest.param("#" * 200_000, "over 100 kB", id="huge"),
        pytest.param("a = " + "[" * 5000, "nested", id="deep"),
    ],
)
def test_errors_name_the_cause(read, text, message):
    with pytest.raises(BadFile, match=r"table\.toml: .*" + re.escape(message)):
        read(text)


def test_a_missing_file(tmp_path):
    with pytest.raises(BadFile, match=r"gone\.toml: No such file"):
        read_table(tmp_path / "gone.toml")


def test_the_manuals_examples_work_and_it_lists_every_preset(read):
    manual = (Path(__file__).parents[3] / "docs/pi.md").read_text(encoding="utf-8")
    builds = [read(text) for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)]
    assert len(builds) >= 2
    assert all(f"| `{preset}` |" in manual for preset in PRESETS)
