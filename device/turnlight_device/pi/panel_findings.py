"""What a panel's record means, and which setting mends it."""

from collections.abc import Iterator
from statistics import median

from msgspec.structs import replace

from turnlight_device.pi.findings import Finding
from turnlight_display.panels.catalog import EPAPER, PanelSpec
from turnlight_display.panels.health import Health
from turnlight_display.panels.spec import EPAPER_MHZ, LCDS, spi_mhz

RESEAT = "reseat its cable, and check its kind under [panel] in table.toml"
SLOW_PARTIAL = 1.0  # Over twice the vendor's figure.
QUICKEST_FULL = 1.0


def judge(spec: PanelSpec, health: Health) -> Iterator[Finding]:
    verdict, *others = _judge(spec, health)
    timed = {f"{spec.kind} {kind}": times for kind, times in health.seconds.items()}
    yield replace(verdict, seconds=timed)
    yield from others


def _judge(spec: PanelSpec, health: Health) -> Iterator[Finding]:
    seconds = {kind: median(times) for kind, times in health.seconds.items()}
    times = ", ".join(f"{kind} {time:.2f} s" for kind, time in seconds.items())
    fix = health.fix or RESEAT
    if not health.working:
        fault = health.last_fault or "it has not finished a picture"
        yield Finding("panel", "fault", f"{spec.kind}: {fault}", fix)
    elif health.failures:
        detail = f"{spec.kind} works now; failures: {health.failures}, last {health.last_fault}"
        # A TV fails whenever it is off.
        yield Finding("panel", "warning" if spec.kind == "hdmi" else "fault", detail, fix)
    elif seconds.get("full", QUICKEST_FULL) < QUICKEST_FULL:
        detail = f"{spec.kind} finished too soon to have drawn: {times}"
        yield Finding("panel", "fault", detail, f"{RESEAT}; try a lower spi_mhz")
    elif health.notice:
        fix = "set full_refresh_only = true under [panel], to skip the trial at each start"
        yield Finding("panel", "warning", f"{health.notice} ({times})", fix)
    elif seconds.get("partial", 0) > SLOW_PARTIAL:
        fix = "e-paper is slow in the cold; if it is warm, raise spi_mhz under [panel]"
        yield Finding("panel", "warning", f"{spec.kind} is slow: {times}", fix)
    else:
        clock = "" if spec.kind == "hdmi" else f" at {spi_mhz(spec):g} MHz"
        yield Finding("panel", "ok", f"{spec.kind}{clock}: {times}")
        quick = any(kind.startswith("partial") for kind in seconds)
        if spec.kind in EPAPER and not (quick or spec.full_refresh_only):
            detail = "no partial refresh has run yet: turn the knob, and run this again"
            yield Finding("panel", "skipped", detail)


def remedy(spec: PanelSpec, look: str, after_partials: bool) -> str:
    """For a test card that the builder finds "Speckled", "Grey" or "Streaked"."""
    large = spec.kind == "epd7in5v2"
    if look == "Speckled" and spec.kind != "hdmi":
        slower = EPAPER_MHZ if spec.kind in EPAPER and spi_mhz(spec) > EPAPER_MHZ else None
        advice = f"shorten the leads, or set spi_mhz = {slower or max(spi_mhz(spec) / 2, 0.5):g}"
    elif spec.kind not in EPAPER or look not in ("Grey", "Streaked"):
        advice = (
            f"check its cable, and {'kind, invert' if spec.kind in LCDS else 'kind'} and rotate"
        )
    elif after_partials:
        untried = large and not spec.partial_whole_panel
        advice = f"set {'partial_whole_panel' if untried else 'full_refresh_only'} = true"
    else:
        setting = "grey_fix" if large and not spec.grey_fix else "full_refresh_only"
        advice = f"check the HAT's Display Config switch, or set {setting} = true"
    return f"{spec.kind}: {advice} under [panel]"
