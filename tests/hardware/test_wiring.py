"""The diagrams against the presets and the firmware, by following each wire from its pin."""

import runpy
import shutil
from collections import Counter

import pytest
from gpiozero.pins.mock import MockFactory
from PIL import Image

from hardware.kit import HARDWARE, header, wiring
from turnlight_device.pi.presets import PRESETS
from turnlight_device.pi.table_file import parse_table
from turnlight_display.panels.catalog import pins as panel_pins

FIRMWARE = runpy.run_path(HARDWARE.parent / "firmware" / "pins.py")
SEAT = ("a", "b", "c", "done")
PI = {n: pin.name for n, pin in MockFactory().board_info.headers["J8"].pins.items()}
# Down the Pico's left side every fifth pin, from the third, is ground, and the rest count up.
PICO = {n: f"GP{gp}" for gp, n in enumerate(n for n in range(1, 21) if n % 5 != 3)}
PICO |= dict.fromkeys((3, 8, 13, 18, 23, 28, 38), "GND") | {36: "3V3", 40: "VBUS"}
ULN2803 = {n: f"IN{n}" for n in range(1, 9)} | {19 - n: f"OUT{n}" for n in range(1, 9)}
ULN2803 |= {9: "GND", 10: "COM"}


def lines(*sheets):
    return [run.stops for sheet in sheets for run in wiring.runs(sheet)]


def number(stop):
    return int(stop.label.removeprefix("GPIO").removeprefix("GP"))


def buttons(sheet):
    """By name, the pin of each button that closes to ground."""
    return {
        line[1].part.lower(): number(line[0])
        for line in lines(sheet)
        if len(line) == 3 and line[1].label.startswith("Button") and line[2].label == "GND"
    }


def loads(sheet):
    """By name, the pin that switches each load that lies between a driver's output and 5 V."""
    inputs = {line[1].pin: line[0] for line in lines(sheet) if line[1].part == "DRIVER"}
    assert inputs[9].label == "GND"
    return {
        line[-2].part.lower(): number(inputs[19 - line[0].pin])
        for line in lines(sheet)
        if line[0].label.startswith("OUT") and line[-1].label in ("5V", "VBUS")
    }


def wired_to(part, sheet):
    """By the part's pin, the board's."""
    pairs = [pair for line in lines(sheet) if len(line) == 2 for pair in (line, line[::-1])]
    return {here.pin: there for here, there in pairs if here.part == part}


@pytest.mark.parametrize("sheet", wiring.SHEETS)
def test_pin_numbers_go_with_their_names(sheet):
    real = {"PI": PI, "PICO": PICO, "DRIVER": ULN2803}
    real["ENCODER"] = dict(enumerate(["K1", "K2", "K3", "K4", "L2", "R2", "L1", "R1"], 1))
    real["ENCODER"] |= {9: "SE", 10: "ST", 11: "K11"}
    stops = [stop for line in lines(sheet) for stop in line if stop.part in real]
    assert stops
    assert [stop for stop in stops if real[stop.part][stop.pin] != stop.label] == []


@pytest.mark.parametrize("preset", [name for name in PRESETS if "console" in PRESETS[name]])
def test_the_console_is_wired_as_the_preset_says(preset):
    knob = wired_to("KNOB", "console-buttons")
    assert knob["C"].label == knob["S2"].label == "GND"
    drawn = buttons("console-buttons") | loads("console-lamps")
    drawn |= {"knob": number(knob["S1"]), "knob_a": number(knob["A"]), "knob_b": number(knob["B"])}
    assert drawn == PRESETS[preset]["console"]


@pytest.mark.parametrize("preset", ["console", "console-4in2", "full-table"])
def test_the_screen_is_wired_as_its_driver_expects(preset):
    hat = wired_to("HAT", "console-screen")
    assert (hat.pop("VCC").label, hat.pop("GND").label) == ("3V3", "GND")
    used = panel_pins(parse_table({"preset": preset}).panels[0])
    roles = {"DIN": "SPI MOSI", "CLK": "SPI SCLK", "CS": "SPI CE0", "DC": "dc"}
    roles |= {"RST": "reset", "BUSY": "busy", "PWR": "power"}
    assert {pin: number(stop) for pin, stop in hat.items()} == {
        p: used[r] for p, r in roles.items()
    }


def test_the_pod_is_wired_as_the_firmware_says():
    assert buttons("pod") == dict(zip(SEAT, FIRMWARE["BUTTONS"], strict=True))
    assert loads("pod") == {f"lamp_{k}": p for k, p in zip(SEAT, FIRMWARE["LAMPS"], strict=True)}
    knob = wired_to("KNOB", "pod")
    assert knob["C"].label == knob["S2"].label == "GND"
    assert (number(knob["A"]), number(knob["B"])) == FIRMWARE["KNOB"]
    assert number(knob["S1"]) == FIRMWARE["KNOB_PUSH"]


def test_the_reader_is_crossed_over_and_on_3_3_volts():
    assert {pin: stop.label for pin, stop in wired_to("PN532", "reader").items()} == {
        "GND": "GND",
        "VCC": "3V3",
        "RXD": f"GP{FIRMWARE['READER_TX']}",
        "TXD": f"GP{FIRMWARE['READER_RX']}",
    }


def test_the_encoder_is_plugged_in_the_presets_order():
    sockets = parse_table({"preset": "no-solder"}).encoder_console
    drawn = {socket.pin: button.part.lower() for socket, button in lines("no-solder")}
    assert drawn == dict(enumerate(sockets, 1))


@pytest.mark.parametrize("sheet", ["console-lamps", "pod"])
def test_even_a_bare_red_led_stays_within_its_20_milliamps(sheet):
    lamps = [line for line in lines(sheet) if line[-2].part.startswith(("LAMP", "HEARTBEAT"))]
    assert len(lamps) >= 4
    for _, resistor, lamp, _ in lamps:
        value, unit = resistor.label.split()
        assert (5.1 - 0.7 - 1.8) / (float(value) * {"Ω": 1, "kΩ": 1000}[unit]) <= 0.020
        assert lamp.label.startswith("−"), "the driver pulls down, so its side is the cathode"


@pytest.mark.parametrize("sheet", ["console-buttons", "console-lamps", "pod"])
def test_a_wire_is_named_after_the_pin_that_it_leaves(sheet):
    if sheet == "pod":
        keys = [*SEAT, *(f"lamp_{key}" for key in SEAT), "knob_a", "knob_b", "knob"]
        pins = (*FIRMWARE["BUTTONS"], *FIRMWARE["LAMPS"], *FIRMWARE["KNOB"], FIRMWARE["KNOB_PUSH"])
        expected = dict(zip(keys, pins, strict=True))
    else:
        expected = PRESETS["console"]["console"]
    named = [run for run in wiring.runs(sheet) if run.stops[0].label.startswith("GP")]
    assert named
    for run in named:
        key = run.name.lower().removesuffix(" push").replace(" ", "_")
        assert expected[key] == number(run.stops[0])


def test_no_header_pin_needs_two_jumpers():
    sheets = Counter(
        pin
        for sheet in wiring.CONSOLE
        for pin in {stop.pin for line in lines(sheet) for stop in line if stop.part == "PI"}
    )
    assert set(sheets.values()) == {1}
    assert header.leads().keys() == sheets.keys()
    assert header.leads()[7] == ("buttons", "A")


def test_wireviz_draws_a_diagram(tmp_path):
    pytest.importorskip("wireviz")
    if not shutil.which("dot"):
        pytest.skip("graphviz is not installed")
    wiring.draw("console-lamps", tmp_path)
    with Image.open(tmp_path / "wiring-console-lamps.png") as image:
        colours = {colour for _, colour in image.convert("RGB").getcolors()}
    assert any(r > 230 and g < 30 and b < 30 for r, g, b in colours), "no red 5 V wire"
