"""One panel as the table's builder describes it, and the pins that it takes."""

from msgspec import Struct, structs

from turnlight_display.panels.errors import PanelError

EPAPER = ("epd7in5v2", "epd4in2v2")
LCDS = ("ili9341", "ili9488", "st7789")
KINDS = (*EPAPER, "hdmi", *LCDS)
EPAPER_MHZ = 4  # The vendor's clock, which long leads carry.
_LCD_MHZ = {"ili9341": 10, "ili9488": 20, "st7789": 32}  # Within each chip's rating.

# The kernel's driver holds all five, whether the panel uses them or not.
_SPI_PINS = {"SPI CE1": 7, "SPI CE0": 8, "SPI MISO": 9, "SPI MOSI": 10, "SPI SCLK": 11}
# An LCD stays within the e-paper HAT's pins, so that one console wiring serves both.
_EPAPER_PINS = {"reset": 17, "dc": 25, "busy": 24, "power": 18}
_LCD_PINS = {"reset": 17, "dc": 25, "backlight": 18}

_SPI_OPTIONS = {"chip_select", "spi_mhz", "reset_pin", "dc_pin"}
_EPAPER_OPTIONS = _SPI_OPTIONS | {"full_refresh_only", "busy_pin", "power_pin"}
_LCD_OPTIONS = _SPI_OPTIONS | {"backlight_pin", "invert"}
_OPTIONS = {
    "epd7in5v2": _EPAPER_OPTIONS | {"grey_fix", "partial_whole_panel"},
    "epd4in2v2": _EPAPER_OPTIONS,
    "hdmi": {"size"},
    "ili9341": _LCD_OPTIONS | {"bgr"},
    "ili9488": _LCD_OPTIONS | {"bgr"},
    "st7789": _LCD_OPTIONS | {"size"},
}


class PanelSpec(Struct, frozen=True, forbid_unknown_fields=True):
    kind: str
    rotate: int = 0  # Degrees that the picture is turned clockwise.
    size: tuple[int, int] | None = None  # Before turning.
    full_refresh_only: bool = False  # For early 7.5-inch batches.
    bgr: bool = False  # For LCDs that swap red and blue.
    chip_select: int = 0
    spi_mhz: float | None = None
    reset_pin: int | None = None
    dc_pin: int | None = None
    busy_pin: int | None = None
    power_pin: int | None = None
    backlight_pin: int | None = None
    grey_fix: bool = False  # The vendor's other timing, for a picture that comes out grey.
    partial_whole_panel: bool = False  # A partial refresh scans every row, not only its window.
    invert: bool = False  # For LCDs that show a negative.


def pins(spec: PanelSpec) -> dict[str, int]:
    """Every BCM pin that the panel takes, by role. Raises PanelError for an unknown kind."""
    if spec.kind not in KINDS:
        raise PanelError(f"unknown panel {spec.kind!r}: choose from {', '.join(KINDS)}")
    if spec.kind == "hdmi":
        return {}
    taken = dict(_SPI_PINS)
    for role, usual in (_EPAPER_PINS if spec.kind in EPAPER else _LCD_PINS).items():
        chosen = getattr(spec, f"{role}_pin")
        taken[role] = usual if chosen is None else chosen
    return taken


def spi_mhz(spec: PanelSpec) -> float:
    return spec.spi_mhz or _LCD_MHZ.get(spec.kind, EPAPER_MHZ)


def check(spec: PanelSpec) -> None:
    """Raise PanelError if the description can't be right. Touches no hardware."""
    for problem in (_pin_problem(spec), _stray_option(spec), _value_problem(spec)):
        if problem:
            raise PanelError(f"{spec.kind}: {problem}")


def _pin_problem(spec: PanelSpec) -> str:
    roles: dict[int, str] = {}
    for role, pin in pins(spec).items():
        if not 0 <= pin <= 27:
            return f"{role}_pin is {pin}, but BCM pins run from 0 to 27"
        if pin in roles:
            return f"pin {pin} is both {roles[pin]} and {role}"
        roles[pin] = role
    return ""


def _stray_option(spec: PanelSpec) -> str:
    allowed = _OPTIONS[spec.kind] | {"kind", "rotate"}
    for field in structs.fields(spec):
        if field.name not in allowed and getattr(spec, field.name) != field.default:
            return f"{field.name} doesn't apply to this panel"
    return ""


def _value_problem(spec: PanelSpec) -> str:
    if spec.rotate not in (0, 90, 180, 270):
        return f"rotate must be 0, 90, 180 or 270, not {spec.rotate}"
    if spec.chip_select not in (0, 1):
        return f"chip_select must be 0 or 1, not {spec.chip_select}"
    fastest = 20 if spec.kind in EPAPER else 62
    if spec.spi_mhz is not None and not 0.5 <= spec.spi_mhz <= fastest:
        return f"spi_mhz must be from 0.5 to {fastest}, not {spec.spi_mhz}"
    if spec.size is None:
        return ""
    if spec.kind == "st7789" and spec.size not in ((320, 240), (240, 240)):
        return f"size must be [320, 240] or [240, 240], not {list(spec.size)}"
    if not all(240 <= side <= 4096 for side in spec.size):
        return f"each side of size must be from 240 to 4096, not {list(spec.size)}"
    return ""
