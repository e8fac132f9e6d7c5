"""Walks the builder through every button, lamp and sound, on the panel and in the terminal."""

from collections.abc import Callable, Iterator, Sequence
from types import UnionType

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
    Typed,
)
from turnlight_device.outputs import Gear, Lamp, SeatLamps
from turnlight_device.pi.build import Build
from turnlight_device.pi.findings import Finding
from turnlight_device.pi.panel_findings import RESEAT, judge, remedy
from turnlight_device.usb import UsbGear
from turnlight_display.panels.catalog import EPAPER
from turnlight_display.panels.health import RealPanel
from turnlight_display.panels.trial import BEFORE_A_FLASH, CHANGES, TEST_CARD
from turnlight_display.screen import Message, Screen

PATIENCE = 20.0
BREATH = 0.6  # Between steps, so that the tail of one spin doesn't answer the next question.
LAMP_ORDER = (2, 0, 3, 1)  # Not left to right, so that a dead lamp can't be guessed.
LOOKS = {"a": "Yes", "b": "Speckled", "c": "Grey", "done": "Streaked"}


class SelfTest:
    """`take(seconds)` gives the next input that was posted, or None after that long."""

    def __init__(
        self,
        build: Build,
        gear: Sequence[Gear],
        panel: RealPanel,
        post: Post,
        take: Callable[[float], Input | None],
        clock: Clock,
        say: Callable[[str], None],
    ) -> None:
        self._switches = Switches(post)
        self._build, self._gear, self._panel = build, [self._switches, *gear], panel
        self._take, self._clock, self._say = take, clock, say
        self._fault = ""

    def run(self) -> Iterator[Finding]:
        yield from self._seat(GM)
        if self._build.wiring.knob or self._build.encoder_console:
            yield self._knob(1, "clockwise (or push right)")
            yield self._knob(-1, "anticlockwise (or push left)")
        if self._build.encoders or self._build.gamepads:
            self._ask(
                "Press one button at each USB seat, then the console's DONE", Press(GM, "done")
            )
        seats = sorted({seat for gear in self._gear for seat in gear.seats()})
        if self._build.pods:
            yield _pods([seat for seat in seats if self._is_pod(seat)])
        for seat in seats:
            yield from self._seat(seat)
            if self._is_pod(seat):
                yield from self._pod_knob(seat)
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
        if self._build.number_pad:
            yield self._number_pad()
        yield from self._panels()

    def _panels(self) -> Iterator[Finding]:
        specs = self._build.panels
        yield (first := self._test_card("Is the test card clear?", after_partials=False))
        partials = any(spec.kind in EPAPER and not spec.full_refresh_only for spec in specs)
        if partials and first.status == "ok":
            yield self._test_card("Is it still clear?", after_partials=True)
        # Whatever was answered: e-paper keeps a clear picture after it has failed.
        for spec, health in zip(specs, self._panel.health(), strict=True):
            yield from judge(spec, health)

    def _test_card(self, question: str, *, after_partials: bool) -> Finding:
        card = replace(TEST_CARD, question=question, buttons=tuple(LOOKS.values()))
        if not all(map(self._draw, (*(CHANGES if after_partials else [BEFORE_A_FLASH]), card))):
            return Finding("panel", "fault", "the test card never reached the glass", RESEAT)
        got = self._ask(f"{question} A: yes, B: speckled, C: grey, DONE: streaked", Press, card)
        look = LOOKS.get(got.key if isinstance(got, Press) else "", "No answer")
        if look == "Yes":
            return Finding("panel", "ok", f"{question} Yes")
        fixes = (remedy(spec, look, after_partials) for spec in self._build.panels)
        return Finding("panel", "fault", f"{question} {look}", "; ".join(fixes))

    def _draw(self, screen: Screen) -> bool:
        """Whether it has reached the glass in time."""
        self._panel.show(screen)
        give_up = self._clock() + PATIENCE
        while self._panel.showing() != screen:
            if self._clock() >= give_up:
                return False
            for _ in self._inputs(0.05):
                pass
        return True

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

    def _pod_knob(self, seat: int) -> Iterator[Finding]:
        """A pod can't tell whether it has one."""
        name = button_name(seat, "knob")
        got = self._ask(f"Turn {name} clockwise, or press its DONE if it has none", Turn | Press)
        if isinstance(got, Press):
            return
        if not (isinstance(got, Turn) and got.seat == seat):
            yield Finding("knob", "fault", f"{name}: no click came", "check GP6, GP7 and ground")
        elif got.clicks < 0:
            yield Finding("knob", "fault", f"{name} runs backwards", "swap GP6 and GP7")
        else:
            yield Finding("knob", "ok", name)
        yield self._press("button", (seat, "knob"), self._ask(f"Press {name}"))

    def _number_pad(self) -> Finding:
        if self._ask("Type 5 on the number pad", Typed) == Typed("5"):
            return Finding("number pad", "ok", "it typed 5")
        return Finding("number pad", "fault", "no 5 came", "try Num Lock, and turnlight doctor")

    def _card(self) -> Finding:
        got = self._ask("Put a card on the reader", Tap)
        if isinstance(got, Tap):
            return Finding("reader", "ok", "it read a card")
        return Finding("reader", "fault", "no card was read", "try turnlight cards watch")

    def _confirm(self, part: str, question: str, fix: str) -> Finding:
        screen = replace(_prompt(question), buttons=("Yes", "No", "", ""))
        got = self._ask(f"{question} A for yes, B for no", Press, screen)
        if isinstance(got, Press) and got.key == "a":
            return Finding(part, "ok", f"{question} Yes")
        return Finding(part, "fault", f"{question} {'No' if got else 'No answer'}", fix)

    def _ask(
        self, text: str, wanted: type | UnionType | Press = Press, screen: Screen | None = None
    ) -> Input | None:
        self._say(text)
        self._panel.show(screen or _prompt(text))
        for item in self._inputs(PATIENCE):
            if item == wanted if isinstance(wanted, Press) else isinstance(item, wanted):
                for _ in self._inputs(BREATH):
                    pass
                return item
        return None

    def _inputs(self, seconds: float) -> Iterator[Input]:
        end = self._clock() + seconds
        while (now := self._clock()) < end:
            if (fault := self._panel.fault()) != self._fault:
                self._fault = fault
                self._say(f"The screen has failed: {fault}" if fault else "The screen is back")
            dues = [due for gear in self._gear if (due := gear.tick(now)) is not None]
            match self._take(max(0.0, min([end, now + 1, *dues]) - now)):
                case Edge() as edge:
                    self._switches.edge(edge)
                case Call(work):
                    work()
                case Notice(text):
                    self._say(text)
                case item if item is not None:
                    yield item


def _pods(seats: Sequence[int]) -> Finding:
    if seats:
        return Finding("pods", "ok", f"at seats: {', '.join(map(str, seats))}")
    fix = "run turnlight flash pod for each; some cables carry only power"
    return Finding("pods", "fault", "none answers", fix)


def _prompt(text: str) -> Screen:
    return Screen("Self-test", body=Message((text,)), calm=False)
