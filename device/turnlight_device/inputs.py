"""Everything that can arrive in the table's one queue. Any thread may post these."""

from collections.abc import Callable
from typing import Literal, get_args

from msgspec import Struct

Key = Literal["a", "b", "c", "done", "hurt", "tag", "undo", "menu", "knob"]
KEYS: tuple[Key, ...] = get_args(Key)
SEAT_KEYS = KEYS[:4]  # The lit ones.
PLAYER_KEYS: tuple[Key, ...] = (*SEAT_KEYS, "knob")  # All that a seat may have.
ERASE = "\b"
GM = 0  # The console's seat number. Players sit at 1 to 8.


class Edge(Struct, frozen=True):
    """A switch closed or opened, bounces and all, at this time on the table's clock."""

    seat: int
    key: Key
    down: bool
    at: float


class Press(Struct, frozen=True):
    """One clean press."""

    seat: int
    key: Key


class Held(Struct, frozen=True):
    """A button is still down, and repeats."""

    seat: int
    key: Key


class Typed(Struct, frozen=True):
    """A digit, a minus sign or ERASE. A push of that seat's knob enters the number."""

    sign: str
    seat: int = GM


class Help(Struct, frozen=True):
    """Explain the present screen."""


class Turn(Struct, frozen=True):
    """A knob moved; clockwise is positive. On a number, each click counts `boost` times."""

    clicks: int
    boost: int = 1
    seat: int = GM


class Touch(Struct, frozen=True):
    """A tap on a seat's own screen: a button, else an entry of its list, else a whole number."""

    seat: int
    stamp: str  # Of the screen that was touched. It counts only while that is the present one.
    key: Key | None = None
    entry: int | None = None
    number: int = 0


class Tap(Struct, frozen=True):
    """A card arrived on a reader: an NFC id in upper-case hex, or a scanned code's text."""

    uid: str


class Lift(Struct, frozen=True):
    """A card left the reader."""

    uid: str


class Notice(Struct, frozen=True):
    """Something the table should be told, such as a pod being unplugged."""

    text: str


class Call(Struct, frozen=True):
    """Work that another thread needs done on the main loop."""

    work: Callable[[], None]


class Quit(Struct, frozen=True):
    """Leave the main loop."""


Input = Edge | Press | Held | Typed | Help | Turn | Touch | Tap | Lift | Notice | Call | Quit
Post = Callable[[Input], None]
Clock = Callable[[], float]  # Monotonic seconds, so that setting the date disturbs nothing.
