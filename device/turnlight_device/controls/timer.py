"""The turn timer, and a rule's own time limits. It runs on the lamps: e-ink can't count down."""

from math import inf

from turnlight_device.controls.desk import Desk
from turnlight_rules.pace.chain import turn_of

HURRY = 10.0  # Seconds at the end in which the lamps flash fast; half, of a shorter time.
_UNATTENDED = 12  # After this many time limits in a row with no input, the timers wait.


class Timer:
    def __init__(self) -> None:
        self._what: object = None
        self._left = inf
        self._hurry = 0.0
        self._since: float | None = None  # None while it is paused.

    def set(self, what: object, seconds: float) -> None:
        """Start afresh, unless this is what is already being timed. 0 seconds is off."""
        if (what, seconds) != self._what:
            self._what, self._since = (what, seconds), None
            self._left, self._hurry = seconds or inf, min(HURRY, seconds / 2)

    def run(self, now: float, paused: bool) -> bool:
        """Bring it up to date; true once, when the time runs out."""
        before = self._left
        if self._since is not None:
            self._left = round(self._left - (now - self._since), 6)
        self._since = None if paused else now
        return before > 0 >= self._left

    @property
    def hurried(self) -> bool:
        return self._since is not None and self._left <= self._hurry

    @property
    def due(self) -> float | None:
        if self._since is None or not 0 < self._left < inf:
            return None
        return self._since + self._left - (0 if self.hurried else self._hurry)


class Timers:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._turn, self._rule = Timer(), Timer()

    @property
    def hurried(self) -> bool:
        return self._turn.hurried or self._rule.hurried

    def tick(self, now: float) -> float | None:
        """Run them; return when they next need a tick, which is `now` if one has run out."""
        desk, moment = self._desk, self._desk.game.moment
        if moment is None or not moment.frame.prompts:
            self._turn.set(None, 0)
            self._rule.set(None, 0)
            return None
        prompt, place = moment.frame.prompts[0], turn_of(moment)
        self._turn.set(place, moment.fight.scene.timer if place[0] else 0)
        self._rule.set((place, prompt), prompt.seconds)
        paused = bool(desk.dialogs or desk.peek) or desk.timeouts >= _UNATTENDED
        late = self._rule.run(now, paused)
        if self._turn.run(now, paused) or late:
            desk.tell("Time is up")
            desk.sound("time")
            if late and prompt.late:
                desk.timed_out()
                desk.game.answer(prompt, prompt.late, overrule=True)
            return now
        dues = (self._turn.due, self._rule.due)
        return min((due for due in dues if due is not None), default=None)
