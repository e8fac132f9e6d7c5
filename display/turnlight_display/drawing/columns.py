"""What all the rows of the order agree on."""

from typing import NamedTuple

from turnlight_display.drawing.style import Style
from turnlight_display.drawing.theme import Colour


class Columns(NamedTuple):
    """Measured from the order's left edge."""

    badge: int
    badge_width: int
    name: int
    right: int
    timed: bool  # The bars are of time, not health.
    bar: int  # The height that is set aside for one.


class Inks(NamedTuple):
    paper: Colour
    ink: Colour
    dim: Colour
    own: Colour  # The seat's colour, or the side's.
    tag: Colour


def pitch(style: Style) -> int:
    """Of the lines under a name."""
    return style.px(34 if style.tv else 30)
