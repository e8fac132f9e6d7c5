"""Small pictures, as polygons in the unit square."""

from math import cos, sin, tau

from turnlight_display.drawing.pen import Outline

Icon = tuple[Outline, ...]


def _bar(left: float, top: float, right: float, bottom: float) -> Outline:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _dot(x: float) -> Outline:
    return tuple((x + 0.12 * cos(tau * i / 12), 0.5 + 0.12 * sin(tau * i / 12)) for i in range(12))


POINTER: Icon = (((0.15, 0.05), (0.95, 0.5), (0.15, 0.95)),)
NEXT: Icon = tuple(
    ((x, 0.08), (x + 0.24, 0.08), (x + 0.56, 0.5), (x + 0.24, 0.92), (x, 0.92), (x + 0.32, 0.5))
    for x in (0.02, 0.44)
)
TICK: Icon = (((0, 0.56), (0.15, 0.41), (0.36, 0.62), (0.85, 0.1), (1, 0.25), (0.36, 0.92)),)
DOTS: Icon = (_dot(0.12), _dot(0.5), _dot(0.88))
MINUS: Icon = (_bar(0, 0.41, 1, 0.59),)
PLUS: Icon = (*MINUS, _bar(0.41, 0, 0.59, 1))
CROSS: Icon = (
    ((0.08, 0.22), (0.22, 0.08), (0.92, 0.78), (0.78, 0.92)),
    ((0.92, 0.22), (0.78, 0.08), (0.08, 0.78), (0.22, 0.92)),
)
HAND: Icon = (
    _bar(0.27, 0.1, 0.38, 0.6),
    _bar(0.46, 0, 0.57, 0.6),
    _bar(0.65, 0.06, 0.76, 0.6),
    _bar(0.84, 0.2, 0.95, 0.6),
    ((0.27, 0.52), (0.95, 0.52), (0.95, 0.8), (0.8, 1), (0.38, 1), (0.27, 0.88)),
    ((0, 0.53), (0.11, 0.45), (0.42, 0.8), (0.33, 0.96)),
)
MARKS = {"waiting": DOTS, "ready": TICK, "hand": HAND}
