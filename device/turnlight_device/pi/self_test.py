"""Walks the builder through every button, lamp and sound, on the panel and in the terminal."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from turnlight_device.gear.switches import Switches, button_name
from turnlight_device.gear.wiring import ButtonId
from turnlight_device.inputs import (
    GM,
    KEYS,
    SEAT_KEYS,
    Call,
    Clock,
    Edge,
    Input,
    Notice,
    Post,
    Press,
    Tap,
    Turn,
)
from turnlight_device.outputs import Gear, Lamp, SeatLamps
from turnlight_device.pi.build import Build
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.probes import TEST_CARD
from turnlight_device.usb import UsbGear
from turnlight_display.panel import Panel
from turnlight_display.screen import Message, Screen

PATIENCE = 20.0
BREATH = 0.6  # Between steps, so that the tail of one spin doesn't answer the next question.
LAMP_ORDER = (2, 0, 3, 1)  # Not left to right, so that a dead lamp can't be guessed.


class SelfTest:
    """`take(seconds)` gives the next input that was posted, or None after that long."""

    def __init__(
        self,
        build: Build,
        gear: Sequence[Gear],
        panel: Panel,
        post: Post,
        take: Callable[[float], Input | None],
        clock: Clock,
        say: Callable[[str], None],
    ) -> None:
        self._switches = Switches(post)
        self._build, self._gear, self._panel = build, [self._switches, *gear], panel
        self._take, self._clock, self._say = take, clock, say

    def run(self) -> Iterator[Finding]:
        yield from self._seat(GM)
        if self._build.wiring.knob or self._build.encoder_console:
            yield self._knob(1, "clockwise (or push right)")
            yield self._knob(-1, "anticlockwise (or push left)")
        if self._build.encoders:
            self._ask(
                "Press one button at each USB seat, then the console's DONE", Press(GM, "done")
            )
        for seat in sorted({seat for gear in self._gear for seat in gear.seats()}):
            yield from self._seat(seat)
        fix = "check its pin in table.toml, and which way round it is wired"
        if self._build.wiring.heartbeat is not None:
            yield self._confirm("heartbeat", "Does the heartbeat lamp flash?", fix)
        if self._build.wiring.buzzer is not None:
            for gear in self._gear:
                gear.sound("time")
            fix += "; a bare piezo needs passive_buzzer = true"
            yield self._confirm("buzzer", "Did the buzzer beep three times?", fix)
        if self._build.readers:
            yield self._card()
        yield self._confirm(
            "panel", "Is the test card clear?", "check [panel] in table.toml", TEST_CARD
        )

    def _seat(self, seat: int) -> Iterator[Finding]:
        wiring = self._build.wiring
        wired = [place for place in wiring.buttons if place[0] == seat]
        if seat == GM and not wired:
            places = [(GM, key) for key in KEYS if key in self._build.encoder_console]
        else:
            places = wired or [(seat, key) for key in SEAT_KEYS]
        for place in places:
            name = button_name(*place)
            yield self._press("button", place, self._ask(f"Press {name}"))
        lit_pod = seat != GM and not wired and self._is_pod(seat)
        for index in LAMP_ORDER:
            place = (seat, SEAT_KEYS[index])
            if lit_pod or place in wiring.lamps:
                a, b, c, done = (Lamp.ON if at == index else Lamp.OFF for at in range(4))
                self._light({seat: (a, b, c, done)})
                yield self._press("lamp", place, self._ask("Press the button that is lit"))
                self._light({})

    def _is_pod(self, seat: int) -> bool:
        return any(isinstance(gear, UsbGear) and seat in gear.seats() for gear in self._gear)

    def _light(self, lamps: dict[int, SeatLamps]) -> None:
        for gear in self._gear:
            gear.light(lamps)

    def _press(self, part: str, place: ButtonId, got: Input | None) -> Finding:
        name = button_name(*place)
        if got == Press(*place):
            return Finding(part, "ok", name)
        if isinstance(got, Press):
            detail = f"{name}: {button_name(got.seat, got.key)} answered instead"
            return Finding(part, "fault", detail, "swap their wires, or their pins in table.toml")
        return Finding(part, "fault", f"{name}: no press came", f"check the {part}'s two wires")

    def _knob(self, direction: int, way: str) -> Finding:
        got = self._ask(f"Turn the knob {way}", Turn)
        if not isinstance(got, Turn):
            return Finding("knob", "fault", f"{way}: no click came", "check its three wires")
        if got.clicks * direction < 0:
            return Finding("knob", "fault", "it runs backwards", "swap knob_a and knob_b")
        return Finding("knob", "ok", way)

    def _card(self) -> Finding:
        got = self._ask("Put a card on the reader", Tap)
        if isinstance(got, Tap):
            return Finding("reader", "ok", f"read {got.uid}")
        return Finding("reader", "fault", "no card was read", "try turnlight cards watch")

    def _confirm(self, part: str, question: str, fix: str, card: Screen | None = None) -> Finding:
        screen = replace(card or _prompt(question), buttons=("Yes", "No", "", ""))
        got = self._ask(f"{question} A for yes, B for no", Press, screen)
        if isinstance(got, Press) and got.key == "a":
            return Finding(part, "ok", f"{question} Yes")
        return Finding(part, "fault", f"{question} {'No' if got else 'No answer'}", fix)

    def _ask(
        self, text: str, wanted: type | Press = Press, screen: Screen | None = None
    ) -> Input | None:
        self._say(text)
        self._panel.show(screen or _prompt(text))
        for item in self._inputs(PATIENCE):
            if isinstance(item, wanted) if isinstance(wanted, type) else item == wanted:
                for _ in self._inputs(BREATH):
                    pass
                return item
        return None

    def _inputs(self, seconds: float) -> Iterator[Input]:
        end = self._clock() + seconds
        while (now := self._clock()) < end:
            dues = [due for gear in self._gear if (due := gear.tick(now)) is not None]
            match self._take(max(0.0, min([end, *dues]) - now)):
                case Edge() as edge:
                    self._switches.edge(edge)
                case Call(work):
                    work()
                case Notice(text):
                    self._say(text)
                case item if item is not None:
                    yield item


def _prompt(text: str) -> Screen:
    return Screen("Self-test", body=Message((text,)), calm=False)
