"""One screenful, described without pixels. Equal screens give equal pictures."""

from msgspec import Struct

from turnlight_rules.summary import Headline, Row


class Roster(Struct, frozen=True, cache_hash=True):
    """The order, from whoever is next."""

    rows: tuple[Row, ...] = ()
    more: int = 0  # Combatants beyond these rows.


class Item(Struct, frozen=True, cache_hash=True):
    label: str
    detail: str = ""
    number: int | None = None  # A combatant's number, drawn as in the roster.
    pc: bool = False
    checked: bool | None = None  # None where the item is not a switch.
    blocked: bool = False  # Against the rules: only the GM can choose it.


class Picker(Struct, frozen=True, cache_hash=True):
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


Body = Roster | Picker | Dial | Legend | Message
Labels = tuple[str, str, str, str]


class Screen(Struct, frozen=True):
    title: str  # Who is asked, or the menu's name.
    headline: Headline = Headline()
    question: str = ""  # Empty on a plain turn.
    body: Body = Roster()
    next_up: str = ""  # Who is next, for bodies that don't show the order.
    news: str = ""  # What just happened, or what a choice would cost.
    buttons: Labels = ("", "", "", "")  # A, B, C and DONE. Empty does nothing.
    alert: str = ""  # "NOT SAVING", "LOOK AWAY", "PAUSED": must not be missed.
    calm: bool = True  # Nobody is in mid-decision, so e-ink may flash to clean itself.
    private: bool = False  # A peek: it must leave no ghost and reach no second screen.
    tip: str = ""  # A line that teaches.
    typing: bool = False  # A keyboard's digits write a number here.
