"""A whole table on mock pins and a virtual clock, worked as people would work it.

rig = Rig(tmp_path, demo("classic"))
rig.choose("Attack", "Rat king", seat=1)    # By presses alone, counted in rig.inputs.
rig.press("hurt"); rig.dial(4)
rig.shot(tmp_path / "screen.png")
"""

import re
from collections import Counter

import pygame

from turnlight_device.cli.wiring import FLOWS
from turnlight_device.files.demos import demo
from turnlight_device.game import Game
from turnlight_device.inputs import GM, SEAT_KEYS
from turnlight_device.outputs import DARK, Gear
from turnlight_device.run.script import Script
from turnlight_device.saves import Saves
from turnlight_device.table import language
from turnlight_display.painter import Painter
from turnlight_display.screen import Dial, Legend, Picker
from turnlight_display.text import as_text
from turnlight_rules.roster import find_one

__all__ = ["Rig", "demo", "fight"]


def fight(*combatants, system="classic", **heading):
    return {"system": system, "combatant": list(combatants), **heading}


class Ears(Gear):
    def __init__(self):
        self.heard = []

    def sound(self, sound):
        self.heard.append(sound)


class Rig:
    """With no encounter it starts as after a power cut. A rule that fails, fails the test."""

    def __init__(self, data, encounter=None, seed=1, panel=None, forgiving=False, pace="steady"):
        self.data = data
        self.saves = Saves(data)
        self.game = Game(self.saves, seed, pace)
        if encounter is not None:
            self.game.start(encounter)
        self.script = Script(self.game, FLOWS, panel)
        self.loop, self.desk, self.pins = self.script.loop, self.script.loop.desk, self.script.pins
        self.ears = Ears()
        self.desk.plug_in(self.ears)
        self.inputs = Counter()  # By seat; the console is 0. One spin of the knob is one.
        self.seats_have_knobs = False  # If so, the console's is worked only when the GM is asked.
        self.screens = [self.screen]
        self.errors = []
        if not forgiving:
            explain = self.loop.explain

            def watch(error):
                if not isinstance(error, language.Refused) and type(error).__name__ != "BadFile":
                    self.errors.append(error)
                return explain(error)

            self.loop.explain = watch
            assert self.screen.title != "Error", self.text

    def close(self):
        self.loop.close()
        self.saves.close()

    def reopened(self, **options):
        self.close()
        return Rig(self.data, **options)

    def do(self, *lines):
        """Lines of the command language, a second apart. One that is refused raises."""
        for line in lines:
            if re.fullmatch(r"turn \S+", line) and self.dialler:
                line += f" seat{self.dialler}"
            try:
                self.script.obey(language.split(line))
            finally:
                if self.errors:
                    raise self.errors[0]
            self.screens.append(self.screen)
        return self

    def press(self, *keys, seat=GM):
        for key in keys:
            by = seat or (self.dialler if key == "knob" else GM)
            self.inputs[by] += 1
            self.do(f"press {f'seat{by}' if by else 'gm'} {key}")
        return self

    def turn(self, clicks, seat=GM):
        self.inputs[seat or self.dialler] += bool(clicks)
        return self.do(f"turn {clicks}" + (f" seat{seat}" if seat else "")) if clicks else self

    def choose(self, *labels, seat=GM):
        """Get to each label by the fewest inputs: on a button, in a list, or behind More."""
        for label in labels:
            body = self.screen.body
            buttons = [label if text == f"({label})" else text for text in self.screen.buttons]
            if isinstance(body, Legend) and label in [name for _, name in body.codes]:
                code = next(code for code, name in body.codes if name == label)
                self.press(*code.lower(), seat=seat)
            elif label in buttons:
                self.press(SEAT_KEYS[buttons.index(label)], seat=seat)
            elif isinstance(body, Picker):
                assert label in self.items, f"no {label!r} in\n{self.text}\n{self.items}"
                steps = self.items.index(label) - body.cursor
                if seat == GM:
                    self.turn(steps).press("knob")
                else:
                    self.press(*("c" if steps > 0 else "b") * abs(steps), "a", seat=seat)
            else:
                assert "More" in buttons, f"no {label!r} in\n{self.text}"
                self.choose("More", label, seat=seat)
        return self

    def dial(self, number, seat=GM):
        assert isinstance(self.screen.body, Dial), self.text
        return self.turn(number - self.loop.controls.page.value, seat).press("knob", seat=seat)

    @property
    def dialler(self):
        """The seat whose knob a plain turn or push goes to."""
        asked = (seat for seat in self.loop.lamps if "blink" in self.lamps(seat))
        return min(asked, default=GM) if self.seats_have_knobs else GM

    @property
    def screen(self):
        return self.loop.screen

    @property
    def text(self):
        return as_text(self.screen, 100)

    @property
    def items(self):
        return [item.label for item in self.screen.body.items]

    def lamps(self, seat):
        """A, B, C and DONE, as "blink", "on", "off" or "hurry"."""
        return [lamp.value for lamp in self.loop.lamps.get(seat, DARK)]

    @property
    def table(self):
        return self._fight(gm=False)

    @property
    def gm(self):
        return self._fight(gm=True)

    def _fight(self, gm):
        state = language.state(self.loop, gm)
        return {key: state[key] for key in state if key not in ("screen", "lamps")}

    def __getitem__(self, name):
        return find_one(self.game.now.fight, name)

    def tags(self, name):
        return [tag.name for tag in self[name].tags]

    def shot(self, path, size=(800, 480), colour=False):
        pygame.image.save(Painter(size, colour).paint(self.screen), str(path))
