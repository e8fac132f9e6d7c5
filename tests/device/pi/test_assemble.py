import subprocess
import sys
from queue import SimpleQueue

import pytest

from tests.device.gear.bench import Bench
from tests.device.pi.fake_pi import Glass
from turnlight_device.gear.gpio import GpioTable
from turnlight_device.inputs import Press, Turn
from turnlight_device.outputs import Lamp
from turnlight_device.pi import assemble, find_table_file, is_pi
from turnlight_device.pi.backend import open_pins
from turnlight_device.pi.table_file import parse_table, read_table
from turnlight_display.panels.catalog import PanelError
from turnlight_rules.errors import Refused

CONSOLE = parse_table({"preset": "console"})
KNOB_CLICK = ((23, True), (27, True), (23, False), (27, False))


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def build(pi, bench, tmp_path, monkeypatch):
    def open_panels(specs, factory):
        if specs[0].rotate:
            raise PanelError(f"{specs[0].kind}: unplugged")
        return Glass()

    def build(**written):
        gear, panel = assemble.assemble(
            parse_table(written), tmp_path, bench.post, bench.clock, pi.root
        )
        bench.gear += gear
        return panel

    monkeypatch.setattr(assemble, "open_panels", open_panels)
    yield build
    for gear in bench.gear:
        gear.close()


def test_the_console_works_on_lgpio(pi, bench, build):
    build(preset="console")
    for pin, closed in ((16, True), (16, False), (2, True), *KNOB_CLICK):
        pi.lgpio.switch(pin, closed)
    assert sorted(bench.take(), key=repr) == [Press(0, "done"), Press(0, "undo"), Turn(1)]
    bench.gear[1].light({0: (Lamp.OFF, Lamp.ON, Lamp.OFF, Lamp.BLINK)})
    assert {pin for pin, high in pi.lgpio.high.items() if high} == {20, 13, 14}


def test_the_headers_chip_is_found_by_its_label(pi):
    pi.lgpio.labels = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
    pi.put("dev/gpiochip1")
    pi.put("dev/gpiochip4")
    factory, passed_over = open_pins(root=pi.root)
    assert (factory.chip, passed_over, pi.lgpio.opened) == (4, "", [4])


def test_the_fallback_needs_no_edge_detection(pi, bench):
    from turnlight_device.pi.polled import PolledFactory

    with PolledFactory() as factory:
        table = bench.add(GpioTable(CONSOLE.wiring, factory, bench.post, bench.clock))
        for pin, closed in (*KNOB_CLICK, (5, True), (5, False), (5, True)):
            (pi.rpigpio.grounded.add if closed else pi.rpigpio.grounded.remove)(pin)
            factory.poll()
            factory.poll()
        assert bench.take() == [Turn(1), Press(0, "b")]
        table.close()
        assert not factory.levels


def test_without_lgpio_the_fallback_polls_and_says_so(pi, bench, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    factories, queue = [], SimpleQueue()
    monkeypatch.setattr(assemble, "open_panels", lambda _, factory: factories.append(factory))
    gear, _ = assemble.assemble(CONSOLE, tmp_path, queue.put, bench.clock, pi.root)
    with factories[0]:
        assert "RPi.GPIO" in queue.get_nowait().text
        pi.rpigpio.grounded.add(3)
        edge = queue.get(timeout=30)
        gear[0].close()
    assert (edge.key, edge.down) == ("menu", True)


def test_a_pi_5_without_lgpio_is_refused_not_mocked(pi, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    pi.be_a_pi_5()
    pi.lgpio.labels = {}
    with pytest.raises(Refused, match=r"lgpio: no /dev/gpiochip.*RPi.GPIO: it can't drive a Pi 5"):
        open_pins(root=pi.root)


def test_asking_for_lgpio_forbids_the_fallback(pi):
    pi.lgpio.labels = {}
    with pytest.raises(Refused, match="lgpio"):
        open_pins("lgpio", pi.root)


def test_a_busy_pin_is_refused(pi, build):
    pi.lgpio.busy.add(15)
    with pytest.raises(Refused, match="GPIO busy"):
        build(preset="console")
    assert not pi.lgpio.callbacks


def test_with_no_screen_at_all_the_pins_are_let_go(pi, build):
    with pytest.raises(Refused, match="epd7in5v2: unplugged"):
        build(preset="console", panel={"rotate": 90})
    assert not pi.lgpio.callbacks


def test_the_no_solder_build_touches_no_pin(pi, bench, build):
    build(preset="no-solder", pods=True)
    assert [type(gear).__name__ for gear in bench.gear[1:]] == ["UsbGear", "Joysticks", "Watchdog"]
    assert not pi.lgpio.opened


def test_a_wired_table_is_refused_on_a_pc(tmp_path, bench, monkeypatch):
    monkeypatch.setattr("turnlight_device.pi.board.model", lambda root: "")
    (tmp_path / "t.toml").write_text('preset = "console"')
    with pytest.raises(Refused, match="no Raspberry Pi"):
        assemble.assemble(read_table(tmp_path / "t.toml"), tmp_path, bench.post, bench.clock)


def test_where_the_table_file_is_looked_for(pi):
    data = pi.root / "data"
    assert is_pi(pi.root) and not is_pi(data)
    assert find_table_file(None, data, pi.root) is None
    installed = pi.put("etc/turnlight/table.toml")
    assert find_table_file(None, data, pi.root) == installed
    own = pi.put("data/table.toml")
    assert find_table_file(None, data, pi.root) == own
    assert find_table_file("missing.toml", data, pi.root).name == "missing.toml"


def test_importing_pi_brings_in_nothing_heavy():
    code = "import sys, turnlight_device.pi; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"gpiozero", "pygame", "serial", "tomllib"} & set(loaded)
