"""Paragraphs to read, and a QR code."""

from pygame import Rect

from turnlight_display.drawing.lettering import Lettering
from turnlight_display.drawing.pen import Pen, centred
from turnlight_display.drawing.style import Strip, Style
from turnlight_display.drawing.theme import BLACK, WHITE
from turnlight_display.fitting import ELLIPSIS
from turnlight_display.screen import Message

_QUIET = 4  # The white border that the QR standard asks for, in modules.


def least_height(style: Style, message: Message, width: int) -> int:
    lines = len(_wrap(style.small, message, width - 2 * style.margin))
    return max(min(lines, 8) * style.line + 2 * style.px(4), 2 * (len(message.qr) + 2 * _QUIET))


def strips(style: Style, message: Message, width: int, room: int) -> list[Strip]:
    lines = len(_wrap(style.row, message, width - 2 * style.margin))
    height = room if message.qr else min(room, lines * style.px(44) + style.px(24))
    return [Strip(height, _draw, (message,))]


def _draw(pen: Pen, style: Style, area: Rect, message: Message) -> None:
    box = area.inflate(-2 * style.margin, -2 * style.px(4))
    if message.qr:
        modules, under = len(message.qr) + 2 * _QUIET, box.h > box.w * 3 // 4
        most = min(box.w, box.h * 3 // 5) if under else min(box.h, box.w * 2 // 5)
        side = modules * max(1, most // modules)
        if under:
            code = Rect(box.centerx - side // 2, box.y, side, side)
            box = Rect(box.x, code.bottom, box.w, box.h - side)
        else:
            code = centred(box.right - side, box, side, side)
            box.w -= side + style.gap
        _qr(pen, code, message.qr, side // modules)
    font, pitch = style.row, style.px(44)
    lines = _wrap(font, message, box.w)
    if len(lines) * pitch > box.h or not all(font.fits(p, box.w, 99) for p in message.lines):
        font, pitch = style.small, style.line
        lines = _wrap(font, message, box.w)
    if len(lines) > (count := max(1, box.h // pitch)):
        lines[count - 1 :] = [f"{lines[count - 1]} {ELLIPSIS}"]
    pen.lines(font, lines, centred(box.x, box, box.w, pitch * len(lines)), style.theme.ink)


def _wrap(font: Lettering, message: Message, width: int) -> list[str]:
    return [line for paragraph in message.lines for line in font.wrap(paragraph, width, 99) or [""]]


def _qr(pen: Pen, rect: Rect, rows: tuple[bytes, ...], module: int) -> None:
    pen.fill(rect, WHITE)
    for y, row in enumerate(rows, _QUIET):
        for x, dark in enumerate(row, _QUIET):
            if dark:
                pen.fill(Rect(rect.x + x * module, rect.y + y * module, module, module), BLACK)
    pen.note("shape", rect)
