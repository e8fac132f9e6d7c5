"""The fight on the table. Every change is saved before anyone sees it, and can be undone."""

import os
import time
from collections.abc import Iterator
from typing import Any

import msgspec

from turnlight_device.saves import Damaged, FightRow, FrameRow, Saves
from turnlight_device.saves.history import encounter_of, log_from
from turnlight_device.saves.schema import EncounterRow, Row
from turnlight_rules import commands
from turnlight_rules.corrections import Correction
from turnlight_rules.encounter import Encounter
from turnlight_rules.engine import Moment
from turnlight_rules.errors import Refused
from turnlight_rules.frame import thaw
from turnlight_rules.pace.chain import Chain, Choice, begin
from turnlight_rules.prompts import CANCEL, Prompt, Value
from turnlight_rules.state import Line, Pace
from turnlight_rules.text import secret

_DAMAGED = "that part of the save is damaged"
_SET_BACK = "The last moves of this fight can't be read, so it stands as it did before them"


class Game:
    """Whatever raises Refused has changed nothing. Its message may hold marked text."""

    def __init__(self, saves: Saves, seed: int | None = None, pace: Pace = "steady") -> None:
        self.saves, self.data = saves, saves.path.parent
        self._seed = seed
        self.pace = pace  # Of a new fight that names none, and of the start menu.
        self._at: tuple[FrameRow, Moment] | None = None
        self.interrupted = bool(saves.fights)  # It was found in the save, not started just now.
        self.trouble = ""  # Why the fight could not be opened, or not as it was left.
        if fight_row := saves.current():
            try:
                self._at = self._open(fight_row)
            except Refused as why:  # Its system may have been taken out; other fights still play.
                self.trouble = f"The last fight can't be opened: {why}"

    @property
    def moment(self) -> Moment | None:
        return self._at[1] if self._at else None

    @property
    def now(self) -> Moment:
        return self._here()[1]

    @property
    def head(self) -> FrameRow:
        """The present frame's row. Its id tells a stale answer from a fresh one."""
        return self._here()[0]

    @property
    def running(self) -> bool:
        return self._at is not None and not self._at[1].fight.scene.over

    @property
    def brisk(self) -> bool:
        return self.now.brisk if self.running else self.pace == "brisk"

    def _here(self) -> tuple[FrameRow, Moment]:
        if self._at is None:
            raise Refused("no fight has been started")
        return self._at

    # Fights

    def start(self, encounter: Encounter) -> None:
        """Raises BadFile. The fight that was on the table is shelved."""
        seed = int.from_bytes(os.urandom(7)) if self._seed is None else self._seed
        moment = begin(encounter, seed, self.pace)
        self.interrupted = False
        id = max(self.saves.fights, default=0) + 1
        frame_row = self._pack(moment, id, None)
        name, system = moment.fight.scene.name, moment.system.id
        started, uid = int(time.time()), os.urandom(8).hex()
        fight_row = FightRow(
            id, name, system, frame_row.id, self._next_opened(), False, started, uid
        )
        self._stand(
            frame_row,
            moment,
            frame_row,
            EncounterRow(id, msgspec.json.encode(encounter)),
            fight_row=fight_row,
        )

    def resume(self, fight: int) -> None:
        if fight not in self.saves.fights:
            raise Refused(f"there is no fight {fight}")
        fight_row = self.saves.fights[fight]._replace(opened=self._next_opened())
        self._stand(*self._open(fight_row), fight_row=fight_row)

    def _open(self, fight_row: FightRow) -> tuple[FrameRow, Moment]:
        frame_row, moment = self._load(fight_row.head)
        self.trouble = "" if frame_row.id == fight_row.head else _SET_BACK
        return frame_row, moment

    def follow_save(self) -> None:
        """A restore may have brought the fight on the table forward."""
        fight_row = self.saves.current()
        if self._at and fight_row and fight_row.head != self.head.id:
            self._at = self._open(fight_row)

    def delete(self, fight: int) -> None:
        """For good."""
        self.saves.delete(self.deletable(fight).id)

    def deletable(self, fight: int) -> FightRow:
        if fight not in self.saves.fights:
            raise Refused(f"there is no fight {fight}")
        if self._at and fight == self.head.fight:
            raise Refused(f"fight {fight} is on the table; start or resume another first")
        return self.saves.fights[fight]

    def shelved(self) -> list[FightRow]:
        """Every other fight, the latest first."""
        on_table = self._at[0].fight if self._at else None
        others = (fight_row for fight_row in self.saves.fights.values() if fight_row.id != on_table)
        return sorted(others, key=lambda fight_row: -fight_row.opened)

    def encounter(self) -> dict[str, Any]:
        """What this fight began from; nothing if damage has taken that."""
        return encounter_of(self.saves, self.head.fight)

    def _next_opened(self) -> int:
        latest = self.saves.current()
        return latest.opened + 1 if latest else 1

    # Inputs

    def answer(self, prompt: Prompt, value: Value, *, overrule: bool = False) -> None:
        self.choose(prompt, Choice(value, overrule=overrule))

    def choose(self, prompt: Prompt, choice: Choice) -> None:
        moment = Chain(self.now).choose(prompt, choice).finish()
        self._record(moment, answered=choice.value != CANCEL)

    def correct(self, *corrections: Correction) -> None:
        """Several are one step to undo."""
        chain = Chain(self.now)
        for correction in corrections:
            chain.correct(correction)
        self._record(chain.finish(), answered=False)

    def go_back_to(self, passed: Moment) -> None:
        """Take the last press only as far as a question that it passed over."""
        here = self.head
        parent = self.saves.frame_row(here.parent) if here.parent else None
        frame_row = self.saves.pack(passed.frame, here.fight, parent)._replace(undo=here.id)
        self._stand(frame_row, passed, frame_row)

    def answer_in_words(self, words: list[str]) -> None:
        """One of the rules' commands that answer, such as `act`."""
        for moment in commands.answers(self.now, words):
            self._record(moment, answered=True)

    def _record(self, moment: Moment, answered: bool) -> None:
        before = self.head
        frame_row = self._pack(moment, before.fight, before)
        answered = answered and not moment.brisk  # There, undo goes back one press.
        if answered and moment.frame.mid_action:
            frame_row = frame_row._replace(undo=before.id, anchor=before.anchor)
        else:
            frame_row = frame_row._replace(undo=before.anchor if answered else before.id)
        self._stand(frame_row, moment, frame_row)

    def _pack(self, moment: Moment, fight: int, parent: FrameRow | None) -> FrameRow:
        """A rule may take a figure past what its field holds, and then no save would open."""
        try:
            frame_row = self.saves.pack(moment.frame, fight, parent)
            frame = self.saves.frame(frame_row)
            sound = set(self.now.frame.now[3:]) if parent else set()
            for snapshot in (frame.start, frame.now):
                changed = [one for one in snapshot[3:] if one not in sound]
                thaw(moment.system, snapshot[:3] + changed)
        except (Damaged, msgspec.DecodeError) as error:
            field = secret(f" ({str(error).replace('`', '').replace('$.', '')})")
            raise Refused(f"that would take a figure past its limit{field}") from None
        return frame_row

    def undo(self) -> Line | None:
        """Take back an action or a command; in mid-action, one answer. Returns what that was."""
        here, undone = self._here()
        if here.undo is None:
            raise Refused("there is nothing to undo")
        frame_row, moment = self._load(here.undo)
        frame_row = frame_row._replace(redo=here.id)
        self._stand(frame_row, moment, frame_row)
        return undone.frame.did

    def redo(self) -> Line | None:
        if self.head.redo is None:
            raise Refused("there is nothing to redo")
        self._stand(*self._load(self.head.redo))
        return self.now.frame.did

    def _load(self, id: int) -> tuple[FrameRow, Moment]:
        try:
            return self.saves.last_good(id)
        except Damaged:
            raise Refused(_DAMAGED) from None

    def _stand(
        self, frame_row: FrameRow, moment: Moment, *rows: Row, fight_row: FightRow | None = None
    ) -> None:
        fight_row = fight_row or self.saves.fights[self.head.fight]
        if frame_row.fight != fight_row.id:
            raise Refused(_DAMAGED)
        self.saves.put(*rows, fight_row.at(frame_row.id, moment))
        self._at = frame_row, moment

    def log(self) -> Iterator[Line]:
        """The log, newest line first. What was undone is not in it."""
        return log_from(self.saves, self.head.id)
