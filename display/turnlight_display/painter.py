"""Turns a screen into pixels. It needs no display."""

from functools import cache, cached_property, lru_cache
from itertools import chain

import pygame
from pygame import Rect

from turnlight_display.drawing import dial, layout
from turnlight_display.drawing.pen import Box, Pen
from turnlight_display.drawing.stencils import StencilPen
from turnlight_display.drawing.style import Strip, Style, Tile
from turnlight_display.screen import Screen

SMALLEST = 120


class Painter:
    """Paints for one panel. Any thread may use it, but only one at a time.

    `tv` overrules the choice of layout by size.
    """

    def __init__(self, size: tuple[int, int], colour: bool, tv: bool | None = None) -> None:
        if min(size) < SMALLEST:
            raise ValueError(f"a {size[0]}×{size[1]} screen is too small: {SMALLEST} px at least")
        self.size = size
        self.colour = colour
        self._style = Style(size, colour, tv)
        self.tv = self._style.tv
        self._painted: set[Tile] = set()
        self._stencil_pen = cache(StencilPen)  # One for each column's width.
        self._packed = lru_cache(192)(self._pack)

    @cached_property
    def _pen(self) -> Pen:
        return Pen(pygame.Surface(self.size, 0, 32), self.colour)

    def paint(self, screen: Screen) -> pygame.Surface:
        """The picture, in 32 bits. The next call touches up the same surface: don't draw on it."""
        tiles = layout.tiles(self._style, screen)
        before, self._painted = self._painted, set()
        for tile in tiles:
            if tile not in before:
                self._draw(tile)
        self._painted = set(tiles)
        return self._pen.surface

    def packed(self, screen: Screen) -> bytes:
        """One bit a pixel: rows left to right, top bit first, 1 for white, padded to bytes."""
        if self.colour:
            raise ValueError("only a one-bit picture can be packed")
        columns: dict[int, list[bytes]] = {}  # By their left edges: a piece of every row.
        for tile in layout.tiles(self._style, screen):
            rows = columns.get(tile.x) or columns.setdefault(tile.x, [b""] * self.size[1])
            rows[tile.y : tile.y + tile.strip.height] = self._packed(tile.width, tile.strip)
        return b"".join(
            chain.from_iterable(zip(*(columns[x] for x in sorted(columns)), strict=True))
        )

    def boxes(self, screen: Screen) -> list[Box]:
        """Paint afresh, and say where everything went."""
        boxes: list[Box] = []
        self._painted.clear()
        self._pen.boxes = boxes
        try:
            self.paint(screen)
        finally:
            self._pen.boxes = None
        return boxes

    def dial_signs(self, screen: Screen) -> dict[int, Rect]:
        """Where a dial's − and + are drawn, under −1 and 1."""
        for tile in layout.tiles(self._style, screen):
            if tile.strip.draw is dial.draw_value:
                return dial.signs(self._style, _area(tile))
        return {}

    def _pack(self, width: int, strip: Strip) -> tuple[bytes, ...]:
        pen = self._stencil_pen(width)
        strip.draw(pen, self._style, pen.begin(strip.height), *strip.args)
        return pen.packed()

    def _draw(self, tile: Tile) -> None:
        pen, area = self._pen, _area(tile)
        pen.surface.set_clip(area)
        pen.fill(area, tile.paper)
        tile.strip.draw(pen, self._style, area, *tile.strip.args)
        pen.surface.set_clip(None)


def _area(tile: Tile) -> Rect:
    return Rect(tile.x, tile.y, tile.width, tile.strip.height)
