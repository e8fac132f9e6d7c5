"""The fight on the table. Every change is saved before anyone sees it, and can be undone."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any

import msgspec

from turnlight_device.saves import Damaged, Link, Saves, Shelf
from turnlight_device.saves.schema import Row, Setup
from turnlight_rules import commands
from turnlight_rules.corrections import Add, Correction
from turnlight_rules.encounter import Encounter
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.prompts import CANCEL, Prompt, Value
from turnlight_rules.state import Line

_DAMAGED = "that part of the save is damaged"


class Game:
    """Whatever raises Refused has changed nothing. Its message may hold marked text."""

    def __init__(self, saves: Saves, seed: int | None = None) -> None:
        self.saves = saves
        self._seed = seed
        self._at: tuple[Link, Moment] | None = None
        self.interrupted = bool(saves.fights)  # It was found in the save, not started just now.
        self.trouble = ""  # Why the last fight could not be opened.
        if shelf := saves.current():
            try:
                self._at = self._load(shelf.head)
            except Refused as why:  # Its system may have been taken out; other fights still play.
                self.trouble = f"The last fight can't be opened: {why}"

    @property
    def moment(self) -> Moment | None:
        return self._at[1] if self._at else None

    @property
    def now(self) -> Moment:
        return self._here()[1]

    @property
    def head(self) -> Link:
        """The present frame's row. Its id tells a stale answer from a fresh one."""
        return self._here()[0]

    @property
    def running(self) -> bool:
        return self._at is not None and not self._at[1].fight.scene.over

    def _here(self) -> tuple[Link, Moment]:
        if self._at is None:
            raise Refused("no fight has been started")
        return self._at

    # Fights

    def start(self, encounter: Encounter) -> None:
        """Raises BadFile. The fight that was on the table is shelved."""
        seed = int.from_bytes(os.urandom(7)) if self._seed is None else self._seed
        moment = Moment.begin(encounter, seed)
        self.interrupted = False
        id = max(self.saves.fights, default=0) + 1
        link = self.saves.pack(moment.frame, id, None)
        name, system = moment.fight.scene.name, moment.system.id
        # With its seed, the second it began in names a fight on any machine, so none is shared.
        taken = {shelf.started for shelf in self.saves.fights.values()}
        started = next(second for second in count(int(time.time())) if second not in taken)
        shelf = Shelf(id, name, system, link.id, self._next_opened(), False, started)
        self._stand(link, moment, link, Setup(id, msgspec.json.encode(encounter)), shelf=shelf)

    def resume(self, fight: int) -> None:
        if fight not in self.saves.fights:
            raise Refused(f"there is no fight {fight}")
        shelf = self.saves.fights[fight]._replace(opened=self._next_opened())
        self._stand(*self._load(shelf.head), shelf=shelf)

    def shelved(self) -> list[Shelf]:
        """Every other fight, the latest first."""
        on_table = self._at[0].fight if self._at else None
        others = (shelf for shelf in self.saves.fights.values() if shelf.id != on_table)
        return sorted(others, key=lambda shelf: -shelf.opened)

    def encounter(self) -> dict[str, Any]:
        """What this fight began from; nothing if damage has taken that."""
        with suppress(Damaged):
            return self.saves.encounter(self.head.fight)
        return {}

    def _next_opened(self) -> int:
        latest = self.saves.current()
        return latest.opened + 1 if latest else 1

    # Inputs

    def answer(self, prompt: Prompt, value: Value, *, overrule: bool = False) -> None:
        self._record(self.now.answer(prompt, value, overrule=overrule), answered=value != CANCEL)

    def correct(self, correction: Correction) -> None:
        if isinstance(correction, Add) and (campaign := self.now.fight.scene.campaign):
            from turnlight_device.campaign import Campaigns, arrival

            campaigns = Campaigns(self.saves.path.parent)
            correction = Add(arrival(campaigns, campaign, correction.fields))
        self._record(self.now.correct(correction), answered=False)

    def command(self, words: list[str]) -> None:
        """One of the rules' own commands."""
        if words[0].casefold() in commands.ANSWERS:
            for moment in commands.answers(self.now, words):
                self._record(moment, answered=True)
        else:
            self.correct(commands.correction(self.now.fight, words))

    def _record(self, moment: Moment, answered: bool) -> None:
        before = self.head
        link = self.saves.pack(moment.frame, before.fight, before)
        if answered and moment.frame.mid_action:
            link = link._replace(undo=before.id, anchor=before.anchor)
        else:
            link = link._replace(undo=before.anchor if answered else before.id)
        self._stand(link, moment, link)

    def undo(self) -> Line | None:
        """Take back an action or a command; in mid-action, one answer. Returns what that was."""
        here, undone = self._here()
        if here.undo is None:
            raise Refused("there is nothing to undo")
        link, moment = self._load(here.undo)
        link = link._replace(redo=here.id)
        self._stand(link, moment, link)
        return undone.frame.did

    def redo(self) -> Line | None:
        if self.head.redo is None:
            raise Refused("there is nothing to redo")
        self._stand(*self._load(self.head.redo))
        return self.now.frame.did

    def _load(self, id: int) -> tuple[Link, Moment]:
        try:
            link = self.saves.link(id)
            return link, Moment(self.saves.frame(link))
        except (Damaged, msgspec.DecodeError):
            raise Refused(_DAMAGED) from None

    def _stand(self, link: Link, moment: Moment, *rows: Row, shelf: Shelf | None = None) -> None:
        shelf = shelf or self.saves.fights[self.head.fight]
        if link.fight != shelf.id:
            raise Refused(_DAMAGED)
        self.saves.put(*rows, shelf._replace(head=link.id, over=moment.fight.scene.over))
        self._at = link, moment

    def log(self) -> Iterator[Line]:
        """The log, newest line first. What was undone is not in it."""
        return log_from(self.saves, self.head.id)


def log_from(saves: Saves, head: int) -> Iterator[Line]:
    at: int | None = head
    with suppress(Damaged):
        while at is not None:
            link = saves.link(at)
            frame = saves.frame(link)
            yield from reversed(frame.settled + frame.unsettled if at == head else frame.settled)
            at = link.parent if link.parent and link.parent < at else None
