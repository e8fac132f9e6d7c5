"""Draws straight into packed bits, so that a one-bit picture never has to be packed.

A strip is one long integer, row after row. A stencil is a word or a shape in the same form, traced
once from pygame's own drawing of it; stamping it is a shift and an OR.
"""

import struct
from functools import lru_cache
from typing import Any

import pygame
from pygame import Rect

from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import INDENT, Align, Drawing, Outline, Pen
from turnlight_display.drawing.theme import BLACK, WHITE, Colour

_DIGITS = b"0" + b"1" * 255
# Its pieces, each with its right and bottom; and how far it reaches above and below the baseline.
_Word = tuple[list[tuple[int, int, int]], int, int]


class StencilPen(Pen):
    """Call `begin`, draw in black and white within the strip, then `packed`."""

    def __init__(self, width: int) -> None:
        super().__init__(pygame.Surface((0, 0), 0, 32), smooth=False)
        self._row_bytes = -(-width // 8)
        self._pitch = 8 * self._row_bytes
        self._area = Rect(0, 0, width, 0)
        self._ink = 0  # 1 is black.
        # A stencil is about 4 KB, and these are a good part of the memory that play adds.
        self._word = lru_cache(400)(self._trace_word)
        self._shape = lru_cache(128)(self._trace_shape)
        self._block = lru_cache(40)(self._solid)

    def begin(self, height: int) -> Rect:
        self._area.h, self._ink = height, 0
        return self._area.copy()

    def packed(self) -> tuple[bytes, ...]:
        """Row by row. 1 is white, as is the padding of each row."""
        everything = self._block(self._pitch, self._area.h)
        bits = ((self._ink & everything) ^ everything).to_bytes(self._row_bytes * self._area.h)
        return struct.unpack(f"{self._row_bytes}s" * self._area.h, bits)

    def text(
        self, font: Lettering, text: str, box: Rect, colour: Colour, align: Align = "left"
    ) -> Rect:
        x, y, room, height = box
        line, width = font.cut(text, room)
        x += (room - width) * INDENT[align] // 2
        baseline, (above, below) = y + height - font.below(height), font.room(height)
        for word, start in font.spaced(line):
            pieces, rises, falls = self._word(font, word, None)
            if rises > above or falls > below:
                pieces = self._word(font, word, height)[0]
            for stencil, right, bottom in pieces:
                self._press(stencil, x + start + right, baseline + bottom, colour)
        return Rect(x, y, width, height)

    def fill(self, rect: Rect, colour: Colour, radius: int = 0) -> None:
        if radius > 0 and rect.w > 1 and rect.h > 1:
            self._draw(Pen.fill, rect, colour, radius)
        elif rect := rect.clip(self._area):
            self._press(self._block(rect.w, rect.h), rect.right, rect.bottom, colour)

    def icon(self, rect: Rect, colour: Colour, outlines: tuple[Outline, ...]) -> None:
        self._draw(Pen.icon, rect, colour, outlines)

    def hatch(self, rect: Rect, colour: Colour, pitch: int, stroke: int) -> None:
        self._draw(Pen.hatch, rect, colour, pitch, stroke)

    def _draw(self, how: Drawing, rect: Rect, colour: Colour, *details: Any) -> None:
        if rect.w > 0 and rect.h > 0:
            self._press(self._shape(how, rect.size, details), rect.right, rect.bottom, colour)

    def _press(self, stencil: int, right: int, bottom: int, colour: Colour) -> None:
        shift = (self._area.h - bottom + 1) * self._pitch - right
        placed = stencil << shift if shift >= 0 else stencil >> -shift
        self._ink |= placed
        if colour != BLACK:
            self._ink ^= placed

    def _trace_word(self, font: Lettering, word: str, height: int | None) -> _Word:
        pieces, rises, falls = [], 0, 0
        for image, x, y in font.ink(word, WHITE, height):
            width, depth = image.get_size()
            pieces.append((self._trace(image), x + width, y + depth))
            rises, falls = max(rises, -y), max(falls, y + depth)
        return pieces, rises, falls

    def _solid(self, width: int, height: int) -> int:
        return int.from_bytes(((1 << width) - 1).to_bytes(self._row_bytes) * height)

    def _trace_shape(self, how: Drawing, size: tuple[int, int], details: Any) -> int:
        surface = pygame.Surface(size, 0, 32)
        how(Pen(surface, smooth=False), surface.get_rect(), WHITE, *details)
        return self._rows(pygame.image.tostring(surface, "RGBX")[::4], size[0])

    def _trace(self, image: pygame.Surface) -> int:
        """A word, which pygame renders with a palette whose entry 0 is see-through."""
        return self._rows(pygame.image.tostring(image, "P"), image.get_width())

    def _rows(self, pixels: bytes, width: int) -> int:
        """A byte for each pixel, as a stencil. What is wider than the strip loses its left."""
        height, kept = len(pixels) // width, min(width, self._pitch)
        size = -(-kept // 8)
        rows = struct.unpack(f"{width - kept}x{kept}s" * height, pixels.translate(_DIGITS))
        narrow = int((b"0" * (8 * size - kept)).join(rows), 2).to_bytes(size * height)
        rows = struct.unpack(f"{size}s" * height, narrow)
        return int.from_bytes(bytes(self._row_bytes - size).join(rows))
