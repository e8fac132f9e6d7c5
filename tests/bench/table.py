"""The real path for the benchmarks: pins, controls, rules, a durable save and a packed picture."""

import gc
import random
import sqlite3
from time import perf_counter

import pygame

from tests.bench.packing import fill_and_pack
from tests.soak.fights import crowd, lit_press
from turnlight_device.cli.wiring import FLOWS
from turnlight_device.game import Game
from turnlight_device.run.script import Script, Unseen
from turnlight_device.saves import Saves
from turnlight_display.painter import Painter
from turnlight_rules.corrections import Add, Remove

SIZE = (800, 480)


class Packing(Unseen):
    """Paints at once what e-paper's thread would."""

    def __init__(self):
        super().__init__()
        self.painter = Painter(SIZE, colour=False)

    def show(self, screen):
        super().show(screen)
        self.painter.packed(screen)
        self.finished_at = perf_counter()


class Floor:
    """One bare synchronous commit, then filling and packing one frame."""

    def __init__(self, folder):
        self._db = sqlite3.connect(folder / "floor.db", isolation_level=None)
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("CREATE TABLE frames (packed BLOB)")
        self._surface = pygame.Surface(SIZE, 0, 8)
        for _ in range(1500):  # Until its log has wrapped, and so syncs at its fastest.
            self.time()

    def time(self):
        began = perf_counter()
        self._db.execute("INSERT INTO frames VALUES (?)", [bytes(500)])
        fill_and_pack(self._surface)
        return perf_counter() - began


class Endless:
    """A fight by random presses of lit buttons. Whoever falls is replaced, off the clock."""

    def __init__(self, data, system, count, seed=1):
        self.data, self._rng = data, random.Random(seed)
        self._encounter = crowd(system, count)
        self._sheets = {one["name"]: one for one in self._encounter["combatant"]}
        self.script = None
        self.reopen()
        self.game.start(self._encounter)
        gc.freeze()  # As `turnlight play` does.
        self._settle()

    def close(self):
        if self.script:
            self.script.loop.close()
            self.game.saves.close()

    def reopen(self):
        """Seconds to open the save and have the fight in hand."""
        panel = self.script.loop.panel if self.script else Packing()
        self.close()
        began = perf_counter()
        self.game = Game(Saves(self.data), 1)
        took = perf_counter() - began
        self.script = Script(self.game, FLOWS, panel)
        return took

    def _settle(self):
        with self.script.loop.guarded():
            pass
        self.script.loop.settle()

    def _timed(self, seat, key):
        script = self.script
        script.pass_time(1)
        began = perf_counter()
        script.pins.button(seat, key, True)
        script.loop.settle()
        took = script.loop.panel.finished_at - began
        script.pins.button(seat, key, False)
        return took

    def press(self):
        """Seconds for the next press that makes a new frame, not just a new page."""
        loop = self.script.loop
        self._replace_the_fallen()
        before = self.game.moment
        while self.game.moment is before:
            took = self._timed(*lit_press(self._rng, loop.lamps, loop.screen.buttons))
        assert "rule failed" not in loop.screen.news and not self.game.saves.fault
        return took

    def undo(self):
        took = self._timed(0, "undo")
        self.game.redo()
        self._settle()
        return took

    def _replace_the_fallen(self):
        moment = self.game.now
        fallen = [who for who in moment.fight.combatants if moment.system.is_out(who)]
        if fallen and not moment.frame.mid_action:
            for who in fallen:
                self.game.correct(Remove([who.id]))
                if who.name in self._sheets:  # Not a pilot who has bailed out.
                    self.game.correct(Add(self._sheets[who.name]))
            self._settle()
