"""Reads table.toml: a preset, and whatever differs from it."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any
from unicodedata import normalize

import msgspec

from turnlight_device.decoding import decode
from turnlight_device.gear.encoders import CONSOLE_ORDER
from turnlight_device.gear.wiring import SEATS, Wiring
from turnlight_device.inputs import GM, KEYS, SEAT_KEYS
from turnlight_device.pi.backend import CHOICES
from turnlight_device.pi.build import Build
from turnlight_device.pi.presets import PRESETS
from turnlight_device.usb.ports import AUTO, parse_reader
from turnlight_display.panels.catalog import KINDS, PanelError, PanelSpec, check
from turnlight_rules.errors import BadFile, Refused, near_miss

VERSION = 1
LARGEST = 100_000
_AS_TYPED = str.maketrans("“”‘’\xa0", "\"\"'' ")  # What word processors put in their place.
SECTIONS = {"console": GM} | {f"seat{seat}": seat for seat in SEATS}
SWITCHES = ("encoders", "gamepads", "pods", "passive_buzzer")
_USB_KEYS = ("readers", "encoder_console", "number_pad")
TOP_KEYS = ("version", "preset", "gpio", "panel", *_USB_KEYS, *SWITCHES)
SEAT_PINS = (*SEAT_KEYS, *(f"lamp_{key}" for key in SEAT_KEYS))
CONSOLE_PINS = (*SEAT_PINS, *KEYS[4:], "knob_a", "knob_b", "buzzer", "heartbeat")
_HOMES = {"panel": PanelSpec.__struct_fields__, "console": CONSOLE_PINS}
Table = dict[str, Any]


def read_table(path: Path) -> Build:
    try:
        with path.open("rb") as file:
            return parse_table(_fields(file.read(LARGEST + 1)))
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from error
    except (Refused, PanelError) as error:
        raise BadFile(f"{path}: {error}") from error


def _fields(content: bytes) -> Table:
    if len(content) > LARGEST:
        raise Refused(f"over {LARGEST // 1000} kB, so it is no table file")
    try:
        text, _ = decode(content, accents_matter=False)  # Only its comments have any.
        return tomllib.loads(text.translate(_AS_TYPED))
    except tomllib.TOMLDecodeError as error:
        unquoted = "Invalid value" in str(error)
        hint = "; words need quotes, but true and false are bare, in lower case" if unquoted else ""
        raise Refused(f"{error}{hint}") from error
    except (RecursionError, ValueError) as error:
        raise Refused("a value is too long or too deeply nested") from error


def parse_table(written: Table) -> Build:
    version = next((value for key, value in written.items() if key.lower() == "version"), VERSION)
    if str(version) != str(VERSION):
        raise Refused(f"version is {version!r}, and this Turnlight reads version {VERSION}")
    given = _keys(written, (*TOP_KEYS, *SECTIONS), "")
    preset = PRESETS[_word(given["preset"], PRESETS, "preset")] if "preset" in given else {}
    top = preset | given
    for name in SWITCHES:
        if not isinstance(top.setdefault(name, False), bool):
            raise Refused(f"{name} must be true or false, without quotes, not {top[name]!r}")
    panels = _panels(top.get("panel", []), preset.get("panel", []))
    wiring = _wiring(given, preset, top["passive_buzzer"])
    build = Build(
        panels=panels,
        wiring=wiring,
        gpio=_word(top.get("gpio", "auto"), CHOICES, "gpio"),
        encoders=top["encoders"],
        encoder_console=_encoder_console(top, wiring),
        pods=top["pods"],
        readers=_readers(top.get("readers", [])),
        gamepads=top["gamepads"],
        number_pad=_number_pad(top.get("number_pad", False)),
    )
    users: dict[int, str] = {}
    for user, pin in build.uses():
        if pin in users:
            raise Refused(f"GPIO {pin} is both {users[pin]} and {user}")
        users[pin] = user
    return build


def _plain(word: str) -> str:
    return re.sub(r"[-_\s]", "", normalize("NFKC", word)).casefold()


def _word(value: object, known: Collection[str], what: str) -> str:
    """The known word that this is, in any letter case and with any hyphens or spaces."""
    spelled = {_plain(word): word for word in known}
    if isinstance(value, str) and _plain(value) in spelled:
        return spelled[_plain(value)]
    raise Refused(f"unknown {what} {value!r}{near_miss(str(value), known)}")


def _keys(table: object, known: Collection[str], section: str) -> Table:
    if not isinstance(table, dict):
        raise Refused(f"{section} must be a section, headed [{section}]")
    found: Table = {}
    for written, value in table.items():
        if section and _plain(written) in map(_plain, TOP_KEYS):
            raise Refused(f"{written} is under [{section}]; move it above the first [section]")
        for home, keys in _HOMES.items():
            strayed = section != home and not section.startswith("seat")
            if strayed and _plain(written) in map(_plain, keys):
                raise Refused(f"{written} belongs under [{home}]")
        key = _word(written, known, f"[{section}] key" if section else "key")
        if key in found:
            raise Refused(f"{key} is given twice" + (f" in [{section}]" if section else ""))
        found[key] = value
    return found


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _panels(written: object, presets: list[Table]) -> tuple[PanelSpec, ...]:
    specs = []
    for index, entry in enumerate(_listed(written)):
        entry = {"kind": entry} if isinstance(entry, str) else entry
        fields = _keys(entry, PanelSpec.__struct_fields__, "panel")
        if "kind" not in fields:
            if index >= len(presets):
                raise Refused(f"[panel] needs a kind{near_miss('', KINDS)}")
            fields = presets[index] | fields
        fields["kind"] = _word(fields["kind"], KINDS, "panel")
        try:
            spec = msgspec.convert(fields, PanelSpec, strict=False)
        except msgspec.ValidationError as error:
            problem, _, key = str(error).replace("`", "").partition(" - at $.")
            raise Refused(f"[panel] {key}: {problem.lower()}") from error
        check(spec)
        specs.append(spec)
    if not specs:
        raise Refused(f'no panel: add preset = "…" ({", ".join(PRESETS)}) or a [panel] section')
    if sum(spec.kind == "hdmi" for spec in specs) > 1:
        raise Refused("only one panel can be hdmi")
    return tuple(specs)


def _pin(value: object, where: str) -> int:
    found = re.fullmatch(r"(?:gpio|bcm)?\s*([0-9]{1,3})", str(value).strip().lower())
    if found and int(found[1]) <= 27:
        return int(found[1])
    raise Refused(
        f"{where} is {value!r}; give a GPIO (BCM) number from 0 to 27, "
        "not a place on the header, or false for none"
    )


def _section_pins(section: str, given: Table, preset: Table) -> dict[str, int]:
    if given.get(section) is False:
        return {}
    known = CONSOLE_PINS if section == "console" else SEAT_PINS
    pins = preset.get(section, {}) | _keys(given.get(section, {}), known, section)
    return {key: _pin(pin, f"[{section}] {key}") for key, pin in pins.items() if pin is not False}


def _wiring(given: Table, preset: Table, passive_buzzer: bool) -> Wiring:
    seats = {seat: _section_pins(section, given, preset) for section, seat in SECTIONS.items()}
    console = seats[GM]
    if ("knob_a" in console) != ("knob_b" in console):
        raise Refused("[console] needs both knob_a and knob_b, or neither")
    places = [(seat, key, pins) for seat, pins in seats.items() for key in KEYS]
    return Wiring(
        buttons={(seat, key): pins[key] for seat, key, pins in places if key in pins},
        lamps={(s, key): pins[f"lamp_{key}"] for s, key, pins in places if f"lamp_{key}" in pins},
        knob=(console["knob_a"], console["knob_b"]) if "knob_a" in console else None,
        buzzer=console.get("buzzer"),
        passive_buzzer=passive_buzzer,
        heartbeat=console.get("heartbeat"),
    )


def _encoder_console(top: Table, wiring: Wiring) -> tuple[str, ...]:
    if any(seat == GM for seat, _ in wiring.buttons):
        if "encoder_console" in top:
            raise Refused("the console is on GPIO, so add console = false or drop encoder_console")
        return ()
    if not (top["encoders"] or top["gamepads"]):
        raise Refused("no console: give its buttons' pins under [console], or set encoders = true")
    order = tuple(
        "" if name == "" else _word(name, CONSOLE_ORDER, "encoder_console button")
        for name in _listed(top.get("encoder_console", list(CONSOLE_ORDER)))
    )
    if not any(order):
        raise Refused("encoder_console names no button")
    return order


def _number_pad(written: object) -> str:
    if isinstance(written, bool):
        return AUTO if written else ""
    text = str(written).strip()
    if text.lower() == AUTO:
        return AUTO
    if text.startswith("/") and text.isprintable():
        return text
    raise Refused(f'number_pad is {written!r}; give "auto", or its path in /dev/input/by-id')


def _readers(written: object) -> tuple[str, ...]:
    readers = tuple(dict.fromkeys(map(str, _listed(written))))
    for reader in readers:
        parse_reader(reader)
    return readers
