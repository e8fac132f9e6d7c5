"""`doctor` beside the running service, which is the real loop and driver on the e-paper model."""

from contextlib import closing
from pathlib import Path

import pytest

from tests.device.pi.sound_table import TABLE
from tests.display.panels.screens import turn
from turnlight_device.cli import real_table
from turnlight_device.cli.doctor import main
from turnlight_device.cli.wiring import FLOWS
from turnlight_device.game import Game
from turnlight_device.gear.switches import AT_START
from turnlight_device.inputs import Edge, Press, Quit
from turnlight_device.pi import running
from turnlight_device.pi.machine import STATUS_FILE, Machine
from turnlight_device.pi.status import read_status
from turnlight_device.pi.table_file import read_table
from turnlight_device.saves import Saves
from turnlight_device.table.loop import Loop
from turnlight_display.panels.catalog import open_glass
from turnlight_display.panels.pacer import Pacer
from turnlight_display.panels.runners import InlinePanel
from turnlight_rules.errors import Refused

INVOCATION = "run/systemd/units/invocation:turnlight.service"


@pytest.fixture
def serve(pi, doctor, tmp_path, monkeypatch):
    """Starts the service. What it returns lets the loop handle inputs, and a few seconds pass."""
    pi.put(INVOCATION).unlink()
    (pi.root / INVOCATION).symlink_to("5eed")
    monkeypatch.setenv("INVOCATION_ID", "5eed")
    monkeypatch.setenv("TURNLIGHT_STATUS", str(pi.root / STATUS_FILE[1:]))
    build, clock = read_table(pi.root / TABLE), pi.paper.clock

    def assemble(*_):
        return [], InlinePanel(Pacer(open_glass(build.panels[0], pi.paper_pins, clock), clock))

    def go_on(*inputs):
        for item in inputs:
            pi.loop.post(item)
        for _ in range(5):
            pi.loop.settle()
            clock.sleep(1)

    def serve():
        pi.loop = Loop(Game(saves), FLOWS, clock.monotonic)
        pi.loop.post(Quit())
        real_table.run_real_table(pi.loop, build, tmp_path)
        return go_on

    monkeypatch.setattr(real_table, "assemble", assemble)
    with closing(Saves(tmp_path / "data")) as saves:
        yield serve


def test_a_sound_table_is_asked_and_left_alone(pi, doctor, serve):
    go_on = serve()
    sent = pi.paper.bytes_sent
    assert doctor() == doctor("warning") == {}
    assert "no partial refresh has run yet" in doctor("skipped")["panel"]
    assert pi.paper.bytes_sent == sent and not pi.lgpio.modes
    go_on(Press(0, "knob"))
    assert "partial 0." in doctor("ok")["panel"] and doctor("skipped") == {}
    for flag in ("--self-test", "--blank"):
        with pytest.raises(Refused, match="systemctl stop turnlight"):
            main([flag], Machine(pi.root))


def test_a_busy_fault_is_reported_even_once_it_has_passed(pi, doctor, serve):
    pi.paper.unplugged = True
    go_on = serve()
    assert "epd7in5v2: BUSY (pin 24) stuck" in doctor()["panel"]
    pi.paper.unplugged = False
    go_on()
    assert "works now" in doctor()["panel"]


def test_an_early_panel_says_so_on_the_screen_and_to_doctor(pi, doctor, serve):
    pi.paper.be_an_early_batch()
    serve()(Press(0, "knob"))
    assert "no quick refresh" in pi.loop.panel.showing().news
    assert "full_refresh_only = true" in doctor("warning")["panel"]


def test_a_stuck_button_is_a_fault_until_it_is_freed(doctor, serve):
    go_on = serve()
    go_on(Edge(0, "hurt", True, AT_START))
    assert "held down: the console's HURT" in doctor()["buttons"]
    go_on(Edge(0, "hurt", False, 99))
    assert doctor() == {}


def test_a_table_that_is_not_saving(doctor, serve, monkeypatch):
    monkeypatch.setattr(Saves, "fault", "the disk is full")
    serve()
    assert "not saving: the disk is full" in doctor()["data"]


@pytest.mark.parametrize(
    ("error", "told"), [(Refused("no screen"), "no screen"), (KeyError("Lich"), "KeyError")]
)
def test_why_it_stopped_is_told_without_secrets(doctor, serve, monkeypatch, error, told):
    def assemble(*_):
        raise error

    monkeypatch.setattr(real_table, "assemble", assemble)
    with pytest.raises(type(error)):
        serve()
    assert doctor()["table"].startswith(f"it has stopped: {told} /")


def test_an_earlier_runs_word_is_not_taken_but_a_starting_table_is_waited_for(
    pi, doctor, serve, monkeypatch
):
    serve()
    monkeypatch.setenv("INVOCATION_ID", "next")
    (pi.root / INVOCATION).unlink()
    (pi.root / INVOCATION).symlink_to("next")
    assert "says nothing" in doctor()["table"]
    pi.loop.panel.show(turn(1))
    pi.paper.clock.at(pi.paper.clock.now + 20, pi.loop.settle)
    assert doctor() == {}


def test_a_status_that_may_not_be_read_is_no_pass(doctor, serve, monkeypatch):
    def read_status(_):
        raise PermissionError

    monkeypatch.setattr(running, "read_status", read_status)
    assert "sudo turnlight doctor" in doctor()["table"]


@pytest.mark.parametrize("change", ["panel.grey_fix = true", "readers = []", "console.a = false"])
def test_settings_that_the_table_has_not_taken_up(pi, doctor, serve, change):
    serve()
    pi.put(TABLE, 'preset = "full-table"  # Only a comment is new.')
    assert doctor("warning") == {}
    pi.put(TABLE, f'preset = "full-table"\n{change}')
    assert "an earlier table.toml" in doctor("warning")["table"]


def test_restarts(pi, doctor, serve):
    serve()
    pi.put_program("systemctl", "NRestarts=2\nSubState=running")
    assert "after a failure: 2" in doctor("warning")["service"]
    pi.put_program("systemctl", "NRestarts=9\nSubState=auto-restart")
    assert "again and again" in doctor()["service"]


def test_an_idle_table_writes_nothing(pi, serve):
    go_on = serve()
    (pi.root / STATUS_FILE[1:]).unlink()
    go_on()
    assert read_status(pi.root / STATUS_FILE[1:]) is None


def test_version_1_of_the_status_opens():
    status = read_status(Path(__file__).parent / "samples" / "status-v1.json")
    ((spec, health),) = status.panels
    assert (spec.rotate, health.seconds["partial"]) == (180, (0.51, 0.43))
    assert status.faults[0].part == "reader"
