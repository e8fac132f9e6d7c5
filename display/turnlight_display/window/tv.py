"""The window as a TV: only the table's screen, filling the monitor."""

import pygame
from pygame import Rect

from turnlight_display.painter import Painter
from turnlight_display.screen import Screen

_WIDEST = 1920  # A larger monitor gets an enlarged picture, which is quicker to paint.


class Tv:
    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._shrink = -(-max(size) // _WIDEST)
        self._painter = Painter((size[0] // self._shrink, size[1] // self._shrink), True, tv=True)

    def picture(self, screen: Screen) -> pygame.Surface:
        picture = self._painter.paint(screen)
        return picture if self._shrink == 1 else pygame.transform.scale(picture, self.size)

    def dial_signs(self, screen: Screen) -> dict[int, Rect]:
        return placed(self._painter, screen, Rect((0, 0), self.size))


def placed(painter: Painter, screen: Screen, area: Rect) -> dict[int, Rect]:
    """Where a dial's − and + are, once the painter's picture has been scaled to this area."""
    scale = area.w / painter.size[0]
    return {
        way: Rect([round(side * scale) for side in sign]).move(area.topleft)
        for way, sign in painter.dial_signs(screen).items()
    }
