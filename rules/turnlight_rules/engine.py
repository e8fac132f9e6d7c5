"""From one frame to the next. A moment's frame never changes; each input makes a new moment."""

from collections.abc import Sequence
from typing import cast

from msgspec import msgpack
from msgspec.structs import replace

from turnlight_rules.corrections import Correction, End, Personal
from turnlight_rules.encounter import Encounter, set_up
from turnlight_rules.errors import Refused
from turnlight_rules.frame import Frame, Recorded, Snapshot, freeze, thaw
from turnlight_rules.prompts import CANCEL, DONE, Answer, Prompt, Value
from turnlight_rules.replay import Replay, apply, restamped
from turnlight_rules.state import AnyFight, Errand, Line, Pace, Scene
from turnlight_rules.step import next_errand
from turnlight_rules.systems import load_system
from turnlight_rules.table import AnyTable, Table
from turnlight_rules.text import for_table, gives_away
from turnlight_rules.upkeep import cut_loose

_STEPS_UNASKED = 5000  # Past this many steps without a question, a rule is going in circles.


class Blocked(Refused):
    """A rule forbids it, and the GM may overrule that."""


class Moment:
    """A frame, with its system and its fight at hand. It never changes."""

    def __init__(
        self,
        frame: Frame,
        fight: AnyFight | None = None,
        passed: Sequence[tuple[str, "Moment"]] = (),
    ) -> None:
        self.frame = frame
        self.passed = passed  # Rare questions that its press passed over, each where it stood.
        self.system = load_system(frame.system)
        self.fight = fight or thaw(self.system, frame.now)
        self.hidden = self.fight.hidden()
        self.brisk = self.fight.scene.pace == "brisk"
        self.asked = self.fight.get(frame.prompts[0].who) if frame.prompts else None

    @staticmethod
    def begin(encounter: Encounter, seed: int, pace: Pace = "steady") -> "Moment":
        table = set_up(encounter, seed, pace)
        return _play(table, None, None, [], Frame(table.system.id, [], []))

    def answer(self, prompt: Prompt, value: Value, *, overrule: bool = False) -> "Moment":
        frame = self.frame
        answer = Answer(prompt.topic, value, self._checked(prompt, value, overrule))
        if value == CANCEL:
            table = self._table(frame.start)
            if frame.errand:
                table.scene.errands.remove(frame.errand)
            kept: list[Recorded] = [one for one in frame.record if not isinstance(one, Answer)]
            news = [line for line in frame.news if line not in frame.unsettled]
            moment = _play(table, None, None, kept, replace(frame, news=news))
        else:
            table, record = self._table(frame.start), self._record(answer)
            moment = _play(table, frame.start, frame.errand, record, frame, record[-1])
        moment.frame.did = self._describe(prompt, value)
        if frame.mid_action and not moment.frame.mid_action:  # Undo takes back the whole action.
            told = (line for line in moment.frame.settled if not (line.detail or line.ruling))
            moment.frame.did = next(told, moment.frame.did)
        return moment

    def correct(self, correction: Correction) -> "Moment":
        """Apply the change, keep the answers that hold, and ask from the first that doesn't."""
        frame = self.frame
        if isinstance(correction, End):
            table, record = self._table(frame.now), []
            table.lines = list(frame.unsettled)
            said = apply(table, correction)
        elif isinstance(correction, Personal) and self._step_changed(correction.who):
            # This step has already changed them. If "set hp 5" went before the step, the replay
            # would take its damage off the 5. So the correction joins the record at this point.
            said = apply(self._table(frame.now), correction)
            table, record = self._table(frame.start), self._record(cast(Recorded, correction))
        else:
            table, record = self._table(frame.start), self._record()
            # A number that the step gave out has been seen, and must not go to a newcomer.
            table.scene.numbered = self.fight.scene.numbered
            numbers = {who.id: who.number for who in self.fight.combatants}
            for who in table.fight.combatants:
                who.number = numbers.get(who.id, who.number)
            said = apply(table, correction)
        moment = _play(table, None, frame.errand, record, frame)
        told = (line for line in said if not line.detail)
        moment.frame.did = next(told, Line("a change by the GM"))
        return moment

    def _table(self, snapshot: Snapshot) -> AnyTable:
        return Table(self.system, thaw(self.system, snapshot))

    def _record(self, *more: Recorded) -> list[Recorded]:
        """The step's record, and `more`. One from an older save is brought up to date."""
        frame, record = self.frame, [*self.frame.record, *more]
        if all(prompt.id for prompt in frame.prompts):
            return record
        return restamped(self._table(frame.start), frame.errand, record)

    def _step_changed(self, everyone: Sequence[int]) -> bool:
        """Whether the present step, or a correction within it, has changed any of them."""
        corrected = (entry for entry in self.frame.record if isinstance(entry, Personal))
        if any(who in everyone for entry in corrected for who in entry.who):
            return True
        before = set(self.frame.start)
        now = zip(self.fight.combatants, self.frame.now[3:], strict=True)
        return any(who.id in everyone and part not in before for who, part in now)

    def _checked(self, prompt: Prompt, value: Value, overrule: bool) -> bool:
        """Raises unless the value answers the prompt; true if it overrules a rule."""
        if prompt not in self.frame.prompts:
            raise Refused("that question is no longer being asked")
        if isinstance(value, bool):  # True would pass for 1, but a save with it can't be read.
            raise Refused("that is neither a number nor an option")
        if isinstance(value, int):
            if prompt.kind != "number":
                raise Refused("this question takes one of its options, not a number")
            if not prompt.low <= value <= prompt.ceiling:
                raise Refused(f"the number must be from {prompt.low} to {prompt.ceiling}")
            return False
        if value == CANCEL and can_back_out(self):
            return False
        option = prompt.option(value)
        if option is None:
            raise Refused("that is not one of the options")
        if option.blocked and not overrule:
            who = self.fight.get(prompt.who)
            raise Blocked(
                who.private(option.blocked, "against the rules") if who else option.blocked
            )
        return bool(option.blocked)

    def _describe(self, prompt: Prompt, value: Value) -> Line:
        who = self.fight.get(prompt.who)
        if who and prompt.kind == "turn":
            text = f"the end of {who.turn_name}'s turn" if value == DONE else f"{who}'s action"
        else:
            text = f"{who or 'the GM'}'s answer"
        return Line(text, gives_away(text, self.hidden))


def can_back_out(moment: Moment) -> bool:
    """Whether the action can be dropped, with no die or secret seen, nor another's choice lost."""
    frame = moment.frame
    answers = [one for one in frame.record if isinstance(one, Answer)]
    asked = frame.prompts[0].who
    players = {who.id for who in moment.fight.combatants if who.pc} - {asked}
    own = all(one.who not in players and isinstance(one.value, str) for one in answers)
    rolls = msgpack.decode(frame.start[0], type=Scene).rolls
    begun = bool(answers) and answers[0].who == asked
    unsealed = any(one.kind == "sealed" for one in answers)
    return begun and own and not unsealed and rolls == moment.fight.scene.rolls


def _play(
    table: AnyTable,
    start: Snapshot | None,
    errand: Errand | None,
    record: Sequence[Recorded],
    before: Frame,
    newest: Recorded | None = None,
) -> Moment:
    """Replay the step, then play on until somebody is asked."""
    fight, settled, kept, prompts = table.fight, [], [], []
    answered = any(isinstance(entry, Answer) for entry in record)
    if errand not in (None, *fight.scene.errands):
        errand, answered = None, False
        record = [entry for entry in record if not isinstance(entry, Answer)]
    for _ in range(_STEPS_UNASKED):
        if not (start or answered):
            cut_loose(table)
        start = start or freeze(fight)
        settled += table.lines
        table.lines = []
        if fight.scene.over:
            errand = None
            break
        if not answered:
            errand = errand or next_errand(table)
        replay = Replay(table, errand, record)
        kept, prompts = replay.kept, replay.prompts
        replay.close()
        if newest and not any(entry is newest for entry in kept):
            # Only a save from before a change to the rules gets here.
            settled.append(Line("The rules have changed: that action starts again"))
        if prompts:
            break
        start = errand = newest = None
        record, kept, answered = [], [], False
    else:
        raise RuntimeError(f"{table.system.id} played {_STEPS_UNASKED} steps without a question")
    now = freeze(fight)
    frame = Frame(table.system.id, start, now, errand, kept, prompts, settled, table.lines)
    moment = Moment(frame, fight)
    frame.habits = before.habits
    frame.news = news_after(before, settled + table.lines, moment.hidden)
    return moment


def news_after(before: Frame, lines: list[Line], hidden: set[int]) -> list[Line]:
    """The lines that this input brought. If the table can see none, it keeps its old news."""
    seen = list(before.unsettled)
    fresh = []
    for line in lines:
        if line in seen:
            seen.remove(line)
        elif line.text:
            fresh.append(line)
    public = [line for line in fresh if is_public(line, hidden)]
    if any(not line.detail for line in public):
        return fresh
    old = [line for line in before.news if not (public and line.detail)]
    return [line for line in old if is_public(line, hidden)] + fresh


def is_public(line: Line, hidden: set[int]) -> bool:
    return not (line.secret or gives_away(line.text, hidden)) and bool(for_table(line.text, hidden))
