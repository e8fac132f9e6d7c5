"""Turns a screen into pixels. It needs no display."""

from functools import cached_property, lru_cache

import pygame

from turnlight_display.drawing.layout import Layout
from turnlight_display.drawing.pen import Box, Pen
from turnlight_display.drawing.stencils import StencilPen
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.screen import Screen

SMALLEST = 120


class Painter:
    """Paints for one panel. Any thread may use it, but only one at a time."""

    def __init__(self, size: tuple[int, int], colour: bool) -> None:
        if min(size) < SMALLEST:
            raise ValueError(f"a {size[0]}×{size[1]} screen is too small: {SMALLEST} px at least")
        self.size = size
        self.colour = colour
        self._style = Style(size, colour)
        self._layout = Layout(self._style)
        self._painted: set[tuple[int, Strip]] = set()
        self._packed = lru_cache(192)(self._pack)

    @cached_property
    def _pen(self) -> Pen:
        return Pen(pygame.Surface(self.size, 0, 32), self.colour)

    @cached_property
    def _stencil_pen(self) -> StencilPen:
        return StencilPen(self.size[0])

    def paint(self, screen: Screen) -> pygame.Surface:
        """The picture, in 32 bits. The next call touches up the same surface: don't draw on it."""
        before, self._painted = self._painted, set()
        y = 0
        for strip in self._layout.strips(screen):
            if (y, strip) not in before:
                self._draw(strip, y)
            self._painted.add((y, strip))
            y += strip.height
        return self._pen.surface

    def packed(self, screen: Screen) -> bytes:
        """One bit a pixel: rows left to right, top bit first, 1 for white, padded to bytes."""
        if self.colour:
            raise ValueError("only a one-bit picture can be packed")
        return b"".join(map(self._packed, self._layout.strips(screen)))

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

    def _pack(self, strip: Strip) -> bytes:
        pen = self._stencil_pen
        strip.draw(pen, self._style, pen.begin(strip.height), *strip.args)
        return pen.packed()

    def _draw(self, strip: Strip, y: int) -> None:
        pen, area = self._pen, pygame.Rect(0, y, self.size[0], strip.height)
        pen.surface.set_clip(area)
        pen.fill(area, self._style.theme.paper)
        strip.draw(pen, self._style, area, *strip.args)
        pen.surface.set_clip(None)
