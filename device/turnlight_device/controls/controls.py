"""Routes each input to the page that it belongs to, or to nowhere."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from turnlight_device.controls import hands, showing
from turnlight_device.controls.desk import Desk
from turnlight_device.controls.guard import Guard, has_passed
from turnlight_device.controls.pages import Dialog, Flow, Page, Reading
from turnlight_device.controls.sealed import Sealed
from turnlight_device.controls.timer import Timers
from turnlight_device.controls.tips import tip
from turnlight_device.inputs import GM, SEAT_KEYS, Key, Turn
from turnlight_device.outputs import DARK, Lamp, Lamps
from turnlight_display.screen import Screen
from turnlight_rules.engine import Moment
from turnlight_rules.pace.chain import turn_of
from turnlight_rules.prompts import Answer, Prompt


class Flows(NamedTuple):
    """What the controls open. They know no feature themselves."""

    buttons: Mapping[Key, Callable[[Desk, Page[Any]], Flow]]  # HURT, TAG and MENU, over that page.
    question: Callable[[Desk, Prompt], Flow]
    private: Callable[[Desk, Prompt], Flow]  # The same, on a seat's own screen.
    start: Callable[[Desk], Flow]
    aftermath: Callable[[Desk], Flow]
    hand: Callable[[Desk, int], Flow]  # For the seat that has raised one.
    help: Callable[[Desk, Page[Any]], Flow]
    card: Callable[[Desk, str, Page[Any] | None], None]  # With the fight's own page.


class Controls:
    """Call `settle` after anything that may have changed the game."""

    def __init__(self, desk: Desk, flows: Flows) -> None:
        self.desk, self.game, self._flows = desk, desk.game, flows
        self._base: Dialog | None = None  # The fight's own question, under any dialog.
        self._basis: object = None
        self._seen: Moment | None = self.game.moment
        self._booted_to = self.game.moment
        self._head = self.game.head if self.game.moment else None
        self._pressed: dict[tuple[int, Key], Page[Any]] = {}  # Where a held button would repeat.
        self._guard = Guard()
        self.timers = Timers(desk)

    @property
    def top(self) -> Dialog:
        assert self._base is not None
        return self.desk.dialogs[-1] if self.desk.dialogs else self._base

    @property
    def page(self) -> Page[Any]:
        page = self.top.page
        assert page is not None
        return page

    @property
    def prompt(self) -> Prompt | None:
        """The rules' open question. Of several sealed ones, any tells what is asked."""
        moment = self.game.moment
        return moment.frame.prompts[0] if moment and moment.frame.prompts else None

    # Inputs

    def press(self, seat: int, key: Key, on_glass: Screen | None) -> None:
        desk = self.desk
        if self.is_guarded(seat, key):
            return
        before, notice = self.game.moment, desk.begin_input(seat)
        self._pressed[seat, key] = self.page
        if not (self._console(key, on_glass) if seat == GM else self._seat(seat, key, on_glass)):
            desk.tell(notice)
            return
        self.taken(seat, key, before)

    def is_guarded(self, seat: int, key: Key) -> bool:
        return self._guard.blocks(seat, key, self.desk.clock())

    def held(self, seat: int, key: Key) -> None:
        page = self.page
        if self._pressed.get((seat, key)) is page and page.steps_on(key):
            self.press(seat, key, None)

    def taken(self, seat: int, key: Key | None, before: Moment | None) -> None:
        """After a press, or a card, that did something."""
        self.desk.sound("click")
        self.desk.attended()
        after, now = self.game.moment, self.desk.clock()
        if before and after and after is not before and _still_sealed(before, after):
            # The others are choosing at this very moment, and must not be shut out.
            self._guard.close(now, seat)
        elif key == "done":
            # Whatever it entered or closed, a second one would end the turn.
            self._guard.close(now, keys=("done",))
        elif key in ("a", "knob") and after is not before and self.game.brisk:
            # A second one would roll for them, miss, or enter the next number unseen.
            self._guard.close(now, keys=(key,))

    def _console(self, key: Key, on_glass: Screen | None) -> bool:
        desk = self.desk
        if key in self._flows.buttons:
            again = bool(desk.dialogs) and desk.dialogs[0].opened_by == key
            desk.close_dialogs()
            if again:
                desk.close_peek()
            elif key == "menu" or self.game.moment:
                desk.open(self._flows.buttons[key](desk, self.page), key)
        elif key == "undo":
            self._back()
        elif not self._on_page(key, on_glass):
            if key != "knob" or desk.dialogs or not hands.waiting(desk):
                return False
            desk.open(self._flows.hand(desk, next(iter(hands.waiting(desk)))))
        return True

    def _back(self) -> None:
        """UNDO first closes whatever is open, and only then reaches the fight."""
        desk = self.desk
        if self.page.undo():
            self.top.advance()
        elif desk.dialogs or desk.peek or not self.top.at_start:
            desk.close_dialogs()
            desk.close_peek()
            self._basis = None
        else:
            desk.undo()

    def _seat(self, seat: int, key: Key, on_glass: Screen | None) -> bool:
        if seat in self.asked_seats():
            return self._on_page(key, on_glass)
        if seat != self._owner() or isinstance(self.page, Sealed):
            return key == "a" and hands.toggle(self.desk, seat)
        # While the GM is dialling damage, a player who has finished needn't wait.
        if key == "done" and (prompt := self._endable_turn()) and prompt.done:
            self.game.answer(prompt, prompt.done.key)
            return True
        return False

    def _on_page(self, key: Key, on_glass: Screen | None) -> bool:
        top, page = self.top, self.page
        if on_glass and key in SEAT_KEYS[:3] and not (self.game.brisk and page.steps_on(key)):
            at = SEAT_KEYS.index(key)
            if on_glass.buttons[at] != page.labels()[at]:
                return False
        if not page.press(key):
            return False
        top.advance()
        return True

    def turn(self, turn: Turn) -> None:
        self._work(turn.seat, lambda page: page.turn(turn))

    def type(self, sign: str, seat: int = GM) -> None:
        if self.page.takes_digits or (self.page.lead and (sign.isdecimal() or sign == "-")):
            self._work(seat, lambda page: page.type(sign))

    def _work(self, seat: int, work: Callable[[Page[Any]], None]) -> None:
        """A spin or a digit first chooses the usual thing, where that leads to a number."""
        if not self.may_dial(seat):
            return
        self.desk.begin_input(seat)
        self.desk.attended()
        while lead := self.page.lead:
            self.page.finish(lead)
            self.top.advance()
            self.settle()
        if self.may_dial(seat):
            work(self.page)
            self.top.advance()

    def help(self) -> None:
        if self.desk.dialogs and self.desk.dialogs[-1].opened_by == "help":
            self.desk.close_top_dialog()
        else:
            self.desk.open(self._flows.help(self.desk, self.page), "help")

    def tap(self, uid: str) -> None:
        before = self.game.moment
        self.desk.begin_input()
        if self.page.tap(uid):
            self.top.advance()
        else:
            self._flows.card(self.desk, uid, self._base.page if self._base else None)
        self.taken(GM, None, before)

    # Who may press

    def _owner(self) -> int | None:
        """The seat of whoever is asked."""
        moment = self.game.moment
        who = moment.asked if moment else None
        return who.seat if who else None

    def _endable_turn(self) -> Prompt | None:
        """The open question, if DONE would end a turn."""
        prompt = self.prompt
        return prompt if prompt and prompt.kind == "turn" and prompt.done else None

    def may_dial(self, seat: int) -> bool:
        """Whether its knob and digits work the page. A sealed choice takes only buttons."""
        return seat == GM or (seat in self.asked_seats() and not isinstance(self.page, Sealed))

    def asked_seats(self) -> set[int]:
        """The seats whose buttons work the page. The console's always do."""
        desk, page = self.desk, self.page
        if isinstance(page, Sealed):
            return page.seats()
        owner = self._owner()
        private = desk.peek is not None and desk.peek.gm
        if owner is None or desk.dialogs or page.console_only or private:
            return {GM}
        return {owner} if owner in desk.seats() else {GM, owner}

    # Keeping up with the game

    def settle(self) -> None:
        desk, moment = self.desk, self.game.moment
        if moment and moment is not self._seen:
            self._follow(self._seen, moment)
            self._seen = moment
        desk.drop_ended_dialogs()
        basis = self._what_is_asked()
        if basis != self._basis or self._base is None or self._base.page is None:
            if self._base:
                self._base.close()
            self._base, self._basis = Dialog(self._flow()), basis
            try:
                self._base.advance()
            except Exception:
                self._base = Dialog(_broken())
                self._base.advance()
                raise
        if self.game.brisk:
            self.page.quicken()

    def _follow(self, before: Moment | None, moment: Moment) -> None:
        desk = self.desk
        desk.set_offer(None)
        if desk.aimed and not (before and _same_aim(before, moment, desk.aimed)):
            desk.aim_at(None)
        if desk.peek and desk.peek.moment is not moment:
            desk.close_peek()
            desk.close_dialogs()  # They may list what only the peek could show.
        if not moment.frame.sealed:
            desk.forget_half_codes()
        if before and moment.hidden - before.hidden:
            desk.close_dialogs()
        head, self._head = self._head, self.game.head
        if head is None or head.fight != self._head.fight:
            desk.forget_fight()
        desk.lower_hand(self._owner())
        if before and has_passed(before, moment):
            if not moment.frame.sealed:
                desk.sound("turn")
            undone = head is not None and self._head.id < head.id
            if not (undone or _still_sealed(before, moment)):
                self._guard.close(desk.clock())

    def _what_is_asked(self) -> object:
        """While this stays the same, so does the page: a half-dialled number is kept."""
        moment, desk, prompt = self.game.moment, self.desk, self.prompt
        if moment and prompt and prompt.kind == "number" and not prompt.private:
            answers = sum(isinstance(entry, Answer) for entry in moment.frame.record)
            return (
                prompt,
                answers,
                moment.brisk,
                moment.frame.habits.deeds,
                desk.peek,
                desk.public.hidden,
            )
        return moment, desk.peek, 0 if prompt else desk.revision

    def _flow(self) -> Flow:
        desk, prompt = self.desk, self.prompt
        if prompt:
            return self._flows.question(desk, prompt)
        if self.game.moment is self._booted_to:
            return self._flows.start(desk)
        return self._flows.aftermath(desk)

    # Outputs

    def screen(self) -> Screen:
        desk, page = self.desk, self.page
        screen = showing.screen(desk, page, None if desk.dialogs else self.prompt)
        return replace(screen, tip=tip(desk, page), typing=page.takes_digits and self.game.brisk)

    def lamps(self) -> Lamps:
        asked, owner, page = self.asked_seats(), self._owner(), self.page
        lamps = showing.lamps(self.desk, page, asked, self.timers.hurried)
        if owner and owner not in asked and not isinstance(page, Sealed):
            lamps[owner] = (*DARK[:3], Lamp.ON) if self._endable_turn() else DARK
        return lamps


async def _broken() -> None:
    await Reading[None]("Error", ["This question can't be shown. UNDO and MENU still work."], {})


def _same_aim(before: Moment, moment: Moment, aimed: int) -> bool:
    """A card's target holds until the turn passes, or someone else is struck."""
    struck = moment.fight.scene.struck
    return turn_of(before) == turn_of(moment) and struck in (
        aimed,
        before.fight.scene.struck,
    )


def _still_sealed(before: Moment, after: Moment) -> bool:
    """Whether the same sealed choice is waiting for fewer."""
    left = after.frame.prompts
    return (
        after.frame.sealed
        and len(left) < len(before.frame.prompts)
        and left[0] in before.frame.prompts
    )
