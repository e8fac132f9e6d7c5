"""What every flow has at hand: the game, the table's gear, and a way to speak to the table."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from typing import TypeVar

from turnlight_device.controls.pages import Dialog, Flow, Listing, Page, People, Reading
from turnlight_device.controls.recent import Recent
from turnlight_device.files.library import Library
from turnlight_device.game import Game
from turnlight_device.inputs import GM, Clock, Post
from turnlight_device.outputs import Gear, Sound
from turnlight_display.screen import Item
from turnlight_rules.state import AnyCombatant, Line
from turnlight_rules.text import for_table
from turnlight_rules.view import View

R = TypeVar("R")
LOOK_AWAY = "LOOK AWAY"
MenuAction = Callable[[], Flow | None]
MenuEntry = tuple[Item | str, MenuAction]  # A line of a menu, and what it does.


def for_eyes(who: str) -> str:
    return f"The next screen is for {who} alone. It closes after one choice."


class Desk:
    """Read its fields freely, but change them only through its methods."""

    def __init__(self, game: Game, post: Post, clock: Clock) -> None:
        self.game, self.data, self.post, self.clock = game, game.data, post, clock
        self.library = Library(game.data)
        self.recent = Recent(game)
        self.gear: list[Gear] = []
        self.presser = GM  # The seat whose press is being handled.
        self.notice = game.trouble  # Stands in for the news until the next input.
        self.peek: View | None = None  # A private view. The next change to the fight closes it.
        self.dialogs: list[Dialog] = []  # The console's, over the fight. The last is on top.
        self.hands: list[int] = []  # Seats that have asked to react, first come first.
        self.revision = 0  # Raised when what is prepared changes, so that the start menu follows.
        self.timeouts: float = inf if game.interrupted else 0  # In a row, with no input between.
        self.aimed: int | None = None  # The default target, when a card has named one.
        self.offer: MenuEntry | None = None  # At the top of MENU, until the fight next changes.
        self._half_codes: dict[int, tuple[str, float]] = {}  # By seat, with when they were left.
        self._sound: Sound | None = None
        self._view: View | None = None

    @property
    def public(self) -> View:
        """The table's view. Raises Refused if there is no fight."""
        if self._view is None or self._view.moment is not self.game.moment:
            self._view = View(self.game.now)
        return self._view

    @property
    def view(self) -> View:
        """The view that the screen shows."""
        peek = self.peek
        return peek if peek and peek.moment is self.game.moment else self.public

    @property
    def folds(self) -> bool:
        """Whether long lists do. At a steady pace, a script finds each entry in its place."""
        return self.game.pace == "brisk"

    def plug_in(self, *gear: Gear) -> None:
        self.gear += gear

    def unplug(self, gear: Gear) -> None:
        self.gear.remove(gear)
        gear.close()

    def seats(self) -> set[int]:
        """The players' seats that are plugged in."""
        return {seat for gear in self.gear for seat in gear.seats()}

    def has_own_screen(self, seat: int | None) -> bool:
        return any(seat in gear.seats() & gear.screens() for gear in self.gear)

    # Inputs

    def begin_input(self, seat: int = GM) -> str:
        """Clears the notice, and returns it: an input that does nothing should put it back."""
        notice, self.notice, self.presser = self.notice, "", seat
        return notice

    def attended(self) -> None:
        """Somebody is at the table, so the timers may run."""
        self.timeouts = 0

    def timed_out(self) -> None:
        self.timeouts += 1

    def directly(self, work: Callable[[], R]) -> R:
        """A move by command or from the page, whose failure is for its sender and not the table."""
        notice = self.begin_input()
        try:
            return work()
        except Exception:
            self.notice = notice
            raise
        finally:
            self.attended()

    def raise_hand(self, seat: int) -> None:
        self.hands.append(seat)

    def lower_hand(self, seat: int | None) -> None:
        self.hands = [other for other in self.hands if other != seat]

    def keep_half_code(self, seat: int, code: str) -> None:
        self._half_codes[seat] = code, self.clock()

    def take_half_code(self, seat: int, patience: float) -> str:
        """The start of a sealed choice, unless it is older than that many seconds."""
        code, since = self._half_codes.pop(seat, ("", -inf))
        return code if self.clock() - since < patience else ""

    def forget_half_codes(self) -> None:
        self._half_codes.clear()

    def aim_at(self, who: int | None) -> None:
        self.aimed = who

    def set_offer(self, entry: MenuEntry | None) -> None:
        self.offer = entry

    def prepared(self) -> None:
        """What can be started has changed."""
        self.revision += 1

    def forget_fight(self) -> None:
        """Another is on the table."""
        self.close_dialogs()
        self.hands, self.aimed = [], None

    # What is open

    def open(self, flow: Flow, opened_by: str = "") -> None:
        """Lay a dialog over whatever is on the screen."""
        self.dialogs.append(Dialog(flow, opened_by))
        self.dialogs[-1].advance()

    def close_top_dialog(self) -> None:
        self.dialogs.pop().close()

    def close_dialogs(self) -> None:
        while self.dialogs:
            self.close_top_dialog()

    def drop_ended_dialogs(self) -> None:
        self.dialogs = [dialog for dialog in self.dialogs if dialog.page]

    def open_peek(self, view: View) -> None:
        self.peek = view

    def close_peek(self) -> None:
        self.peek = None

    @contextmanager
    def privately(self, view: View) -> Iterator[None]:
        """Around a flow on a seat's own screen, of which the table sees and hears nothing."""
        before, self.peek = (self.peek, self.notice, self._sound), view
        try:
            yield
        finally:
            self.peek, self.notice, self._sound = before

    # Speaking to the table

    def sound(self, sound: Sound) -> None:
        """A click gives way to any other sound of the same input."""
        if sound != "click" or not self._sound:
            self._sound = sound

    def take_sound(self) -> Sound | None:
        sound, self._sound = self._sound, None
        return sound

    def plain(self, marked: object) -> str:
        """Marked text as the table may read it."""
        return for_table(str(marked), self.public.hidden if self.game.moment else ())

    def tell(self, marked: object) -> None:
        text = self.plain(marked)
        self.notice = text[:1].upper() + text[1:]

    def refuse(self, why: object) -> None:
        self.tell(why)
        self.sound("refused")

    def undo(self) -> None:
        self._tell_of("Undone", self.game.undo())

    def redo(self) -> None:
        self._tell_of("Redone", self.game.redo())

    def _tell_of(self, verb: str, did: Line | None) -> None:
        told = self.public.lines([did] if did else [])
        self.notice = f"{verb}: {told[0].text}" if told else verb

    # Pages that many flows use

    def item(self, who: AnyCombatant) -> Item:
        health = self.view.health(who) + (", hidden" if who.hidden else "")
        return Item(who.name, health, who.number, who.pc)

    async def someone(
        self, question: str, among: Iterable[AnyCombatant] | None = None, start: int | None = None
    ) -> AnyCombatant | None:
        """One of those in sight, the fallen last."""
        view = self.view
        everyone = {who.id: who for who in (view.people if among is None else among)}
        listed = sorted(everyone.values(), key=view.system.is_out)
        entries = [(self.item(who), who.id) for who in listed]
        chosen = await People(question, entries, start=start)
        return None if chosen is None else everyone[chosen]

    async def menu(
        self,
        title: str,
        entries: Callable[[], list[MenuEntry]],
        stay: bool = False,
        until: Callable[[], object] = lambda: None,
    ) -> None:
        """Run what is chosen. Unless it should `stay`, a change to the fight or `until` ends it."""
        cursor = 0
        while True:
            listed = entries()
            numbered = [(item, at) for at, (item, _) in enumerate(listed)]
            chosen = await Listing("", numbered, title=title, start=cursor)
            if chosen is None:
                return
            cursor, before = chosen, (self.game.moment, self.peek, self.offer, until())
            if flow := listed[chosen][1]():
                await flow
            if not stay and before != (self.game.moment, self.peek, self.offer, until()):
                return

    async def look_away(self, view: View, who: str = "the GM") -> bool:
        """Warn the others, then open a peek."""
        warning: Page[bool] = Reading(
            "Peek", [for_eyes(who)], {"a": ("Show", True), "done": ("Back", None)}, alert=LOOK_AWAY
        )
        if await warning and view.moment is self.game.moment:
            self.peek = view
        return self.peek is view

    async def gm_peek(self) -> bool:
        return self.view.gm or await self.look_away(View(self.game.now, gm=True))
