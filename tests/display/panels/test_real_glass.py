"""What real e-paper is reported to do: hang on a long reset, garble, grey, or be slow."""

import pytest

from tests.display.panels.rig import EPAPER, rigged
from tests.display.panels.screens import dial, jumble, peek, turn

BIG, SMALL = EPAPER


@pytest.fixture(params=EPAPER)
def rig(request):
    with rigged(request.param) as rig:
        yield rig


def play(rig, screens):
    for number, screen in enumerate(screens):
        rig.show(screen)
        rig.expect(screen)
        rig.wait((1, 5, 1, 20)[number % 4])
        rig.expect(screen)
    assert rig.pacer.health.failures == 0


def test_the_reset_pulse_holds_beside_a_busy_thread(rig):
    rig.clock.add_a_busy_thread()
    play(rig, jumble(1, 12))
    pulses = rig.chip.reset_pulses[1:]  # Before the first, the power was off.
    assert len(pulses) > 3 and all(0.002 <= pulse < 0.0021 for pulse in pulses)


def test_a_pulse_that_the_kernel_stretches_is_given_again(rig):
    stalls = [0.02, 0.0025]
    rig.chip.on_reset = lambda: stalls and rig.clock.spend(stalls.pop(0))
    play(rig, [turn(0)])
    assert rig.chip.reset_pulses[1:] == pytest.approx([0.022, 0.0045, 0.002])


def test_a_pi_too_busy_for_any_short_pulse_says_so_and_recovers(rig):
    rig.chip.on_reset = lambda: rig.clock.spend(0.005)
    rig.pacer.offer(turn(0))
    rig.wait(5)
    assert "too busy" in rig.pacer.fault and not rig.chip.commands
    rig.chip.on_reset = lambda: None
    rig.show(turn(0))
    rig.expect(turn(0))


def test_an_lcd_takes_a_pulse_of_any_length():
    with rigged("ili9341") as rig:
        rig.chip.on_reset = lambda: rig.clock.spend(0.05)
        play(rig, [turn(0)])


@pytest.mark.parametrize("kind", EPAPER)
@pytest.mark.parametrize(("mhz", "clean"), [(None, True), (10, False)])
def test_long_leads_carry_the_usual_clock(kind, mhz, clean):
    with rigged(kind, spi_mhz=mhz) as rig:
        rig.chip.leads_carry = 4e6
        rig.show(turn(0))
        assert (rig.chip.glass == rig.rendered(turn(0))) == clean


@pytest.mark.parametrize("cold", [False, True])
def test_an_early_batch_falls_back_to_full_refreshes_and_says_so(cold):
    with rigged(BIG) as rig:
        rig.chip.be_an_early_batch()
        if cold:
            rig.chip.be_slow()
        play(rig, [turn(0), turn(1), dial(2), peek(), turn(3)])
        # The second full refresh redraws what the wrong waveform drew.
        assert rig.kinds() == ["full", "partial", "full", "full", "full", "full"]
        assert "no quick refresh" in rig.pacer.health.notice


def test_a_slow_panel_keeps_its_partials(rig):
    rig.chip.be_slow()
    play(rig, [turn(0), turn(1), peek(), turn(2), turn(3)])
    assert rig.kinds() == ["full", "partial", "partial", "fast", "partial"]
    assert not rig.pacer.health.notice


def test_each_kind_of_refresh_is_timed(rig):
    took = [rig.show(screen) for screen in (turn(0), peek(), turn(1))]
    rig.wait(30)
    took.append(rig.show(turn(2)))
    seconds = rig.pacer.health.seconds
    assert list(seconds) == ["full", "partial", "fast", "partial from sleep"]
    assert [time for (time,) in seconds.values()] == pytest.approx(took, abs=0.001)


@pytest.mark.parametrize(("fix", "sent"), [(False, ("1007", "")), (True, ("1017", "03"))])
def test_the_vendors_remedy_for_grey(fix, sent):
    with rigged(BIG, grey_fix=fix) as rig:
        chip, seen = rig.chip, []
        chip.on_refresh = lambda: seen.append(
            tuple(chip.registers.get(command, b"").hex() for command in (0x50, 0x52))
        )
        play(rig, [turn(0), peek(), turn(1)])
        assert rig.kinds()[::2] == ["full", "fast"] and seen[::2] == [sent, sent]


@pytest.mark.parametrize("whole", [False, True])
def test_a_partial_refresh_of_the_whole_panel(whole):
    with rigged(BIG, partial_whole_panel=whole) as rig:
        windowed = []
        rig.chip.on_refresh = lambda: windowed.append(rig.chip.windowed)
        play(rig, jumble(2, 12))
        partials = zip(rig.kinds(), windowed, strict=True)
        assert {window for kind, window in partials if kind == "partial"} == {not whole}
