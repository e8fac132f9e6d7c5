"""One input, with all the routine answers that it sets off, as one new moment."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from turnlight_rules.corrections import Correction, Set
from turnlight_rules.encounter import Encounter
from turnlight_rules.engine import Moment, news_after
from turnlight_rules.fields import field_key
from turnlight_rules.habits import Deed
from turnlight_rules.pace import usual
from turnlight_rules.prompts import CANCEL, DONE, Answer, Prompt, Value
from turnlight_rules.routine import Role
from turnlight_rules.state import AnyCombatant, Pace

_LATELY = 3
_MOST_ANSWERS = 5000  # Past this many for one press, a routine is going in circles.


class Choice(Struct, frozen=True):
    """What one press means."""

    value: Value
    # Answers to the questions that follow, by id. None has that question asked after all.
    then: tuple[tuple[str, Value | None], ...] = ()
    usual: bool = False  # It is the usual thing, so the turn's routine goes on to its end.
    always: bool = False  # It becomes their standing answer.
    overrule: bool = False


class Chain:
    """Give it one input, then `finish`. At a steady pace it adds nothing."""

    def __init__(self, before: Moment) -> None:
        self._passed: list[tuple[str, Moment]] = []
        self._before = before
        self._moments: list[Moment] = []
        self._then: list[tuple[str, Value | None]] = []
        self._asker: int | None = None

    @property
    def now(self) -> Moment:
        return self._moments[-1] if self._moments else self._before

    def choose(self, prompt: Prompt, choice: Choice) -> "Chain":
        self._then, self._asker = list(choice.then), prompt.who
        self._answer(prompt, choice.value, choice.overrule, by_hand=not choice.usual)
        who = self._before.fight.get(prompt.who)
        if choice.always:
            habit = usual.habit_of(self.now, who)
            answers = habit.answers | {prompt.id: choice.value}
            self._note(who, standing=sorted({*habit.standing, prompt.id}), answers=answers)
        if choice.usual and prompt.kind == "turn" and turn_of(self.now) == turn_of(self._before):
            self._keep(running=True)
        return self

    def correct(self, correction: Correction) -> "Chain":
        self.add(self.now.correct(correction))
        if self.now.brisk and not self.now.frame.mid_action:
            self._keep(running=False)
        if isinstance(correction, Set) and field_key(correction.field) == "orders":
            for who in correction.who:
                self._note(self.now.fight.get(who), standing=[])
        return self

    def add(self, moment: Moment) -> "Chain":
        self._moments.append(moment)
        self._follow_turn()
        return self

    def step(self) -> bool:
        """Give the next answer that needs no asking, if there is one."""
        moment = self.now
        if not moment.brisk or (not moment.frame.mid_action and _is_decided(moment)):
            return False
        for prompt in moment.frame.prompts:
            if self._then and (prompt.who, prompt.id) == (self._asker, self._then[0][0]):
                if not usual.allowed(prompt, value := self._then.pop(0)[1]) or value is None:
                    return False
                self._answer(prompt, value, by_hand=True)
                return True
            if (value := usual.routine_answer(moment, prompt)) is not None:
                question = moment.system.routine.question(prompt)
                if question.role is Role.RARE:
                    self._passed.append((_whose(moment, question.label), self._merged()))
                self._answer(prompt, value)
                return True
        return False

    def finish(self) -> Moment:
        for _ in range(_MOST_ANSWERS):
            if not self.step():
                break
        else:
            raise RuntimeError(f"{self.now.system.id}'s routine never comes to a question")
        frame = self.now.frame
        if frame.sealed and self._then:  # The others are still choosing.
            ahead = {id: value for id, value in self._then if value is not None}
            self._note(self.now.fight.get(self._asker), ahead=ahead)
        elif frame.habits.running and any(prompt.kind == "turn" for prompt in frame.prompts):
            self._keep(running=False)
        return Moment(self._merged().frame, self.now.fight, self._passed)

    def _answer(
        self, prompt: Prompt, value: Value, overrule: bool = False, by_hand: bool = False
    ) -> None:
        before = self.now
        self._moments.append(before.answer(prompt, value, overrule=overrule))
        if not before.brisk:
            return
        who = before.fight.get(prompt.who)
        if prompt.kind == "turn":
            self._keep(picking=by_hand, running=before.frame.habits.running and not by_hand)
        if value == CANCEL:
            self._keep(running=before.frame.habits.running and bool(before.frame.errand))
        else:
            self._remember(before, prompt, who, value, by_hand)
            if not self.now.frame.mid_action:
                self._count_deed(before, prompt, value)
        self._follow_turn()

    # Habits

    def _remember(
        self, before: Moment, prompt: Prompt, who: AnyCombatant | None, value: Value, by_hand: bool
    ) -> None:
        habit = usual.habit_of(before, who)
        if figure := usual.kin_figure(before, prompt):
            self._keep(figures=before.frame.habits.figures | {figure: value})
        if prompt.id in habit.ahead:
            self._note(who, ahead={id: one for id, one in habit.ahead.items() if id != prompt.id})
        elif not by_hand:
            return
        question = before.system.routine.question(prompt)
        if question.role in (Role.HABIT, Role.DETAIL) and value not in question.once:
            # What they do while their habit is impossible is not a new habit.
            last = habit.answers.get(prompt.id)
            if last is None or usual.allowed(prompt, last):
                self._note(who, answers=habit.answers | {prompt.id: value})

    def _count_deed(self, before: Moment, prompt: Prompt, value: Value) -> None:
        """An action counts once its step is over: until then it may be backed out of."""
        habits = self.now.frame.habits
        answers = [one for one in before.frame.record if isinstance(one, Answer)]
        first = answers[0] if answers else Answer(prompt.topic, value)
        who = before.fight.get(first.who)
        if first.kind == "turn" and who and first.value != DONE:
            deed = Deed(who.id, str(first.value), habits.picking)
            self._keep(deeds=[*habits.deeds, deed])
            if deed.picked:
                lately = dict.fromkeys([deed.action, *usual.habit_of(self.now, who).lately])
                self._note(who, lately=list(lately)[:_LATELY])

    def _forget_ahead(self) -> None:
        """Once their action is over or dropped, such answers must not reach another."""
        habits = self.now.frame.habits
        if not self.now.frame.mid_action and any(one.ahead for one in habits.of.values()):
            self._keep(of={turn: replace(one, ahead={}) for turn, one in habits.of.items()})

    def _follow_turn(self) -> None:
        self._forget_ahead()
        moment, habits = self.now, self.now.frame.habits
        if moment.brisk and (turn := turn_of(moment)) != habits.turn:
            if routine := usual.learnt(moment.system.routine, habits.deeds):
                self._note(moment.fight.get(habits.deeds[-1].who), routine=routine)
            self._keep(turn=turn, deeds=[], running=False)

    def _note(self, who: AnyCombatant | None, **changes: Any) -> None:
        habit = replace(usual.habit_of(self.now, who), **changes)
        self._keep(of=self.now.frame.habits.of | {who.turn if who else 0: habit})

    def _keep(self, **changes: Any) -> None:
        frame = self.now.frame
        habits = replace(frame.habits, **changes)
        self._moments[-1:] = [Moment(replace(frame, habits=habits), self.now.fight)]

    def _merged(self) -> Moment:
        if len(self._moments) < 2:
            return self.now
        settled = [line for moment in self._moments for line in moment.frame.settled]
        frame = replace(self.now.frame, settled=settled, did=self._moments[0].frame.did)
        frame.news = news_after(self._before.frame, settled + frame.unsettled, self.now.hidden)
        if not (frame.did and frame.did.ruling):
            frame.did = next((one for one in settled if not (one.detail or one.ruling)), frame.did)
        return Moment(frame, self.now.fight)


def begin(encounter: Encounter, seed: int, pace: Pace = "steady") -> Moment:
    """A new fight, at `pace` unless the encounter names its own."""
    first = Moment.begin(encounter, seed, pace)
    return Chain(Moment(replace(first.frame, unsettled=[]), first.fight)).add(first).finish()


def turn_of(moment: Moment) -> tuple[int | None, int | None, float, int]:
    """Which turn is being taken. The same combatant's next one is another."""
    system, fight = moment.system, moment.fight
    return (
        system.active(fight),
        system.round(fight),
        system.clock(fight),
        system.routine.stage(fight),
    )


def _whose(moment: Moment, label: str) -> str:
    """One press may pass the same rare question for several of a mob."""
    answers = (one for one in moment.frame.record if isinstance(one, Answer))
    who = moment.fight.get(next((one.who for one in answers), None))
    return f"{label}: {who.name}" if who and who.mob and not who.hidden else label


def _is_decided(moment: Moment) -> bool:
    """With a side down, nothing more is done unasked."""
    seen = [who for who in moment.fight.combatants if not (who.hidden or who.event)]
    standing = {who.side for who in seen if not moment.system.is_out(who)}
    return len(standing) < len({who.side for who in seen}) and not moment.frame.errand
