"""The two palettes. Colour only repeats what shape and words already say."""

from typing import NamedTuple

Colour = tuple[int, int, int]
BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


class Theme(NamedTuple):
    """The defaults are the one-bit theme."""

    paper: Colour = WHITE
    ink: Colour = BLACK
    dim: Colour = BLACK
    rule: Colour = BLACK
    raised: Colour = WHITE  # Buttons, pills and the empty part of a bar.
    band: Colour = BLACK  # Behind the title.
    title: Colour = WHITE
    band_ink: Colour = WHITE
    band_dim: Colour = WHITE
    accent: Colour = BLACK
    on_accent: Colour = WHITE
    asking: Colour = WHITE  # Behind the question.
    pc: Colour = BLACK
    npc: Colour = BLACK
    good: Colour = BLACK
    bad: Colour = BLACK
    alert: Colour = WHITE
    card: Colour = WHITE
    keys: tuple[Colour, Colour, Colour, Colour] = (BLACK, BLACK, BLACK, BLACK)  # A, B, C, DONE
    panel: Colour = WHITE  # Behind the order.
    seats: tuple[Colour, ...] = (BLACK,) * 8

    def of(self, pc: bool, seat: int | None) -> Colour:
        """Someone's own colour: their seat's, or else their side's."""
        return self.seats[seat - 1] if seat else self.pc if pc else self.npc


ONE_BIT = Theme()
COLOUR = Theme(
    paper=(15, 19, 28),
    ink=(240, 238, 232),
    dim=(158, 168, 186),
    rule=(64, 75, 98),
    raised=(33, 41, 58),
    band=(31, 40, 62),
    title=(255, 200, 87),
    band_ink=(250, 248, 242),
    band_dim=(180, 192, 214),
    accent=(255, 200, 87),
    on_accent=(15, 19, 28),
    asking=(54, 45, 26),
    pc=(196, 206, 224),
    npc=(244, 118, 106),
    good=(104, 212, 140),
    bad=(244, 98, 90),
    alert=(186, 26, 36),
    card=(250, 246, 234),
    keys=((250, 122, 106), (255, 206, 84), (104, 180, 255), (104, 212, 140)),
    panel=(23, 29, 43),
    seats=(
        *((98, 200, 240), (126, 222, 128), (196, 160, 255), (255, 166, 84)),
        *((255, 150, 208), (72, 222, 204), (222, 230, 96), (140, 160, 255)),
    ),
)
