"""The standard round, played from the buttons by what the screen and the lamps show.

Four PCs on seats face a chief and a mob of four, and everyone attacks once. The second round is
counted, with the targets of the first kept. A press, or one spin of the knob, is one input. The GM
dials every real roll, as that takes the fewest, unless the seats have knobs.
"""

import random
from collections import Counter
from statistics import mean
from typing import NamedTuple

from tests.bench.energy_players import EnergyPlayers
from tests.bench.qard_players import QardPlayers
from tests.bench.standard_fights import COLUMNS, GM_WITH_KNOBS, TARGETS, encounter
from tests.bench.timebar_players import TimebarPlayers
from tests.device.rig import Rig
from tests.display.panels.rig import rigged
from turnlight_device.inputs import GM, SEAT_KEYS
from turnlight_display.screen import Dial, Legend, Picker
from turnlight_rules.pace.chain import turn_of

SEEDS = (1, 2, 3)
HITS = 0.6  # The share of attacks that the table calls a hit, where it does the rolling.
THINKING = 2.0  # Seconds between one picture and the next input.
STEADY_TURNS = {"dicepool": ("Attack", "Attack", "Dodge")}
PLAYERS = {  # Those with ways of their own.
    "energy": EnergyPlayers,
    "engagements": EnergyPlayers,
    "timebar": TimebarPlayers,
    "qard": QardPlayers,
}


class Played(NamedTuple):
    first: int  # The inputs of round 1,
    gm: int  # and of round 2.
    players: int
    screens: list


class Table:
    def __init__(self, data, row, column, pace, seed):
        self.rig = Rig(data, encounter(row, column) | {"pace": pace}, seed)
        self.row, self.brisk, self.rng = row, pace == "brisk", random.Random(seed)
        self.turn, self.to_do, self.picks = None, [], 0
        self.players = PLAYERS[row](self) if row in PLAYERS else None

    def round(self):
        moment = self.rig.game.now
        return self.players.round() if self.players else moment.system.round(moment.fight)

    def play(self):
        rig, counts, screens = self.rig, {1: Counter(), 2: Counter()}, []
        while (number := self.round()) < 3:
            before, shown = rig.inputs.copy(), len(rig.screens)
            self.move()
            counts[number] += rig.inputs - before
            screens += rig.screens[shown - (not screens) :] if number == 2 else []
            assert rig.inputs.total() < 500, f"it goes in circles at\n{rig.text}"
        rig.close()
        return Played(counts[1].total(), counts[2][GM], counts[2].total() - counts[2][GM], screens)

    def move(self):
        rig, screen = self.rig, self.rig.screen
        asked = [seat for seat in rig.loop.lamps if "blink" in rig.lamps(seat)]
        seat = max(asked) if isinstance(screen.body, Legend) else min(asked)
        if self.players and self.players.move(seat):
            return
        if "Miss" in screen.buttons and self.rng.random() > HITS:
            rig.press(SEAT_KEYS[screen.buttons.index("Miss")], seat=seat)
        elif isinstance(screen.body, Dial) or "Dial: " in screen.question:
            self.dial()
        elif screen.buttons[:2] == ("Success", "Failure"):
            rig.press("a" if self.rng.random() < HITS else "b", seat=seat)
        elif self.brisk:
            rig.press("a", seat=seat)
        else:
            self.move_steadily(seat)

    def dial(self):
        """One spin to the figure, and a push."""
        self.spin(self.figure).press("knob")

    def figure(self, prompt):
        if prompt.high > 100:  # Damage, as the table worked it out.
            return self.rng.randint(1, 6)
        if prompt.low == 0:  # A count of successes.
            return max(1, prompt.start + self.rng.randint(-2, 2))
        return self.rng.randint(prompt.low, prompt.high)

    def spin(self, figure):
        """To what `figure` gives for the number that is asked."""
        rig = self.rig
        if not isinstance(rig.screen.body, Dial):
            rig.do("turn 1")  # The start of the same spin, which the panel doesn't wait for.
            del rig.screens[-1]
        wanted = figure(rig.game.now.frame.prompts[0])
        rig.inputs[rig.dialler] += 1
        return rig.do(f"turn {wanted - rig.loop.controls.page.value}")

    def move_steadily(self, seat):
        rig, moment = self.rig, self.rig.game.now
        prompt, buttons = moment.frame.prompts[0], rig.screen.buttons
        if prompt.kind == "turn":
            if (turn := turn_of(moment)) != self.turn:
                members = [
                    who for who in moment.fight.sharing(turn[0]) if not moment.system.is_out(who)
                ]
                self.turn, self.to_do = turn, [*STEADY_TURNS.get(self.row, [None])] * len(members)
            wanted = self.to_do.pop(0) if self.to_do else "Done"
            if wanted and wanted != "Done":
                rig.choose(wanted, seat=seat)
            else:
                rig.press("done" if wanted or buttons[0].startswith("(") else "a", seat=seat)
        elif (
            isinstance(rig.screen.body, Picker)
            and prompt.id == "target"
            and not moment.asked.target
        ):
            self.picks += 1
            rig.turn(self.picks % 4).press("knob")
        elif "Foes repeat" in buttons or "Foes attack" in buttons:
            rig.press("b")
        else:
            rig.press("done" if prompt.id in ("modifiers", "spend_doom") else "a", seat=seat)


def play(folder, row, column, pace):
    return [
        Table(folder / f"{row} {column} {pace} {seed}", row, column, pace, seed).play()
        for seed in SEEDS
    ]


def play_with_knobs(folder, row):
    """The same hands' work, but each spin and push is made on the knob of whoever is asked."""
    runs = []
    for seed in SEEDS:
        table = Table(folder / f"{row} knobs {seed}", row, "real dice", "brisk", seed)
        table.rig.seats_have_knobs = True
        runs.append(table.play())
    return runs


def waiting(screens):
    """Seconds for which the 7.5-inch panel keeps the table waiting, on the model's clock."""
    with rigged("epd7in5v2") as panel:
        panel.show(screens[0])
        total = 0.0
        for screen in screens[1:]:
            panel.wait(THINKING)
            total += panel.show(screen)
    return total


def main(folder, rows=TARGETS):
    print(
        f"{'round 2':30}{'steady: GM + players, wait':>28}{'brisk':>20}{'target':>8}{'round 1':>9}"
    )
    for row in rows:
        for column, target in zip(COLUMNS, TARGETS[row], strict=True):
            cells = []
            for pace in ("steady", "brisk"):
                runs = play(folder, row, column, pace)
                gm, players = mean(run.gm for run in runs), mean(run.players for run in runs)
                wait = mean(waiting(run.screens) for run in runs)
                cells.append(f"{gm:4.1f} + {players:4.1f}, {wait:4.1f} s")
            first, miss = mean(run.first for run in runs), "  MISS" if gm + players > target else ""
            print(
                f"{row:14}{column:16}{cells[0]:>28}{cells[1]:>20}{target:8}{first:9.1f}{miss}",
                flush=True,
            )
        runs = play_with_knobs(folder, row)
        gm, players = mean(run.gm for run in runs), mean(run.players for run in runs)
        cell, miss = f"{gm:4.1f} + {players:4.1f}", "  MISS" if gm > GM_WITH_KNOBS else ""
        print(f"{row:14}{'real dice, knobs':44}{cell:>13}{f'GM {GM_WITH_KNOBS}':>15}{miss}")
