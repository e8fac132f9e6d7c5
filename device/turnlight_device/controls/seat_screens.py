"""A seat with a screen of its own. It works the table's page, or one that only it sees."""

import secrets
from collections import Counter
from hashlib import blake2s
from typing import Any, NamedTuple

from turnlight_device.controls import showing
from turnlight_device.controls.controls import Controls, Flows
from turnlight_device.controls.pages import Dialog, Page
from turnlight_device.controls.sealed import Sealed
from turnlight_device.inputs import ERASE, Touch, Turn
from turnlight_device.outputs import DARK, Lamp, Lamps, SeatScreen
from turnlight_display.screen import Dial, Message, Picker
from turnlight_rules.errors import Refused
from turnlight_rules.pace.chain import turn_of
from turnlight_rules.pace.offer import offer
from turnlight_rules.prompts import Answer, Prompt
from turnlight_rules.view import View

STALE = "That had already moved on: look again"
_CLEAR = ERASE * 8


class _Private(NamedTuple):
    basis: object
    view: View
    dialog: Dialog


class SeatScreens:
    def __init__(self, controls: Controls, flows: Flows) -> None:
        self._controls, self._desk, self._flows = controls, controls.desk, flows
        self._key = secrets.token_bytes(16)  # So no stamp outlives a restart, or can be unpicked.
        self._touches: Counter[int] = Counter()
        self._last: dict[int, str] = {}  # The stamp of each seat's last touch.
        self._notices: dict[int, tuple[str, object]] = {}  # With the question that each is about.
        self._private: dict[int, _Private] = {}

    def screen(self, seat: int, lamps: Lamps) -> SeatScreen:
        own, prompt = lamps.get(seat, DARK), self._prompt(seat)
        if prompt is None:
            hand = "Lower hand" if seat in self._desk.hands else "React"
            a, done = (hand if own[0] is Lamp.ON else ""), "Done" if own[3] is Lamp.ON else ""
            shown = SeatScreen("", own, (a, "", "", done))
        elif private := self._privately(seat, prompt):
            assert private.dialog.page is not None
            with self._desk.privately(private.view):
                shown = self._worded(private.dialog.page, prompt)
        else:
            shown = self._worded(self._controls.page, prompt)
        basis = self._basis(prompt)
        whole = repr((seat, self._touches[seat], basis, shown.labels, shown.entries))
        notice, about = self._notices.get(seat, ("", None))
        return shown._replace(
            stamp=blake2s(whole.encode(), key=self._key, digest_size=8).hexdigest(),
            notice=notice if about == basis else "",
        )

    def touch(self, touch: Touch) -> None:
        seat, controls = touch.seat, self._controls
        if touch.stamp == self._last.get(seat) or controls.is_guarded(seat, touch.key or "a"):
            return
        try:
            if touch.stamp != self.screen(seat, controls.lamps()).stamp:
                raise Refused(STALE)
            self._touches[seat] += 1
            self._last[seat] = touch.stamp
            notice = self._pass_on(touch)
        except Refused as why:
            notice = self._desk.plain(why)
        controls.settle()
        self._notices[seat] = notice, self._basis(self._prompt(seat))

    def _pass_on(self, touch: Touch) -> str:
        """Returns what a private flow had to say."""
        prompt = self._prompt(touch.seat)
        if not (prompt and (private := self._privately(touch.seat, prompt))):
            self._touch_the_table(touch, prompt is not None)
            return ""
        assert private.dialog.page is not None
        leads = touch.key is None and touch.entry is None and private.dialog.page.lead
        notice = self._touch_privately(touch, private)
        if leads and not notice:  # The number is still to be entered, wherever it is now asked.
            self._controls.settle()
            return self._pass_on(touch)
        return notice

    def _touch_the_table(self, touch: Touch, asked: bool) -> None:
        controls, seat = self._controls, touch.seat
        if touch.key:
            controls.press(seat, touch.key, None)
        elif asked and touch.entry is not None:
            before = self._desk.game.moment
            self._desk.begin_input(seat)
            _choose(controls.page, touch.entry)
            controls.top.advance()
            controls.taken(seat, "a", before)
        elif asked:
            for sign in _CLEAR + str(touch.number):
                controls.type(sign, seat)
            if controls.page.takes_digits:
                controls.press(seat, "knob", None)

    def _touch_privately(self, touch: Touch, private: _Private) -> str:
        """Returns what the flow had to say."""
        desk, page, before = self._desk, private.dialog.page, self._desk.game.moment
        assert page is not None
        with desk.privately(private.view):
            desk.begin_input(touch.seat)
            if touch.key:
                page.press(touch.key)
            elif touch.entry is not None:
                _choose(page, touch.entry)
            elif page.lead:
                page.finish(page.lead)
            elif page.takes_digits:
                for sign in _CLEAR + str(touch.number):
                    page.type(sign)
                page.press("knob")
            private.dialog.advance()
            notice = desk.notice
        if desk.game.moment is not before:
            desk.begin_input(touch.seat)
            self._controls.taken(touch.seat, "a", before)
        return notice

    def _prompt(self, seat: int) -> Prompt | None:
        """What that seat is asked, if its buttons work the page."""
        controls = self._controls
        if seat not in controls.asked_seats():
            return None
        page = controls.page
        return page.prompt_for(seat) if isinstance(page, Sealed) else controls.prompt

    def _basis(self, prompt: Prompt | None) -> object:
        """Tells one asking of a question from the next. Another's sealed answer changes nothing."""
        if prompt is None:
            return None
        game = self._desk.game
        frame = game.now.frame
        own = [one for one in frame.record if isinstance(one, Answer)] if not frame.sealed else ()
        deeds = 0 if frame.sealed else frame.habits.deeds
        return game.head.fight, turn_of(game.now), prompt, len(own), deeds

    def _privately(self, seat: int, prompt: Prompt) -> _Private | None:
        desk = self._desk
        if not (prompt.kind == "sealed" or desk.public.is_closed(prompt) or desk.peek):
            return None
        basis = self._basis(prompt), prompt.kind == "sealed" or desk.game.moment
        private = self._private.get(seat)
        if private is None or private.basis != basis or private.dialog.page is None:
            view = View(desk.game.now, peeker=prompt.who or 0)
            private = _Private(basis, view, Dialog(self._flows.private(desk, prompt)))
            with desk.privately(view):
                private.dialog.advance()
            self._private[seat] = private
        if desk.game.brisk and private.dialog.page:
            private.dialog.page.quicken()
        return private

    def _worded(self, page: Page[Any], prompt: Prompt) -> SeatScreen:
        body, labels = page.body(), page.labels()
        waiting = Lamp.HURRY if self._controls.timers.hurried else Lamp.BLINK
        entries = body.items if isinstance(body, Picker) else [one for one, _ in page.shortcuts()]
        number = self._number(page, prompt)
        lines = body.lines if isinstance(body, Message) else _caption(body)
        if number and number is not prompt:
            # A pad enters its number unseen, so it must say which.
            asks = self._desk.view.prompt(number).text
            lines = () if asks in page.question else (f"Or type: {asks}",)
        return SeatScreen(
            "",
            showing.lit(waiting, labels, page.barred),
            labels,
            asked=True,
            title=page.title or self._desk.view.asked(prompt),
            question=page.question,
            entries=tuple(entries),
            pad=number is not None,
            signed=number is not None and number.low < 0,
            number=body.value if isinstance(body, Dial) else "",
            lines=lines,
        )

    def _number(self, page: Page[Any], prompt: Prompt) -> Prompt | None:
        """The question that a number would answer."""
        if page.lead and prompt.kind != "number":
            found = offer(self._desk.game.now, prompt)
            return found.lead if found else None
        return prompt if page.lead or page.takes_digits else None


def _caption(body: object) -> tuple[str, ...]:
    return (body.caption,) if isinstance(body, Dial) and body.caption else ()


def _choose(page: Page[Any], entry: int) -> None:
    body = page.body()
    listed = body.items if isinstance(body, Picker) else page.shortcuts()
    if not 0 <= entry < len(listed):
        raise Refused("that is not on the list")
    if isinstance(body, Picker):
        page.turn(Turn(entry - body.cursor))
        page.press("knob")
    else:
        page.finish(page.shortcuts()[entry][1])
