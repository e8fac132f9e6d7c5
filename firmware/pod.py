"""A seat pod: four lit buttons and a knob. `turnlight flash pod` installs this as main.py."""

import board
import pins
from knob import Knob
from machine import Pin
from switch import Switch
from uplink import Uplink

from turnlight_device.usb.portable import wire

HALF_PERIOD_MS = {wire.BLINK: 500, wire.HURRY: 125}


class Pod(board.Role):
    name = "pod"

    def __init__(self) -> None:
        self._buttons = [Pin(number, Pin.IN, Pin.PULL_UP) for number in pins.BUTTONS]
        self._lamps = [Pin(number, Pin.OUT, value=0) for number in pins.LAMPS]
        self._switches = [Switch(not button.value()) for button in self._buttons]
        self._state = self._keys()
        self._knob = Knob(*pins.KNOB)
        self._push_pin = Pin(pins.KNOB_PUSH, Pin.IN, Pin.PULL_UP)
        self._push = Switch(not self._push_pin.value())

    def knob(self) -> list[str]:
        return [str(self._knob.count), "1" if self._push.down else "0"]

    def step(self, uplink: Uplink, elapsed_ms: int) -> list[str]:
        self._push.sample(not self._push_pin.value(), elapsed_ms)
        for i in range(len(self._buttons)):
            if self._switches[i].sample(not self._buttons[i].value(), elapsed_ms):
                self._state = self._keys()
            mode = uplink.modes[i]
            half = HALF_PERIOD_MS.get(mode)
            self._lamps[i].value(uplink.phase_ms // half % 2 == 0 if half else mode == wire.ON)
        return self._state

    def _keys(self) -> list[str]:
        return ["".join("1" if switch.down else "0" for switch in self._switches)]


if __name__ == "__main__":
    board.run(Pod())
