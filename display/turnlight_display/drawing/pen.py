"""Text and shapes on a surface, with an optional record of where they went."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Rect

from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.theme import Colour

Align = Literal["left", "centre", "right"]
INDENT = {"left": 0, "centre": 1, "right": 2}  # Halves of the spare width.
Drawing = Callable[..., None]
Outline = tuple[tuple[float, float], ...]  # A polygon in the unit square.
_TAILLESS = frozenset("0123456789−ABCDEFGHIKLMNOPRSTUVWXYZ")
_FINE = 4  # Smooth shapes are drawn this many times too large, then shrunk.


class Box(NamedTuple):
    """Something drawn. A frame may hold other boxes; nothing else may touch."""

    kind: Literal["text", "shape", "frame"]
    rect: Rect
    clip: Rect
    text: str = ""
    whole: str = ""  # The text before it was cut.
    cap: int = 0
    role: str = ""  # "title", "row", "small" or, on a TV, "fine".


def _smooth(size: tuple[int, int], colour: Colour, outlines: Sequence[Outline]) -> pygame.Surface:
    """Polygons with soft edges; an ellipse if there are none."""
    width, height = size[0] * _FINE, size[1] * _FINE
    large = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    large.fill((*colour, 0))
    for outline in outlines:
        pygame.draw.polygon(large, colour, [(x * width, y * height) for x, y in outline])
    if not outlines:
        pygame.draw.ellipse(large, colour, large.get_rect())
    return pygame.transform.smoothscale(large, size)


class Pen:
    def __init__(self, surface: pygame.Surface, smooth: bool) -> None:
        self.surface = surface
        self.boxes: list[Box] | None = None
        self._smooth = smooth
        self._sprite = lru_cache(96)(_smooth)

    def note(self, kind: Literal["shape", "frame"], rect: Rect) -> None:
        if self.boxes is not None:
            self.boxes.append(Box(kind, rect.copy(), self.surface.get_clip()))

    def text(
        self, font: Lettering, text: str, box: Rect, colour: Colour, align: Align = "left"
    ) -> Rect:
        """One line, cut to the box, its capitals centred from top to bottom. Gives its extent."""
        line, width = font.cut(text, box.w)
        x = box.x + (box.w - width) * INDENT[align] // 2
        baseline = box.bottom - font.below(box.h)
        pieces = font.set(line, colour, box.h)
        for image, dx, dy in pieces:
            self.surface.blit(image, (x + dx, baseline + dy))
        if self.boxes is not None and text:
            inks = [image.get_rect(x=x + dx, y=baseline + dy) for image, dx, dy in pieces]
            ink = inks[0].unionall(inks) if inks else Rect(x, baseline, 0, 0)
            clip = self.surface.get_clip()
            self.boxes.append(Box("text", ink, clip, line, text, font.cap, font.role))
        return Rect(x, box.y, width, box.h)

    def capital(self, font: Lettering, text: str, box: Rect, colour: Colour) -> None:
        """Capitals or figures in the very middle of a box, with no room kept for tails."""
        spare = (box.h - font.cap) // 2
        lower = max(0, font.below(box.h) - spare) if _TAILLESS.issuperset(text) else 0
        self.text(font, text, box.move(0, lower), colour, "centre")

    def lines(
        self,
        font: Lettering,
        lines: Sequence[str],
        box: Rect,
        colour: Colour,
        align: Align = "left",
    ) -> None:
        """Lines that share the box's height equally."""
        pitch = box.h // max(len(lines), 1)
        for index, line in enumerate(lines):
            self.text(font, line, Rect(box.x, box.y + index * pitch, box.w, pitch), colour, align)

    def fill(self, rect: Rect, colour: Colour, radius: int = 0) -> None:
        """A rectangle; with a large enough radius, a pill or a disc."""
        radius = min(radius, rect.w // 2, rect.h // 2)
        if radius < 1:
            self.surface.fill(colour, rect)
        elif not self._smooth:
            pygame.draw.rect(self.surface, colour, rect, border_radius=radius)
        else:
            disc = self._sprite((2 * radius, 2 * radius), colour, ())
            for x, across in ((rect.x, 0), (rect.right - radius, radius)):
                for y, down in ((rect.y, 0), (rect.bottom - radius, radius)):
                    self.surface.blit(disc, (x, y), (across, down, radius, radius))
            self.surface.fill(colour, rect.inflate(-2 * radius, 0))
            self.surface.fill(colour, rect.inflate(0, -2 * radius))

    def frame(self, rect: Rect, edge: Colour, inside: Colour, radius: int, stroke: int) -> None:
        self.fill(rect, edge, radius)
        if inside != edge:
            self.fill(rect.inflate(-2 * stroke, -2 * stroke), inside, radius - stroke)
        self.note("frame", rect)

    def outline(self, rect: Rect, colour: Colour, stroke: int) -> None:
        across, down = min(stroke, rect.w), min(stroke, rect.h)
        for x in (rect.x, rect.right - across):
            self.fill(Rect(x, rect.y, across, rect.h), colour)
        for y in (rect.y, rect.bottom - down):
            self.fill(Rect(rect.x, y, rect.w, down), colour)
        self.note("shape", rect)

    def icon(self, rect: Rect, colour: Colour, outlines: tuple[Outline, ...]) -> None:
        if self._smooth:
            self.surface.blit(self._sprite(rect.size, colour, outlines), rect)
        else:
            for outline in outlines:
                points = [
                    (rect.x + round(x * (rect.w - 1)), rect.y + round(y * (rect.h - 1)))
                    for x, y in outline
                ]
                pygame.draw.polygon(self.surface, colour, points)
        self.note("shape", rect)

    def hatch(self, rect: Rect, colour: Colour, pitch: int, stroke: int) -> None:
        clip = self.surface.get_clip()
        self.surface.set_clip(rect.clip(clip))
        for x in range(rect.x - rect.h, rect.right, pitch):
            pygame.draw.line(self.surface, colour, (x, rect.bottom), (x + rect.h, rect.y), stroke)
        self.surface.set_clip(clip)


def centred(x: int, within: Rect, width: int, height: int) -> Rect:
    """A rectangle that starts at x, halfway down another."""
    return Rect(x, within.y + (within.h - height) // 2, width, height)


def between(left: int, right: int, within: Rect) -> Rect:
    return Rect(left, within.y, right - left if right > left else 0, within.h)
