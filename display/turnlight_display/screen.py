"""One screenful, described without pixels. Equal screens give equal pictures."""

from typing import Literal

from msgspec import Struct

from turnlight_rules.folding import fold
from turnlight_rules.summary import Headline, Row

PANEL_ROWS = 12  # Of the order, on the 7.5-inch panel and all smaller ones.
_LINE, _LINES = 34, 8  # About as many letters, and as many lines, fit beside the order.


class Roster(Struct, frozen=True):
    """The order, from the top of the round."""

    rows: tuple[Row, ...] = ()
    more: int = 0  # Turns beyond these rows.


class Item(Struct, frozen=True):
    label: str
    detail: str = ""
    number: int | None = None  # A combatant's number, drawn as in the roster.
    pc: bool = False
    checked: bool | None = None  # None where the item is not a switch.
    blocked: bool = False  # Against the rules: only the GM can choose it.


class Picker(Struct, frozen=True):
    """A list with a cursor, which is always in sight."""

    items: tuple[Item, ...]
    cursor: int = 0


class Dial(Struct, frozen=True):
    """A number being dialled."""

    value: str
    caption: str = ""


class Legend(Struct, frozen=True):
    """A sealed choice: which buttons mean what, with no cursor, and who has chosen."""

    codes: tuple[tuple[str, str], ...]  # ("AB", "Dodge"). Nine at most; empty if the buttons say.
    rows: tuple[Row, ...] = ()


class Message(Struct, frozen=True):
    """Paragraphs to read, wrapped to fit, beside a QR code if there is one."""

    lines: tuple[str, ...]
    qr: tuple[bytes, ...] = ()  # Rows of modules, 1 for dark, without the quiet zone.

    @property
    def needs_width(self) -> bool:
        """Whether it takes all of a panel, the order's place too."""
        return bool(self.qr) or sum(len(line) // _LINE + 1 for line in self.lines) > _LINES


class Told(Struct, frozen=True):
    """A line of the log: a result that is news, arithmetic behind the news, or an earlier line."""

    text: str
    kind: Literal["result", "sum", "earlier"] = "result"
    chapter: bool = False  # It begins a round.


Body = Roster | Picker | Dial | Legend | Message
Labels = tuple[str, str, str, str]


class Screen(Struct, frozen=True):
    title: str  # Who is asked, or the menu's name.
    headline: Headline = Headline()
    question: str = ""  # Empty on a plain turn.
    body: Body = Roster()
    next_up: str = ""  # Who is next, in words, for where there is no room for the order.
    news: str = ""  # What just happened, or what a choice would cost.
    buttons: Labels = ("", "", "", "")  # A, B, C and DONE. Empty does nothing.
    alert: str = ""  # "NOT SAVING", "LOOK AWAY", "PAUSED": must not be missed.
    calm: bool = True  # Nobody is in mid-decision, so e-ink may flash to clean itself.
    private: bool = False  # A peek: it must leave no ghost and reach no second screen.
    tip: str = ""  # A line that teaches.
    typing: bool = False  # A keyboard's digits write a number here.
    local: bool = False  # For the table's own screens, and not for those on the network.
    order: Roster = Roster()  # For bodies that don't hold it.
    story: tuple[Told, ...] = ()  # Oldest first. Its results, if any, are the news line by line.
    seat: int | None = None  # Of whoever is asked.

    @property
    def roster(self) -> Roster:
        """The order, wherever it is held."""
        body = self.body
        if isinstance(body, Roster | Legend) and body.rows:
            return body if isinstance(body, Roster) else Roster(body.rows)
        return self.order

    @property
    def account(self) -> tuple[Told, ...]:
        """The story, and the news too where that is only a notice."""
        told = not self.news or any(line.kind == "result" for line in self.story)
        return self.story if told else (*self.story, Told(self.news))

    @property
    def results(self) -> tuple[str, ...]:
        """The news, line by line."""
        return tuple(line.text for line in self.account if line.kind == "result")

    def shown_order(self, most: int = PANEL_ROWS) -> Roster:
        """What a panel with room for so many rows draws of the order."""
        if isinstance(self.body, Message) and self.body.needs_width:
            return Roster()
        rows, more = fold(self.roster.rows, self.roster.more, most)
        return Roster(tuple(rows), more)
