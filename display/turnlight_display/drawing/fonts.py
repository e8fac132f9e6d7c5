"""Finds a font for each character, and renders single words."""

import threading
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
from fontpkg_fira_sans_condensed import ROOT

from turnlight_display.drawing.theme import WHITE, Colour

_SYSTEM_FONTS = (
    *("dejavusans", "notosanscjksc", "notosanscjkjp", "wenquanyimicrohei", "droidsansfallback"),
    *("notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai", "freesans"),
    *("segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "segoeuisymbol"),
    *("arialunicode", "arialunicodems", "hiraginosansgb", "applesdgothicneo", "unifont"),
)
_NO_GLYPH = "\u0378"  # Unassigned, so every font gives its empty box for it.
_BACKWARDS = frozenset(("R", "AL"))
_opening = threading.Lock()  # FreeType opens only one face at a time.


class Ink(NamedTuple):
    """A rendered piece of a word, cropped; x and y are from the pen, on the baseline."""

    image: pygame.Surface
    x: int
    y: int


def _open(path: str, size: int) -> pygame.font.Font:
    with _opening:
        pygame.font.init()
        return pygame.font.Font(path, size)


@cache
def _system_fonts() -> tuple[str, ...]:
    paths = (pygame.font.match_font(name, bold=True) for name in _SYSTEM_FONTS)
    return tuple(dict.fromkeys(path for path in paths if path))


def _has(font: pygame.font.Font, character: str) -> bool:
    found = font.metrics(character)
    return bool(found and found[0]) and found != font.metrics(_NO_GLYPH)


def right_to_left(text: str) -> bool:
    return not (text.isascii() or _BACKWARDS.isdisjoint(map(unicodedata.bidirectional, text)))


class Face:
    """One weight at one size, named by the height of its capitals. For one thread only."""

    def __init__(self, weight: str, cap: int, smooth: bool) -> None:
        self._smooth = smooth
        self._size = int(cap / 0.69) - 1
        while True:  # Hinting rounds differently in each FreeType, so measure.
            self._font = _open(str(ROOT / "files" / f"FiraSansCondensed-{weight}.ttf"), self._size)
            self.cap = self._font.render("H", smooth, WHITE).get_bounding_rect(128).height
            if self.cap >= cap:
                break
            self._size += 1
        self.space = self._font.size(" ")[0] + 1
        self._fallbacks: dict[str, pygame.font.Font] = {}
        self._font_for = lru_cache(1024)(self._find_font)

    def _find_font(self, character: str) -> pygame.font.Font | None:
        if character.isascii() or _has(self._font, character):
            return self._font
        for path in _system_fonts():
            try:
                font = self._fallbacks.get(path) or _open(path, self._size * 9 // 10)
                if _has(font, character):
                    return self._fallbacks.setdefault(path, font)
            except (OSError, pygame.error):
                continue  # A damaged system font is no reason to lose the screen.
        return None

    def _runs(self, word: str) -> list[tuple[pygame.font.Font, str]]:
        if word.isascii():
            return [(self._font, word)]
        runs = []
        for font, group in groupby(word, self._font_for):
            run = "".join(group)
            runs.append((font, run) if font else (self._font, "?" * len(run)))
        return runs[::-1] if right_to_left(word) else runs

    def _aim(self, font: pygame.font.Font, run: str) -> str:
        """Set a fallback font's direction; where pygame can't, turn the letters round."""
        if font is self._font:
            return run
        backwards = right_to_left(run)
        set_direction = getattr(font, "set_direction", None)
        set_script = getattr(font, "set_script", None)
        if not (set_direction and set_script):
            return run[::-1] if backwards else run
        set_script("Arab" if "\u0600" <= run[0] <= "\u06ff" else "Zyyy")
        set_direction(int(backwards))
        return run

    def advance(self, word: str) -> int:
        return sum(font.size(self._aim(font, run))[0] for font, run in self._runs(word))

    def render(self, word: str, colour: Colour) -> tuple[Ink, ...]:
        pieces = []
        pen = 0
        for font, run in self._runs(word):
            run = self._aim(font, run)
            if not run.isascii() and not font.size(run)[0]:
                continue
            image = font.render(run, self._smooth, colour)
            # A tall accent pushes the baseline down the image.
            baseline = max([font.get_ascent(), *(m[3] for m in font.metrics(run) if m)])
            ink = image.get_bounding_rect()
            if ink:
                pieces.append(Ink(image.subsurface(ink).copy(), pen + ink.x, ink.y - baseline))
            pen += image.get_width()
        return tuple(pieces)
