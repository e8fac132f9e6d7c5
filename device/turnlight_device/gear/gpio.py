"""Everything that is wired to the GPIO header, but for the panel."""

from contextlib import ExitStack, closing

from gpiozero import Factory, OutputDevice, PWMOutputDevice

from turnlight_device.gear.contacts import PinButton, PinKnob
from turnlight_device.gear.signals import Beeper, Heartbeat, LampBank
from turnlight_device.gear.wiring import Wiring
from turnlight_device.inputs import Clock, Post
from turnlight_device.outputs import Gear, Lamps, Sound

PIEZO_HZ = 2400


class GpioTable(Gear):
    """Posts Edges, for `Switches` to clean up, and Turns."""

    def __init__(self, wiring: Wiring, pin_factory: Factory, post: Post, clock: Clock) -> None:
        self.wiring = wiring
        self._clock, self._seats = clock, wiring.seats()
        self._knob: PinKnob | None = None
        self._beeper: Beeper | None = None
        self._parts: list[PinButton | LampBank | Heartbeat | Beeper] = []
        with ExitStack() as opened:  # If one pin is refused, the others are let go.
            keep = opened.enter_context
            for place, pin in wiring.buttons.items():
                self._parts.append(keep(closing(PinButton(place, pin, pin_factory, post, clock))))
            if wiring.knob:
                self._knob = keep(closing(PinKnob(wiring.knob, pin_factory, post, clock)))

            def output(pin: int) -> OutputDevice:
                # LED and Buzzer would look for a blinking thread to stop at every change.
                return keep(OutputDevice(pin, pin_factory=pin_factory))

            self._lamps = LampBank({at: output(pin) for at, pin in wiring.lamps.items()})
            self._parts.append(self._lamps)
            if wiring.heartbeat is not None:
                self._parts.append(Heartbeat(output(wiring.heartbeat)))
            if wiring.buzzer is not None:
                if wiring.passive_buzzer:
                    piezo = PWMOutputDevice(
                        wiring.buzzer, frequency=PIEZO_HZ, pin_factory=pin_factory
                    )
                    self._beeper = Beeper(keep(piezo), 0.5)
                else:
                    self._beeper = Beeper(output(wiring.buzzer), 1)
                self._parts.append(self._beeper)
            self._opened = opened.pop_all()

    def seats(self) -> set[int]:
        return self._seats

    def light(self, lamps: Lamps) -> None:
        self._lamps.light(lamps, self._clock())

    def sound(self, sound: Sound) -> None:
        if self._beeper:
            self._beeper.sound(sound, self._clock())

    def tick(self, now: float) -> float | None:
        dues = [part.tick(now) for part in self._parts]
        return min((due for due in dues if due is not None), default=None)

    def close(self) -> None:
        # A released pin may keep its level, so go dark and quiet first.
        self.light({})
        for part in self._parts:
            if isinstance(part, Heartbeat | Beeper):
                part.stop()
        self._parts, self._beeper, self._lamps = [], None, LampBank({})
        self._opened.close()
