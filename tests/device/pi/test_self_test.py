import pytest

from tests.device.gear.bench import Bench
from tests.device.pi.fake_pi import Glass
from tests.display.panels.rig import rigged
from turnlight_device.gear.gpio import GpioTable
from turnlight_device.gear.mock import MockBoard
from turnlight_device.gear.switches import button_name
from turnlight_device.inputs import Press, Tap
from turnlight_device.pi.self_test import SelfTest
from turnlight_device.pi.table_file import parse_table
from turnlight_display.panels.runners import InlinePanel

BUILD = parse_table({"preset": "lcd-seats", "readers": "pico:auto"})


def self_test(swapped=(), cut=()):
    """A builder follows the screen, on a table with two wires swapped or some cut."""
    bench, glass, wiring = Bench(), Glass(), BUILD.wiring
    board = MockBoard(bench.clock)
    table = GpioTable(wiring, board, bench.post, bench.clock)
    crossed = dict(zip(swapped, reversed(swapped), strict=True))
    asked, beeped = [], []

    def work(*pins):
        live = [board.pin(crossed.get(pin, pin)) for pin in pins if pin not in cut]
        for drive in [pin.drive_low for pin in live] + [pin.drive_high for pin in live]:
            drive()

    def high(pin):
        return pin not in cut and board.pin(crossed.get(pin, pin)).state

    def obey(text):
        for place, pin in wiring.buttons.items():
            lit = place in wiring.lamps and high(wiring.lamps[place])
            if text == f"Press {button_name(*place)}" or ("is lit" in text and lit):
                work(pin)
        if "knob clockwise" in text or "knob anticlockwise" in text:
            for _ in range(3):
                work(*wiring.knob[:: -1 if "anti" in text else 1])
        elif "Put a card" in text:
            bench.post(Tap("04A1"))
        elif glass.shown[-1].buttons[0] == "Yes":
            work(wiring.buttons[0, "b" if "buzzer" in text and not any(beeped) else "a"])

    def take(seconds):
        beeped.append(high(wiring.buzzer))
        if asked:
            obey(asked.pop())
        if bench.queue:
            return bench.queue.popleft()
        bench.now += seconds
        return None

    findings = list(
        SelfTest(BUILD, [table], glass, bench.post, take, bench.clock, asked.append).run()
    )
    assert len(findings) == (9 + 4 + 4) + 4 + 2 + 5  # Buttons, lamps, knob and the others.
    assert glass.shown[-1].title == "Test card"
    assert "04A1" not in str(findings)  # They go into the report, and a card may open a door.
    return [f"{found.name}: {found.detail}" for found in findings if found.status != "ok"]


def test_a_sound_table_passes():
    assert self_test() == []


def test_swapped_buttons():
    assert self_test(swapped=(26, 15)) == [
        "button: the console's HURT: the console's TAG answered instead",
        "button: the console's TAG: the console's HURT answered instead",
    ]


def test_swapped_lamps():
    assert self_test(swapped=(19, 20)) == [
        "lamp: the console's A: the console's B answered instead",
        "lamp: the console's B: the console's A answered instead",
    ]


def test_a_backwards_knob():
    assert self_test(swapped=(23, 27)) == ["knob: it runs backwards"] * 2


def test_cut_wires():
    assert self_test(cut=(13, 9, 12)) == [
        "lamp: the console's DONE: no press came",
        "button: seat 2's B: no press came",
        "buzzer: Did the buzzer beep three times? No",
    ]


def look_at_paper(answers="", spoil=lambda chip: None, **options):
    """The real driver on the model. Unless told what to answer, the builder judges by the glass."""
    build = parse_table({"panel": {"kind": "epd7in5v2"} | options, "console": {"a": 4}})
    said, answers, seen = [], answers.split(), []
    with rigged("epd7in5v2", **options) as rig:
        chip, panel, presses = rig.chip, InlinePanel(rig.pacer), []
        spoil(chip)

        def say(text):
            said.append(text)
            if "clear?" in text:
                seen.append(rig.kinds()[-1])
                clear = chip.glass == rig.rendered(panel.showing())
                presses.append(Press(0, answers.pop(0) if answers else "a" if clear else "b"))
            elif text.startswith("Press"):
                presses.append(Press(0, "a"))

        def take(seconds):
            return presses.pop() if presses else rig.clock.sleep(seconds)

        test = SelfTest(build, [], panel, presses.append, take, rig.clock.monotonic, say)
        findings = [found for found in test.run() if found.name == "panel"]
    return [f"{found.status}: {found.detail} / {found.fix}" for found in findings], seen, said


def long_leads(chip):
    chip.leads_carry = 5e6


def test_the_card_is_judged_after_a_flash_and_after_partials():
    findings, seen, _ = look_at_paper(spi_mhz=10)
    assert seen == ["fast", "partial"]
    assert [found[:3] for found in findings] == ["ok:"] * 3 and "at 10 MHz" in findings[2]


def test_a_clock_too_fast_for_the_leads_is_found_out():
    assert "set spi_mhz = 4 " in look_at_paper(spoil=long_leads, spi_mhz=10)[0][0]
    assert all(found.startswith("ok") for found in look_at_paper(spoil=long_leads)[0])


@pytest.mark.parametrize(
    ("answers", "options", "setting"),
    [
        ("b", {}, "spi_mhz = 2"),
        ("c", {}, "grey_fix = true"),
        ("c", {"grey_fix": True}, "full_refresh_only = true"),
        ("a done", {}, "partial_whole_panel = true"),
        ("a c", {"partial_whole_panel": True}, "full_refresh_only = true"),
    ],
)
def test_each_complaint_names_a_setting_not_yet_tried(answers, options, setting):
    (fault,) = [found for found in look_at_paper(answers, **options)[0] if "fault:" in found]
    assert f"set {setting} under [panel]" in fault


def test_a_panel_that_failed_is_a_fault_though_its_picture_is_clear():
    def hang_once(chip):
        chip.hung = True
        chip.clock.at(2, lambda: setattr(chip, "hung", False))

    findings, _, said = look_at_paper("a a", hang_once)
    assert findings[-1].startswith("fault: epd7in5v2 works now; failures: 1, last BUSY")
    assert any(text.startswith("The screen has failed: BUSY") for text in said)
