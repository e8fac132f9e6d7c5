import subprocess
import sys

import pytest
from gpiozero import InputDevice

from tests.display.panels.rig import EPAPER, LCDS, wired
from turnlight_display.panels.catalog import KINDS, PanelError, PanelSpec, open_panel, pins

HAT = PanelSpec("epd7in5v2")


def test_every_spi_panel_has_a_model():
    assert set(KINDS) == {*EPAPER, *LCDS, "hdmi"}


def test_pins():
    assert set(pins(HAT).values()) == {7, 8, 9, 10, 11, 17, 18, 24, 25}
    assert all(set(pins(PanelSpec(kind)).values()) <= set(pins(HAT).values()) for kind in KINDS)
    assert pins(PanelSpec("hdmi")) == {}
    assert pins(PanelSpec("st7789", dc_pin=0))["dc"] == 0


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (PanelSpec("epd9"), "unknown panel 'epd9': choose from epd7in5v2"),
        (PanelSpec("hdmi", rotate=45), "rotate must be"),
        (PanelSpec("hdmi", size=(0, 600)), "each side"),
        (PanelSpec("hdmi", busy_pin=4), "busy_pin doesn't apply"),
        (PanelSpec("st7789", size=(480, 320)), "size must be"),
        (PanelSpec("epd4in2v2", size=(400, 300)), "size doesn't apply"),
        (PanelSpec("epd4in2v2", grey_fix=True), "grey_fix doesn't apply"),
        (PanelSpec("epd4in2v2", dc_pin=17), "pin 17 is both reset and dc"),
        (PanelSpec("epd4in2v2", dc_pin=10), "pin 10 is both SPI MOSI and dc"),
        (PanelSpec("epd4in2v2", dc_pin=40), "dc_pin is 40"),
        (PanelSpec("epd4in2v2", spi_mhz=32), "spi_mhz must be"),
        (PanelSpec("ili9341", spi_mhz=float("nan")), "spi_mhz must be"),
        (PanelSpec("ili9341", chip_select=2), "chip_select must be"),
        (HAT, "no GPIO back end"),
    ],
)
def test_a_bad_description_is_refused_by_name(spec, cause):
    with pytest.raises(PanelError, match=cause):
        open_panel(spec, None)


@pytest.mark.parametrize(
    ("error", "cure"),
    [(FileNotFoundError(), "switch SPI on"), (PermissionError(), "group spi")],
)
def test_a_bus_that_will_not_open_says_how_to_fix_it(error, cure):
    with wired(HAT) as (chip, factory), pytest.raises(PanelError, match=f"spidev0.0.*{cure}"):
        chip.open_error = error
        open_panel(HAT, factory)


@pytest.mark.parametrize(("kind", "package"), [("epd4in2v2", "spidev"), ("st7789", "luma.lcd")])
def test_a_missing_package_is_named(kind, package):
    with wired(PanelSpec(kind)) as (_, factory), pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, package, None)
        with pytest.raises(PanelError, match=package):
            open_panel(PanelSpec(kind), factory)


def test_a_pin_in_use_is_named_and_nothing_is_kept():
    with wired(HAT) as (chip, factory), InputDevice(18, pin_factory=factory):
        with pytest.raises(PanelError, match="pin 18 for the panel's power"):
            open_panel(HAT, factory)
        assert chip.handles == 0
        assert chip.pins["reset"].function == "input"


def test_importing_the_catalog_loads_nothing_heavy():
    code = "import sys, turnlight_display.panels.catalog; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pygame", "gpiozero", "luma", "spidev", "PIL"} & set(loaded)
