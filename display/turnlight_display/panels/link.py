"""The wires to an SPI panel: the bus, and the pins beside it."""

from contextlib import ExitStack
from math import inf
from typing import Any

from turnlight_display.panels.clock import Clock
from turnlight_display.panels.errors import PanelError
from turnlight_display.panels.spec import EPAPER, EPAPER_MHZ, PanelSpec, pins, spi_mhz

POLL = 0.002
POWER_UP = 0.02
BUSY_COMES_WITHIN = 0.1
PULSE = 0.002
LONGEST_PULSE = 0.003  # The e-paper HAT takes a long reset pulse as an order to cut the power.
PULSE_TRIES = 10
# For every kind: an early panel takes a full one's time over any, and must not be cut off.
LONGEST_REFRESH = 15


class Link:
    def __init__(self, spec: PanelSpec, pin_factory: Any, clock: Clock) -> None:
        if pin_factory is None:  # gpiozero would pick one, and fall through back ends silently.
            raise PanelError(f"{spec.kind} needs GPIO, and no GPIO back end is open")
        self.clock = clock
        self.busy_for = 0.0  # In the last wait, at the least.
        self._spec = spec
        self._hertz = round(spi_mhz(spec) * 1e6)
        self._wiring = pins(spec)
        self._bus: Any = None
        with ExitStack() as claimed:
            claimed.callback(self._close_bus)
            self._open_bus()
            self._pins = {
                role: claimed.enter_context(_claim(role, pin, pin_factory))
                for role, pin in self._wiring.items()
                if not role.startswith("SPI")
            }
            self._claimed = claimed.pop_all()

    def send(self, command: int, *parameters: int) -> None:
        self._pins["dc"].off()
        self._bus.writebytes2(bytes([command]))
        if parameters:
            self.write(bytes(parameters))

    def write(self, data: bytes) -> None:
        """Data for the last command."""
        self._pins["dc"].on()
        self._bus.writebytes2(data)  # Plain writebytes fails past 4,096 bytes.

    def reset(self, recovery: float) -> None:
        """Restart the controller from any state, and give it `recovery` seconds."""
        if self._bus is None:
            self._open_bus()
        reset, power = self._pins["reset"], self._pins.get("power")
        if not reset.value:
            if power is not None:
                power.on()
            reset.on()
            self.clock.sleep(POWER_UP)
        longest = LONGEST_PULSE if self._spec.kind in EPAPER else inf
        for _ in range(PULSE_TRIES):
            if self._pulse(reset) <= longest:
                return self.clock.sleep(recovery)
            self.clock.sleep(POWER_UP)
        error = PanelError(f"the Pi is too busy to keep a reset pulse to {longest * 1000:g} ms")
        raise error.mended_by("stop whatever else keeps the Pi busy; top names it")

    def _pulse(self, reset: Any) -> float:
        """Returns how long the pin was low, at the most: the kernel may still step in."""
        # Once woken, a thread keeps the interpreter for 5 ms, unless it sleeps. So spin.
        self.clock.sleep(0.001)
        start = self.clock.monotonic()
        reset.off()
        _spin(self.clock, PULSE)
        reset.on()
        return self.clock.monotonic() - start

    def light(self) -> None:
        self._pins["backlight"].on()

    def wait_for_refresh(self, busy_level: int, kind: str) -> None:
        try:
            self.wait(busy_level, f"a {kind} refresh", LONGEST_REFRESH, must_work=True)
        except PanelError as error:
            if kind != "full":
                error.fix += "; if only quick refreshes fail, set full_refresh_only = true"
            raise

    def wait(self, busy_level: int, doing: str, limit: float, *, must_work: bool = False) -> None:
        """Wait for BUSY to end. With `must_work`, a controller that never starts is a fault."""
        busy, start = self._pins["busy"], self.clock.monotonic()
        where = f"BUSY (pin {self._wiring['busy']})"
        looked, self.busy_for = start, 0.0
        while True:
            self.clock.sleep(POLL)
            # Judge by the time before the look, in case this thread is held up after it.
            before, looked = looked, self.clock.monotonic()
            if busy.value == busy_level:
                must_work, self.busy_for = False, looked - start
                if self.busy_for > limit:
                    raise self._silence(f"{where} stuck for {limit:g} s during {doing}")
            elif not must_work or self.clock.monotonic() - before > BUSY_COMES_WITHIN:
                return  # Done; or we were away for so long that we may have missed it all.
            elif looked - start > BUSY_COMES_WITHIN:
                raise self._silence(f"no answer on {where} to {doing}")

    def _silence(self, symptom: str) -> PanelError:
        fix = "latch both ribbons again with the power off; under [panel], check kind and the pins"
        if self._hertz > EPAPER_MHZ * 1e6:
            fix += f", and set spi_mhz = {EPAPER_MHZ}"
        return PanelError(f"{symptom}: check the ribbon cable and the kind of panel").mended_by(fix)

    def cut_power(self) -> None:
        """Works on a hung controller too: held in reset, it makes no high voltage."""
        for role, pin in self._pins.items():
            if role != "busy":
                pin.off()
        self._close_bus()

    def close(self) -> None:
        with self._claimed:
            self.cut_power()
        self._pins = {}

    def _open_bus(self) -> None:
        try:
            import spidev
        except ImportError as error:
            raise PanelError("spidev is not installed: install turnlight[pi]") from error
        path = f"/dev/spidev0.{self._spec.chip_select}"
        bus = spidev.SpiDev()
        try:
            bus.open(0, self._spec.chip_select)
            bus.mode = 0
            bus.max_speed_hz = self._hertz
        except OSError as error:
            bus.close()
            raise PanelError(_bus_trouble(path, error)) from error
        self._bus = bus

    def _close_bus(self) -> None:
        bus, self._bus = self._bus, None
        if bus is not None:
            bus.close()


def _spin(clock: Clock, seconds: float) -> None:
    then = now = clock.monotonic()
    end = now + seconds
    while then < (now := clock.monotonic()) < end:
        then = now
    if now < end:  # A simulated clock moves only when slept on.
        clock.sleep(end - now)


def _bus_trouble(path: str, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return f"{path} is missing: switch SPI on with `sudo raspi-config nonint do_spi 0`"
    if isinstance(error, PermissionError):
        return f"no permission for {path}: add this user to the group spi"
    return f"can't open {path}: {error}"


def _claim(role: str, pin: int, factory: Any) -> Any:
    from gpiozero import InputDevice, OutputDevice

    try:
        if role == "busy":  # Polled, since edge detection fails on some back ends.
            return InputDevice(pin, pull_up=False, pin_factory=factory)
        return OutputDevice(pin, pin_factory=factory)
    except Exception as error:  # Each back end raises its own kinds.
        raise PanelError(f"can't use pin {pin} for the panel's {role}: {error}") from error
