"""Measures, fits and renders lines of text, remembering recent words."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, groupby

import pygame

from turnlight_display import fitting
from turnlight_display.drawing.fonts import Face, Ink, right_to_left
from turnlight_display.drawing.theme import Colour


class Lettering:
    """Text is set word by word, because a new line of news is mostly old words."""

    def __init__(self, weight: str, cap: int, smooth: bool, role: str = "small") -> None:
        self._face = Face(weight, cap, smooth)
        self.cap = self._face.cap
        self.role = role
        self._stride = lru_cache(512)(self._measure_stride)
        self.width = lru_cache(512)(self._width)
        # A megabyte of words, whatever their size; less in one bit, where the pen has its own.
        words = 1_000_000 // (self.cap * self.cap * (24 if smooth else 48))
        words = max(16, min(words, 512))
        self._word = lru_cache(words)(self._face.render)

    def _measure(self, text: str) -> int:
        words = text.split()
        return sum(map(self._stride, words)) - self._face.space if words else 0

    def _width(self, text: str) -> int:
        return self._measure(fitting.tidy(text))

    def cut(self, text: str, room: int) -> tuple[str, int]:
        """What fits of it, and how wide that is."""
        if (width := self.width(text)) <= room:
            return fitting.tidy(text), width
        line = fitting.cut(fitting.tidy(text), room, self._measure)
        return line, self._measure(line)

    def wrap(self, text: str, room: int, most: int, prose: bool = False) -> tuple[str, ...]:
        return fitting.wrap(fitting.tidy(text), room, most, self._measure, prose)

    def fits(self, text: str, room: int, lines: int) -> bool:
        """Whether it wraps to this many lines with no word cut or broken."""
        return " ".join(self.wrap(text, room, lines)) == fitting.tidy(text)

    def below(self, height: int) -> int:
        """The room under the baseline. In a tight box the text sits high, to leave it for tails."""
        return max((height - self.cap) // 2, min(self.cap // 3, height - self.cap))

    def spaced(self, line: str) -> Iterable[tuple[str, int]]:
        """The words of a fitted line from left to right, each with where it begins."""
        words = line.split()
        if right_to_left(line):
            runs = [(backwards, list(run)) for backwards, run in groupby(words, right_to_left)]
            words = [word for backwards, run in runs for word in (run[::-1] if backwards else run)]
        return zip(words, accumulate(map(self._stride, words), initial=0), strict=False)

    def _measure_stride(self, word: str) -> int:
        return self._face.advance(word) + self._face.space

    def room(self, height: int) -> tuple[int, int]:
        """How far ink may reach above and below the baseline, in a box of that height."""
        below = self.below(height)
        return min(height - below, self.cap * 2), min(below, self.cap)

    def ink(self, word: str, colour: Colour, height: int | None) -> Sequence[Ink]:
        """A word's pieces, kept within a box of that height, if one is given."""
        if height is None:
            return self._word(word, colour)
        above, below = self.room(height)
        pieces: list[Ink] = []
        for ink in self._word(word, colour):
            tall = -ink.y > above or ink.y + ink.image.get_height() > below
            pieces += self._squeeze(ink, above, below) if tall else [ink]
        return pieces

    def set(self, line: str, colour: Colour, height: int) -> list[Ink]:
        return [
            Ink(image, start + x, y)
            for word, start in self.spaced(line)
            for image, x, y in self.ink(word, colour, height)
        ]

    def _squeeze(self, ink: Ink, above: int, below: int) -> list[Ink]:
        """Flatten stacked accents and long tails, and leave the letters' bodies alone."""
        width, height = ink.image.get_size()
        pieces = []
        for start, end in ((ink.y, -self.cap), (-self.cap, 0), (0, ink.y + height)):
            start, end = max(start, ink.y), min(end, ink.y + height)
            top, bottom = max(start, -above), min(end, below)
            if bottom > top:
                part = ink.image.subsurface(0, start - ink.y, width, end - start)
                pieces.append(Ink(pygame.transform.scale(part, (width, bottom - top)), ink.x, top))
        return pieces
