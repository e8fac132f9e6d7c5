"""Wood, shadows, lamplight and moulded plastic."""

import random
from math import cos, sin, tau

import pygame
from pygame import Rect, Surface

from turnlight_display.drawing.theme import BLACK, WHITE, Colour, mix

DETENTS = 20
_FINE = 3  # Round things are drawn this many times too large, then shrunk.


def wood(size: tuple[int, int]) -> Surface:
    """Walnut planks under a lamp: a little noise, stretched along the grain."""
    chance = random.Random(7)
    table = Surface(size, 0, 32)
    height = size[1] // 5 + 1
    for top in range(0, size[1], height):
        grain = Surface((7, 64), 0, 32)
        shade = chance.uniform(0.2, 0.45)
        for y in range(64):
            streak = shade + chance.uniform(-0.16, 0.16)
            for x in range(7):
                grain.set_at(
                    (x, y), mix((88, 54, 32), (158, 108, 64), streak + chance.random() / 4)
                )
        table.blit(pygame.transform.smoothscale(grain, (size[0], height)), (0, top))
        pygame.draw.line(table, (52, 31, 18), (0, top - 1), (size[0], top - 1), 2)
    light = Surface((9, 9), 0, 32)
    for x in range(9):
        for y in range(9):
            light.set_at((x, y), mix(WHITE, BLACK, ((x - 4) ** 2 + (y - 4) ** 2) / 70))
    table.blit(pygame.transform.smoothscale(light, size), (0, 0), None, pygame.BLEND_RGB_MULT)
    return table


def shadow(surface: Surface, box: Rect, blur: int) -> None:
    area = box.inflate(4 * blur, 4 * blur).move(blur // 2, blur)
    small = Surface((area.w // blur, area.h // blur), pygame.SRCALPHA, 32)
    small.fill((0, 0, 0, 60), small.get_rect().inflate(-3, -3))
    small.fill((0, 0, 0, 150), small.get_rect().inflate(-5, -5))
    surface.blit(pygame.transform.smoothscale(small, area.size), area)


def glow(radius: int, colour: Colour) -> Surface:
    """The light that a lamp of this radius throws on its box."""
    reach = radius + max(8, radius * 2 // 5)
    lathe = _Lathe(reach, colour)
    for ring in range(2 * reach, 2 * radius - 1, -1):
        strength = ((reach - ring / 2) / (reach - radius)) ** 2
        lathe.disc((*colour, round(150 * strength)), ring / 2 / reach)
    return lathe.finish()


class _Lathe:
    """Turns a round thing from discs, their sizes given as shares of its radius."""

    def __init__(self, radius: int, rim: Colour) -> None:
        self._radius = radius * _FINE
        self._image = Surface((2 * self._radius, 2 * self._radius), pygame.SRCALPHA, 32)
        self._image.fill((*rim, 0))
        self.disc(rim, 1)

    def disc(self, colour: tuple[int, ...], size: float, x: float = 0, y: float = 0) -> None:
        centre = (self._radius * (1 + x), self._radius * (1 + y))
        pygame.draw.circle(self._image, colour, centre, self._radius * size)

    def finish(self) -> Surface:
        side = 2 * self._radius // _FINE
        return pygame.transform.smoothscale(self._image, (side, side))


def arcade_button(radius: int, colour: Colour, lit: bool, down: bool) -> Surface:
    if lit:
        edge, centre = mix(colour, BLACK, 0.08), mix(colour, WHITE, 0.62)
    else:
        edge, centre = mix(colour, (14, 15, 20), 0.84), mix(colour, (24, 26, 32), 0.72)
    lathe = _Lathe(radius, mix(colour, BLACK, 0.45) if lit else (10, 11, 14))
    size, lift = (0.8, 0.02) if down else (0.88, -0.03)
    lathe.disc(mix(edge, BLACK, 0.45), size, y=0.04)
    lathe.disc(edge if down else mix(centre, WHITE, 0.22), size, y=lift)
    for step in range(14):
        lathe.disc(mix(edge, centre, step / 13), (size - 0.02) * (1 - step / 17), y=lift + 0.025)
    return lathe.finish()


def knob(radius: int, detent: int) -> Surface:
    """A knurled ring, with a dot that shows it turning."""
    lathe = _Lathe(radius, (10, 11, 14))
    lathe.disc((128, 134, 146), 0.94)
    angle = tau * detent / DETENTS
    for notch in range(30):
        at = angle + tau * notch / 30
        lathe.disc((34, 37, 44), 0.05, 0.94 * sin(at), -0.94 * cos(at))
    lathe.disc((226, 230, 238), 0.84, y=-0.015)
    for step in range(8):
        lathe.disc(mix((150, 156, 168), (204, 209, 219), step / 7), 0.82 - step * 0.04)
    lathe.disc((196, 58, 44), 0.075, 0.68 * sin(angle), -0.68 * cos(angle))
    return lathe.finish()
