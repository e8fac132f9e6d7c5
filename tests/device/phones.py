"""Phones at a Rig, with no server between: each gets its seat's screen and sends touches."""

from turnlight_device.inputs import Touch
from turnlight_device.outputs import Gear


class Phones(Gear):
    def __init__(self, rig, *seats):
        self.rig, self.seated, self.shown = rig, set(seats), {}
        rig.desk.plug_in(self)
        rig.loop.catch_up()
        rig.loop.settle()

    def seats(self):
        return self.seated

    def screens(self):
        return self.seated

    def show_seats(self, screens):
        self.shown = screens

    def __getitem__(self, seat):
        return self.shown[seat]

    @property
    def asked(self):
        return min((seat for seat in self.seated if self[seat].asked), default=None)

    def listed(self, seat):
        return [one.label for one in self[seat].entries]

    def touch(self, seat, key=None, entry=None, number=0):
        self.rig.inputs[seat] += 1
        self.rig.loop.post(Touch(seat, self[seat].stamp, key, entry, number))
        self.rig.do("wait 1")
        return self

    def choose(self, seat, *labels):
        for label in labels:
            self.touch(seat, entry=self.listed(seat).index(label))
        return self
