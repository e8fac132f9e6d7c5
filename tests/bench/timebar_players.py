"""A table at timebar, for the standard round: its dice, and its sums at `books`."""

import re

from turnlight_device.inputs import GM
from turnlight_display.screen import Dial

_RESULT = re.compile(r" (hits|misses|fumbles against|parries|blocks|evades|dodges) |\x02 bind\b")
_ATTACKER, _DEFENDER = 4, 3  # The levels that the table adds: a PC's, and a foe's.


class TimebarPlayers:
    def __init__(self, table):
        self.table, self.rig, self.rng = table, table.rig, table.rng

    def round(self):
        """Nine attacks count as one. Each is counted by its result."""
        told = (line.text for line in self.rig.game.log() if not line.detail)
        return 1 + sum(bool(_RESULT.search(text)) for text in told) // 9

    def move(self, seat):
        """False leaves the screen to the usual play."""
        rig, screen, prompt = self.rig, self.rig.screen, self.rig.game.now.frame.prompts[0]
        if prompt.id.endswith("_time"):
            self.lose_time(prompt.id, seat)
        elif not (isinstance(screen.body, Dial) or "Dial: " in screen.question):
            return False
        elif rig.game.now.fight.scene.level == "full":
            self.table.spin(self.roll).press("knob")
        elif (margin := self.margin()) < 0 and "Miss" in screen.buttons:
            rig.choose("Miss", seat=seat)
        else:
            self.table.spin(lambda _: margin).press("knob")
        return True

    def dice(self, number=2):
        return sorted(self.rng.randint(1, 6) for _ in range(number))

    def roll(self, prompt):
        faces = self.dice(int(re.search(r"(\d+)d6", prompt.hint)[1]))
        return sum(faces[-2:] if re.search("best|highest", prompt.hint) else faces[:2])

    def margin(self):
        edge = _ATTACKER - _DEFENDER
        return sum(self.dice()) - sum(self.dice()) + (edge if self.rig.game.now.asked.pc else -edge)

    def lose_time(self, id, seat):
        """By the house's tables, with a level of 2 against a major wound's 6."""
        total = sum(self.dice()) + 2
        rows = {12: 0.25, 9: 0.5, 7: 1, 5: 1.5, 0: 2} if id == "bind_time" else {6: 0, 5: 0.5, 0: 1}
        lost = next(seconds for least, seconds in rows.items() if total >= least)
        self.rig.choose(f"{lost} s", seat=GM if lost else seat)
