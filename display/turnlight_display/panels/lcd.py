"""SPI LCDs, through luma.lcd."""

from collections.abc import Sequence
from math import inf
from typing import Any

from turnlight_display.panels.clock import Clock
from turnlight_display.panels.easel import Easel
from turnlight_display.panels.errors import PanelError
from turnlight_display.panels.link import Link
from turnlight_display.panels.spec import PanelSpec
from turnlight_display.screen import Screen

SIZES = {"ili9341": (320, 240), "ili9488": (480, 320), "st7789": (320, 240)}
REVIVE_EVERY = 30.0

SLEEP_OUT = 0x11
INVERSION_OFF = 0x20
INVERSION_ON = 0x21
DISPLAY_ON = 0x29
COLUMNS = 0x2A


class _Serial:
    """What luma talks through. It notes luma's set-up, so that it can be said again."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._setup: list[tuple[int, bytearray]] = []
        self._noting = True

    def command(self, command: int) -> None:
        if command == INVERSION_ON:
            return  # luma goes by the chip, but it depends on the glass.
        self._noting = self._noting and command != COLUMNS  # The first picture begins.
        if self._noting:
            self._setup.append((command, bytearray()))
        self._link.send(command)
        if command == SLEEP_OUT:
            self._link.clock.sleep(0.01)  # It is deaf for 5 ms.

    def data(self, data: Sequence[int]) -> None:
        if self._noting:
            self._setup[-1][1].extend(data)
        self._link.write(bytes(data))

    def cleanup(self) -> None:
        """The link is closed by its owner."""

    def repeat_setup(self) -> None:
        for command, parameters in self._setup:
            self.command(command)
            if parameters:
                self.data(parameters)
        self.command(DISPLAY_ON)


class _NoGpio:
    """Keeps luma from importing RPi.GPIO for the backlight, which the link switches."""

    OUT = LOW = HIGH = 0

    def _ignore(self, *_: object) -> None:
        pass

    setup = output = cleanup = _ignore


class Lcd:
    settle = 0.0
    notice = ""

    def __init__(self, spec: PanelSpec, pin_factory: Any, clock: Clock) -> None:
        try:
            from luma.lcd import device
        except ImportError as error:
            raise PanelError(f"{spec.kind} needs luma.lcd: install turnlight[pi]") from error
        self._driver = getattr(device, spec.kind)
        self._options = {"bgr": True} if spec.bgr else {}  # The ST7789 has no such option.
        self._inverted = (spec.kind == "st7789") != spec.invert  # Most of its glass needs that.
        self._size = spec.size or SIZES[spec.kind]
        self._easel = Easel(self._size, spec.rotate, colour=True)
        self._link = Link(spec, pin_factory, clock)
        self._serial = _Serial(self._link)
        self._device: Any = None
        self._image: Any = None  # What the glass shows, if known.
        self._set_up_at = inf

    def draw(self, screen: Screen) -> str:
        from PIL import Image

        image = Image.frombytes("RGB", self._size, self._easel.rgb(screen))
        if self._image is None:
            self._link.reset(recovery=0.12)
            self._set_up()
        self._display(image)
        return "frame"

    def chore_due(self) -> float:
        return self._set_up_at + REVIVE_EVERY

    def do_chore(self) -> None:
        """An LCD can't say that it lost power, so say everything again. A sound one ignores it."""
        self._set_up()
        self._display(self._image)

    def forget(self) -> None:
        self._image = None
        self._link.cut_power()

    def leave(self, last: Screen) -> None:
        """It holds no picture."""

    def release(self) -> None:
        self._link.close()

    def _set_up(self) -> None:
        # luma keeps every device until exit, so one is made and then reused.
        if self._device is None:
            self._serial = _Serial(self._link)
            width, height = self._size
            self._device = self._driver(
                self._serial, width=width, height=height, gpio=_NoGpio(), **self._options
            )
            self._device.persist = True  # Or luma draws at exit, on a closed bus.
        else:
            self._serial.repeat_setup()
            if hasattr(self._device, "framebuffer"):
                self._device.framebuffer.prev_image = None  # Send all, not only the changes.
        self._link.send(INVERSION_ON if self._inverted else INVERSION_OFF)
        self._set_up_at = self._link.clock.monotonic()

    def _display(self, image: Any) -> None:
        self._device.display(image)
        self._link.light()
        self._image = image
