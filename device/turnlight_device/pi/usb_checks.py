"""`doctor`'s checks of what is plugged into USB."""

from collections.abc import Iterator
from pathlib import Path

from turnlight_device.pi.build import Build
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.machine import Machine
from turnlight_device.usb.keyboards import Keyboard, KeyboardLister
from turnlight_device.usb.ports import AUTO, PICO_USB_ID, TYPING, Source, parse_sources

PICO = "{:04x}:{:04x}".format(*PICO_USB_ID)
PICO_IN_BOOTSEL = ("2e8a:0003", "2e8a:000f")
PLUG = "plug it in; some cables carry only power"
_SETTINGS = {"keyboard": 'readers = ["keyboard:{}"]', "pad": 'number_pad = "{}"'}
_NAMES = {"pad": "number pad"}


def check_usb(machine: Machine, build: Build) -> Iterator[Finding]:
    yield from _joysticks(machine, build)
    sources, keyboards = parse_sources(build.readers, build.number_pad), _Keyboards(machine, build)
    ids = machine.usb_ids()
    pico_reader = any((source.kind, source.path) == ("pico", AUTO) for source in sources)
    if build.pods or pico_reader:
        if any(blank in ids for blank in PICO_IN_BOOTSEL):
            fix = "copy MicroPython onto it, then run turnlight flash"
            yield Finding("picos", "fault", "a Pico is waiting for firmware", fix)
        elif PICO in ids:
            yield Finding("picos", "ok", f"{ids.count(PICO)} on USB")
        else:
            fix = PLUG if build.pods else keyboards.advice("keyboard", PLUG)
            yield Finding("picos", "fault", "no pod or Pico reader is on USB", fix)
    elif PICO in ids and all(source.kind != "pico" for source in sources):
        fix = 'add readers = ["pico:auto"] or pods = true to table.toml'
        yield Finding("picos", "warning", "a Pico is on USB, but is not read", fix)
    for source in sources:
        if source.kind in TYPING:
            yield keyboards.check(source)
        elif source.path != AUTO and machine.has(source.path):
            yield Finding("reader", "ok", f"{source.path} is there")
        elif source.path != AUTO:
            fix = f"{PLUG}; ls /dev/serial/by-id shows the ports' lasting names"
            fix = keyboards.advice("keyboard", fix)
            yield Finding("reader", "fault", f"there is no {source.path}", fix)
    yield from keyboards.left_out()


def taken_keyboards(machine: Machine, build: Build) -> list[Path]:
    return [Path(one.port.path) for one in _Keyboards(machine, build).taken]


def _joysticks(machine: Machine, build: Build) -> Iterator[Finding]:
    name, sticks = "encoders" if build.encoders else "gamepads", machine.joysticks()
    if not (build.encoders or build.gamepads):
        if sticks:
            detail = f"not read: {', '.join(sticks.values())}"
            yield Finding(name, "warning", detail, "add gamepads = true to table.toml")
    elif sticks:
        yield Finding(name, "ok", ", ".join(sticks.values()))
    elif build.encoder_console:
        yield Finding(name, "fault", f"the console's {name[:-1]} is not on USB", PLUG)
    else:
        yield Finding(name, "warning", "none is on USB", PLUG)


class _Keyboards:
    def __init__(self, machine: Machine, build: Build) -> None:
        self._machine = machine
        self._all = KeyboardLister(machine.root)()
        sources = parse_sources(build.readers, build.number_pad)
        self.taken = [one for source in sources for one in self._of(source)]
        self._spare = [one for one in self._all if one not in self.taken]

    def _of(self, source: Source) -> list[Keyboard]:
        if source.path == AUTO:
            return [one for one in self._all if one.kind == source.kind]
        node = self._machine.path(source.path).resolve()
        return [one for one in self._all if Path(one.port.path).resolve() == node]

    def _lasting_path(self, keyboard: Keyboard) -> str:
        node = Path(keyboard.port.path)
        links = self._machine.glob("/dev/input/by-*/*")  # by-id sorts before by-path.
        path = next((link for link in links if link.resolve() == node.resolve()), node)
        return f"/{path.relative_to(self._machine.root)}"

    def advice(self, kind: str, otherwise: str) -> str:
        """For something that is missing, and may be there as a keyboard."""
        setting = _SETTINGS[kind]
        for one in self._spare:
            if one.kind == kind:
                return f"{one.name} types like a keyboard: write {setting.format(AUTO)}"
        guesses = [
            f"if it is {one.name}, write {setting.format(self._lasting_path(one))}"
            for one in self._spare
            if one.kind is None
        ]
        return "; ".join([*guesses, f"else {otherwise}"]) if guesses else otherwise

    def check(self, source: Source) -> Finding:
        name, found = _NAMES.get(source.kind, "reader"), self._of(source)
        if not found:
            where = "on USB says that it is one" if source.path == AUTO else f"is at {source.path}"
            return Finding(name, "fault", f"no keyboard {where}", self.advice(source.kind, PLUG))
        lasting = self._lasting_path(found[0])
        if Path(source.path).name.startswith("event") and lasting != source.path:
            detail = f"after a reboot, {source.path} may be your own keyboard"
            return Finding(name, "warning", detail, f"name it as {lasting}")
        return Finding(name, "ok", ", ".join(one.name for one in found))

    def left_out(self) -> Iterator[Finding]:
        for one in self._spare:
            if one.kind:
                fix = f"add {_SETTINGS[one.kind].format(AUTO)} to table.toml"
                detail = f"{one.name} is not read, and types into the login prompt"
                yield Finding(_NAMES.get(one.kind, "reader"), "warning", detail, fix)
