"""Sizes and type for one panel. Lengths in the drawing code are those of an 800×480 panel."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from math import ceil
from typing import NamedTuple

from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.theme import COLOUR, ONE_BIT, Colour

TV_WIDTH = 1360  # Seven-inch touch screens have up to 1280 pixels, and TVs 1366 or more.


class Strip(NamedTuple):
    """A band across one column of the screen, drawn by `draw(pen, style, area, *args)`."""

    height: int
    draw: Callable[..., None]
    args: tuple[Hashable, ...] = ()


class Tile(NamedTuple):
    """A strip in its place. Equal tiles look the same."""

    x: int
    y: int
    width: int
    paper: Colour
    strip: Strip


def total(strips: Iterable[Strip]) -> int:
    return sum(strip.height for strip in strips)


def blank(height: int) -> Strip:
    return Strip(height, _bare_paper)


def _bare_paper(*_: object) -> None:
    pass


class Style:
    """`tv` chooses the layout for a TV; left out, the size does."""

    def __init__(self, size: tuple[int, int], colour: bool, tv: bool | None = None) -> None:
        self.width, self.height = width, height = size
        self.colour = colour
        self.theme = COLOUR if colour else ONE_BIT
        self.upright = height > width
        self.tv = colour and not self.upright and (width >= TV_WIDTH if tv is None else tv)
        if self.tv:
            self.scale = min(width / 1600, height / 900)
        else:
            scale = min(min(size) / 480, max(size) / 760)
            # A big screen spends some of its pixels on more rows.
            self.scale = scale if scale <= 1 else max(1, scale * 0.8)
        self.margin = self.px(18 if self.tv else 10)
        self.gap = self.px(10)
        self.stroke = self.px(2)
        self.line = self.px(36 if self.tv else 32)  # The pitch of small text.
        self.slot = int(40 * self.scale)  # The least height of a row.
        self.small = self._type("Medium", 22, "small")
        self.strong = self._type("SemiBold", 22, "small")
        self.row = self._type("SemiBold", 28, "row")
        self.title = self._type("Bold", 76 if self.tv else 55, "title")

    @cached_property
    def huge(self) -> Lettering:
        return self._type("Bold", 104, "title")

    @cached_property
    def fine(self) -> Lettering:
        """Only on a TV, where it is still larger than a panel's small type."""
        return self._type("Regular", 18, "fine")

    def px(self, length: float) -> int:
        return round(length * self.scale) or 1

    def _type(self, weight: str, cap: int, role: str) -> Lettering:
        return Lettering(weight, ceil(cap * self.scale), self.colour, role)
